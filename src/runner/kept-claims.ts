import { renew } from '../claims/operations/renew.js';
import { HeldError } from '../protocol/errors.js';
import { nameOf, type Target } from '../protocol/target.js';
import { HOUR } from '../protocol/time.js';
import { take } from './chain.js';
import { Keeper, type Stop } from './keeper.js';
import type { Supervision } from './supervision.js';
import type { Uplink } from './uplink.js';

/** An agent that has not been heard from for this long is no longer vouched for, and its claims run out. */
const LONGEST_SILENCE = 8 * HOUR;

/** A keeper's messages are about a command that it stops and pauses, and here there is none. */
const SILENT = { info: () => undefined, warn: () => undefined, progress: () => undefined };

interface Kept {
  claim: Supervision;
  /** There is none while the agent is silent, or the issue is closed. */
  keeper?: Keeper;
  /** The claim could not be renewed, and may pass to another. */
  atRisk?: boolean;
}

/**
 * Renews the claims of an agent that this process did not start, and so cannot stop. Where a supervisor
 * would stop its agent, this has news for the next time that the agent calls.
 */
export class KeptClaims {
  private readonly kept = new Map<Target, Kept>();
  private readonly unread = new Map<Target, string>();
  private heardAt: number;
  private readonly stopTicking: () => void;

  constructor(private readonly uplink: Uplink) {
    this.heardAt = uplink.clock.most();
    this.stopTicking = uplink.machine.everyTick(() => {
      if (uplink.clock.most() - this.heardAt > LONGEST_SILENCE) this.kept.forEach((kept) => this.rest(kept));
    });
  }

  get targets(): Target[] {
    return [...this.kept.keys()];
  }

  add(claim: Supervision): void {
    this.drop(claim.target);
    const kept = { claim: { ...claim, log: SILENT } };
    this.kept.set(claim.target, kept);
    this.keep(kept);
  }

  drop(target: Target): void {
    const kept = this.kept.get(target);
    if (kept) this.rest(kept);
    this.kept.delete(target);
    this.unread.delete(target);
  }

  /** Notes a call from the agent. It renews the claims that had no keeper, which shows whether they are still held. */
  async heard(): Promise<void> {
    this.heardAt = this.uplink.clock.most();
    for (const kept of [...this.kept.values()].filter(({ keeper }) => !keeper)) {
      const { target, caller } = kept.claim;
      try {
        const { claim } = await take(kept.claim, caller.run, async (context) => ({
          claims: await renew(context, { target, caller }),
        }));
        if (claim) this.add(claim);
      } catch (error) {
        this.keep(kept);
        if (error instanceof HeldError) this.stopped(kept, { cause: 'lost', error });
        else kept.atRisk = true;
      }
    }
  }

  /** What the agent must be told. The loss of a claim is told once, and a risk for as long as it lasts. */
  news(): string[] {
    const risks = [...this.kept.values()]
      .filter(({ atRisk }) => atRisk)
      .map(
        ({ claim }) =>
          `The claim on ${nameOf(claim.target)} could not be renewed, and may pass to another agent.`,
      );
    const told = [...this.unread.values()];
    this.unread.clear();
    return [...told, ...risks];
  }

  /** Stops renewing. The claims stay as they are. */
  close(): void {
    this.stopTicking();
    this.kept.forEach((kept) => this.rest(kept));
  }

  private keep(kept: Kept): void {
    const keeper: Keeper = new Keeper(kept.claim, {
      ended: new Promise(() => undefined),
      pause: () => (kept.atRisk = true),
      resume: () => (kept.atRisk = false),
      stop: () =>
        void keeper.close().then((stop) => {
          if (stop && kept.keeper === keeper) this.stopped(kept, stop);
        }),
    });
    kept.keeper = keeper;
  }

  private rest(kept: Kept): void {
    void kept.keeper?.close();
    kept.keeper = undefined;
  }

  private stopped(kept: Kept, stop: Stop): void {
    const { target } = kept.claim;
    if (stop.cause === 'lost') {
      this.drop(target);
      this.unread.set(
        target,
        `Stop work on ${nameOf(target)}, which is no longer yours. ${stop.error.message}`,
      );
    } else if (stop.cause === 'closed') {
      this.rest(kept);
      this.unread.set(target, `${nameOf(target)} is closed. Stop work on it, and finish it.`);
    } else {
      // The agent works on past any cap or lease, so its claim is kept for as long as it can be.
      this.keep(kept);
    }
  }
}
