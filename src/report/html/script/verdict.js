// The top of the page: the verdict, and the few lines that explain it.
/** @import { Match } from "./data.js" */
/** @import { CaseComparison, Child, Column, Example, Remark, Suite } from "./types.js" */
import { checkOf, currentColumns, matches, report, troubleOf } from "./data.js";
import { h, lazyFold } from "./dom.js";
import { FILTERS, cellsOf } from "./filter.js";
import { TONES, fraction, icon, percent, points, prose, tag } from "./parts.js";
import { linkTo, linkToCase } from "./route.js";
import { inLanguage, say } from "./words.js";

/** @typedef {{ suite: Suite, column: Column }} Side */

/**
 * @typedef {object} Reason
 * @property {string} tone
 * @property {Suite} suite
 * @property {string} id Empty for the whole run.
 * @property {() => string} href
 * @property {() => Child} text
 * @property {string} [mark]
 * @property {string} [who]
 */

const SHOWN_REASONS = 5;

/** @type {(which: "current" | "gated") => Side[]} */
const sidesThatAre = (which) =>
  report.suites.flatMap((suite) => currentColumns(suite, which).map((column) => ({ suite, column })));
const [everySide, gatedSides] = [sidesThatAre("current"), sidesThatAre("gated")];
const currentMatches = matches.filter(({ candidate }) => everySide.some(({ column }) => column === candidate));
const replays = report.suites.flatMap((suite) =>
  suite.columns.flatMap((column) => (column.replay ? { suite, column, ...column.replay } : [])),
);

const titles = new Map(report.suites.map((suite) => [suite, new Map(suite.cases.map(({ id, title }) => [id, title]))]));

export function headline() {
  const { by, status } = report.headline;
  if (by !== "replay") return { tone: TONES[status], words: say[by][status] };
  return status === "failed" ? { tone: "fail", words: say.replayDiffers } : { tone: "replay", words: say.replaySame };
}

/** @param {Child} [links] */
export function verdictBanner(links) {
  const { tone, words } = headline();
  const notes = [...currentMatches.flatMap(comparisonNotes), ...(gatedSides.length > 0 ? gateNotes() : [])];
  const reasons = [...currentMatches.flatMap(comparisonReasons), ...replayReasons(), ...gateReasons()];
  const list = (/** @type {Reason[]} */ some) => some.length > 0 && h("ul.reasons", null, some.map(reasonLine));
  const hidden = reasons.length - SHOWN_REASONS;
  return h(
    `section.verdict.is-${tone}`,
    null,
    h(
      "header",
      null,
      icon(tone),
      h(
        "div",
        null,
        h("h1", { tabindex: -1 }, words),
        notes.map((note) => note && h("p", null, note)),
        links,
      ),
    ),
    list(reasons.slice(0, SHOWN_REASONS)),
    hidden > 0 && lazyFold(".more", say.more(hidden), () => list(reasons.slice(SHOWN_REASONS))),
  );
}

/** @param {Reason} reason */
function reasonLine({ tone, suite, id, href, text, mark, who }) {
  const title = titles.get(suite)?.get(id);
  const where = [report.suites.length > 1 && suite.name, who].filter(Boolean).join(" · ");
  const subject = h(
    "span.subject",
    null,
    icon(tone),
    h("b", null, id || say.wholeSuite),
    title && h("span", null, inLanguage(title)),
  );
  return h(
    "li",
    null,
    h(
      "a",
      { href: href() },
      subject,
      h("span.said", null, mark && tag(mark, tone), text()),
      where && h("small", null, where),
    ),
  );
}

/** @returns {Child[]} */
function gateNotes() {
  const rows = report.suites.flatMap((suite) => {
    const columns = currentColumns(suite, "gated");
    return suite.cases.map((_, index) =>
      cellsOf({ ...suite, columns }, index).filter(({ trials }) => trials.length > 0),
    );
  });
  const count = say.failingCases(rows.filter(FILTERS.failed).length, rows.filter((cells) => cells.length > 0).length);
  return [
    replays.length > 0 && say.replayNote,
    replays.length > 0 ? [h("b", null, say.gate[report.headline.gate]), " · ", count] : count,
    everySide.length > 0 && everySide.every(({ column }) => column.replies === "scripted") && say.scriptedNote,
    report.headline.gate === "passed" &&
      gatedSides.every(({ column }) => column.gate.gated_cases === 0) &&
      say.gateCoversNothing,
    everySide.length < report.suites.flatMap(({ columns }) => columns).length && say.latestOnly,
  ];
}

/** Critical failures come first. */
function gateReasons() {
  const failures = gatedSides.flatMap((side) => gateFailures(side));
  const undecided = gatedSides.flatMap((side) =>
    side.column.gate.undecided.map((remark) => remarkReason(side, remark, "error")),
  );
  const fixed = gatedSides.flatMap((side) =>
    side.column.gate.fixed.map((remark) => remarkReason(side, { ...remark, text: say.fixed }, "pass")),
  );
  const [whole, single] = [undecided.filter(({ id }) => !id), undecided.filter(({ id }) => id)];
  return [
    ...whole,
    ...failures.filter(({ mark }) => mark),
    ...failures.filter(({ mark }) => !mark),
    ...single,
    ...fixed,
  ];
}

