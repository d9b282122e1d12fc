// The stock of a kitchen shelf, with one tool for each way that a plugin can meet its user.

import { readFileSync, writeFileSync } from 'node:fs';

import { HarnessError } from '@deepseek-ai/dsh-llm';
import { defineTool } from '@deepseek-ai/dsh-tools';

/**
 * @import { Context } from '@deepseek-ai/cordis'
 * @import {} from '@deepseek-ai/dsh-commands'
 * @import {} from '@deepseek-ai/dsh-system-prompt'
 * @import {} from '@deepseek-ai/dsh-user-questions'
 */

export const name = 'pantry';
export const inject = ['tools', 'systemPrompt', 'commands', 'userQuestions'];

const item = /** @type {const} */ ({ type: 'string', required: true, description: 'What is kept, such as rice.' });
const sentence = {
  schema: /** @type {const} */ ({ type: 'string' }),
  render: (/** @type {unknown} */ _args, /** @type {string} */ text) => [{ type: /** @type {const} */ ('text'), text }],
};

/**
 * @param {Context} ctx
 * @param {{ unit?: string, file?: string } | undefined} config With a `file`, the stock is kept there.
 */
export function apply(ctx, config) {
  const unit = config?.unit ?? 'jars';
  const file = config?.file;
  /** @type {{ name: string, count: number }[]} */
  const stored = file ? JSON.parse(readFileSync(file, 'utf8')) : [{ name: 'rice', count: 3 }, { name: 'tea', count: 1 }];
  const stock = new Map(stored.map(({ name, count }) => [name, count]));
  const listed = () => JSON.stringify([...stock].map(([name, count]) => ({ name, count })));
  const save = () => file && writeFileSync(file, listed());
  process.stdout.write('the pantry is open'); // The driver shares this stream.

  ctx.systemPrompt.section({ name: 'pantry', order: 200, text: 'Use the pantry tools for questions about stock.' });
  ctx.commands.register({
    name: 'pantry',
    description: 'Show the stock.',
    handler: () => ({ kind: 'success', text: [...stock].map(([kept, count]) => `${kept}: ${count}`).join(', ') }),
  });

  ctx.tools.register(defineTool({
    name: 'pantry_count',
    description: 'Say how much of an item is in stock.',
    parameters: { item },
    output: {
      schema: {
        type: 'object',
        additionalProperties: false,
        properties: { count: { type: 'number', required: true } },
      },
      render: (args, { count }) => [{ type: 'text', text: `${count} ${unit} of ${args.item}` }],
    },
    presentCall: (args) => ({ card: 'generic', title: `Count ${args.item}`, kind: 'read' }),
    async execute(args) {
      const count = stock.get(args.item);
      if (count === undefined) throw new HarnessError(`the pantry has no ${args.item}`, 'PANTRY_NOT_FOUND');
      return { count };
    },
  }));

  ctx.tools.register(defineTool({
    name: 'pantry_list',
    description: 'List the whole stock.',
    parameters: {},
    output: sentence,
    presentCall: () => ({ card: 'generic', title: 'List the stock', kind: 'read' }),
    execute: async () => listed(),
  }));

  ctx.tools.register(defineTool({
    name: 'pantry_add',
    description: 'Add one of an item. The user has to approve it.',
    parameters: { item },
    output: sentence,
    async execute(args) {
      stock.set(args.item, (stock.get(args.item) ?? 0) + 1);
      save();
      return `Added ${args.item}.`;
    },
  }));
  ctx.on('tools/pre-execute', async (call, next) =>
    call.name === 'pantry_add' ? { kind: 'ask', reason: 'Change the stock?' } : next(),
  );

  ctx.tools.register(defineTool({
    name: 'pantry_clear',
    description: 'Throw everything away, once the user has seen the plan.',
    parameters: {},
    output: sentence,
    async execute() {
      const { answers } = await ctx.userQuestions.ask({
        questions: [{
          id: 'pantry-plan',
          question: 'Empty the shelf?',
          detail: `${stock.size} kinds would go.`,
          options: [{ label: 'Empty it' }, { label: 'Keep it' }],
          intent: { kind: 'plan-review', approve: 'Empty it' },
        }],
      });
      if (answers[0]?.selected[0] !== 'Empty it') return 'Declined: nothing was thrown away.';
      stock.clear();
      save();
      return 'The shelf is empty.';
    },
  }));
}
