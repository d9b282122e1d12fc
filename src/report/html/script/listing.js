// Pages without conversations: what `recall` or `check` found, and the trend that `history` shows.
/** @import { Child, History, Listing, Tally } from "./types.js" */
import { ratePanel, trendPanel } from "./charts.js";
import { h } from "./dom.js";
import { badge, fraction, matrixTable, prose, statusBadge } from "./parts.js";
import { say } from "./words.js";

/** @param {Listing} listing */
export function listingView({ name, charts, tables }) {
  const filled = tables.filter(({ rows }) => rows.length > 0);
  return h(
    "main.overview",
    null,
    h("h1", null, `rehearsal ${name}`),
    h(
      "div.charts",
      null,
      charts.map(([heading, rates]) => ratePanel(`${say.byBucket} · ${heading}`, [{ label: heading, rates }])),
    ),
    filled.map(({ headings, rows }) =>
      plainTable(
        headings,
        rows.map((row) => row.map(prose)),
      ),
    ),
  );
}

/** @param {History[]} histories */
export function historyView(histories) {
  const grid = (/** @type {History} */ { runs, cases }) =>
    plainTable(
      [say.case, ...runs.map(({ run }) => run)],
      cases.map(({ id, tallies }) => [h("b", null, id), ...tallies.map(tallyBadge)]),
    );
  return h(
    "main.overview",
    null,
    h("h1", null, "rehearsal history"),
    histories.map((each) => [trendPanel(each), grid(each)]),
  );
}

/** @param {Tally | null} tally */
function tallyBadge(tally) {
  if (!tally) return "–";
  if (tally.failed > 0) return badge(tally.passed > 0 ? "flaky" : "fail", fraction(tally));
  if (tally.passed > 0) return badge("pass", fraction(tally));
  return statusBadge(tally.errors > 0 ? "error" : "unscored");
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function plainTable(headings, rows) {
  const cell = (/** @type {Child} */ content) => h("td", null, content);
  const titles = headings.map((heading) => h("th", { scope: "col" }, heading));
  const lines = rows.map((row) => h("tr", null, row.map(cell)));
  return h("section.panel.flush", null, matrixTable("", titles, h("tbody", null, lines)));
}
