import { truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readExecutionFile } from '../../src/runner/agents/execution-file.js';
import { branchOf, historyOf, recordOf } from '../harness/stage.js';
import { world } from '../harness/world.js';
import {
  AGENT_SESSION,
  callsTool,
  conversation,
  executionFile,
  FORMS,
  init,
  PRIVATE,
  result,
  says,
  SUCCESS,
  toolAnswers,
} from './messages.js';

const OUT_OF_TURNS = { outcome: 'max-turns', usedTools: true, agentSessionId: AGENT_SESSION, costUsd: 1.25 };
const OVER_THE_LIMIT = 256 * 2 ** 20 + 1;

const read = (content: string | Buffer) => readExecutionFile(executionFile(content));
const untidy = (text: string) => `\uFEFF \r\n\t${text.replaceAll('\n', ' \t\r\n\r\n  ')}\r\n `;

test('a result with no usable cost still counts, and is no cause for a warning', async () => {
  expect(await read(FORMS.lines(conversation({ total_cost_usd: '1.25' })))).toEqual({
    report: { ...OUT_OF_TURNS, costUsd: undefined },
  });
});

test.each([
  ['large', `[${'0,'.repeat(2_500_000)}0]`],
  ['deep', '['.repeat(10_000) + ']'.repeat(10_000)],
])('a message too %s to build is passed over as damage', async (_, value) => {
  const huge = `{"type":"user","message":${value}}\n`;
  const { report, problem } = await read(huge + FORMS.lines(conversation()));
  expect(report).toEqual(OUT_OF_TURNS);
  expect(problem).toContain('damaged');
});

describe.each(Object.entries(FORMS))('%s', (_, form) => {
  test.each([
    ['as written', (text) => text],
    ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['with a byte-order mark', (text) => `\uFEFF${text}`],
    ['with no last newline', (text) => text.trimEnd()],
    ['with all that and stray spaces', untidy],
    ['after more blank space than one read holds', (text) => ' '.repeat(70_000) + text],
  ])('gives counts and IDs, and nothing else, %s', async (_, save) => {
    expect(await read(save(form(conversation())))).toEqual({ report: OUT_OF_TURNS });
  });

  test.each([
    [SUCCESS, 'success'],
    [{ subtype: 'success', is_error: true }, 'failure'],
    [{ subtype: 'error_max_turns', is_error: false }, 'max-turns'],
    [{ subtype: 'error_during_execution', is_error: false }, 'failure'],
    [{ subtype: 'error_max_budget_usd' }, 'failure'],
    [{ subtype: 'not_invented_yet', is_error: true }, 'failure'],
    [{ subtype: 'not_invented_yet', is_error: false }, undefined],
  ])('reads %j as %s', async (fields, outcome) => {
    expect((await read(form(conversation(fields)))).report.outcome).toBe(outcome);
  });

  test('shows that an agent made no tool call', async () => {
    const { report } = await read(form([init(), says('"type": "tool_use"'), result({ num_turns: 1 })]));
    expect(report.usedTools).toBe(false);
  });

  test('cut off anywhere, names a problem, quotes nothing and invents no result', async () => {
    const whole = Buffer.from(form(conversation(SUCCESS)).trimEnd());
    const path = executionFile(whole);
    const resultEnds = whole.lastIndexOf('}');
    for (let size = resultEnds; size >= 0; size -= 7) {
      truncateSync(path, size);
      const { report, problem } = await readExecutionFile(path);
      expect(problem, `${size} bytes`).toContain(path);
      expect(problem).not.toContain(PRIVATE);
      expect(report?.outcome, `${size} bytes`).toBeUndefined();
    }
  });
});

