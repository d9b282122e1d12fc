// The verdicts that stand beside a turn.
/** @import { Marks } from "./marks.js" */
/** @import { Evidence, Finding, Trial } from "./types.js" */
import { checkOf, findingsOf } from "./data.js";
import { fold, h } from "./dom.js";
import { labelButtons } from "./labels.js";
import { bringUp } from "./marks.js";
import { prose, statusBadge, statusIcon, tag } from "./parts.js";
import { inLanguage, say } from "./words.js";

/**
 * Failures come first and in full: the critical ones, then those that point at certain words.
 * Checks that had nothing to judge are folded away.
 * @param {Trial} trial
 * @param {Finding[]} findings
 * @param {Marks} marks
 */
export function verdictList(trial, findings, marks) {
  const of = (/** @type {string[]} */ ...verdicts) => findings.filter(({ verdict }) => verdicts.includes(verdict));
  // A spoiled turn gives every check the same error.
  const errors = of("error").filter(
    (one, index, all) => all.findIndex(({ reason }) => reason === one.reason) === index,
  );
  const weight = (/** @type {Finding} */ each) =>
    checkOf(each).critical ? 2 : Number(Boolean(each.evidence?.some(({ span }) => span)));
  const failures = of("fail").sort((a, b) => weight(b) - weight(a));
  const [passed, idle] = [of("pass"), of("not-exercised", "skipped")];
  const line = (/** @type {Finding} */ finding) => checkLine(trial, finding);
  return h(
    "aside.verdicts",
    { "aria-label": say.verdicts },
    [...failures, ...errors, ...of("manual")].map((finding) => findingCard(trial, finding, marks)),
    passed.length > 0 && h("ul.checks", null, passed.map(line)),
    idle.length > 0 && fold(".idle", say.idleChecks(idle.length), h("ul.checks", null, idle.map(line))),
  );
}

/**
 * @param {Trial} trial
 * @param {Finding} finding
 */
function checkLine(trial, finding) {
  const check = checkOf(finding);
  const reason = finding.reason && h("small", null, prose(finding.reason));
  const name = h(
    "span",
    { title: check.place },
    h("code", null, check.name),
    check.of === "tool" && tag(say.toolPromise),
    reason,
  );
  return h(
    "li",
    { "data-check": check.name },
    statusIcon(finding.verdict),
    name,
    labelButtons(trial, check.name),
    overruling(trial, finding),
  );
}

/**
 * @param {Trial} trial
 * @param {Finding} finding
 * @param {Marks} marks
 */
function findingCard(trial, finding, marks) {
  const check = checkOf(finding);
  const overruled = overruling(trial, finding);
  const evidence = finding.verdict === "fail" ? (finding.evidence ?? []) : [];
  const [offences, sources] = ["offence", "source"].map((role) => evidence.filter((each) => each.role === role));
  const lastResult = sources.length === 0 && offences.length > 0 && marks.lastResultBefore(offences[0]);
  return h(
    `div.finding.is-${finding.verdict}${overruled ? ".overruled" : ""}`,
    { "data-check": check.name },
    h(
      "h4",
      null,
      statusIcon(finding.verdict),
      finding.verdict === "manual" ? say.manualTitle : h("code", null, check.name),
      check.critical && tag(say.critical, "fail"),
      check.of === "tool" && tag(say.toolPromise),
    ),
    overruled,
    h("p", null, prose(finding.reason)),
    [...offences, ...sources].map((each) => quoteButton(each, marks)),
    lastResult && h("button.quote.source", { click: () => bringUp(lastResult) }, h("small", null, say.seeLastResult)),
    check.why && !finding.reason.startsWith(check.why) && h("p.why", null, inLanguage(check.why)),
    check.place && h("p.place", null, check.place),
    labelButtons(trial, check.name),
  );
}

/**
 * The verdict that a label put in the place of this one.
 * @param {Trial} trial
 * @param {Finding} scored
 */
function overruling(trial, scored) {
  const verdict = findingsOf(trial).find(({ check }) => check === scored.check)?.verdict ?? scored.verdict;
  return verdict !== scored.verdict && h("div.overruling", null, say.overruledTo, statusBadge(verdict));
}

/**
 * @param {Evidence} evidence
 * @param {Marks} marks
 */
function quoteButton(evidence, marks) {
  const label = h("small", null, say.speaker[evidence.part]);
  return h(
    `button.quote.${evidence.role}`,
    { click: () => marks.reveal(evidence) },
    label,
    h("span", null, evidence.quote),
  );
}
