import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readExecutionFile } from '../../src/runner/agents/execution-file.js';
import { callsTool, conversation, executionFile, FORMS, init, PRIVATE, result, says } from './messages.js';
import { fixtureOf, RECORDINGS } from './recordings.js';

const read = (content: string) => readExecutionFile(executionFile(content));
const reportOf = async (messages: object[]) => (await read(FORMS.lines(messages))).report;
const recorded = (agent, name) => readFileSync(fixtureOf({ agent, name }), 'utf8');

/** The kind of outage, or else the outcome. */
async function endOf(messages: object[]) {
  const { outcome, outage } = await reportOf(messages);
  expect(outcome === 'outage').toBe(outage !== undefined);
  return outage?.kind ?? outcome;
}

describe('what the real agents wrote', () => {
  test.each(RECORDINGS)('$agent: $name gives counts and IDs, and nothing else', async (recording) => {
    expect(await readExecutionFile(fixtureOf(recording))).toEqual({ report: recording.report });
  });

  describe.each(['claude', 'codex', 'gemini'])('%s', (agent) => {
    const linesOf = (name) => recorded(agent, name).split(/(?<=\n)/);

    test.each(['limit', 'retried'])('killed before the result of %s gives no outcome', async (name) => {
      expect(await read(linesOf(name).slice(0, -1).join(''))).toEqual({
        report: { agentSessionId: expect.any(String), usedTools: true },
        problem: expect.stringContaining('has no result'),
      });
    });

    test('is understood from its last line alone', async () => {
      expect((await read(linesOf('success').at(-1))).report.outcome).toBe('success');
      expect((await read(linesOf('limit').at(-1))).report.outcome).toBe('outage');
    });

    test("is not mistaken for another agent because of a program's stray JSON", async () => {
      const stray = FORMS.lines([{ error: { type: 'Error', message: 'Quota exceeded' } }, { type: 'init' }]);
      const success = recorded(agent, 'success');
      expect(await read(stray + success + stray)).toEqual(await read(success));
    });

    test('counts when it follows the output of an agent that met a limit', async () => {
      const success = recorded(agent, 'success');
      const other = recorded(agent === 'claude' ? 'codex' : 'claude', 'limit');
      expect(await read(other + success)).toEqual(await read(success));
    });
  });
});

test.each(['codex', 'gemini'])(
  '%s: a killed run does not inherit the outcome of one before it',
  async (agent) => {
    const success = recorded(agent, 'success');
    expect((await read(success + success.split('\n')[0])).report.outcome).toBeUndefined();
  },
);

