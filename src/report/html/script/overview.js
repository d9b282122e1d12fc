// The first view: the verdict, each side's figures, the matrix, what is left for a person, and the charts.
/** @import { Match } from "./data.js" */
/** @import { Extent } from "./matrix.js" */
/** @import { Column, Suite } from "./types.js" */
import { chartsView } from "./charts.js";
import { currentColumns, matchOf, matches, report } from "./data.js";
import { fill, h } from "./dom.js";
import { cellsOf, chosenCases } from "./filter.js";
import { matrixView } from "./matrix.js";
import { TONES, badge, columnName, gauge, icon, panel, percent, prose, range, tag } from "./parts.js";
import { currentRoute, linkTo, linkToCase } from "./route.js";
import { verdictBanner } from "./verdict.js";
import { inLanguage, say } from "./words.js";

/**
 * @param {Suite | undefined} suite
 * @param {Extent} extent
 */
export function overview(suite, extent) {
  if (!suite) return h("main.overview", null, verdictBanner());
  const compared = matches.filter((match) => match.suite === suite);
  const tabs = report.suites.length > 1 && h("nav.tabs", { "aria-label": say.suites });
  const drawTabs = () =>
    tabs &&
    fill(
      tabs,
      report.suites.map((each) => suiteTab(each, each === suite)),
    );
  drawTabs();
  return h(
    "main.overview",
    null,
    verdictBanner(manualLinks()),
    tabs,
    h("div.sides", null, currentColumns(suite).map(sideCard)),
    matrixView(suite, extent, drawTabs),
    compared.map(setupPanel),
    chartsView(suite),
    manualPanel(suite),
  );
}

/**
 * It counts the cases that the filter and the search let through.
 * @param {Suite} suite
 * @param {boolean} isShown
 */
function suiteTab(suite, isShown) {
  const [chosen, all] = [chosenCases(suite, currentRoute()).length, suite.cases.length];
  return h(
    "a",
    { id: `suite-${report.suites.indexOf(suite)}`, href: linkTo(suite), "aria-current": isShown && "page" },
    suite.name,
    h("small", null, chosen === all ? String(all) : `${chosen}/${all}`),
  );
}

/** @param {Column} column */
function sideCard(column) {
  const { statistics, tally, gate, replies, run, started } = column;
  const { pass_rate: rate, pass_hat_k: reliability } = statistics;
  // A script is no sample of anything.
  const interval = replies === "scripted" ? null : statistics.interval;
  const role = matches.some(({ baseline }) => baseline === column) ? say.baseline : matchOf(column) && say.candidate;
  const kinds = /** @type {const} */ (["passed", "failed", "errors", "unscored"]).filter(
    (kind) => kind === "passed" || tally[kind] > 0,
  );
  const counts = kinds.map((kind) => h("span", null, h("b", null, String(tally[kind])), ` ${say.counts[kind]}`));
  const trust = column.trust[say.language];
  const when =
    started &&
    new Date(started).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "article.side",
    null,
    h(
      "header",
      null,
      h("h2", null, columnName(column), role && tag(role), replies === "recorded" && tag(say.recorded)),
      badge(TONES[gate.status], say.gate[gate.status]),
    ),
    h(
      "p.rate",
      null,
      h("strong", null, rate === null ? "–" : percent(rate)),
      interval && h("small", null, `${say.interval} ${range(interval)}`),
    ),
    rate !== null && gauge(rate, interval),
    h(
      "p.counts",
      null,
      counts,
      reliability.length > 1 &&
        h("span", null, `pass^${reliability.length} `, h("b", null, percent(reliability[reliability.length - 1]))),
    ),
    h("p.muted", null, replies === "scripted" ? say.scriptedNote : [run, when && ` · ${when}`]),
    trust.length > 0 &&
      h(
        "ul.trust",
        null,
        trust.map((note) => h("li", null, prose(note))),
      ),
  );
}

/** @param {Match} match */
function setupPanel({ comparison }) {
  const lists = /** @type {const} */ ([
    [say.onlyBaseline, comparison.only_in_baseline],
    [say.onlyCandidate, comparison.only_in_candidate],
    [say.editedCases, comparison.edited_cases],
  ]);
  const line = (/** @type {{ removed?: string, added?: string }} */ { removed, added }) =>
    added === undefined ? h("del", null, `− ${removed}`) : h("ins", null, `+ ${added}`);
  const entries = [
    ...comparison.differences.map(({ what, baseline, candidate }) => [what, `${baseline} → ${candidate}`]),
    ...lists.filter(([, ids]) => ids.length > 0).map(([what, ids]) => [what, ids.join(", ")]),
  ].map(([what, words]) => [h("dt", null, what), h("dd", null, words)]);
  const edits = comparison.text_changes.map(({ what, lines }) => [
    h("dt", null, prose(what)),
    h("dd", null, h("pre.diff", null, lines.map(line))),
  ]);
  return entries.length + edits.length > 0 && panel(say.whatDiffers, h("dl.settings", null, entries, edits));
}

/** @param {Suite} suite */
function manualCases(suite) {
  return suite.cases.flatMap((info, index) => {
    const tasks = [...new Set(cellsOf(suite, index).flatMap(({ manual }) => manual ?? []))];
    return tasks.length > 0 ? { id: info.id, title: inLanguage(info.title ?? ""), tasks } : [];
  });
}

function manualLinks() {
  const links = report.suites.flatMap((suite) => {
    const count = manualCases(suite).length;
    const href = linkTo(suite, { show: "manual" });
    // A link to the address that is already open changes nothing by itself.
    const click = () => location.hash === href && showManualList();
    const words = [report.suites.length > 1 && `${suite.name}: `, say.manualCount(count)];
    return count > 0 ? h("a.is-manual", { href, click }, icon("manual"), words) : [];
  });
  return links.length > 0 && h("p.to-manual", null, links);
}

export function showManualList() {
  const list = document.getElementById("manual");
  list?.scrollIntoView();
  list?.focus({ preventScroll: true });
}

/** @param {Suite} suite */
function manualPanel(suite) {
  const items = manualCases(suite).map(({ id, title, tasks }) =>
    h(
      "li",
      null,
      h("a.subject", { href: linkToCase(suite, id) }, icon("manual"), h("b", null, id), h("span", null, title)),
      h(
        "div",
        null,
        tasks.map((task) => h("p", null, prose(task))),
      ),
    ),
  );
  const heading = h("h2", { id: "manual", tabindex: -1 }, say.manualTitle);
  return (
    items.length > 0 &&
    h("section.panel", null, heading, h("p.muted", null, say.manualNote), h("ul.manual", null, items))
  );
}
