// Two trials next to each other, lined up call by call.
/** @import { TurnParts } from "./conversation.js" */
/** @import { Child, Trial } from "./types.js" */
import { conversationParts } from "./conversation.js";
import { h } from "./dom.js";
import { say } from "./words.js";

/**
 * @param {[Trial, Trial]} trials
 * @param {[string, string]} labels Shown over each half where the screen is too narrow for two columns.
 */
export function pairView(trials, labels) {
  const sides = trials.map(conversationParts);
  const row = (/** @type {Child[]} */ halves) =>
    h(
      "div.pair-row",
      null,
      halves.map((half, side) => h("div.flow", { "data-side": labels[side] }, half)),
    );
  const count = Math.max(...sides.map(({ turns }) => turns.length));
  // The case's own prompt is the last turn of both sides.
  const turns = Array.from({ length: count }, (_, index) =>
    sides.map(({ turns }) => turns[turns.length - count + index]),
  );
  return h(
    "div.pair",
    null,
    row(sides.map(({ before }) => before)),
    turns.map((both) => pairedTurn(both, row)),
  );
}

/**
 * @param {(TurnParts | undefined)[]} both
 * @param {(halves: Child[]) => HTMLElement} row
 */
function pairedTurn(both, row) {
  const count = Math.max(...both.map((turn) => turn?.calls.length ?? 0));
  const calls = Array.from({ length: count }, (_, index) => both.map((turn) => turn?.calls[index]));
  const otherTool = calls.findIndex(([left, right]) => left?.call.name !== right?.call.name);
  const otherArguments = calls.findIndex(
    ([left, right]) => sorted(left?.call.arguments) !== sorted(right?.call.arguments),
  );
  const divider = (/** @type {string} */ words, kind = "") => h(`p.divider${kind}`, null, words);
  const callRow = (/** @type {(typeof calls)[number]} */ pair, /** @type {number} */ index) => [
    index === otherTool && divider(say.callsPart, ".fork"),
    index === otherArguments && (otherTool < 0 || index < otherTool) && divider(say.argumentsPart, ".fork"),
    row(pair.map((side) => side?.view ?? h("p.absent", null, say.noCall))),
  ];
  return h(
    "section.paired-turn",
    null,
    row(both.map((turn) => turn?.opening)),
    calls.map(callRow),
    count > 0 && otherTool < 0 && otherArguments < 0 && divider(say.sameCalls),
    row(both.map((turn) => turn?.closing)),
    row(both.map((turn) => turn?.verdicts)),
  );
}

/**
 * The order of keys is no difference.
 * @param {string | undefined} json
 */
function sorted(json) {
  const isObject = (/** @type {unknown} */ value) => value?.constructor === Object;
  const byKey = (/** @type {[string, unknown]} */ [a], /** @type {[string, unknown]} */ [b]) => (a < b ? -1 : 1);
  return (
    json &&
    JSON.stringify(JSON.parse(json), (_, value) =>
      isObject(value) ? Object.fromEntries(Object.entries(value).sort(byKey)) : value,
    )
  );
}
