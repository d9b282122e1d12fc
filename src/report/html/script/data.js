// Reads the data in the page. A conversation is parsed only when somebody asks for it.
/** @import { CaseComparison, Cell, Column, Comparison, Context, Finding, SideName, Report, Suite, Trial, Turn } from "./types.js" */

/** @param {string} id */
function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @type {Report} */
export const report = embedded("report");

/** @type {(trial: Trial) => Turn[] | null} */
export const turnsOf = (trial) => embedded(`conversation-${trial.conversation}`);

/** @type {(number: number) => Context} */
export const contextOf = (number) => embedded(`context-${number}`);

/** @param {Trial} trial */
export const findingsOf = (trial) => trial.findings.map((index) => report.findings[index]);

/**
 * As scored, before any label.
 * @param {Trial} trial
 */
export function scoredFindingsOf(trial) {
  const originals = (trial.originals ?? []).map((index) => report.findings[index]);
  return findingsOf(trial).map((finding) => originals.find(({ check }) => check === finding.check) ?? finding);
}

/** @param {Finding} finding */
export const checkOf = (finding) => report.checks[finding.check];

/** @type {Map<Trial, { suite: Suite, column: Column, id: string }>} */
const homes = new Map();
for (const suite of report.suites)
  for (const column of suite.columns)
    for (const [index, cell] of column.cells.entries())
      cell?.trials.forEach((trial) => homes.set(trial, { suite, column, id: suite.cases[index].id }));

/** @param {Trial} trial */
export const homeOf = (trial) => /** @type {NonNullable<ReturnType<typeof homes.get>>} */ (homes.get(trial));

/**
 * What best explains a cell: a critical failure, or else a failure, or else an error.
 * @param {Cell | null | undefined} cell
 */
export function troubleOf(cell) {
  const all = (cell?.trials ?? []).flatMap((trial) => findingsOf(trial).map((finding) => ({ trial, finding })));
  const failures = all.filter(({ finding }) => finding.verdict === "fail");
  const critical = failures.find(({ finding }) => checkOf(finding).critical);
  return critical ?? failures.at(0) ?? all.find(({ finding }) => finding.verdict === "error");
}

/**
 * A comparison, with its sides found among a suite's columns.
 * @typedef {object} Match
 * @property {Comparison} comparison
 * @property {Suite} suite
 * @property {Column | undefined} baseline
 * @property {Column} candidate
 * @property {Map<string, CaseComparison>} cases
 */

/** @type {Match[]} */
export const matches = report.comparisons.flatMap((comparison) =>
  report.suites.flatMap((suite) => {
    const find = (/** @type {SideName} */ { model, variant }, /** @type {number} */ run) =>
      suite.columns.find((column) => column.run_index === run && column.model === model && column.variant === variant);
    const baseline = find(comparison.baseline, comparison.run_indices[0]);
    const candidate = find(comparison.candidate, comparison.run_indices[1]);
    const cases = new Map(comparison.cases.map((each) => [each.id, each]));
    return candidate ? { comparison, suite, baseline, candidate, cases } : [];
  }),
);

/** @param {Column} column */
export const matchOf = (column) => matches.find(({ candidate }) => candidate === column);

/**
 * The columns that speak for today, or only those of them that go by their gate.
 * @param {Suite} suite
 * @param {"current" | "gated"} [which]
 */
export function currentColumns({ columns }, which = "current") {
  const sidesOf = (/** @type {number} */ run) => columns.filter(({ run_index }) => run_index === run);
  const chosen = report.headline[which].map(([run, side]) => sidesOf(run)[side]);
  return columns.filter((column) => chosen.includes(column));
}
