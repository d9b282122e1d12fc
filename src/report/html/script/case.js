// One case: its trials, one conversation or two, and the other cases at the side.
/** @import { Route } from "./route.js" */
/** @import { Cell, Child, Column, Suite, Trial, Verdict } from "./types.js" */
import { conversationView } from "./conversation.js";
import { checkOf, findingsOf, matchOf, troubleOf } from "./data.js";
import { h } from "./dom.js";
import { chosenCases } from "./filter.js";
import { keptLabels, labelButtons } from "./labels.js";
import { bringUp } from "./marks.js";
import { pairView } from "./pair.js";
import { badge, columnName, duration, fraction, icon, outcomeBadge, points, prose, range, tag } from "./parts.js";
import { missingNotice, statusBadge, statusIcon } from "./parts.js";
import { amended, linkTo, linkToCase } from "./route.js";
import { linkToPair } from "./verdict.js";
import { inLanguage, say } from "./words.js";

const NEIGHBOURS = 100;

/** @typedef {{ column: Column, cell: Cell | null, trial: Trial | undefined }} Choice */

/**
 * @param {Suite} suite
 * @param {number} index
 * @param {Route} route
 */
export function caseView(suite, index, route) {
  const { id, title, tags = [], source } = suite.cases[index];
  const named = (/** @type {string | undefined} */ label) => suite.columns.find((column) => column.label === label);
  const held = suite.columns.filter(({ cells }) => cells[index]);
  const fallback =
    held.findLast(({ cells }) => troubleOf(cells[index])) ??
    held.findLast(({ replies }) => replies !== "scripted") ??
    held[0] ??
    suite.columns[0];
  const main = choose(named(route.side) ?? fallback, index, route.trial);
  const other = named(route.vs);
  const beside = other && choose(other, index, route.vsTrial, main.trial);
  const heading = h("h1", { tabindex: -1 }, h("b", null, id), title && ` ${inLanguage(title)}`);
  const cases = chosenCases(suite, route);
  const linkAt = (/** @type {number | undefined} */ at) =>
    at === undefined ? undefined : neighbourLink(suite, at, main.column, other);
  const step = (/** @type {string} */ rel, /** @type {number | undefined} */ at, /** @type {string} */ word) =>
    h("a.button", { rel, href: linkAt(at) }, word);
  const steps = [
    step(
      "prev",
      cases.findLast((at) => at < index),
      `← ${say.previous}`,
    ),
    step(
      "next",
      cases.find((at) => at > index),
      `${say.next} →`,
    ),
  ];
  const canPair = main.trial && (held.length > 1 || (main.cell?.trials.length ?? 0) > 1);
  const vs = other ? undefined : counterpart(held, main.column).label;
  const pairing = h(
    "a.button",
    { id: "beside", href: amended({ side: main.column.label, vs, vsTrial: undefined }) },
    other ? say.alone : say.beside,
  );
  return h(
    "div.case-view",
    null,
    h(
      "main",
      null,
      h(
        "header.case-head",
        null,
        h(
          "div",
          null,
          heading,
          tags.map((name) => tag(name)),
          source === "ours" && tag(say.ours),
        ),
        h("nav", null, canPair && pairing, steps),
      ),
      unmetNames(main, route.side, route.trial),
      route.vs && (beside ? unmetNames(beside, route.vs, route.vsTrial) : missingNotice("side", route.vs)),
      leadingReasons(id, main, route.check),
      caseNotes(id, main),
      h(
        `div.choices${beside ? ".two" : ""}`,
        null,
        beside && chooser(suite, beside, "vs"),
        chooser(suite, main, "side"),
      ),
      caseBody(main, beside),
    ),
    caseList(suite, cases, index, main.column, linkAt),
  );
}

/**
 * Without a name, the trial that shows what is wrong, or for the second side one that went another way.
 * @param {Column} column
 * @param {number} index
 * @param {string | undefined} name
 * @param {Trial} [opposite]
 * @returns {Choice}
 */
function choose(column, index, name, opposite) {
  const cell = column.cells[index];
  const trials = cell?.trials ?? [];
  const telling = opposite
    ? trials.find(({ verdict }) => verdict !== opposite.verdict && verdict !== "error")
    : troubleOf(cell)?.trial;
  return { column, cell, trial: trials.find((trial) => String(trial.number) === name) ?? telling ?? trials[0] };
}