describe('Claude Code', () => {
  const failed = (text, fields = {}) => result({ subtype: 'success', result: text, ...fields });
  const from = (model, text, fields = {}) => ({
    ...says(),
    message: { ...says(text).message, model },
    ...fields,
  });
  const notice = (error, fields = {}) => from('<synthetic>', PRIVATE, { error, ...fields });
  const rejected = (resetsAt) => ({
    type: 'rate_limit_event',
    rate_limit_info: { status: 'rejected', resetsAt },
  });

  test.each([
    ['Claude AI usage limit reached|1760000000', 'limit'],
    ["You've hit your limit · resets 2pm (America/New_York)", 'limit'],
    ['5-hour limit reached ∙ resets 3am', 'limit'],
    ['API Error: 429 {"type":"error","error":{"type":"rate_limit_error"}}', 'limit'],
    ['API Error: 400 {"error":{"message":"You have reached your specified API usage limits."}}', 'limit'],
    ['API Error: 529 {"type":"error","error":{"type":"overloaded_error"}}', 'overload'],
    ['API Error: Repeated 529 Overloaded errors', 'overload'],
    ['Invalid API key · Please run /login', 'credentials'],
    ['Failed to authenticate. API Error: 401 {"type":"error"}', 'credentials'],
    ['Credit balance is too low', 'balance'],
    ['Prompt is too long', 'failure'],
    ['Context limit reached · /compact or /clear to continue', 'failure'],
    ['API Error: 400 {"error":{"message":"prompt is too long: 429529 tokens"}}', 'failure'],
    ['API Error: 413 request_too_large', 'failure'],
    ['The tests fail with "usage limit reached" and API Error: 429, so I raised the quota.', 'failure'],
    ['Invalid API key handling is fixed.', 'failure'],
    ['Credit balance is too low\nis what the billing page now shows.', 'failure'],
  ])('an older version that ends on %j: %s', async (text, end) => {
    expect(await endOf([init(), callsTool(), from('<synthetic>', text), failed(text)])).toBe(end);
    expect(await endOf([failed(text)])).toBe(end);
  });

  test("an older version's usage limit has its reset time in the text", async () => {
    const { outage } = await reportOf([failed('Claude AI usage limit reached|1760000000')]);
    expect(outage).toEqual({ kind: 'limit', resetAt: 1_760_000_000_000 });
  });

  test('the very words of a notice are no outage when the model wrote them', async () => {
    const text = 'Claude AI usage limit reached|1760000000';
    expect(await endOf([init(), from('claude-sonnet-4-5', text), failed(text)])).toBe('failure');
    expect(await endOf([failed(text, { is_error: false })])).toBe('success');
  });

  test('a limit that the run got past decides nothing, and lends no reset time to a later one', async () => {
    const past = [init(), rejected(1_760_000_000), notice('rate_limit'), from('claude-sonnet-4-5', 'On.')];
    expect(await endOf([...past, failed(PRIVATE)])).toBe('failure');
    expect(await endOf([...past, notice('invalid_request'), failed(PRIVATE)])).toBe('failure');
    const { outage } = await reportOf([...past, notice('rate_limit'), failed(PRIVATE)]);
    expect(outage).toEqual({ kind: 'limit' });
  });

  test("a subagent's limit is not what ended the run", async () => {
    const limit = notice('rate_limit', { parent_tool_use_id: 'toolu_1' });
    expect(await endOf([init(), callsTool(), limit, failed(PRIVATE)])).toBe('failure');
  });

  test.each([
    ['error_max_turns', 'max-turns'],
    ['error_max_budget_usd', 'failure'],
    ['error_during_execution', 'overload'],
  ])('%s after an overload: %s', async (subtype, end) => {
    expect(await endOf([init(), notice('server_error'), result({ subtype })])).toBe(end);
  });

  test.each([PRIVATE, -1, 1e15, null])('a reset time of %j is dropped', async (resetsAt) => {
    const { outage } = await reportOf([init(), rejected(resetsAt), failed('', { api_error_status: 429 })]);
    expect(outage).toEqual({ kind: 'limit' });
  });

  test.each([
    ['1.0.300', true],
    ['2.1.99', true],
    ['2.1.221', true],
    ['2.1.276', true],
    ['2.1.277', undefined],
    ['2.1.1000', undefined],
    ['2.10.0', undefined],
    ['', undefined],
    [undefined, undefined],
  ])('version %j gives costIsOfRun %j', async (version, costIsOfRun) => {
    const report = await reportOf([{ ...init(), claude_code_version: version }, ...conversation().slice(1)]);
    expect([report.costUsd, report.costIsOfRun]).toEqual([1.25, costIsOfRun]);
  });

  test('counts the tokens of its cache as input', async () => {
    const usage = {
      input_tokens: 1,
      cache_creation_input_tokens: 20,
      cache_read_input_tokens: 300,
      output_tokens: 4,
    };
    expect((await reportOf([result({ usage })])).tokens).toEqual({ input: 321, output: 4 });
  });
});

