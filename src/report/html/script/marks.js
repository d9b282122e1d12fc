// Highlights a trial's evidence in its texts, and leads from a verdict to the place that it is about.
/** @import { Child, Evidence, Finding, Spot } from "./types.js" */
import { h } from "./dom.js";
import { inLanguage, say } from "./words.js";

/** @typedef {{ evidence: Evidence, start: number, end: number }} Span In UTF-16 units. */

export class Marks {
  /** @type {Map<Evidence, HTMLElement>} */
  #places = new Map();
  /** @type {Map<Evidence, Finding>} */
  #findings = new Map();
  /** @type {{ spot: Spot, element: HTMLElement }[]} */
  #results = [];

  /** @param {Finding[]} findings */
  constructor(findings) {
    for (const finding of findings.filter(({ verdict }) => verdict === "fail")) {
      finding.evidence?.forEach((evidence) => this.#findings.set(evidence, finding));
    }
  }

  /**
   * Fills an element with a text and its highlights. Evidence without a span marks the whole element.
   * @param {HTMLElement} element
   * @param {Spot} spot
   * @param {string} text
   * @param {(slice: (start: number, end: number) => Child) => Child} [arrange] Lays the text out in pieces.
   */
  write(element, spot, text, arrange = (slice) => slice(0, text.length)) {
    const here = [...this.#findings.keys()].filter(
      (evidence) => !this.#places.has(evidence) && isAt(evidence, spot, text),
    );
    const spans = here.flatMap((evidence) => spanIn(text, evidence) ?? []);
    element.append(
      ...h(
        "div",
        null,
        arrange((start, end) => this.#pieces(text, spans, start, end)),
      ).childNodes,
    );
    for (const evidence of here.filter((each) => !this.#places.has(each))) {
      element.classList.add(`whole-${evidence.role}`);
      this.#places.set(evidence, element);
    }
    if (spot.part === "result") this.#results.push({ spot, element });
    return element;
  }

  /**
   * @param {string} text
   * @param {Span[]} spans They may overlap.
   * @param {number} from
   * @param {number} to
   * @returns {Child}
   */
  #pieces(text, spans, from, to) {
    const inner = spans.flatMap(({ start, end }) => [start, end]).filter((cut) => cut > from && cut < to);
    const cuts = [...new Set([from, to, ...inner])].sort((a, b) => a - b);
    return cuts.slice(1).map((end, index) => {
      const start = cuts[index];
      const over = spans.filter((span) => span.start <= start && span.end >= end).map(({ evidence }) => evidence);
      if (over.length === 0) return text.slice(start, end);
      const offence = over.find(({ role }) => role === "offence");
      const mark = offence ? this.#offence(offence) : h("mark.source");
      mark.append(text.slice(start, end));
      over.filter((evidence) => !this.#places.has(evidence)).forEach((evidence) => this.#places.set(evidence, mark));
      return mark;
    });
  }

  /** @param {Evidence} offence */
  #offence(offence) {
    const finding = this.#findings.get(offence);
    const source = finding?.evidence?.find(({ role }) => role === "source");
    const reason = inLanguage(finding?.reason ?? "");
    if (!source) return h("mark.offence", { title: reason });
    const follow = (/** @type {Event} */ event) => {
      if (!(event instanceof KeyboardEvent) || event.key === "Enter") this.reveal(source);
    };
    const title = `${reason}\n${say.seeSource}`;
    return h("mark.offence", { role: "link", tabindex: 0, title, click: follow, keydown: follow });
  }

  /** @param {Evidence} evidence */
  reveal(evidence) {
    bringUp(this.#places.get(evidence));
  }

  /**
   * Where a check names no source: the last thing that a tool had said by then.
   * @param {Spot} spot
   */
  lastResultBefore({ turn, step = 0 }) {
    const isEarlier = (/** @type {Spot} */ other) =>
      other.turn < turn || (other.turn === turn && (other.step ?? 0) < step);
    return this.#results.findLast((result) => isEarlier(result.spot))?.element;
  }
}

/** @param {HTMLElement | undefined} element */
export function bringUp(element) {
  if (!element) return;
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
  element.scrollIntoView({ block: "center" });
  element.focus({ preventScroll: true });
}

/**
 * Several texts share a step's context, so there the quote has to tell which is meant.
 * @param {Evidence} evidence
 * @param {Spot} spot
 * @param {string} text
 */
function isAt(evidence, spot, text) {
  if (evidence.part !== spot.part) return false;
  if (spot.part !== "context")
    return evidence.turn === spot.turn && evidence.step === spot.step && evidence.call === spot.call;
  const squeeze = (/** @type {string} */ words) => words.replace(/[\s…]/g, "");
  return squeeze(text.slice(spanIn(text, evidence)?.start ?? 0)).startsWith(squeeze(evidence.quote));
}

/**
 * Evidence counts bytes of UTF-8.
 * @param {string} text
 * @param {Evidence} evidence
 * @returns {Span | undefined}
 */
function spanIn(text, evidence) {
  if (!evidence.span) return undefined;
  const bytes = new TextEncoder().encode(text);
  const units = (/** @type {number} */ count) =>
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, count)).length;
  return { evidence, start: units(evidence.span.start), end: units(evidence.span.end) };
}
