// The table of cases against models or variants, with its filters. A search adds the other suites' tables.
/** @import { Match } from "./data.js" */
/** @import { Cell, Child, Column, Suite } from "./types.js" */
import { homeOf, matches, report, troubleOf } from "./data.js";
import { fill, h } from "./dom.js";
import { FILTERS, bestPassage, chosenCases } from "./filter.js";
import { badge, columnName, fraction, gauge, outcomeBadge, points, prose, range, rateOf, tag } from "./parts.js";
import { matrixTable, statusBadge } from "./parts.js";
import { currentRoute, linkToCase, narrowRoute } from "./route.js";
import { highlight, snippet, termsOf } from "./search.js";
import { linkToPair } from "./verdict.js";
import { inLanguage, say } from "./words.js";

/** @typedef {{ case?: string, rows?: number }} Extent A case and a number of rows that have to be drawn. */

const PAGE_OF_ROWS = 200;
const MOST_COLUMNS_WITH_REASONS = 3;

/**
 * @param {Suite} suite
 * @param {Extent} extent
 * @param {() => void} onNarrow
 */
export function matrixView(suite, extent, onNarrow) {
  const [tables, chips] = [h("div"), h("div.segments", { role: "group", "aria-label": say.filter })];

  const draw = (/** @type {Extent} */ least) => {
    const route = currentRoute();
    const others = termsOf(route.q).length > 0 ? report.suites.filter((other) => other !== suite) : [];
    const searched = [suite, ...others];
    const found = searched
      .map((each) => ({ each, chosen: chosenCases(each, route) }))
      .filter(({ chosen }) => chosen.length > 0);
    fill(
      tables,
      found.map(({ each, chosen }) => [
        others.length > 0 && h("h3.suite-name", null, each.name, h("small", null, say.caseCount(chosen.length))),
        caseTable(each, chosen, least),
      ]),
      found.length === 0 && h("div.table-end", { role: "status" }, say.nothingFits),
    );
    for (const chip of chips.querySelectorAll("button")) {
      chip.setAttribute("aria-pressed", String(chip.value === (route.filter ?? "all")));
      fill(
        chip.children[0],
        String(searched.flatMap((each) => chosenCases(each, { filter: chip.value, q: route.q })).length),
      );
    }
  };
  const narrow = (/** @type {{ filter?: string, q?: string }} */ changes) => {
    narrowRoute(changes);
    draw({});
    onNarrow();
  };

  const names = /** @type {(keyof FILTERS)[]} */ (Object.keys(FILTERS)).filter(
    (name) => name !== "different" || report.suites.some(({ columns }) => columns.length > 1),
  );
  fill(
    chips,
    names.map((name) =>
      h("button", { value: name, click: () => narrow({ filter: name }) }, say.filters[name], h("small")),
    ),
  );
  const input = (/** @type {Event} */ { target }) =>
    narrow({ q: target instanceof HTMLInputElement ? target.value : "" });
  const search = h("input", {
    id: "search",
    type: "search",
    placeholder: say.search,
    "aria-label": say.search,
    value: currentRoute().q,
    input,
  });
  draw(extent);
  return h("section.panel.flush", null, h("div.toolbar", null, h("h2", null, say.cases), chips, search), tables);
}

/**
 * @param {Suite} suite
 * @param {number[]} chosen
 * @param {Extent} least
 */
function caseTable(suite, chosen, least) {
  const compared = matches.filter((match) => match.suite === suite);
  const terms = termsOf(currentRoute().q);
  const hasNotes = terms.length > 0 || suite.columns.length + compared.length <= MOST_COLUMNS_WITH_REASONS;
  const [body, footer] = [h("tbody"), h("div.table-end")];
  const extend = (/** @type {number} */ count) => {
    const rows = chosen.slice(body.childElementCount, count).map((index) => {
      const note = terms.length > 0 ? matchNote(suite, index, terms) : hasNotes && reasonNote(suite, index);
      return caseRow(suite, index, compared, hasNotes && h(`td.reason${terms.length > 0 ? ".match" : ""}`, null, note));
    });
    highlight(
      rows.flatMap((row) => [...row.querySelectorAll("th, .match")]),
      terms,
    );
    body.append(...rows);
    const left = chosen.length - count;
    const more = () =>
      extend(count + PAGE_OF_ROWS)[0]
        .querySelector("a")
        ?.focus();
    fill(footer, left > 0 && h("button.button", { click: more }, say.showMore(left)));
    return rows;
  };
  extend(
    Math.max(PAGE_OF_ROWS, least.rows ?? 0, chosen.findIndex((index) => suite.cases[index].id === least.case) + 1),
  );
  const heading = (/** @type {Child} */ name, kind = "") => h(`th${kind}`, { scope: "col" }, name);
  const headings = [
    heading(say.case),
    suite.columns.map((column) => heading(columnName(column))),
    compared.map(({ candidate }) => heading([say.change, compared.length > 1 && ` · ${candidate.label}`])),
    hasNotes && heading(terms.length > 0 ? say.match : say.why, ".reason"),
  ];
  return [matrixTable(".of-cases", headings, body), footer];
}

