// Charts. Each figure also stands there as text.
/** @import { Child, Column, GroupRate, History, Suite } from "./types.js" */
import { currentColumns, report } from "./data.js";
import { fold, h, svg } from "./dom.js";
import { duration, fraction, gauge, icon, panel, percent, range, rateOf, tag } from "./parts.js";
import { linkToCase } from "./route.js";
import { inLanguage, say } from "./words.js";

const UNFOLDED_RATES = 14;

/** @param {Suite} suite */
export function chartsView(suite) {
  const columns = currentColumns(suite).filter(({ replies }) => replies !== "scripted");
  const byEvidence = (/** @type {GroupRate} */ a, /** @type {GroupRate} */ b) =>
    b.passed + b.failed - (a.passed + a.failed);
  return [
    report.histories.filter((each) => each.suite === suite.name).map((each) => trendPanel(each, suite)),
    h(
      "div.charts",
      null,
      ratePanel(
        say.byTag,
        columns.map(({ label, statistics }) => ({ label, rates: statistics.by_tag })),
      ),
      tokenPanel(columns),
      latencyPanel(columns),
      ratePanel(
        say.byRule,
        columns.map(({ label, statistics }) => ({ label, rates: statistics.by_rule.toSorted(byEvidence) })),
      ),
    ),
  ];
}

/**
 * A name, and the line that each series has under it.
 * @template S
 * @typedef {[name: string, line: (series: S) => [graphic: Child, figure: string, note?: string] | undefined]} Group
 */

/**
 * @template {{ label: string }} S
 * @param {S[]} columns
 * @param {Group<S>[]} groups
 */
function chartTable(columns, groups) {
  const group = (/** @type {Group<S>} */ [name, line]) => {
    const lines = columns.flatMap((column) => [line(column)].flatMap((cells) => (cells ? { column, cells } : [])));
    const rows = lines.map(({ column, cells: [graphic, figure, note] }, index) =>
      h(
        `tr.series-${columns.indexOf(column) % 4}`,
        null,
        index === 0 && h("th", { scope: "rowgroup", rowspan: lines.length }, name),
        columns.length > 1 && h("td.series", { title: column.label }, column.label),
        h("td.graphic", null, graphic),
        h("td.figure", null, figure),
        note !== undefined && h("td.figure.muted", null, note),
      ),
    );
    return h("tbody", null, rows);
  };
  return h("div.scroller", null, h("table.chart", null, groups.map(group)));
}

/**
 * @param {string} title
 * @param {{ label: string, rates: GroupRate[] }[]} columns
 */
export function ratePanel(title, columns) {
  const scored = columns.flatMap(({ rates }) => rates).filter(({ pass_rate }) => pass_rate !== null);
  const names = [...new Set(scored.map(({ name }) => name))];
  /** @type {Group<(typeof columns)[number]>[]} */
  const groups = names.map((name) => [
    name,
    ({ rates }) => {
      const part = rates.find((each) => each.name === name);
      if (!part?.interval || part.pass_rate === null) return undefined;
      return [gauge(part.pass_rate, part.interval), fraction(part), range(part.interval)];
    },
  ]);
  const [shown, rest] = [groups.slice(0, UNFOLDED_RATES), groups.slice(UNFOLDED_RATES)];
  const more = rest.length > 0 && fold(".aside", say.more(rest.length), chartTable(columns, rest));
  return names.length > 0 && panel(title, chartTable(columns, shown), more);
}

/**
 * Bars on one scale. A figure that nobody reported is unknown, and not zero.
 * @param {Column[]} columns
 * @param {[name: string, measure: (column: Column) => number | null | undefined][]} measures
 * @param {(value: number) => string} spell
 */
function barTable(columns, measures, spell) {
  const most = Math.max(0, ...measures.flatMap(([, measure]) => columns.map((column) => measure(column) ?? 0)));
  const bar = (/** @type {number} */ value) => {
    const element = h("i.bar");
    element.style.width = `${(value / most) * 100}%`;
    return element;
  };
  /** @type {Group<Column>[]} */
  const groups = measures.map(([name, measure]) => [
    name,
    (column) => {
      const value = measure(column);
      return typeof value === "number" ? [bar(value), spell(value)] : [null, say.unknown];
    },
  ]);
  return most > 0 && chartTable(columns, groups);
}

