// One trial's conversation: prompts, tool cards and answers, with each verdict beside its turn.
/** @import { Call, Child, Context, Finding, Spot, Step, Trial, Turn } from "./types.js" */
import { checkOf, contextOf, scoredFindingsOf, turnsOf } from "./data.js";
import { fold, h } from "./dom.js";
import { verdictList } from "./findings.js";
import { Marks } from "./marks.js";
import { tag } from "./parts.js";
import { say } from "./words.js";

/** The check that stands for a label on a whole turn, which the page shows above the conversation. */
const TURN_LABEL = "(label)";

/**
 * A turn, cut where two sides can be lined up.
 * @typedef {object} TurnParts
 * @property {Child} opening
 * @property {{ call: Call, view: Child }[]} calls Each with what the model said before it.
 * @property {Child} closing
 * @property {Child} verdicts
 */

/**
 * @param {Trial} trial
 * @returns {{ before: Child, turns: TurnParts[] }} `before` holds the earlier turns of its session.
 */
export function conversationParts(trial) {
  const findings = scoredFindingsOf(trial).filter((finding) => checkOf(finding).name !== TURN_LABEL);
  const marks = new Marks(findings);
  const turns = turnsOf(trial);
  const own = trial.turns.filter((index) => turns?.[index]);
  if (!turns || own.length === 0) {
    const opening = h("p.notice", null, turns ? say.neverReached : say.noTranscript);
    return {
      before: null,
      turns: [{ opening, calls: [], closing: null, verdicts: verdictList(trial, findings, marks) }],
    };
  }
  const writer = new TurnWriter(marks);
  const last = own[own.length - 1];
  const written = turns.slice(0, last + 1).map((turn, index) => writer.turn(turn, index));
  const earlier = written.flatMap((parts, index) => (own.includes(index) ? [] : earlierTurn(turns[index], parts)));
  const turnOf = (/** @type {Finding} */ finding) =>
    finding.evidence?.find(({ role, turn }) => role === "offence" && own.includes(turn))?.turn ?? last;
  const beside = (/** @type {number} */ index) =>
    verdictList(
      trial,
      findings.filter((each) => turnOf(each) === index),
      marks,
    );
  return {
    before: h("div.before", null, writer.contexts, earlier),
    turns: own.map((index) => ({ ...written[index], verdicts: beside(index) })),
  };
}

/** @param {Trial} trial */
export function conversationView(trial) {
  const { before, turns } = conversationParts(trial);
  return h(
    "div.conversation",
    null,
    before,
    turns.map((parts) => h("section.turn", null, flow(parts), parts.verdicts)),
  );
}

/** @param {Omit<TurnParts, "verdicts">} parts */
function flow({ opening, calls, closing }) {
  return h(
    "div.flow",
    null,
    opening,
    calls.map(({ view }) => view),
    closing,
  );
}

/**
 * @param {Turn} turn
 * @param {Omit<TurnParts, "verdicts">} parts
 */
function earlierTurn({ start }, parts) {
  return fold(".earlier", [h("b", null, start.case ?? say.earlierTurn), h("span", null, start.prompt)], flow(parts));
}

class TurnWriter {
  /** @type {HTMLElement[]} One for each system prompt and tool list that was in force. */
  contexts = [];
  /** @type {Set<number>} */
  #seen = new Set();
  #marks;

  /** @param {Marks} marks */
  constructor(marks) {
    this.#marks = marks;
  }

