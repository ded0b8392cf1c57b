import type { Simulator } from '../../simulator/index.js';

/**
 * Runs workers side by side in the simulator's time. The clock moves only when all of them are
 * pausing, and only to the earliest wake-up, so that their pauses overlap as real ones do.
 */
export function together<T>(
  sim: Simulator,
  size: number,
  work: (at: number, sleep: (ms: number) => Promise<void>) => Promise<T>,
): Promise<PromiseSettledResult<T>[]> {
  const sleepers: { until: number; wake: () => void }[] = [];
  let living = size;
  const tick = () => {
    if (living === 0 || sleepers.length < living) return;
    const first = sleepers.sort((a, b) => a.until - b.until).shift();
    sim.advance({ seconds: Math.max(0, first.until - sim.now()) / 1000 });
    first.wake();
  };
  const sleep = (ms: number) =>
    new Promise<void>((wake) => {
      sleepers.push({ until: sim.now() + ms, wake });
      tick();
    });
  return Promise.allSettled(
    Array.from({ length: size }, (_, at) =>
      work(at, sleep).finally(() => {
        living--;
        tick();
      }),
    ),
  );
}