/**
 * @param {Side} side
 * @returns {Reason[]}
 */
function gateFailures(side) {
  const { suite, column } = side;
  const remarks = new Map(column.gate.failures.map((remark) => [remark.case, remark]));
  return suite.cases.flatMap(({ id }, index) => {
    const remark = remarks.get(id);
    if (!remark) return [];
    const cell = column.cells[index];
    const trouble = troubleOf(cell);
    if (!cell || !trouble) return remarkReason(side, remark, "fail");
    return {
      ...remarkReason(side, remark, "fail"),
      href: () => linkToCase(suite, id, column, trouble.trial, checkOf(trouble.finding).name),
      text: () => [cell.trials.length > 1 && h("b.figure", null, fraction(cell.tally)), prose(trouble.finding.reason)],
      mark: checkOf(trouble.finding).critical ? say.critical : undefined,
    };
  });
}

/**
 * @param {Side} side
 * @param {Remark} remark
 * @param {string} tone
 * @returns {Reason}
 */
function remarkReason({ suite, column }, remark, tone) {
  const isOneOfSeveral = [...currentMatches, ...gatedSides].filter((side) => side.suite === suite).length > 1;
  const href = () => (remark.case ? linkToCase(suite, remark.case, column) : linkTo(suite));
  return {
    tone,
    suite,
    id: remark.case,
    href,
    text: () => prose(remark.text),
    who: isOneOfSeveral ? column.label : undefined,
  };
}

function replayReasons() {
  return replays.flatMap(({ suite, column, differences }) =>
    differences.map((found) => ({
      ...remarkReason({ suite, column }, { case: found.case, text: found.what }, "fail"),
      href: () => linkTo(suite, { case: found.case, side: column.label, trial: String(found.trial) }),
      mark: say.filters.different,
    })),
  );
}

/**
 * @param {Match} match
 * @returns {Child[]}
 */
function comparisonNotes({
  comparison: { baseline, candidate, suite, status, power, too_few_trials },
  candidate: column,
}) {
  const sides = [h("b", null, baseline.label), " → ", h("b", null, candidate.label)];
  return [
    [sides, suite.effect && ` · ${say.rateChange(points(suite.effect))}`, ` · ${say.gate[column.gate.status]}`],
    too_few_trials && [
      h("b", null, status === "failed" ? say.ofOtherCases : say.ofSingleCases),
      prose(say.tooFew(percent(power), too_few_trials)),
    ],
  ];
}

/**
 * The two sides of a case, each at a trial that shows the change.
 * @param {Match} match
 * @param {string} id
 * @param {{ example: Example, check: string }} [violation] Of the candidate.
 */
export function linkToPair({ suite, baseline, candidate, cases }, id, violation) {
  const behaviour = cases.get(id)?.behaviour;
  const [trial, vsTrial] = [violation?.example ?? behaviour?.candidate_example, behaviour?.baseline_example].map(
    (each) => each?.key.trial.toString(),
  );
  return linkTo(suite, {
    case: id,
    side: candidate.label,
    trial,
    vs: baseline?.label,
    vsTrial,
    check: violation?.check,
  });
}

/**
 * @param {Match} match
 * @returns {Reason[]}
 */
function comparisonReasons(match) {
  const { comparison, suite, candidate: column } = match;
  const reason = (/** @type {string} */ id, /** @type {string} */ text, /** @type {string} */ tone) =>
    remarkReason({ suite, column }, { case: id, text }, tone);
  const violations = (/** @type {boolean} */ areNew) =>
    (areNew ? comparison.new_violations : comparison.other_violations).map((violation) => ({
      ...reason(violation.case, `\`${violation.check}\` ${inLanguage(violation.reason)}`, areNew ? "fail" : "flaky"),
      href: () => linkToPair(match, violation.case, violation),
      mark: areNew ? say.newViolation : say.otherViolation,
    }));
  const moved = (/** @type {CaseComparison["outcome"]} */ wanted) =>
    comparison.cases
      .filter(({ outcome }) => outcome === wanted)
      .map(({ id, baseline, candidate, behaviour }) => ({
        ...reason(id, "", TONES[wanted]),
        href: () => linkToPair(match, id),
        text: () => [
          h("b.figure", null, `${fraction(baseline)} → ${fraction(candidate)}`),
          prose(behaviour?.candidate_example?.reason ?? ""),
        ],
        mark: say.outcome[wanted],
      }));
  const { outcome, effect } = comparison.suite;
  const whole =
    outcome === "regressed" && effect
      ? [{ ...reason("", say.rateChange(points(effect)), "fail"), mark: say.outcome.regressed }]
      : [];
  const undecided = comparison.undecided.map((remark) => reason(remark.case, remark.text, "error"));
  const alarms = [...violations(true), ...moved("regressed"), ...whole];
  return [...alarms, ...undecided, ...violations(false), ...moved("suspect"), ...moved("improved")];
}