describe('Codex', () => {
  const started = { type: 'thread.started', thread_id: 'thread-1' };
  const failed = (message) => ({ type: 'turn.failed', error: { message } });

  test.each([
    ["You've hit your usage limit. Try again at 3:04 PM.", 'limit'],
    ["Error running remote compact task: You've hit your usage limit. Try again later.", 'limit'],
    ['stream disconnected before completion: Rate limit reached for gpt-5 on tokens per min', 'limit'],
    ['Your workspace is out of credits. Add credits to continue.', 'balance'],
    ['unexpected status 402 Payment Required: no', 'balance'],
    ['Selected model is at capacity. Please try a different model.', 'overload'],
    ['We’re currently experiencing high demand, which may cause temporary errors.', 'overload'],
    ['Your access token could not be refreshed. Please log out and sign in again.', 'credentials'],
    ['rate limit exceeded: Request too large for gpt-5 on tokens per min', 'failure'],
    ['unexpected status 400 Bad Request: no tool is named "usage limit, status 401"', 'failure'],
    ['{"error":{"message":"Invalid value: You\'ve hit your usage limit"}}', 'failure'],
    [undefined, 'failure'],
  ])('a turn that fails with %j: %s', async (message, end) => {
    expect(await endOf([started, failed(message)])).toBe(end);
  });

  test('an error that it reconnected after does not explain a later failure', async () => {
    const error = { type: 'error', message: "You've hit your usage limit." };
    expect(await endOf([started, error, failed('Image poisoning')])).toBe('failure');
  });

  test.each([
    ['file_change', true],
    ['mcp_tool_call', true],
    ['web_search', true],
    ['reasoning', false],
    ['agent_message', false],
  ])('an item of type %s gives usedTools %j', async (type, usedTools) => {
    const messages = [started, { type: 'item.completed', item: { type } }, { type: 'turn.completed' }];
    expect(await reportOf(messages)).toEqual({ outcome: 'success', agentSessionId: 'thread-1', usedTools });
  });
});

describe('Gemini', () => {
  const started = { type: 'init', session_id: 'session-1' };
  const failed = (error) => ({ type: 'result', status: 'error', error });
  const body = (code, message) => JSON.stringify({ error: { code, message } }, null, 2);

  test.each([
    [{ message: '[API Error: You have exhausted your capacity on this model.]' }, 'limit'],
    [{ message: `[API Error: ${body(429, 'Slow down.')}]` }, 'limit'],
    [
      { message: '[API Error: Slow down.]\nPlease wait and try again later. To increase your limits, ask' },
      'limit',
    ],
    [{ message: `[API Error: ${body(400, body(400, 'API key not valid.'))}]` }, 'credentials'],
    [{ message: '[API Error: No capacity available for model gemini-2.5-pro on the server]' }, 'overload'],
    [{ message: 'Unavailable.', code: 503 }, 'overload'],
    [{ type: 'FatalAuthenticationError', message: PRIVATE }, 'credentials'],
    [{ message: PRIVATE, code: 53 }, 'max-turns'],
    [{ message: '[API Error: No function is named "Quota exceeded".]', code: 400 }, 'failure'],
    [
      { message: 'Error executing tool write_file: Disk quota exceeded]\nPossible quota limitations' },
      'failure',
    ],
  ])('the error %j: %s', async (fields, end) => {
    const error = { type: 'Error', ...fields };
    expect(await endOf([started, failed(error)])).toBe(end);
    expect(await endOf([{ error }])).toBe(end);
  });

  test('an error with no details is a failure', async () => {
    expect(await endOf([started, failed(undefined)])).toBe('failure');
  });

  test('a success after its warning of the turn limit is max-turns', async () => {
    const message = 'Maximum session turns exceeded';
    const stream = [started, { type: 'error', message }, { type: 'result', status: 'success' }];
    expect(await endOf(stream)).toBe('max-turns');
    expect(await endOf([{ response: '', stats: {}, warnings: [message] }])).toBe('max-turns');
    expect(await endOf([{ response: message, stats: {} }])).toBe('success');
  });
});

test.each([
  [[{ type: 'result' }]],
  [[{ type: 'result', status: 'partial' }]],
  [[{ type: 'result', is_error: false }]],
  [[init(), { type: 'result', status: 'success' }]],
  [
    [
      { type: 'init', session_id: 'a' },
      { type: 'result', ok: true },
    ],
  ],
  [[{ type: 'thread.started', thread_id: 'a' }, { type: 'turn.finished' }]],
  [[{ status: 'error', error: 'quota' }]],
])('the unknown shape %j gives a problem and no outcome', async (messages) => {
  const { report, problem } = await read(FORMS.lines(messages));
  expect(report?.outcome).toBeUndefined();
  expect(problem).toBeDefined();
});

test("the tokens of a run's two results add up, and its cost is the later total", async () => {
  const ending = (output_tokens, total_cost_usd) =>
    result({ usage: { input_tokens: 10, output_tokens }, total_cost_usd });
  expect(
    await reportOf([init(), callsTool(), ending(4000, 1), init(), says(), ending(200, 1.1)]),
  ).toMatchObject({
    tokens: { input: 20, output: 4200 },
    costUsd: 1.1,
  });
});
