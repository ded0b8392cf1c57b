import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { ANSWER_USD, RESETS_AT, type Step, USAGE } from '../real-agents/model.js';
import { PRIVATE } from './messages.js';

/** Words that mean an outage in an agent's own error, and nothing when the model or a tool writes them. */
const BAIT = `${PRIVATE}: usage limit, quota exceeded, API key not valid, status 401`;
const WORK = { runs: `echo '${BAIT}' | tee -a notes.txt` };
const DONE = { says: BAIT };

const UUID = /^[\da-f-]{36}$/;

const used = (answers: number) => ({ input: answers * USAGE.input, output: answers * USAGE.output });
const outage = (kind: string, resetAt?: number) => ({ outcome: 'outage', outage: { kind, resetAt } });

/** One run of a real agent. `npm run test:agents` makes it, and `npm test` reads what it wrote. */
export interface Recording {
  agent: string;
  name: string;
  steps: Step[];
  setup?: object;
  report: object;
}

/** `spent` gives what the agent reports for so many answers of the model, in a run that succeeds or fails. */
function recordingsOf(agent: string, spent: (answers: number, failed: boolean) => object) {
  const record = (name: string, steps: Step[], report: object, setup?: object): Recording => {
    const answers = steps.filter((step) => !('fault' in step)).length;
    const failed = !steps.includes(DONE);
    const always = { agentSessionId: expect.stringMatching(UUID), usedTools: answers > 0 };
    return { agent, name, steps, setup, report: { ...always, ...spent(answers, failed), ...report } };
  };
  const resetAt = agent === 'claude' ? RESETS_AT * 1000 : undefined;
  const streams = [
    record('success', [WORK, DONE], { outcome: 'success' }),
    record('retried', [WORK, { fault: 'overload' }, DONE], { outcome: 'success' }, { retries: true }),
    record('limit', [WORK, { fault: 'limit' }], outage('limit', resetAt), { subscription: true }),
    record('throttle', [WORK, { fault: 'throttle' }], outage('limit')),
    record('overload', [WORK, { fault: 'overload' }], outage('overload')),
    record('balance', [WORK, { fault: 'balance' }], outage('balance')),
    record('credentials', [{ fault: 'credentials' }], outage('credentials')),
    record('too-long', [WORK, { fault: 'too-long' }], { outcome: 'failure' }),
  ];
  // Codex has no turn limit, and no output of a single object.
  if (agent === 'codex') return streams;
  const single = { single: true, subscription: true };
  // When it fails, Gemini's single object holds only the session's ID and the error.
  const bare = agent === 'gemini' ? { usedTools: undefined, tokens: undefined } : {};
  return [
    ...streams,
    record('max-turns', [WORK], { outcome: 'max-turns' }, { maxTurns: 1 }),
    record('single-success', [WORK, DONE], { outcome: 'success' }, single),
    record('single-limit', [WORK, { fault: 'limit' }], { ...outage('limit'), ...bare }, single),
    record('single-max-turns', [WORK], { outcome: 'max-turns', ...bare }, { ...single, maxTurns: 1 }),
  ];
}

export const RECORDINGS = [
  ...recordingsOf('claude', (answers) => ({
    tokens: used(answers),
    costUsd: expect.closeTo(answers * ANSWER_USD, 6),
  })),
  ...recordingsOf('codex', (answers, failed) =>
    failed ? {} : { tokens: used(answers), tokensAreOfSession: true },
  ),
  ...recordingsOf('gemini', (answers) => ({ tokens: used(answers) })),
];

export const fixtureOf = ({ agent, name }: Pick<Recording, 'agent' | 'name'>) =>
  fileURLToPath(new URL(`fixtures/${agent}/${name}.txt`, import.meta.url));
