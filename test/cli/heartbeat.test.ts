import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startHeartbeat } from '../../src/cli/heartbeat.js';
import { HeldError } from '../../src/protocol/errors.js';
import { PROOF_OF_LIFE } from '../../src/protocol/liveness.js';
import { HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';

/** What a stopped command is given to end in. */
const GRACE = 10 * SECOND;

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const outage = () => Promise.reject(new Error('502'));
const silence = () => new Promise(() => undefined);

function beating(answer = () => Promise.resolve(), capMs = HOUR) {
  const [renew, onLoss, onCap, warn] = [vi.fn(answer), vi.fn(), vi.fn(), vi.fn()];
  const stop = startHeartbeat({ capMs, renew, onLoss, onCap, log: { warn } });
  return { renew, onLoss, onCap, warn, stop };
}

test('renews at least three times within each proof of life, and no more than it needs', async () => {
  const { renew, onLoss } = beating(undefined, 24 * HOUR);
  for (let stretch = 0; stretch < 3; stretch++) {
    await pass(PROOF_OF_LIFE);
    expect(renew.mock.calls.length).toBeGreaterThanOrEqual(3);
    expect(renew.mock.calls.length).toBeLessThanOrEqual(5);
    renew.mockClear();
  }
  expect(onLoss).not.toHaveBeenCalled();
});

test('calls the cap once, and goes on renewing while the command winds down', async () => {
  const { renew, onCap } = beating(undefined, 8 * SECOND);
  await pass(8 * SECOND - 1);
  expect(onCap).not.toHaveBeenCalled();
  await pass(1);
  renew.mockClear();
  await pass(GRACE);
  expect(onCap).toHaveBeenCalledOnce();
  expect(renew).toHaveBeenCalled();
});

test('a claim held by another is lost at once, and not renewed again', async () => {
  const refusal = new HeldError('#1 is held by another');
  const { renew, onLoss, onCap } = beating(() => Promise.reject(refusal));
  await pass(2 * HOUR);
  expect(renew).toHaveBeenCalledOnce();
  expect(onLoss.mock.calls).toEqual([[refusal]]);
  expect(onCap).not.toHaveBeenCalled();
});

test('an outage of a few minutes is warned about and ridden out', async () => {
  const { renew, onLoss, warn } = beating(outage);
  await pass(10 * MINUTE);
  renew.mockResolvedValue(undefined);
  await pass(20 * MINUTE);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('502'));
  expect(onLoss).not.toHaveBeenCalled();
});

test.each([
  ['fail', outage],
  ['hang', silence],
])('renewals that %s stop the command before the proof of life runs out', async (_, answer) => {
  const { onLoss, stop } = beating(answer);
  await pass(PROOF_OF_LIFE - GRACE);
  expect(onLoss).toHaveBeenCalledOnce();
  expect(onLoss.mock.calls[0][0].message).toContain('could not be renewed');
  await expect(stop()).resolves.toBeUndefined();
});

test('a machine that slept past the proof of life stops its command on waking', async () => {
  const { renew, onLoss } = beating();
  vi.setSystemTime(3 * HOUR);
  await pass(SECOND);
  expect(onLoss).toHaveBeenCalledOnce();
  expect(renew).not.toHaveBeenCalled();
});

test('stopping waits for a renewal in flight, and then nothing more is called', async () => {
  let refuse;
  const { renew, onLoss, onCap, stop } = beating(() => new Promise((_, reject) => (refuse = reject)));
  await pass(10 * MINUTE);
  const stopped = vi.fn();
  void stop().then(stopped);
  await pass(2 * HOUR);
  expect(stopped).not.toHaveBeenCalled();
  refuse(new HeldError('#1 is held by another'));
  await pass(0);
  expect(stopped).toHaveBeenCalled();
  expect(renew).toHaveBeenCalledOnce();
  expect([...onLoss.mock.calls, ...onCap.mock.calls]).toEqual([]);
});