/**
 * Says where the address asked for another side or trial than the one on show.
 * @param {Choice} choice
 * @param {string | undefined} side
 * @param {string | undefined} number
 */
function unmetNames({ column, trial }, side, number) {
  return [
    side && side !== column.label && missingNotice("side", side, column.label),
    number &&
      number !== String(trial?.number) &&
      missingNotice("trial", number, trial && `${say.trial} ${trial.number}`),
  ];
}

/**
 * The case's new violations and the check that the address names, which may stand far down a long conversation.
 * @param {string} id
 * @param {Choice} choice
 * @param {string | undefined} named
 */
function leadingReasons(id, { column, trial }, named) {
  const match = matchOf(column);
  const violations = match?.comparison.new_violations.filter((violation) => violation.case === id) ?? [];
  const findings = trial ? findingsOf(trial) : [];
  const lead = (/** @type {string} */ name) => {
    const finding = findings.find((each) => checkOf(each).name === name);
    const violation = violations.find(({ check }) => check === name);
    const line = (/** @type {Verdict} */ verdict, /** @type {string} */ reason, /** @type {Child} */ way) =>
      h(
        `p.lead.is-${verdict}`,
        null,
        badge(verdict, violation ? say.newViolation : say.status[verdict]),
        h("span", null, h("code", null, name), " ", prose(reason)),
        way,
      );
    if (match && violation && finding?.verdict !== "fail")
      return line("fail", violation.reason, h("a.button", { href: linkToPair(match, id, violation) }, say.seeTrial));
    if (!finding) return missingNotice("check", name);
    // Of two sides, the one that the address is about comes last.
    const click = () =>
      bringUp(
        [...document.querySelectorAll("[data-check]")]
          .filter((card) => card instanceof HTMLElement)
          .findLast(({ dataset }) => dataset.check === name),
      );
    return line(finding.verdict, finding.reason, h("button.button", { click }, say.seeWhere));
  };
  return [...new Set([named ?? [], violations.map(({ check }) => check)].flat())].map(lead);
}

/**
 * @param {Suite} suite
 * @param {number} index
 * @param {Column} column
 * @param {Column | undefined} other
 */
function neighbourLink(suite, index, column, other) {
  const { id } = suite.cases[index];
  const match = matchOf(column);
  if (other && match?.baseline === other) return linkToPair(match, id);
  return other ? linkTo(suite, { case: id, side: column.label, vs: other.label }) : linkToCase(suite, id, column);
}

/**
 * @param {Choice} main
 * @param {Choice | undefined} beside
 */
function caseBody({ column, cell, trial }, beside) {
  if (!trial) return (cell?.manual ?? [say.noTrials]).map((words) => h("p.notice", null, prose(words)));
  return beside?.trial ? pairView([beside.trial, trial], [beside.column.label, column.label]) : conversationView(trial);
}

/**
 * What a comparison, a replay or the rubric has to say of this case.
 * @param {string} id
 * @param {Choice} choice
 */
function caseNotes(id, { column, cell, trial }) {
  const change = matchOf(column)?.cases.get(id);
  const isThis = (/** @type {{ case: string, trial: number }} */ found) =>
    found.case === id && found.trial === trial?.number;
  const note = (/** @type {Child[]} */ ...words) => h("p.case-note", null, words);
  const figures = (/** @type {NonNullable<NonNullable<typeof change>["confirmation"]>} */ { baseline, candidate }) =>
    `${fraction(baseline)} → ${fraction(candidate)}`;
  const version = (/** @type {string} */ when, /** @type {string} */ text) =>
    h("div", null, h("div.who", null, when), h("pre", null, text));
  return [
    change &&
      note(
        outcomeBadge(change.outcome),
        h("span.figure", null, figures(change)),
        change.confirmation && h("span.figure", null, `${say.freshTrials} ${figures(change.confirmation)}`),
        change.effect && h("span.figure.muted", null, points(change.effect)),
      ),
    cell?.excuse !== undefined && note(tag(say.knownFailure), inLanguage(cell.excuse)),
    column.replay?.changed_verdicts
      .filter(isThis)
      .map(({ recorded, now }) =>
        note(say.changedVerdict, h("b", null, `${say.status[recorded]} → ${say.status[now]}`)),
      ),
    column.replay?.differences
      .filter(isThis)
      .map(({ what, recorded, now }) => [
        note(badge("fail", say.replayDiffers), h("span", null, prose(what))),
        h("div.versions", null, version(say.wasRecorded, recorded), version(say.isNow, now)),
      ]),
  ];
}