describe.each(['array', 'lines'])('a conversation as %s', (name) => {
  const form = FORMS[name];

  test('with no result keeps the ID and the tool call', async () => {
    expect(await read(form(conversation().slice(0, -1)))).toEqual({
      report: { agentSessionId: AGENT_SESSION, usedTools: true },
      problem: expect.stringContaining('has no result'),
    });
  });

  test('cut off keeps what came before, and does not conclude that no tool was called', async () => {
    const cut = (messages) => read(form(messages).slice(0, -30));
    expect(await cut(conversation())).toEqual({
      report: { agentSessionId: AGENT_SESSION, usedTools: true },
      problem: expect.stringContaining('cut off'),
    });
    expect((await cut([init(), callsTool()])).report).toEqual({ agentSessionId: AGENT_SESSION });
  });

  test('goes by its last result', async () => {
    const messages = [...conversation({ ...SUCCESS, total_cost_usd: 0.5 }), says(), result(), says()];
    expect((await read(form(messages))).report).toEqual(OUT_OF_TURNS);
  });

  test('passes over messages of other shapes, and results that a tool printed', async () => {
    const printed = { ...toolAnswers(), tool_use_result: result(SUCCESS) };
    const odd = [
      null,
      'text',
      { type: 'assistant', message: { content: 'text' } },
      { type: 'assistant' },
      printed,
    ];
    expect(await read(form([...conversation(), ...odd]))).toEqual({ report: OUT_OF_TURNS });
  });

  test('survives long text, split characters and half an emoji', async () => {
    const texts = ['修🙂'.repeat(50_000), 'cut \ud83d', '\ude42\u0000\u2028'];
    expect(await read(form([...texts.map((text) => says(text)), ...conversation()]))).toEqual({
      report: OUT_OF_TURNS,
    });
  });
});

test.each([
  { session_id: `${PRIVATE} and more`, total_cost_usd: '1.25' },
  { session_id: '--resume', total_cost_usd: -1 },
  { session_id: 'a'.repeat(500), total_cost_usd: null },
])('an ID or a cost that is not one is dropped (%#)', async (fields) => {
  expect((await read(JSON.stringify(result(fields)))).report).toEqual({
    outcome: 'max-turns',
    usedTools: true,
  });
});

test.each([
  ['empty', ''],
  ['blank', ' \r\n'],
  ['an empty array', '[]'],
  ['other JSON', `{"name":"${PRIVATE}"}`],
  ['plain text', PRIVATE],
  ['binary', Buffer.from([0x1f, 0x8b, 0x08, 0x00, 0xff])],
])('a file that is %s gives only a problem', async (_, content) => {
  const file = await read(content);
  expect(file).toEqual({ problem: expect.stringContaining('holds no agent messages') });
  expect(file.problem).not.toContain(PRIVATE);
});

test('a folder gives only a problem', async () => {
  const folder = dirname(executionFile());
  expect(await readExecutionFile(folder)).toEqual({ problem: expect.stringContaining(folder) });
});

describe('on the bundles', () => {
  async function atWork() {
    const stage = await world();
    stage.repo.addIssue();
    const { job } = await stage.action({ command: 'next', continuations: 1 });
    return { ...stage, job };
  }

  test('an untidy file is read, and none of its text reaches GitHub or the output', async () => {
    const { sim, repo, action, job } = await atWork();
    repo.push(branchOf(1));
    const path = executionFile(untidy(FORMS.lines(conversation())));
    const step = await action({ command: 'finish', 'execution-file': path }, { job });
    expect(step.outputs.decision).toBe('continue');
    expect(step.stdout).not.toContain('::warning');
    expect(recordOf(repo).chain).toMatchObject({ cost: { usd: 1.25 }, agent: { id: AGENT_SESSION } });

    const sent = JSON.stringify([sim.log.entries, historyOf(repo), repo.issue(1).comments[0].body]);
    expect(sent).not.toContain(dirname(path));
    expect(sent + JSON.stringify({ ...step, job: undefined })).not.toContain(PRIVATE);
  });

  test.each([
    ['missing', () => `${executionFile()}.absent`, 'cannot be read'],
    ['cut off', () => executionFile(FORMS.array(conversation()).slice(0, -40)), 'cut off'],
  ])('a file that is %s still ends in a settled claim and a message', async (_, path, message) => {
    const { repo, cli, job } = await atWork();
    const { code, stdout, stderr } = await cli(['finish', '--execution-file', path()], { job });
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'release\n' });
    expect(stderr).toContain(message);
    expect(stderr).not.toContain(PRIVATE);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('a file past the limit is refused with the limit and a remedy, and the claim is left alone', async () => {
    const { repo, cli, job } = await atWork();
    const path = executionFile();
    truncateSync(path, OVER_THE_LIMIT);
    const { code, stderr } = await cli(['finish', '--execution-file', path], { job });
    expect(code).toBe(2);
    expect(stderr).toMatch(/256 MiB.*--outcome/);
    expect(recordOf(repo).state).toBe('working');
  });
});
