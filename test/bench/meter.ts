import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Env, until, type World } from '../harness/index.js';
import { type LogEntry, roundTrips } from '../simulator/index.js';
import { type Figures, LATENCY, median } from './report.js';

const PRELOAD = new URL('peak-memory.js', import.meta.url).href;
const TRIALS = 3;
/** Longer than the product's first pause after a lost swap. */
const QUIET = 1500;

/** Counts what the product spends from `start` on. */
export class Meter {
  readonly #peaks: string;
  #processes = 0;
  #began = 0;
  #points = () => 0;

  constructor(private readonly world: World) {
    this.#peaks = world.sandbox.folder('peaks');
  }

  /** The variables that make one more process report its peak memory. */
  env(): Env {
    const file = join(this.#peaks, String(++this.#processes));
    return { NODE_OPTIONS: `--import=${PRELOAD}`, PEAK_MEMORY_FILE: file };
  }

  /** Turns the latency on. Points are counted on the budget that `token` draws from. */
  start(token: string): void {
    const { sim } = this.world;
    const credential = sim.identities.authenticate(token);
    const spent = () => sim.rateLimits.budget(credential, 'graphql').used;
    const before = spent();
    this.#points = () => spent() - before;
    sim.latency = LATENCY;
    sim.log.clear();
    this.#began = performance.now();
  }

  get entries(): LogEntry[] {
    return this.world.sim.log.entries;
  }

  /** An App has no exit to wait for, so its work counts as done once it has sent nothing for a while. */
  async quiet(): Promise<void> {
    const since = performance.now();
    const isOld = (time = Infinity) => performance.now() - time > QUIET;
    await until(() => isOld(since) && this.entries.every(({ end }) => isOld(end)), 'quiet', 300_000);
  }

  /** Memory is that of the largest process. */
  read(ended = performance.now()): Required<Figures> {
    const peaks = readdirSync(this.#peaks).flatMap((file) =>
      readFileSync(join(this.#peaks, file), 'utf8').split('\n').map(Number),
    );
    if (!peaks.length) throw new Error('No process reported its memory.');
    return {
      requests: this.entries.length,
      roundTrips: roundTrips(this.entries),
      points: this.#points(),
      milliseconds: ended - this.#began,
      megabytes: peaks.reduce((most, peak) => Math.max(most, peak)) / 1e6,
    };
  }
}

/**
 * The worst of a few trials, but the median for time and round trips: a stalled processor can
 * make two parallel requests look serial.
 */
export async function overTrials(trial: () => Promise<Required<Figures>>): Promise<Required<Figures>> {
  const trials: Required<Figures>[] = [];
  while (trials.length < TRIALS) trials.push(await trial());
  const all = (name: keyof Figures) => trials.map((figures) => figures[name]);
  return {
    requests: Math.max(...all('requests')),
    roundTrips: median(all('roundTrips')),
    points: Math.max(...all('points')),
    milliseconds: median(all('milliseconds')),
    megabytes: Math.max(...all('megabytes')),
  };
}
