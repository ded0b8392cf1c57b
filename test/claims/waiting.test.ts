import { describe, expect, test } from 'vitest';
import { backOff, poll, waitUntil } from '../../src/claims/waiting.js';
import { DAY, MINUTE } from '../../src/protocol/time.js';

const START = 1_000_000;

/** Like GitHub's, this clock shows the time of the latest read. A frozen one never moves. */
function clockWith({ readTakes = 0, frozen = false, random = 0.5 } = {}) {
  const pauses: number[] = [];
  let [time, shown, reads] = [START, START, 0];
  const sleep = async (ms: number) => {
    pauses.push(ms);
    time += ms;
  };
  return {
    pauses,
    now: () => shown,
    runtime: { sleep, random: () => random, nonce: () => '' },
    /** Gives how many reads there have been. */
    read: async () => {
      time += readTakes;
      if (!frozen) shown = time;
      return ++reads;
    },
  };
}

describe('poll', () => {
  const within = (ms) => (_, began) => began + ms;

  test('slow reads use the time up, but the last one begins after the deadline', async () => {
    const clock = clockWith({ readTakes: 700 });
    expect([await poll(clock, clock.read, within(2000)), clock.pauses]).toEqual([4, [250, 500]]);
  });

  test.each([
    ['a value that is not in doubt', {}, () => undefined, []],
    ['a deadline that has passed', {}, () => START - 1, []],
    ['a deadline that is now', {}, () => START, []],
    ['a doubt that the third read ends', {}, (reads) => (reads < 3 ? START + MINUTE : undefined), [250, 500]],
    ['a doubt that lasts', {}, within(2000), [250, 500, 1000, 250]],
    ['a clock that stands still', { frozen: true }, within(2000), [250, 500, 1000, 250]],
    ['a deadline that a later read moves', {}, (reads) => START + (reads < 2 ? 100 : 1000), [100, 500, 400]],
    ['a first pause of its own', {}, within(30_000), [3000, 6000, 8000, 8000, 5000], 3000],
  ])(
    'pauses as it should for %s, and gives the last read',
    async (_, options, doubt, pauses, first = undefined) => {
      const clock = clockWith(options);
      expect(await poll(clock, clock.read, doubt, first)).toBe(pauses.length + 1);
      expect(clock.pauses).toEqual(pauses);
    },
  );

  test.each([false, true])(
    'gives up on a deadline that keeps receding (frozen clock: %s)',
    async (frozen) => {
      const clock = clockWith({ frozen });
      await poll(clock, clock.read, () => clock.now() + DAY);
      expect(clock.pauses.reduce((sum, pause) => sum + pause)).toBe(MINUTE);
    },
  );

  test('tells the rule when the first read ended', async () => {
    const clock = clockWith({ readTakes: 100 });
    const told = new Set();
    await poll(clock, clock.read, (_, began) => told.add(began) && began + 1000);
    expect([...told]).toEqual([START + 100]);
  });

  test('throws if a later read fails, and does not give the doubted value', async () => {
    const clock = clockWith();
    const read = async () => ((await clock.read()) < 2 ? 'stale' : Promise.reject(new Error('502')));
    await expect(poll(clock, read, within(MINUTE))).rejects.toThrow('502');
  });
});

test.each([
  [-1, []],
  [0, []],
  [1500, [1500]],
  [DAY, [MINUTE]],
])('waiting for a time %i ms ahead pauses for %j', async (ahead, pauses) => {
  const clock = clockWith();
  await waitUntil(clock, START + ahead);
  expect(clock.pauses).toEqual(pauses);
});

test.each([
  [0, 0.5, 250],
  [2, 0, 750],
  [2, 1, 1250],
  [2000, 0.5, 8000],
])('backing off at attempt %i, with a draw of %d, pauses for %i ms', async (attempt, random, pause) => {
  const clock = clockWith({ random });
  await backOff(clock.runtime, attempt);
  expect(clock.pauses).toEqual([pause]);
});
