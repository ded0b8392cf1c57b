import { expect, test } from 'vitest';
import { describeFailure, playHistories, playHistory } from './history.js';

test('the promises hold through faults', async () => {
  const { failures, counts } = await playHistories({ from: 1, count: 1000 });
  expect(failures.map(describeFailure)).toEqual([]);
  // Histories in which nothing happened would keep every promise too.
  const kinds = [
    'told held',
    'working to free',
    'handoff to working',
    'review to free',
    'reserved to free',
    'outages of a provider',
    'merges that left the issue open',
    'successes left unharvested',
    'turns after three fruitless chains',
    'claims under max-active',
    'chains that a limit stopped',
    'stopped by max-active',
    'stopped by pause',
    'reworks',
    'requests answered',
    'requests left open',
    'questions',
    'answers',
    'questions of a former holder',
    'fenced pushes',
    'issues selected by their label',
    'chains stopped by their label',
    'ticks of a paused agent',
    'agents stopped for a lost claim',
  ];
  const faults = ['kill', 'stall', 'lose answer', '502', 'rate limit', 'outage'].map(
    (fault) => `fault: ${fault}`,
  );
  expect(Object.keys(counts)).toEqual(expect.arrayContaining([...kinds, ...faults]));
});

test('a question whose answer is lost is posted once, though the list still shows a deleted comment', async () => {
  expect((await playHistories({ from: 29745, count: 1 })).failures).toEqual([]);
});

test('a seed replays its history exactly', async () => {
  const traceOf = async (seed) => {
    const lines = [];
    await playHistory(seed, (line) => lines.push(line));
    return lines;
  };
  const first = await traceOf(7);
  expect(await traceOf(8)).not.toEqual(first);
  expect(await traceOf(7)).toEqual(first);
});
