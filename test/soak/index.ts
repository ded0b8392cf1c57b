// npm run soak [-- --histories N --from SEED --jobs N], or -- --seed SEED to replay one history with its trace.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { addCounts, describeFailure, playHistories, playHistory, type Totals } from './history.js';

const BATCH = 500;

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { histories: text, from: text, jobs: text, seed: text, failures: text },
});
const whole = (name: keyof typeof values, fallback: number) => {
  if (values[name] !== undefined && !/^[1-9]\d*$/.test(values[name]))
    throw new Error(`--${name} must be a whole number above 0.`);
  return Number(values[name] ?? fallback);
};

async function soak(histories: number, maxFailures: number): Promise<Totals> {
  const all: Totals = { histories: 0, counts: {}, failures: [] };
  let from = whole('from', 1);
  const end = from + histories;
  const job = async () => {
    // The GraphQL library skips slow checks of its own in production.
    const child = fork(fileURLToPath(import.meta.url), { env: { ...process.env, NODE_ENV: 'production' } });
    child.on('exit', (code) => code && process.exit(2));
    while (from < end && all.failures.length < maxFailures) {
      child.send({ from, count: Math.min(BATCH, end - from), maxFailures });
      from += BATCH;
      const [totals] = (await once(child, 'message')) as [Totals];
      all.histories += totals.histories;
      addCounts(all.counts, totals.counts);
      all.failures.push(...totals.failures);
      for (const failure of totals.failures) console.log(describeFailure(failure));
      if (all.histories % (20 * BATCH) === 0) console.error(`${all.histories} of ${histories}`);
    }
    child.disconnect();
  };
  await Promise.all(Array.from({ length: whole('jobs', availableParallelism()) }, job));
  return all;
}

if (process.send) {
  process.on('message', async (batch: Parameters<typeof playHistories>[0]) =>
    process.send?.(await playHistories(batch)),
  );
} else if (values.seed !== undefined) {
  const { violation } = await playHistory(whole('seed', 1), console.log);
  process.exitCode = violation ? 1 : 0;
} else {
  const began = performance.now();
  const { histories, counts, failures } = await soak(whole('histories', 100_000), whole('failures', 10));
  for (const what of Object.keys(counts).sort()) console.log(`${String(counts[what]).padStart(10)}  ${what}`);
  const seconds = Math.round((performance.now() - began) / 1000);
  console.log(`${histories} simulated histories in ${seconds} s: ${failures.length} broke a promise.`);
  process.exitCode = failures.length > 0 ? 1 : 0;
}
