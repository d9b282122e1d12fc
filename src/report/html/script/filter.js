// Which of a suite's cases the reader has asked for.
/** @import { Route } from "./route.js" */
/** @import { Cell, Suite, Turn } from "./types.js" */
import { checkOf, findingsOf, turnsOf } from "./data.js";
import { rateOf } from "./parts.js";

/** @type {Record<"all" | "failed" | "different" | "flaky" | "errors", (cells: Cell[]) => boolean>} */
export const FILTERS = {
  all: () => true,
  failed: (cells) => cells.some(({ standing }) => standing === "fail" || standing === "flaky"),
  different: (cells) => new Set(cells.map(({ standing, tally }) => `${standing} ${rateOf(tally)}`)).size > 1,
  flaky: (cells) => cells.some(({ standing }) => standing === "flaky"),
  errors: (cells) => cells.some(({ tally }) => tally.errors > 0),
};

/** @type {Map<object, string>} */
const searchable = new Map();

/**
 * @param {Suite} suite
 * @param {Route} route
 * @returns {number[]} Indices of cases.
 */
export function chosenCases(suite, { filter, q = "" }) {
  const fits = Object.entries(FILTERS).find(([name]) => name === filter)?.[1] ?? FILTERS.all;
  const terms = folded(q).split(/\s+/).filter(Boolean);
  const isChosen = (/** @type {number} */ index) =>
    fits(cellsOf(suite, index)) && terms.every((term) => textOfCase(suite, index).includes(term));
  return [...suite.cases.keys()].filter(isChosen);
}

/**
 * @param {Suite} suite
 * @param {number} index
 */
export function cellsOf(suite, index) {
  return suite.columns.flatMap(({ cells }) => cells[index] ?? []);
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

/**
 * @param {Suite} suite
 * @param {number} index
 */
function textOfCase(suite, index) {
  const info = suite.cases[index];
  let text = searchable.get(info);
  if (text === undefined) {
    const cells = cellsOf(suite, index);
    const said = cells
      .flatMap(({ trials }) => trials)
      .flatMap((trial) => {
        const turns = turnsOf(trial) ?? [];
        const troubles = findingsOf(trial).filter(({ verdict }) => verdict === "fail" || verdict === "error");
        return [
          ...troubles.map((each) => `${checkOf(each).name} ${each.reason}`),
          ...trial.turns.flatMap((at) => textsOfTurn(turns[at])),
        ];
      });
    text = folded(
      [...new Set([info.id, info.title, info.tags, cells.map(({ manual }) => manual), said].flat(2))].join("\n"),
    );
    searchable.set(info, text);
  }
  return text;
}

/** @param {Turn | undefined} turn */
function textsOfTurn(turn) {
  const steps = turn?.steps.map(({ text, calls }) => [
    text,
    calls.map((call) => [call.name, call.arguments, call.result?.text]),
  ]);
  return [turn?.start.prompt, steps].flat(4);
}
