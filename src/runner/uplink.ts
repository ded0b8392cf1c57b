import type { Context } from '../claims/context.js';
import type { Runtime } from '../claims/ports.js';
import { RateBudget } from '../github/budget.js';
import type { Pacing } from '../github/client.js';
import { UnclearError } from '../protocol/errors.js';
import { isHeld, type Entry, type HeldRecord } from '../protocol/record/record.js';
import { SECOND } from '../protocol/time.js';
import { Clock } from './clock.js';
import type { Machine } from './machine.js';

/** How long an operation that has been told to hurry may still take. */
const LAST_CHANCE = 5 * SECOND;

export type Connect = (options: { runtime: Runtime; pacing: Pacing }) => Context;

export interface CallOptions extends Pick<Pacing, 'impatient' | 'onSetback'> {
  /**
   * Ends the pause under way, and skips all later ones. The operation may so still end cleanly,
   * which is better than a claim left half written, but after a few seconds it is abandoned.
   */
  hurry: AbortSignal;
  /** It is told of each held record that the operation tries to swap in, with the date that GitHub gave it. */
  onWrite?: (entry: Entry<HeldRecord>) => void;
}

/** A process's way to GitHub with one token. All its agents share it, and with it GitHub's time and rate limits. */
export class Uplink {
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
    const { hurry, impatient = hurry, onSetback, onWrite } = options;
    const abandon = new AbortController();
    const context = this.connect({
      runtime: {
        sleep: (ms) => clock.sleep(ms, hurry),
        random: () => machine.random(),
        nonce: () => machine.nonce(),
      },
      pacing: { budget, impatient, onSetback, abandon: abandon.signal },
    });
    if (onWrite) reportWrites(context, onWrite);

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

function reportWrites({ ledger }: Context, onWrite: (entry: Entry<HeldRecord>) => void): void {
  const commit = ledger.commit.bind(ledger);
  ledger.commit = async (record, parent) => {
    const entry = await commit(record, parent);
    if (isHeld(entry)) onWrite(entry);
    return entry;
  };
}

/** A connection that has had no answer has no date. */
function dateOf(context: Context): number | undefined {
  try {
    return context.now();
  } catch {
    return undefined;
  }
}
