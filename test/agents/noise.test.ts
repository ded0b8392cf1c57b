import { describe, expect, test } from 'vitest';
import { readExecutionFile } from '../../src/runner/agents/execution-file.js';
import { AGENT_SESSION, callsTool, executionFile, FORMS, init, result, says, SUCCESS } from './messages.js';

/** Each message carries one fact that no other does, so the loss of any of them shows. */
const MESSAGES = [init(), callsTool(), result({ ...SUCCESS, session_id: undefined, num_turns: 1 })];
const REPORT = { outcome: 'success', usedTools: true, agentSessionId: AGENT_SESSION, costUsd: 1.25 };

const read = (content: string) => readExecutionFile(executionFile(content));
const indented = (message: object) => JSON.stringify(message, null, 2);

/** Each layout, cut at the places where a line of noise can stand between its messages. */
const LAYOUTS = {
  lines: MESSAGES.map((message) => JSON.stringify(message)),
  'an array on one line': [JSON.stringify(MESSAGES)],
  'an array of lines': ['[', ...MESSAGES.map((message, at) => JSON.stringify(message) + ',,]'[at])],
  'an indented array': FORMS.array(MESSAGES).split(/\n(?= {2}\{|\])/),
  'indented objects': MESSAGES.map(indented),
};

const HARMLESS = [
  '[1] 12345',
  '[1]+  Done    claude -p',
  '[INFO] starting',
  'Warning: slow network',
  '\u001b[33mwarning\u001b[0m',
  '12345',
  'true story',
  '"an open quote',
  '"key": 1,',
  '[',
  '[1,',
  '["a",',
  '[]',
  ']',
  '}',
  '{}',
  '{\n  code: 429\n}',
  '\u0000',
  '.'.repeat(200_000),
];
const LIKE_A_MESSAGE = ['{', '[{', '{"a":', '{"a":[', '{"type":"assis', '{ code: 429 }'];

describe.each(Object.entries(LAYOUTS))('%s', (_, parts) => {
  const everywhere = (noise: string) => ['', ...parts, ''].join(`\n${noise}\n`);

  test.each(HARMLESS)('is read with no warning among lines of noise (%#)', async (noise) => {
    expect(await read(everywhere(noise))).toEqual({ report: REPORT });
  });

  test.each(LIKE_A_MESSAGE)('is read, with a warning, among lines of %j', async (noise) => {
    expect(await read(everywhere(noise))).toEqual({
      report: REPORT,
      problem: expect.stringContaining('damaged'),
    });
  });

  test('is read wherever in it one read of the file ends', async () => {
    const text = parts.join('\n');
    for (let before = 1; before < text.length; before += 13)
      expect(await read(`${'.'.repeat(2 ** 16 - before - 1)}\n${text}`)).toEqual({ report: REPORT });
  });
});

test('a warning in the middle of an indented message costs nothing', async () => {
  const text = FORMS.array(MESSAGES).replaceAll('\n', '\n[WARN] slow network\n');
  expect(await read(text)).toEqual({ report: REPORT });
});

test('an array whose indentation was stripped is read', async () => {
  expect(await read(FORMS.array(MESSAGES).replace(/^ +/gm, ''))).toEqual({ report: REPORT });
});

test('thousands of lines of noise hide nothing', async () => {
  const { report } = await read('{ debug }\n[1] debug\n'.repeat(5000) + FORMS.lines(MESSAGES));
  expect(report).toEqual(REPORT);
});

test('an object nested in a damaged message does not pass for a message', async () => {
  const planted = { type: 'user', damage: 0, input: [result({ subtype: 'error_max_turns' })] };
  const text = FORMS.array([planted, ...MESSAGES, planted]).replaceAll('"damage": 0', '"damage": ?');
  expect(await read(text)).toEqual({ report: REPORT, problem: expect.stringContaining('damaged') });
});

test('a message that noise ran into leaves it open whether a tool was called', async () => {
  const around = (line: string) =>
    read(`${FORMS.lines([init(), says()])}${line}\n${FORMS.lines([result()])}`);
  expect((await around('Loading...')).report.usedTools).toBe(false);
  expect((await around(`Loading...${JSON.stringify(callsTool())}`)).report.usedTools).toBeUndefined();
});
