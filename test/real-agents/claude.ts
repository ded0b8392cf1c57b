import { type Agent, DUMMY_KEY, PROMPT } from './agent.js';
import { RESETS_AT, USAGE } from './model.js';

const MODEL = 'claude-sonnet-4-5';

const refusal = (status: number, type: string, message: string, headers?: Record<string, string>) => ({
  status,
  headers,
  body: { type: 'error', error: { type, message } },
});

export const claude: Agent = {
  launch: ({ url, subscription, maxTurns, single, retries }) => ({
    argv: [
      ...['claude', '-p', PROMPT, '--model', MODEL, '--allowedTools', 'Bash'],
      ...(single ? ['--output-format', 'json'] : ['--output-format', 'stream-json', '--verbose']),
      ...(maxTurns ? ['--max-turns', String(maxTurns)] : []),
    ],
    resume: '--resume',
    toModel: ['--model', MODEL],
    env: {
      ANTHROPIC_BASE_URL: url,
      [subscription ? 'CLAUDE_CODE_OAUTH_TOKEN' : 'ANTHROPIC_API_KEY']: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: retries ? '1' : '0',
    },
  }),

  provider: {
    path: /^\/v1\/messages(\?|$)/,
    events(step, turn) {
      const call = (name: string, input: object) => [
        { type: 'tool_use', id: `toolu_${turn}`, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
        'tool_use',
      ];
      const [block, delta, reason] =
        'runs' in step
          ? call('Bash', { command: step.runs })
          : 'writes' in step
            ? call('Write', { file_path: step.writes, content: step.text })
            : 'reads' in step
              ? call('Read', { file_path: step.reads, offset: step.from })
              : [{ type: 'text', text: '' }, { type: 'text_delta', text: step.says }, 'end_turn'];
      const message = {
        id: `msg_${turn}`,
        type: 'message',
        role: 'assistant',
        model: MODEL,
        content: [],
        usage: { input_tokens: USAGE.input, output_tokens: 0 },
      };
      const { verdict = 'not_flagged' } = step;
      const tool_uses = { [`toolu_${turn}`]: { type: 'evaluated', outcome: verdict } };
      const verdicts = verdict !== 'none' && {
        safeguard_results: [{ type: 'dangerous_tool_use', status: { type: 'available', tool_uses } }],
      };
      return [
        { type: 'message_start', message },
        { type: 'content_block_start', index: 0, content_block: block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        {
          type: 'message_delta',
          delta: { stop_reason: reason, ...verdicts },
          usage: { output_tokens: USAGE.output },
        },
        { type: 'message_stop' },
      ];
    },
    faults: {
      limit: refusal(429, 'rate_limit_error', 'Limit reached.', {
        'anthropic-ratelimit-unified-status': 'rejected',
        'anthropic-ratelimit-unified-reset': String(RESETS_AT),
        'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      }),
      throttle: refusal(429, 'rate_limit_error', 'Too many requests in a minute.', { 'retry-after': '1' }),
      overload: refusal(529, 'overloaded_error', 'Overloaded'),
      credentials: refusal(401, 'authentication_error', 'invalid x-api-key'),
      balance: refusal(
        400,
        'invalid_request_error',
        'Your credit balance is too low to access the Anthropic API.',
      ),
      'too-long': refusal(400, 'invalid_request_error', 'prompt is too long: 429401 tokens > 200000 maximum'),
    },
  },
};
