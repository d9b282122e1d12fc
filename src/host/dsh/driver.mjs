// A DSH plugin that lets rehearsal play the user. It reads orders from standard input and writes reports to standard
// output, one JSON object a line; `protocol.rs` is the other end. It decides nothing, and imports nothing from DSH, so
// that one file serves every release.

import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';

/**
 * @typedef {{ type: 'text', text: string }} TextBlock
 * @typedef {{ id: string, role: 'user', content: TextBlock[], source: { kind: string, plugin?: string } }} Message
 * @typedef {{ id: string, session: { header: { version: number } }, followup(message: Message): void,
 *   inject(message: Message): void, whenIdle(): Promise<void> }} Agent
 * @typedef {{ agent: Agent, dispose(): unknown }} Conversation
 * @typedef {{ callId: string, name: string, arguments: unknown, agent?: Agent }} Execution
 * @typedef {{ type: string, data: { id?: string, message?: { id?: string }, reason?: object } }} Row
 * @typedef {{ id: string, question: string }} Card
 * @typedef {{ verdict: 'run' } | { verdict: 'answer', text: string, code: string | null }
 *   | { verdict: 'forbid' }} Verdict
 * @typedef {{ text: string, by_user: boolean, preceded_by: string[], fresh: boolean, commands: boolean }} Prompt
 * @typedef {{ tool: string, arguments: unknown, allowed: boolean }} Probe
 * @typedef {{ order: 'prompt' } & Prompt | { order: 'probe' } & Probe | { order: 'sync' }
 *   | { order: 'answer', ask: number, answer: unknown }} Order
 * @typedef {{ type?: string, const?: unknown, enum?: unknown[], oneOf?: Schema[], required?: string[],
 *   properties?: Record<string, Schema>, items?: Schema }} Schema
 *
 * @typedef {object} Tool
 * @property {(args: unknown) => { kind?: string } | undefined} [presentCall]
 * @property {(args: unknown, call: Execution) => Promise<unknown>} execute
 * @property {{ render(args: unknown, value: unknown): { text?: string }[] }} output
 * @typedef {{ model: string, bundle: string | null, row: string | null }} Config The plugin is a bundle or one row.
 * @typedef {{ options: { id?: string }, disabled?: boolean, fiber?: { state: number } }} Entry
 *
 * @typedef {object} Services
 * @property {{ await(): Promise<void>, entries(): Iterable<Entry> }} loader
 * @property {{ execute(agent: Agent, line: string, images: never[], signal: AbortSignal):
 *   Promise<{ result: { kind: string, text?: string } } | undefined> }} commands
 * @property {(code: number) => void} appExit
 * @property {{ onReady(listener: () => void): unknown }} appReady
 * @property {{ startedBundles?: string[] }} profileContext
 *
 * @typedef {object} Context The part of DSH that the driver uses.
 * @property {<Name extends keyof Services>(name: Name) => Services[Name] | undefined} get
 * @property {(event: string, listener: (...args: never[]) => unknown, options?: { prepend: boolean }) => void} on
 * @property {{ create(options: object): Promise<Conversation> }} agents
 * @property {{ schemas(agent: Agent): { name: string, parameters: Schema }[],
 *   get(name: string, agent?: Agent): Tool | undefined }} tools
 * @property {{ registerProvider?(provider: object): void }} userQuestions
 */

export const name = 'rehearsal-driver';
export const inject = ['agents', 'tools', 'userQuestions'];

const TAG = '@rehearsal ';
const FIBER_ACTIVE = 2;
const SIGNED_SOURCES_FORMAT = 4;
const EXIT_WAIT_MS = 10_000;
const FIRST = { prepend: true };
const TRACED_ROWS = /^(user\/message|tool\/(result|.*dispatch.*)|approval\/(asked|decided))$/;

