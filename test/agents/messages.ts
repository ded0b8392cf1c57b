import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const AGENT_SESSION = '0b6f3c1e-7a52-4d09-9c44-5e1d2a8f6b70';
/** In every piece of text that a transcript carries, so that a leak of any of them shows. */
export const PRIVATE = 'private-transcript-text';

export const init = (id = AGENT_SESSION) => ({
  type: 'system',
  subtype: 'init',
  session_id: id,
  cwd: `/${PRIVATE}`,
  tools: ['Bash'],
});

export const says = (text = `${PRIVATE}: naïve 修正 🙂`) => ({
  type: 'assistant',
  message: { role: 'assistant', content: [{ type: 'text', text }] },
});

export const callsTool = () => ({
  type: 'assistant',
  message: {
    role: 'assistant',
    content: [{ type: 'tool_use', id: 'toolu_1', name: 'Bash', input: { command: `echo ${PRIVATE}` } }],
  },
});

export const toolAnswers = () => ({
  type: 'user',
  message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: PRIVATE }] },
});

export const result = (fields: object = {}) => ({
  type: 'result',
  subtype: 'error_max_turns',
  is_error: true,
  num_turns: 30,
  total_cost_usd: 1.25,
  session_id: AGENT_SESSION,
  result: PRIVATE,
  errors: [PRIVATE],
  ...fields,
});

export const SUCCESS = { subtype: 'success', is_error: false };

/** An agent that worked until it ran out of turns, unless the result's fields say otherwise. */
export const conversation = (fields?: object) => [init(), says(), callsTool(), toolAnswers(), result(fields)];

/** The three ways in which claude-code-action and the `claude` CLI write a conversation down. */
export const FORMS = {
  array: (messages: object[]) => JSON.stringify(messages, null, 2),
  lines: (messages: object[]) => messages.map((message) => `${JSON.stringify(message)}\n`).join(''),
  'result alone': (messages: object[]) => `${JSON.stringify(messages.at(-1))}\n`,
};

/** A file that lasts as long as the calling test. */
export function executionFile(content: string | Buffer = FORMS.array(conversation())): string {
  const folder = mkdtempSync(join(tmpdir(), 'execution-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'output.json');
  writeFileSync(path, content);
  return path;
}
