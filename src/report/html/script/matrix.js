// The table of cases against models or variants, with its filters.
/** @import { Match } from "./data.js" */
/** @import { Cell, Child, Column, Suite } from "./types.js" */
import { matches, troubleOf } from "./data.js";
import { fill, h } from "./dom.js";
import { FILTERS, chosenCases } from "./filter.js";
import { badge, columnName, fraction, gauge, outcomeBadge, points, prose, range, rateOf, tag } from "./parts.js";
import { amended, currentRoute, linkToCase } from "./route.js";
import { linkToPair } from "./verdict.js";
import { say } from "./words.js";

const PAGE_OF_ROWS = 200;
const MOST_COLUMNS_WITH_REASONS = 3;

/**
 * @param {Suite} suite
 * @param {string} [lastSeen] A case that has to be among the rows that are drawn.
 */
export function matrixView(suite, lastSeen) {
  const compared = matches.filter((match) => match.suite === suite);
  const hasReasons = suite.columns.length + compared.length <= MOST_COLUMNS_WITH_REASONS;
  const [body, footer, chips] = [
    h("tbody"),
    h("div.table-end", { role: "status" }),
    h("div.segments", { role: "group", "aria-label": say.filter }),
  ];

  const draw = () => {
    const route = currentRoute();
    const chosen = chosenCases(suite, route);
    const extend = (/** @type {number} */ count) => {
      const rows = chosen
        .slice(body.childElementCount, count)
        .map((index) => caseRow(suite, index, compared, hasReasons));
      body.append(...rows);
      const left = chosen.length - count;
      const more = () =>
        extend(count + PAGE_OF_ROWS)[0]
          .querySelector("a")
          ?.focus();
      fill(
        footer,
        chosen.length === 0 && say.nothingFits,
        left > 0 && h("button.button", { click: more }, say.showMore(left)),
      );
      return rows;
    };
    body.replaceChildren();
    extend(Math.max(PAGE_OF_ROWS, chosen.findIndex((index) => suite.cases[index].id === lastSeen) + 1));
    for (const chip of chips.querySelectorAll("button")) {
      chip.setAttribute("aria-pressed", String(chip.value === (route.filter ?? "all")));
      fill(chip.children[0], String(chosenCases(suite, { filter: chip.value, q: route.q }).length));
    }
  };
  const narrow = (/** @type {{ filter?: string, q?: string }} */ changes) => {
    history.replaceState(null, "", amended(changes));
    draw();
  };

  const names = /** @type {(keyof FILTERS)[]} */ (Object.keys(FILTERS)).filter(
    (name) => name !== "different" || suite.columns.length > 1,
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
  const heading = (/** @type {Child} */ name, kind = "") => h(`th${kind}`, { scope: "col" }, name);
  const headings = [
    heading(say.case),
    suite.columns.map((column) => heading(columnName(column))),
    compared.map(({ candidate }) => heading([say.change, compared.length > 1 && ` · ${candidate.label}`])),
    hasReasons && heading(say.why, ".reason"),
  ];
  draw();
  const table = h("table.matrix", null, h("thead", null, h("tr", null, headings)), body);
  return h(
    "section.panel.flush",
    null,
    h("div.toolbar", null, h("h2", null, say.cases), chips, search),
    h("div.scroller", null, table),
    footer,
  );
}

/**
 * @param {Suite} suite
 * @param {number} index
 * @param {Match[]} compared
 * @param {boolean} hasReason
 */
function caseRow(suite, index, compared, hasReason) {
  const { id, title } = suite.cases[index];
  const cells = suite.columns.map((column) => column.cells[index]);
  const reason =
    hasReason && (cells.map(troubleOf).findLast(Boolean)?.finding.reason ?? cells.find(Boolean)?.manual?.[0]);
  const name = h(
    "a",
    { href: compared.length > 0 ? linkToPair(compared[0], id) : linkToCase(suite, id) },
    h("b", null, id),
    title && h("span", null, title),
  );
  return h(
    "tr",
    { "data-case": id },
    h("th", { scope: "row" }, name),
    suite.columns.map((column, at) => h("td", null, cellLink(suite, id, column, cells[at]))),
    compared.map((match) => h("td", null, changeLink(match, id))),
    hasReason && h("td.reason", null, reason && h("span", null, prose(reason))),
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
  const { standing, tally, interval, excuse, trials } = cell;
  const rate = trials.length > 1 ? rateOf(tally) : null;
  return h(
    `a.cell.is-${standing}`,
    {
      href: linkToCase(suite, id, column),
      title: interval && `${fraction(tally)}, ${say.interval} ${range(interval)}`,
    },
    badge(standing, say.status[standing]),
    rate !== null && [
      h("span.figure", null, fraction(tally)),
      gauge(rate, interval),
      h("small.figure", null, interval && range(interval)),
    ],
    tally.errors > 0 && trials.length > 1 && tag(say.errorCount(tally.errors), "error"),
    excuse !== undefined && tag(say.knownFailure),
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