  /**
   * @param {Turn} turn
   * @param {number} index
   * @returns {Omit<TurnParts, "verdicts">}
   */
  turn({ start, steps, decisions = [], changes = [], ending }, index) {
    const speaker = start.speaker === "plugin" ? "plugin" : "user";
    const opening = [
      start.fresh && h("p.notice", null, say.fresh),
      start.preceded_by?.map((text) => this.#message("plugin", { turn: index, part: "context" }, text)),
      start.prompt &&
        this.#message(speaker, { turn: index, part: "prompt" }, start.prompt, start.lead_in && tag(say.leadIn)),
    ];
    /** @type {TurnParts["calls"]} */
    const calls = [];
    /** @type {Child[]} */
    let said = [];
    for (const [at, step] of steps.entries()) {
      said.push(this.#words(step, index, at));
      for (const [nth, call] of step.calls.entries()) {
        calls.push({ call, view: [said, this.#toolCard(call, { turn: index, step: at, call: nth })] });
        said = [];
      }
    }
    const asked = decisions.map(({ question, answer }) =>
      fold(".aside", [say.askedUser, tag(answer)], h("pre", null, question)),
    );
    const changed = changes.map(({ id, kind, object }) =>
      h("pre", null, `${say.changeKind[kind]} ${id}\n${JSON.stringify(object, null, 2)}`),
    );
    const closing = [
      said,
      endingNotice(ending),
      asked,
      changed.length > 0 && fold(".aside", say.stateChanges(changed.length), changed),
    ];
    return { opening, calls, closing };
  }

  /**
   * @param {Step} step
   * @param {number} turn
   * @param {number} at
   */
  #words({ context, injected = [], reasoning, text }, turn, at) {
    if (context !== undefined && !this.#seen.has(context)) {
      this.#seen.add(context);
      this.contexts.push(this.#context(contextOf(context), { turn, part: "context" }));
    }
    return [
      injected.map((message) => this.#message("plugin", { turn, part: "context" }, message)),
      reasoning?.trim() && fold(".aside", say.reasoning, h("div.text", null, reasoning)),
      text.trim() && this.#message("model", { turn, part: "message", step: at }, text),
    ];
  }

  /**
   * @param {"user" | "plugin" | "model"} speaker
   * @param {Spot} spot
   * @param {string} text
   * @param {Child} [note]
   */
  #message(speaker, spot, text, note) {
    return h(
      `div.message.from-${speaker}`,
      null,
      h("div.who", null, say.who[speaker], note),
      this.#marks.write(h("div.text"), spot, text),
    );
  }

  /**
   * @param {Context} context
   * @param {Spot} spot
   */
  #context({ system, tools = [] }, spot) {
    const tool = (/** @type {NonNullable<Context["tools"]>[number]} */ { name, description, parameters }) =>
      fold(
        ".aside",
        h("code", null, name),
        this.#marks.write(h("div.text"), spot, description),
        h("pre", null, JSON.stringify(parameters, null, 2)),
      );
    const summary = [h("b", null, say.given), h("span", null, say.systemAndTools(Boolean(system), tools.length))];
    return fold(
      ".earlier",
      summary,
      h("div.flow", null, system && this.#marks.write(h("pre"), spot, system), tools.map(tool)),
    );
  }

  /**
   * @param {Call} call
   * @param {Omit<Spot, "part">} place
   */
  #toolCard({ name, arguments: json, dispatched, result }, place) {
    const members = membersOf(json);
    const given = this.#marks.write(h("dl.arguments"), { ...place, part: "arguments" }, json, (slice) =>
      members?.length
        ? members.map(([start, colon, end]) => [
            h("dt", null, slice(start + 1, colon - 1)),
            h("dd", null, slice(colon + 1, end)),
          ])
        : h("dd.whole", null, slice(0, json.length)),
    );
    return h(
      "div.tool",
      null,
      h(
        "div.tool-head",
        null,
        h("span.who", null, say.who.tool),
        h("code", null, name),
        dispatched && tag(say.dispatched),
        result?.source === "fault" && tag(say.scriptedOutcome, "error"),
        result?.source === "host" && tag(say.turnedAway, "error"),
        result?.failed && tag(result.code ?? say.toolError, "error"),
        !result && tag(say.noResult),
      ),
      given,
      result &&
        this.#marks.write(
          h("pre.result", { "aria-label": say.speaker.result, role: "group" }),
          { ...place, part: "result" },
          result.text,
        ),
    );
  }
}

/**
 * Where the members of a compact JSON object lie. It is shown as it stands, so that highlights keep their places.
 * @param {string} json
 * @returns {[start: number, colon: number, end: number][] | null}
 */
function membersOf(json) {
  if (!json.startsWith("{")) return null;
  /** @type {[number, number, number][]} */
  const members = [];
  let [depth, start, colon, isQuoted] = [0, 1, 0, false];
  for (let at = 1; at < json.length; at++) {
    const sign = json[at];
    if (sign === "\\") at++;
    else if (sign === '"') isQuoted = !isQuoted;
    else if (isQuoted) continue;
    else if (depth === 0 && sign === ":") colon = at;
    else if (depth === 0 && colon > start && ",}".includes(sign)) {
      members.push([start, colon, at]);
      start = at + 1;
    } else if ("[{".includes(sign)) depth++;
    else if ("]}".includes(sign)) depth--;
  }
  return members;
}

/** @param {Turn["ending"]} ending */
function endingNotice(ending) {
  if (!ending || ending === "answered") return null;
  const [kind, detail] = typeof ending === "string" ? [ending, null] : Object.entries(ending)[0];
  return h("p.notice", null, say.ending[kind], detail !== null && `: ${detail}`);
}
