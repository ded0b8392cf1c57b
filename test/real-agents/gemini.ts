import { type Agent, DUMMY_KEY, PROMPT } from './agent.js';
import { USAGE } from './model.js';

const refusal = (code: number, status: string, message: string, details?: object[]) => ({
  status: code,
  body: { error: { code, message, status, details } },
});

const detail = (type: string, fields: object) => ({
  '@type': `type.googleapis.com/google.rpc.${type}`,
  ...fields,
});

const OVER_QUOTA = 'You exceeded your current quota, please check your plan and billing details.';

export const gemini: Agent = {
  launch: ({ url, maxTurns, single, retries }) => ({
    argv: [
      ...['gemini', '-p', PROMPT, '-m', 'gemini-2.5-flash', '--approval-mode', 'yolo'],
      ...['--output-format', single ? 'json' : 'stream-json'],
    ],
    resume: '--resume',
    toModel: ['-m', 'gemini-2.5-flash'],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: DUMMY_KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: {
          enableAutoUpdate: false,
          enableAutoUpdateNotification: false,
          maxAttempts: retries ? 2 : 1,
        },
        model: { maxSessionTurns: maxTurns },
      },
    },
  }),

  provider: {
    path: /:streamGenerateContent/,
    events(step) {
      const part =
        'runs' in step
          ? { functionCall: { name: 'run_shell_command', args: { command: step.runs } } }
          : 'writes' in step
            ? { functionCall: { name: 'write_file', args: { file_path: step.writes, content: step.text } } }
            : 'reads' in step
              ? {
                  functionCall: { name: 'read_file', args: { file_path: step.reads, start_line: step.from } },
                }
              : { text: step.says };
      const usageMetadata = {
        promptTokenCount: USAGE.input,
        candidatesTokenCount: USAGE.output,
        totalTokenCount: USAGE.input + USAGE.output,
      };
      return [
        { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata },
      ];
    },
    faults: {
      limit: refusal(429, 'RESOURCE_EXHAUSTED', OVER_QUOTA, [
        detail('QuotaFailure', { violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }] }),
      ]),
      throttle: refusal(429, 'RESOURCE_EXHAUSTED', OVER_QUOTA, [detail('RetryInfo', { retryDelay: '1s' })]),
      overload: refusal(503, 'UNAVAILABLE', 'The model is overloaded. Please try again later.'),
      credentials: refusal(400, 'INVALID_ARGUMENT', 'API key not valid. Please pass a valid API key.', [
        detail('ErrorInfo', { reason: 'API_KEY_INVALID' }),
      ]),
      balance: refusal(429, 'RESOURCE_EXHAUSTED', 'Your prepayment credits are depleted.'),
      'too-long': refusal(
        400,
        'INVALID_ARGUMENT',
        'The input token count (1429401) exceeds the maximum number of tokens allowed (1048576).',
      ),
    },
  },
};
