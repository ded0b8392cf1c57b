import type { Context } from '../../claims/context.js';
import type { Log, Runtime } from '../../claims/ports.js';
import type { Pacing } from '../../github/client.js';
import { RateBudget } from '../../github/rate-limit.js';
import { UnclearError } from '../../protocol/errors.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { SECOND } from '../../protocol/time.js';
import { Clock, type Machine } from './clock.js';
import type { Interruption } from './interruption.js';

/** How long an operation that has been told to hurry may still take. */
const LAST_CHANCE = 5 * SECOND;

export type Connect = (options: { runtime: Runtime; pacing: Pacing }) => Context;

export interface CallOptions extends Pick<Pacing, 'impatient' | 'onSetback'> {
  /**
   * Ends the pause under way, and skips all later ones. The operation may so still end cleanly,
   * which is better than a claim left half written, but after a few seconds it is abandoned.
   */
  hurry: AbortSignal;
}

/** A process's way to GitHub with one token. All its agents share it, and with it GitHub's time and rate limits. */
export class Gateway {
  readonly clock: Clock;
  readonly budget = new RateBudget(() => this.clock.most());

  constructor(
    readonly machine: Machine,
    private readonly connect: Connect,
  ) {
    this.clock = new Clock(machine);
  }

  /** Runs one operation on a connection of its own. What else it does must end once `abandoned` is aborted. */
  async call<T>(
    operation: (context: Context, abandoned: AbortSignal) => Promise<T>,
    options: CallOptions,
  ): Promise<T> {
    const { clock, machine, budget } = this;
    const { hurry, impatient = hurry, onSetback } = options;
    const abandon = new AbortController();
    const context = this.connect({
      runtime: {
        sleep: (ms) => clock.sleep(ms, hurry),
        random: () => machine.random(),
        nonce: () => machine.nonce(),
      },
      pacing: { budget, impatient, onSetback, abandon: abandon.signal },
    });

    let hurriedAt: number | undefined;
    const stopTicking = machine.everyTick(() => {
      if (hurry.aborted && machine.monotonic() - (hurriedAt ??= machine.monotonic()) >= LAST_CHANCE)
        abandon.abort(new UnclearError('GitHub did not answer in time.'));
    });
    const askedAt = clock.most();
    try {
      return await operation(context, abandon.signal);
    } finally {
      stopTicking();
      const date = dateOf(context);
      if (date !== undefined) clock.set(date, askedAt);
    }
  }
}

/** A connection that has had no answer has no date. */
function dateOf(context: Context): number | undefined {
  try {
    return context.now();
  } catch {
    return undefined;
  }
}

/** What a process that supervises agents has for all of them. */
export interface Supervisor {
  gateway: Gateway;
  interruption: Interruption;
  log: Log;
}

/** The supervisor as one target's chain has it. Several chains share one terminal, so each message says whose it is. */
export function speakingOf(supervisor: Supervisor, target: Target): Supervisor {
  const { log } = supervisor;
  const name = nameOf(target);
  const named = (message: string) => (message.startsWith(name) ? message : `${name}: ${message}`);
  return {
    ...supervisor,
    log: {
      info: (message) => log.info(named(message)),
      warn: (message) => log.warn(named(message)),
      progress: () => undefined,
    },
  };
}
