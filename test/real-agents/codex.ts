import { type Agent, DUMMY_KEY, PROMPT } from './agent.js';
import { RESETS_AT, USAGE } from './model.js';

const refusal = (status: number, error: object) => ({ status, body: { error } });

export const codex: Agent = {
  launch({ url, retries }) {
    const settings = [
      'model_provider=mock',
      `model_providers.mock={name='mock',base_url='${url}/v1',env_key='MOCK_KEY',wire_api='responses',request_max_retries=0,stream_max_retries=${retries ? 1 : 0}}`,
      'analytics.enabled=false',
      'check_for_update_on_startup=false',
    ].flatMap((setting) => ['-c', setting]);
    return {
      argv: ['codex', 'exec', '--json', ...settings, '-c', 'sandbox_mode=workspace-write'],
      toModel: settings,
      resume: 'resume',
      last: [PROMPT],
      env: { MOCK_KEY: DUMMY_KEY },
    };
  },

  provider: {
    path: /^\/v1\/responses$/,
    events(step, turn) {
      const id = `resp_${turn}`;
      const item =
        'says' in step
          ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: step.says }] }
          : {
              type: 'function_call',
              call_id: `call_${turn}`,
              name: 'exec_command',
              arguments: JSON.stringify({
                cmd:
                  'runs' in step
                    ? step.runs
                    : 'reads' in step
                      ? `tail -n +${step.from} ${step.reads}`
                      : `printf %s '${step.text}' > '${step.writes}'`,
              }),
            };
      const usage = {
        input_tokens: USAGE.input,
        output_tokens: USAGE.output,
        total_tokens: USAGE.input + USAGE.output,
      };
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id, usage } },
      ];
    },
    faults: {
      limit: refusal(429, { type: 'usage_limit_reached', plan_type: 'plus', resets_at: RESETS_AT }),
      throttle: refusal(429, { code: 'rate_limit_exceeded', message: 'Too many requests in a minute.' }),
      overload: refusal(503, { type: 'server_error', message: 'Please try again later.' }),
      credentials: refusal(401, { code: 'invalid_api_key', message: 'Incorrect API key provided.' }),
      balance: refusal(429, {
        type: 'insufficient_quota',
        code: 'insufficient_quota',
        message: 'You exceeded your current quota, please check your plan and billing details.',
      }),
      invalid: refusal(400, { type: 'invalid_request_error', message: 'The request is not valid.' }),
      'too-long': refusal(400, {
        type: 'invalid_request_error',
        code: 'context_length_exceeded',
        message: 'Your input exceeds the context window of this model.',
      }),
    },
  },
};