/**
 * Picks the column and the trial of one side.
 * @param {Suite} suite
 * @param {Choice} choice
 * @param {"side" | "vs"} key
 */
function chooser(suite, { column, cell, trial }, key) {
  const trialKey = key === "side" ? "trial" : "vsTrial";
  const trials = cell?.trials ?? [];
  const chip = (/** @type {Trial} */ each) => {
    const name = `${each.confirming ? say.confirming : say.trial} ${each.number}: ${say.status[each.verdict]}`;
    const href = amended({ [key]: column.label, [trialKey]: String(each.number) });
    return h(
      "a.trial",
      {
        href,
        id: `${trialKey}-${each.number}`,
        title: name,
        "aria-label": name,
        "aria-current": each === trial && "true",
      },
      icon(each.verdict),
      String(each.number),
    );
  };
  const chips = (/** @type {string} */ word, /** @type {Trial[]} */ some) =>
    some.length > 0 && h("div.trials", null, h("small", null, word), some.map(chip));
  return h(
    "section.chooser",
    null,
    h(
      "div.chooser-head",
      null,
      suite.columns.length > 1 ? columnMenu(suite, key, column) : h("b", null, columnName(column)),
      cell && statusBadge(cell.standing),
      cell?.manual && cell.standing !== "manual" && tag(say.stillToCheck, "manual"),
      cell?.interval &&
        trials.length > 1 &&
        h("span.figure.muted", { title: say.interval }, `${fraction(cell.tally)} · ${range(cell.interval)}`),
      trial && h("span.figure.muted.effort", null, effortWords(trial)),
    ),
    column.replies === "scripted" && h("p.scripted", null, tag(say.scripted, "manual"), say.scriptedNote),
    trials.length > 1 && [
      chips(
        say.trial,
        trials.filter((each) => !each.confirming),
      ),
      chips(
        say.confirming,
        trials.filter((each) => each.confirming),
      ),
    ],
    trial &&
      h(
        "div.turn-verdict",
        null,
        h("small", null, say.thisTurn),
        statusBadge(trial.verdict),
        trial.overruled && tag(say.overruledFrom(say.status[trial.overruled]), "manual"),
        labelButtons(trial),
      ),
    trial && keptLabels(trial),
  );
}

/**
 * Its baseline, or else another column, or else another trial of its own.
 * @param {Column[]} columns
 * @param {Column} column
 */
function counterpart(columns, column) {
  return matchOf(column)?.baseline ?? columns.find((other) => other !== column) ?? column;
}

/**
 * @param {Suite} suite
 * @param {"side" | "vs"} key
 * @param {Column} chosen
 */
function columnMenu(suite, key, chosen) {
  const change = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLSelectElement)
      location.hash = amended({ [key]: target.value, [key === "side" ? "trial" : "vsTrial"]: undefined });
  };
  const options = suite.columns.map((column) =>
    h("option", { value: column.label, selected: column === chosen }, column.label),
  );
  return h("select", { id: key, "aria-label": say.side, change }, options);
}

/** @param {Trial} trial */
function effortWords({ effort: { steps, latency_ms, usage } }) {
  const tokens = (/** @type {"input" | "output"} */ kind) =>
    usage[kind] && `${say.tokenKinds[kind]} ${usage[kind].toLocaleString("en")}`;
  return [say.steps(steps), latency_ms && duration(latency_ms), tokens("input"), tokens("output")]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Suite} suite
 * @param {number[]} cases
 * @param {number} shown
 * @param {Column} column
 * @param {(index: number) => string | undefined} linkAt
 */
function caseList(suite, cases, shown, column, linkAt) {
  const first = Math.max(0, cases.indexOf(shown) - NEIGHBOURS);
  const item = (/** @type {number} */ index) => {
    const [{ id, title }, standing] = [suite.cases[index], column.cells[index]?.standing ?? "not-run"];
    return h(
      "a",
      { href: linkAt(index), "aria-current": index === shown && "page" },
      statusIcon(standing),
      h("b", null, id),
      h("span", null, title && inLanguage(title)),
    );
  };
  return h("nav.case-list", { "aria-label": say.cases }, cases.slice(first, first + 2 * NEIGHBOURS).map(item));
}
