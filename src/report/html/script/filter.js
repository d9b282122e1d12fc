// Which of a suite's cases the reader has asked for.
/** @import { Route } from "./route.js" */
/** @import { Cell, Suite, Trial, Turn } from "./types.js" */
import { checkOf, findingsOf, turnsOf } from "./data.js";
import { rateOf } from "./parts.js";
import { folded, termsOf } from "./search.js";
import { translations } from "./words.js";

/** @type {Record<"all" | "failed" | "different" | "flaky" | "errors", (cells: Cell[]) => boolean>} */
export const FILTERS = {
  all: () => true,
  failed: (cells) => cells.some(({ standing }) => standing === "fail" || standing === "flaky"),
  different: (cells) => new Set(cells.map(({ standing, tally }) => `${standing} ${rateOf(tally)}`)).size > 1,
  flaky: (cells) => cells.some(({ standing }) => standing === "flaky"),
  errors: (cells) => cells.some(({ tally }) => tally.errors > 0),
};

/** @typedef {{ text: string, searched: string, trial?: Trial }} Passage `searched` is the text, folded. */

/** @type {Map<object, Passage[]>} */
const searchable = new Map();

/**
 * @param {Suite} suite
 * @param {Route} route
 * @returns {number[]} Indices of cases.
 */
export function chosenCases(suite, { filter, q }) {
  const fits = Object.entries(FILTERS).find(([name]) => name === filter)?.[1] ?? FILTERS.all;
  const terms = termsOf(q);
  const isChosen = (/** @type {number} */ index) =>
    fits(cellsOf(suite, index)) &&
    terms.every((term) => passagesOf(suite, index).some(({ searched }) => searched.includes(term)));
  return [...suite.cases.keys()].filter(isChosen);
}

/**
 * @param {Suite} suite
 * @param {number} index
 */
export function cellsOf(suite, index) {
  return suite.columns.flatMap(({ cells }) => cells[index] ?? []);
}

/**
 * The first of a case's texts, but for its name, that holds most of the terms.
 * @param {Suite} suite
 * @param {number} index
 * @param {string[]} terms
 */
export function bestPassage(suite, index, terms) {
  const hits = (/** @type {Passage} */ { searched }) => terms.filter((term) => searched.includes(term)).length;
  const holders = passagesOf(suite, index).slice(1).filter(hits);
  return holders.sort((a, b) => hits(b) - hits(a)).at(0);
}

/**
 * The case's name, and then each of its other texts once.
 * @param {Suite} suite
 * @param {number} index
 */
function passagesOf(suite, index) {
  const info = suite.cases[index];
  const known = searchable.get(info);
  if (known) return known;
  /** @type {Map<string, Passage>} */
  const passages = new Map();
  /** @type {(texts: (string | undefined)[], trial?: Trial) => void} */
  const add = (texts, trial) => {
    for (const text of texts)
      if (text && !passages.has(text)) passages.set(text, { text, searched: folded(text), trial });
  };
  const cells = cellsOf(suite, index);
  // A search finds a text in either language.
  const both = (/** @type {string} */ text) => [text, translations.get(text) ?? text];
  const tasks = cells.flatMap(({ manual }) => manual ?? []).flatMap(both);
  add([...both(info.title ?? "").map((title) => `${info.id} ${title}`), ...(info.tags ?? []), ...tasks]);
  for (const trial of cells.flatMap(({ trials }) => trials)) {
    const turns = turnsOf(trial) ?? [];
    const troubles = findingsOf(trial).filter(({ verdict }) => verdict === "fail" || verdict === "error");
    const reasons = troubles.flatMap((each) => both(each.reason).map((reason) => `${checkOf(each).name}: ${reason}`));
    add([...reasons, ...trial.turns.flatMap((at) => textsOfTurn(turns[at]))], trial);
  }
  searchable.set(info, [...passages.values()]);
  return [...passages.values()];
}

/** @param {Turn | undefined} turn */
function textsOfTurn(turn) {
  const steps = turn?.steps.map(({ text, calls }) => [
    text,
    calls.map((call) => [call.name, call.arguments, call.result?.text]),
  ]);
  return [turn?.start.prompt, steps].flat(4);
}
