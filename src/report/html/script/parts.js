// Small pieces that several views share. A status always has its own shape and a word, and never colour alone.
/** @import { Child, Column, Estimate, Interval, Outcome, Tally } from "./types.js" */
import { h, svg } from "./dom.js";
import { inLanguage, say } from "./words.js";

const DISC = "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1Z";
const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z";

/** @type {Record<string, { solid?: string, cut?: string, line?: string }>} */
const SHAPES = {
  pass: { solid: DISC, cut: "m5 8.2 2.1 2.1L11 6" },
  fail: {
    solid: "M4 1.3h8A2.7 2.7 0 0 1 14.7 4v8a2.7 2.7 0 0 1-2.7 2.7H4A2.7 2.7 0 0 1 1.3 12V4A2.7 2.7 0 0 1 4 1.3Z",
    cut: "m5.5 5.5 5 5m0-5-5 5",
  },
  flaky: { solid: "M8 1.75a6.25 6.25 0 0 0 0 12.5Z", line: RING },
  error: {
    solid: "M6.9 1.7a1.27 1.27 0 0 1 2.2 0l6.3 11a1.27 1.27 0 0 1-1.1 1.9H1.7a1.27 1.27 0 0 1-1.1-1.9Z",
    cut: "M8 5.8v3.2m0 2.7v.1",
  },
  manual: { line: "M8 2a2.7 2.7 0 1 0 0 5.4A2.7 2.7 0 0 0 8 2ZM2.8 14c0-5.5 10.4-5.5 10.4 0" },
  replay: { solid: DISC, cut: "M6.7 5.5v5L10.5 8Z" },
  idle: { line: `${RING}M5.5 8h5` },
};

/** The status whose shape and colour stand for a verdict of a gate or a comparison. */
export const TONES = /** @type {const} */ ({
  passed: "pass",
  failed: "fail",
  "no-verdict": "error",
  regressed: "fail",
  suspect: "flaky",
  improved: "pass",
  "known-failure": "idle",
  "not-compared": "idle",
  "no-change-detected": "idle",
});

/**
 * @param {string} status
 * @param {string} [name] For a screen reader, where no word stands beside it.
 */
export function icon(status, name) {
  const paths = Object.entries(SHAPES[status] ?? SHAPES.idle).map(([kind, d]) => svg(`path.${kind}`, { d }));
  return svg(
    `svg.icon.is-${status}`,
    { viewBox: "0 0 16 16", role: name && "img", "aria-hidden": !name && "true" },
    name && svg("title", null, name),
    paths,
  );
}

/**
 * @param {string} status
 * @param {string} word
 */
export function badge(status, word) {
  return h(`span.badge.is-${status}`, null, icon(status), word);
}

/** @param {keyof typeof say.status} status */
export const statusBadge = (status) => badge(status, say.status[status]);

/** @param {keyof typeof say.status} status */
export const statusIcon = (status) => icon(status, say.status[status]);

/** @param {Outcome} outcome */
export function outcomeBadge(outcome) {
  return badge(TONES[outcome], say.outcome[outcome]);
}

/**
 * @param {string} word
 * @param {string} [status]
 */
export function tag(word, status = "idle") {
  return h(`span.tag.is-${status}`, null, word);
}

/**
 * A reason in the language of the page, with what it puts in backticks set as code.
 * @param {string} text
 * @returns {Child}
 */
export function prose(text) {
  const pieces = inLanguage(text).split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 ? h("code", null, piece) : piece));
}

/** @param {Column} column */
export function columnName({ label, replies }) {
  if (replies !== "scripted") return h("span.name", null, label);
  return h("span.name", { title: say.scriptedNote }, label.replace(/ \(scripted\)/, ""), tag(say.scripted, "manual"));
}

/**
 * Rounding never turns some failures into 100%, or some passes into 0%.
 * @param {number} rate
 */
export function percent(rate) {
  return `${rate > 0 && rate < 1 ? Math.min(99, Math.max(1, Math.round(rate * 100))) : rate * 100}%`;
}

/** @param {Interval} interval */
export function range({ low, high }) {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}%`;
}

/** @param {Tally} tally */
export function fraction({ passed, failed }) {
  return `${passed}/${passed + failed}`;
}

/** @param {Tally} tally */
export function rateOf({ passed, failed }) {
  return passed + failed > 0 ? passed / (passed + failed) : null;
}

/** @param {Estimate} effect */
export function points({ value, interval }) {
  const signed = (/** @type {number} */ share) =>
    Math.round(share * 100)
      .toLocaleString("en", { signDisplay: "exceptZero" })
      .replace("-", "−");
  return `${signed(value)} ${say.points}${interval ? ` [${signed(interval.low)}, ${signed(interval.high)}]` : ""}`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/**
 * A rate as a dot on a scale from 0 to 1, with its interval as a band.
 * @param {number} rate
 * @param {Interval | null | undefined} interval
 */
export function gauge(rate, interval) {
  const [band, dot] = [h("i.band"), h("i.dot")];
  const { low, high } = interval ?? { low: rate, high: rate };
  Object.assign(band.style, { left: `${low * 100}%`, width: `${(high - low) * 100}%` });
  dot.style.left = `${rate * 100}%`;
  return h("span.gauge", { "aria-hidden": "true" }, band, dot);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function panel(title, ...content) {
  return h("section.panel", null, h("h2", null, title), content);
}

/** @type {(classes: string, headings: Child, body: Child) => HTMLElement} */
export const matrixTable = (classes, headings, body) =>
  h("div.scroller", null, h(`table.matrix${classes}`, null, h("thead", null, h("tr", null, headings)), body));

/**
 * For an address that names what the page does not hold.
 * @param {keyof typeof say.missingKinds} kind
 * @param {string} name
 * @param {string} [shown] What stands in its place.
 */
export function missingNotice(kind, name, shown) {
  return h(
    "p.missing.is-error",
    { role: "alert" },
    icon("error"),
    h("span", null, say.missing(say.missingKinds[kind], name), shown && say.shownInstead(shown)),
  );
}