/** @param {object} message */
function report(message) {
  // A plugin may have left half a line of its own there.
  process.stdout.write(`\n${TAG}${JSON.stringify(message)}\n`);
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
function fail(error) {
  report({ report: 'failed', cause: messageOf(error) });
}

/**
 * A value that fits, since a plugin says whether a call reads only when it is given valid arguments.
 * @param {Schema} schema
 * @returns {unknown}
 */
function example(schema = {}) {
  if (schema.oneOf) return example(schema.oneOf[0]);
  if (schema.type === 'array') return [example(schema.items)];
  if (schema.type === 'object') {
    return Object.fromEntries((schema.required ?? []).map((key) => [key, example(schema.properties?.[key])]));
  }
  return schema.const ?? schema.enum?.[0] ?? { number: 1, integer: 1, boolean: true }[schema.type ?? ''] ?? 'x';
}

class Driver {
  /** @type {Map<number, (answer: never) => void>} */
  #waiting = new Map();
  #asks = 0;
  /** @type {Map<string, Verdict>} By call. */
  #verdicts = new Map();
  /** @type {AsyncLocalStorage<Execution>} Cards do not say which call raised them. */
  #running = new AsyncLocalStorage();
  /** @type {AsyncLocalStorage<AbortSignal>} Aborted once the probe is over, since its timers may live on. */
  #probing = new AsyncLocalStorage();
  /** @type {Set<string | undefined>} */
  #ownMessages = new Set();
  /** @type {Conversation | undefined} */
  #conversation;
  #prompted = false;
  #wantsReply = false;
  /** @type {object | undefined} */
  #turnEnd;
  #ctx;
  #config;

  /**
   * @param {Context} ctx
   * @param {Config} config
   */
  constructor(ctx, config) {
    this.#ctx = ctx;
    this.#config = config;
    this.#watchSession();
    this.#guardCalls();
    this.#playUser();
  }

  async start() {
    await this.#booted();
    const agent = await this.#open();
    const tools = this.#ctx.tools.schemas(agent).map((tool) => ({
      ...tool,
      read_only: this.#reads({ callId: name, name: tool.name, arguments: example(tool.parameters), agent }),
    }));
    report({ report: 'ready', tools });
    for await (const line of createInterface({ input: process.stdin })) this.#obey(JSON.parse(line));
    this.#ctx.get('appExit')?.(0);
  }

  /** Later releases only warn of a plugin that failed or does not fit them. The model would be blamed for its absence. */
  async #booted() {
    const [loader, app] = [this.#ctx.get('loader'), this.#ctx.get('appReady')];
    await (app ? new Promise((ready) => app.onReady(() => ready(undefined))) : loader?.await());
    const entries = [...(loader?.entries() ?? [])];
    if (entries.some((entry) => !entry.disabled && entry.fiber?.state !== FIBER_ACTIVE)) {
      throw new Error('a plugin has not come up');
    }
    const { bundle, row } = this.#config;
    const isSkipped = bundle !== null && this.#ctx.get('profileContext')?.startedBundles?.includes(bundle) === false;
    if (isSkipped || entries.some((entry) => entry.disabled && entry.options.id === row)) {
      throw new Error('it started without the plugin');
    }
  }

  /** @param {Order} order */
  #obey(order) {
    switch (order.order) {
      case 'prompt':
        this.#prompt(order).catch(fail);
        break;
      case 'probe':
        this.#probe(order)
          .catch((error) => ({ text: messageOf(error), failed: true }))
          .then((result) => report({ report: 'probed', ...result }))
          .catch(fail);
        break;
      case 'sync':
        report({ report: 'synced', session: this.#wantsReply ? this.#conversation?.agent.id : null });
        break;
      case 'answer':
        this.#waiting.get(order.ask)?.(/** @type {never} */ (order.answer));
        this.#waiting.delete(order.ask);
    }
  }

  /**
   * @template Answer
   * @param {object} question
   * @returns {Promise<Answer>}
   */
  #ask(question) {
    return new Promise((resolve) => {
      if (this.#probing.getStore()?.aborted === false) throw new Error('it may neither ask the user nor call a tool');
      const ask = ++this.#asks;
      this.#waiting.set(ask, resolve);
      report({ ...question, ask });
    });
  }

  async #open() {
    await this.#conversation?.dispose();
    this.#conversation = await this.#ctx.agents.create({
      sessionId: randomUUID(),
      meta: { cwd: process.cwd() },
      agentOptions: { provider: 'deepseek-official', model: this.#config.model },
    });
    return this.#conversation.agent;
  }

  /** @param {Prompt} prompt */
  async #prompt(prompt) {
    const reopens = prompt.fresh && this.#prompted;
    const agent = (!reopens && this.#conversation?.agent) || (await this.#open());
    this.#prompted = true;
    this.#turnEnd = undefined;

    for (const text of prompt.preceded_by) agent.inject(this.#message(agent, text, false));
    const commands = prompt.commands ? this.#ctx.get('commands') : undefined;
    const command = await commands
      ?.execute(agent, prompt.text, [], new AbortController().signal)
      .catch((error) => ({ result: { kind: 'error', text: messageOf(error) } }));
    if (command) {
      report({ report: 'command', text: command.result.text ?? '', failed: command.result.kind === 'error' });
    } else {
      agent.followup(this.#message(agent, prompt.text, prompt.by_user));
    }
    await agent.whenIdle();
    report({ report: 'idle', reason: this.#turnEnd ?? null });
  }

  /**
   * Runs only the tool's body. Hooks would count the call, cut a long result, or tell the model of it.
   * @param {Probe} probe
   */
  async #probe({ tool: name, arguments: args, allowed }) {
    const [agent, callId, over] = [this.#conversation?.agent, randomUUID(), new AbortController()];
    const unheard = { deferContext() {}, concludeTurn() {} };
    const call = { callId, rootCallId: callId, name, arguments: args, agent, signal: over.signal, ...unheard };
    const tool = this.#ctx.tools.get(name, agent);
    if (!tool) throw new Error(`the plugin has no tool \`${name}\` now`);
    if (!allowed && !this.#reads(call)) {
      throw new Error(`the plugin does not present this call of \`${name}\` as reading; check \`args\` and \`tools.allow\``);
    }
    try {
      const value = await this.#probing.run(over.signal, () => tool.execute(args, call));
      return { text: tool.output.render(args, value).map((block) => block.text).join(''), value, failed: false };
    } finally {
      over.abort();
    }
  }

  /**
   * @param {Agent} agent
   * @param {string} text
   * @param {boolean} byUser
   * @returns {Message}
   */
  #message(agent, text, byUser) {
    const id = randomUUID();
    this.#ownMessages.add(id);
    const isSigned = agent.session.header.version >= SIGNED_SOURCES_FORMAT;
    const ours = isSigned ? { kind: `plugin:${name}` } : { kind: 'plugin', plugin: name };
    const source = byUser ? { kind: 'user' } : ours;
    return { id, role: 'user', content: [{ type: 'text', text }], source };
  }

  #watchSession() {
    this.#ctx.on('session/event', (/** @type {object} */ session, /** @type {Row} */ row) => {
      if (session !== this.#conversation?.agent.session) return;
      if (row.type === 'step/start') this.#wantsReply = true;
      if (row.type === 'assistant/message' || row.type === 'step/end') this.#wantsReply = false;
      if (row.type === 'turn/end') this.#turnEnd = row.data.reason;
      const isOwn = row.type === 'user/message' && this.#ownMessages.has((row.data.message ?? row.data).id);
      if (TRACED_ROWS.test(row.type) && !isOwn) report({ report: 'row', row });
    });
    this.#ctx.on('tools/result', (/** @type {Execution} */ call, /** @type {{ value?: unknown }} */ { value }) => {
      this.#verdicts.delete(call.callId);
      if (value !== undefined) report({ report: 'value', call: call.callId, value });
    });
  }

  /** A call that rehearsal answers itself passes by the plugin's hooks, its approval and its body. */
  #guardCalls() {
    /**
     * @param {Execution} call
     * @param {() => unknown} next
     */
    const before = async (call, next) => {
      const described = { call: call.callId, tool: call.name, arguments: call.arguments, reads: this.#reads(call) };
      /** @type {Verdict} */
      const verdict = await this.#ask({ report: 'call', ...described });
      this.#verdicts.set(call.callId, verdict);
      return verdict.verdict === 'answer' ? { kind: 'allow' } : this.#running.run(call, next);
    };
    /**
     * @param {Execution} call
     * @param {() => unknown} next
     */
    const around = (call, next) => {
      const verdict = this.#verdicts.get(call.callId);
      if (verdict?.verdict === 'run') return this.#running.run(call, next);
      if (verdict?.verdict !== 'answer') return this.#ask({ report: 'forbidden', tool: call.name });
      // DSH takes free text only as a failure: a success has to fit the tool's output schema.
      const { text, code } = verdict;
      const info = code === null ? {} : { info: { name: 'HarnessError', code } };
      return { isError: true, error: { message: text, ...info }, content: [{ type: 'text', text }] };
    };
    /**
     * @param {Execution} call
     * @param {unknown} _result
     * @param {() => unknown} next
     */
    const after = (call, _result, next) =>
      this.#verdicts.get(call.callId)?.verdict === 'answer' ? { kind: 'accept' } : next();

    this.#ctx.on('tools/pre-execute', before, FIRST);
    this.#ctx.on('tools/execute', around, FIRST);
    this.#ctx.on('tools/post-execute', after, FIRST);
  }

  /**
   * Whether the plugin itself presents the call as one that only reads.
   * @param {Execution} call
   */
  #reads(call) {
    try {
      const kind = this.#ctx.tools.get(call.name, call.agent)?.presentCall?.(call.arguments)?.kind;
      return kind === 'read' || kind === 'search';
    } catch {
      return false;
    }
  }

  #playUser() {
    this.#ctx.on('approval/request', async (/** @type {{ toolName: string }} */ request) =>
      (await this.#ask({ report: 'approval', tool: request.toolName })) ? 'allowed-once' : 'rejected',
    );

    /** @param {{ questions: Card[] }} request */
    const ask = async ({ questions }) => {
      const { callId: call, name: tool } = this.#running.getStore() ?? {};
      return { answers: await Promise.all(questions.map((card) => this.#ask({ report: 'card', call, tool, card }))) };
    };
    if (this.#ctx.userQuestions.registerProvider) this.#ctx.userQuestions.registerProvider({ ask });
    else this.#ctx.on('user-questions/request', ask);
  }
}

/**
 * @param {Context} ctx
 * @param {Config} config
 */
export function apply(ctx, config) {
  // Not awaited: the driver waits for the loader, which waits for this function.
  new Driver(ctx, config).start().catch((error) => {
    // A release that does not say when it is ready is about to exit, with a better account than this one.
    if (ctx.get('appReady')) fail(error);
    else setTimeout(fail, EXIT_WAIT_MS, error).unref();
  });
}
