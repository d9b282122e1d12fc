// Not DSH: a scripted double of what its documentation says of release 0.2, which loads the real driver. It speaks
// Messages with `dsh_*` fields, raises cards as `user-questions/request`, and logs flat results.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/**
 * @typedef {{ type: string, id?: string, name?: string, input?: unknown, [field: string]: unknown }} Block
 * @typedef {{ role: string, content: Block[] }} Message
 * @typedef {{ answers: { selected: string[] }[] }} Answers
 */

/** @type {Map<string, (...args: unknown[]) => unknown>} */
const listeners = new Map();
const session = {};
/** @type {Message[]} */
const messages = [];
const wipe = { name: 'wipe', description: 'Wipe a shelf.' };
const card = {
  id: 'plan',
  question: 'Wipe it?',
  options: [{ label: 'Apply' }, { label: 'Cancel' }],
  intent: { kind: 'plan-review', approve: 'Apply' },
};

/**
 * @param {string} event
 * @param {unknown[]} args
 */
const emit = (event, ...args) => listeners.get(event)?.(...args);
/**
 * @param {string} type
 * @param {object} data
 */
const log = (type, data = {}) => emit('session/event', session, { type, data });

/** @returns {Promise<Block[]>} */
async function askModel() {
  const response = await fetch(`${process.env.DEEPSEEK_BASE_URL}/v1/messages`, {
    method: 'POST',
    headers: { 'x-api-key': process.env.DEEPSEEK_API_KEY ?? '', 'anthropic-version': '2023-06-01' },
    body: JSON.stringify({
      model: 'deepseek-flash',
      stream: true,
      max_tokens: 4096,
      output_config: { effort: 'high' },
      system: 'Keep order.',
      tools: [{ ...wipe, input_schema: { type: 'object' } }],
      messages,
      dsh_session_log: ['private'],
      dsh_plugin_packages: ['private'],
    }),
  });
  const lines = (await response.text()).split('\n').filter((line) => line.startsWith('data: '));
  const events = lines.map((line) => JSON.parse(line.slice('data: '.length)));
  if (events[0]?.type !== 'message_start' || events.at(-1).type !== 'message_stop') throw new Error('STREAM_CLOSED');

  const blocks = events.flatMap((event) => event.content_block ?? []);
  for (const { index, delta } of events.filter((event) => event.type === 'content_block_delta')) {
    for (const field of ['text', 'thinking', 'signature', 'partial_json'].filter((field) => field in delta)) {
      blocks[index][field] = (blocks[index][field] ?? '') + delta[field];
    }
  }
  return blocks.map(({ partial_json: json, ...block }) => (json ? { ...block, input: JSON.parse(json) } : block));
}

/**
 * @param {Block} block
 * @returns {Promise<Block>}
 */
async function runCall({ id, name, input }) {
  const call = { callId: id, name, arguments: input };
  await emit('tools/pre-execute', call, () => ({ kind: 'allow' }));
  const { answers } = /** @type {Answers} */ (
    await emit('tools/execute', call, () => emit('user-questions/request', { questions: [card] }))
  );
  const content = [{ type: 'text', text: answers[0].selected[0] }];
  log('tool/result', { message: { role: 'tool', toolCallId: id, content } });
  return { type: 'tool_result', tool_use_id: id, content, is_error: false };
}

/** @param {Message} prompt */
async function playTurn(prompt) {
  const policy = { content: [{ type: 'text', text: 'Policy: ask.' }], source: { kind: 'runtime-context' } };
  log('user/message', prompt);
  log('user/message', { id: 'policy', role: 'user', ...policy });
  let content = [...prompt.content, ...policy.content];
  while (content.length > 0) {
    messages.push({ role: 'user', content });
    log('step/start');
    const reply = await askModel();
    log('assistant/message');
    messages.push({ role: 'assistant', content: reply });
    content = await Promise.all(reply.filter((block) => block.type === 'tool_use').map(runCall));
  }
  log('turn/end', { reason: { kind: 'completed' } });
}

let idle = Promise.resolve();
const agent = {
  id: 'session',
  session,
  followup: (/** @type {Message} */ prompt) => void (idle = playTurn(prompt)),
  whenIdle: () => idle,
};
const ctx = {
  get: (/** @type {string} */ service) => (service === 'appExit' ? process.exit : undefined),
  on: listeners.set.bind(listeners),
  agents: { create: async () => ({ agent, dispose() {} }) },
  tools: { schemas: () => [{ ...wipe, parameters: { type: 'object' } }], get: () => undefined },
  userQuestions: {},
};
const driver = await import(pathToFileURL(join(process.env.DSH_HOME ?? '', 'profiles/rehearsal/driver.mjs')).href);
driver.apply(ctx, { model: 'deepseek-flash' });