/** @param {Column[]} columns */
function tokenPanel(columns) {
  const kinds = /** @type {const} */ (["input", "cached", "output"]);
  const tokens = barTable(
    columns,
    kinds.map((kind) => [say.tokenKinds[kind], ({ statistics }) => statistics.effort.usage[kind]]),
    (count) => count.toLocaleString("en"),
  );
  const costs = barTable(columns, [[say.cost, ({ statistics }) => statistics.cost]], (cost) =>
    cost.toLocaleString("en", { maximumSignificantDigits: 3 }),
  );
  return tokens && panel(say.tokens, tokens, costs);
}

/** @param {Column[]} columns */
function latencyPanel(columns) {
  /** @type {Parameters<typeof barTable>[1]} */
  const measures = [
    [say.median, ({ statistics }) => statistics.median_latency_ms],
    [say.p95, ({ statistics }) => statistics.p95_latency_ms],
  ];
  const table = barTable(columns, measures, duration);
  return table && panel(say.latency, table);
}

/**
 * @param {History} trend
 * @param {Suite} [suite] Where the page holds its conversations.
 */
export function trendPanel({ suite: suiteName, label, runs, cases }, suite) {
  const changes = runs.flatMap(({ run, changes }) =>
    changes.map((change) => h("li", null, icon("idle"), h("b", null, run), change)),
  );
  const breaks = cases.flatMap(({ id, title, broke }) => {
    if (!broke) return [];
    const column = suite?.columns.find(({ run }) => run === broke.run);
    const name = h("a", { href: suite && linkToCase(suite, id, column) }, h("b", null, id), ` ${inLanguage(title)}`);
    const figures = h("span.figure", null, `${fraction(broke.before)} → ${fraction(broke.since)}`);
    return h(
      "li",
      null,
      icon(broke.is_beyond_noise ? "fail" : "flaky"),
      name,
      say.brokeIn(broke.run),
      figures,
      !broke.is_beyond_noise && tag(say.couldBeNoise),
    );
  });
  return panel(
    `${say.trend} · ${suiteName} · ${label}`,
    h("div.scroller", null, trendLine(runs)),
    h("ul.events", null, breaks, changes),
  );
}

/**
 * A night with nothing scored leaves a gap, and a partial one has a hollow dot.
 * @param {History["runs"]} runs
 */
function trendLine(runs) {
  const MOST_LABELS = 10;
  const x = (/** @type {number} */ index) => `${9 + (index * 86) / Math.max(1, runs.length - 1)}%`;
  const y = (/** @type {number} */ rate) => 160 - rate * 135;
  const grid = [0, 0.5, 1].map((rate) => [
    svg("line.grid", { x1: 42, x2: "100%", y1: y(rate), y2: y(rate) }),
    svg("text", { x: 36, y: y(rate) + 4, "text-anchor": "end" }, percent(rate)),
  ]);
  const rates = runs.map(rateOf);
  const lines = rates.map((rate, index) => {
    const before = rates[index - 1] ?? null;
    return (
      rate !== null &&
      before !== null &&
      svg("line.path", { x1: x(index - 1), y1: y(before), x2: x(index), y2: y(rate) })
    );
  });
  const dots = runs.map((run, index) => {
    const [rate, at] = [rates[index], { x: x(index), "text-anchor": "middle" }];
    const isLabelled = (runs.length - 1 - index) % Math.ceil(runs.length / MOST_LABELS) === 0;
    const title = svg("title", null, `${run.run}: ${fraction(run)}${run.is_partial ? `, ${say.partial}` : ""}`);
    return [
      rate !== null && svg(`circle${run.is_partial ? ".partial" : ""}`, { cx: at.x, cy: y(rate), r: 4.5 }, title),
      isLabelled &&
        svg("text.value", { ...at, y: y(rate ?? 0) - 10 }, rate === null ? say.status.unscored : percent(rate)),
      isLabelled &&
        svg(
          "text",
          { ...at, y: 182 },
          new Date(run.started).toLocaleDateString(document.documentElement.lang, { month: "short", day: "numeric" }),
        ),
    ];
  });
  return svg("svg.trend", { height: 190, role: "group", "aria-label": say.trend }, grid, lines, dots);
}