/**
 * Why a case failed, or else what is left for a person.
 * @param {Suite} suite
 * @param {number} index
 */
function reasonNote(suite, index) {
  const cells = suite.columns.map((column) => column.cells[index]);
  const reason = cells.map(troubleOf).findLast(Boolean)?.finding.reason;
  const task = cells.find(Boolean)?.manual?.[0];
  return reason ? h("span", null, prose(reason)) : task && h("span.task", null, say.toCheck, prose(task));
}

/**
 * Leads to the trial that holds what was searched for.
 * @param {Suite} suite
 * @param {number} index
 * @param {string[]} terms
 */
function matchNote(suite, index, terms) {
  const passage = bestPassage(suite, index, terms);
  if (!passage) return null;
  const { text, trial } = passage;
  const href = linkToCase(suite, suite.cases[index].id, trial && homeOf(trial).column, trial);
  return h("a", { href }, h("span", null, snippet(text, terms)));
}

/**
 * @param {Suite} suite
 * @param {number} index
 * @param {Match[]} compared
 * @param {Child} note
 */
function caseRow(suite, index, compared, note) {
  const { id, title } = suite.cases[index];
  const name = h(
    "a",
    { href: compared.length > 0 ? linkToPair(compared[0], id) : linkToCase(suite, id) },
    h("b", null, id),
    title && h("span", null, inLanguage(title)),
  );
  // A narrow screen has no row of headings, so a cell that is one of several names its own side.
  return h(
    "tr",
    { "data-case": id },
    h("th", { scope: "row" }, name),
    suite.columns.map((column) =>
      h(
        "td",
        { "data-side": (suite.columns.length > 1 || column.replies === "scripted") && column.label },
        cellLink(suite, id, column, column.cells[index]),
      ),
    ),
    compared.map((match) =>
      h("td.change", { "data-side": compared.length > 1 && match.candidate.label }, changeLink(match, id)),
    ),
    note,
  );
}

/**
 * @param {Suite} suite
 * @param {string} id
 * @param {Column} column
 * @param {Cell | null} cell
 */
function cellLink(suite, id, column, cell) {
  if (!cell) return h("span.muted", null, "–");
  const { standing, tally, interval, excuse, manual, trials } = cell;
  const rate = trials.length > 1 ? rateOf(tally) : null;
  return h(
    `a.cell.is-${standing}`,
    {
      href: linkToCase(suite, id, column),
      title: interval && `${fraction(tally)}, ${say.interval} ${range(interval)}`,
    },
    statusBadge(standing),
    rate !== null && [
      h("span.figure", null, fraction(tally)),
      gauge(rate, interval),
      h("small.figure", null, interval && range(interval)),
    ],
    tally.errors > 0 && trials.length > 1 && tag(say.errorCount(tally.errors), "error"),
    excuse !== undefined && tag(say.knownFailure),
    trials.some(({ originals }) => originals) && tag(say.overruled, "manual"),
    manual && standing !== "manual" && tag(say.stillToCheck, "manual"),
  );
}

/**
 * @param {Match} match
 * @param {string} id
 */
function changeLink(match, id) {
  const change = match.cases.get(id);
  const isViolation = match.comparison.new_violations.some((violation) => violation.case === id);
  const hasMoved = change?.behaviour && change.effect;
  return h(
    "a.cell",
    { href: linkToPair(match, id), title: hasMoved ? points(hasMoved) : undefined },
    isViolation && change?.outcome !== "regressed"
      ? badge("fail", say.newViolation)
      : outcomeBadge(change?.outcome ?? "not-compared"),
  );
}
