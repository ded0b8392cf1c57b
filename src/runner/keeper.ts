import type { Context } from '../claims/context.js';
import { renew } from '../claims/operations/renew.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { sinceOf, type Entry, type HeldRecord } from '../protocol/record/record.js';
import { nameOf } from '../protocol/target.js';
import { MINUTE, SECOND, span } from '../protocol/time.js';
import { agentMay, leaseOf, lookInterval, renewalNeed } from './lease/terms.js';
import { watch, type Sighting } from './lease/watch.js';
import type { Agent, Supervision } from './supervision.js';
import type { CallOptions } from './uplink.js';

/** Two ticks further apart than this had a sleep, a Ctrl-Z or a step of the clock between them. */
const LONGEST_TICK = 10 * SECOND;
/** A machine that has woken may need this long to find its network. */
const WAKING = 2 * MINUTE;
const SOON = 10 * SECOND;
const LATER = 5 * MINUTE;

/** Why the keeper stopped an agent. */
export type Stop =
  | { cause: 'cap' | 'closed' }
  /** The claim is another's, or could not be renewed and may soon be. */
  | { cause: 'lost' | 'expired'; error: Error };

/** An operation on GitHub that is made again and again, and never twice at once. */
interface Chore {
  /** It is not begun before this time, from `Clock.least`. */
  notBefore: number;
  underWay?: { hurry: AbortController; done: Promise<void> };
  failing?: boolean;
}

/** Watches and renews one claim for one run of its agent, and stops the agent when it must not go on. */
export class Keeper {
  private stopped: Stop | undefined;
  private closed = false;
  private sighting: Sighting;
  private readonly looking: Chore;
  private readonly renewing: Chore = { notBefore: 0 };
  private spread: number;
  private lastTick: { least: number; most: number };
  private wokeAt = -Infinity;
  /** Time counts towards these only while the machine is awake. */
  private worked = 0;
  private pausedFor: number | undefined;
  private readonly stopTicking: () => void;

  constructor(
    private readonly claim: Supervision,
    private readonly agent: Agent,
  ) {
    const { clock, machine } = claim.uplink;
    this.sighting = { held: claim.held };
    this.spread = machine.random();
    this.lastTick = { least: clock.least(), most: clock.most() };
    this.looking = { notBefore: clock.least() + (this.lookInterval() * (1 + 3 * machine.random())) / 4 };
    this.stopTicking = machine.everyTick(() => this.tick());
  }

  /** Call it once the agent has ended. It says why the agent was stopped, if it was. */
  async close(): Promise<Stop | undefined> {
    this.stopTicking();
    // A verdict that comes now is moot, since `finish` finds out for itself.
    this.closed = true;
    for (const { underWay } of [this.looking, this.renewing]) underWay?.hurry.abort();
    // A renewal still in flight would only make the next write lose its swap.
    await this.renewing.underWay?.done;
    return this.stopped;
  }

  private tick(): void {
    const awake = this.timeAwake();
    if (this.pausedFor === undefined) this.worked += awake;
    else this.pausedFor += awake;
    if (this.stopped) return;

    const { capMs } = this.claim.held.record.policy;
    if (this.worked >= capMs) this.stop({ cause: 'cap' }, `it has reached the session-cap of ${span(capMs)}`);
    else if (this.obeyLease()) this.beginChores();
  }

  private beginChores(): void {
    const { uplink, held } = this.claim;

    this.begin(this.looking, (call) => this.look(call));
    const { doubtful, unlabelled } = this.sighting;
    // A step of the local clock is no reason to write. If it was a sleep, the look will show that.
    const need = renewalNeed(leaseOf(held), uplink.clock.now().earliest, this.spread);
    const affordable = (need === 'can-wait' || unlabelled) && uplink.budget.waitForSpare() === 0;
    if (doubtful || need === 'urgent' || affordable) this.begin(this.renewing, (call) => this.renew(call));
  }

  /** The time since the last tick. After a gap, what was under way is out of date, and GitHub is asked afresh. */
  private timeAwake(): number {
    const { clock } = this.claim.uplink;
    const before = this.lastTick;
    const { least, most } = (this.lastTick = { least: clock.least(), most: clock.most() });
    if (most - before.most > LONGEST_TICK) {
      this.wokeAt = least;
      for (const chore of [this.looking, this.renewing]) {
        chore.underWay?.hurry.abort();
        chore.notBefore = 0;
      }
    }
    return Math.min(least - before.least, LONGEST_TICK);
  }

  /** Pauses, resumes or stops the agent as its lease requires. It is false if the agent was stopped. */
  private obeyLease(): boolean {
    const { uplink, held, log, target } = this.claim;
    const now = uplink.clock.now();
    const may = agentMay(leaseOf(held), now, this.pausedFor ?? 0);
    if (may === 'stop') {
      const error = new Error(
        `The claim could not be renewed for ${span(now.earliest - sinceOf(held))}, so another agent might be given it.`,
      );
      this.stop({ cause: 'expired', error }, `${nameOf(target)} is no longer safely held`);
    } else if (may === 'pause' && this.pausedFor === undefined) {
      this.agent.pause();
      this.pausedFor = this.looking.notBefore = this.renewing.notBefore = 0;
      log.info(`The command is paused until GitHub confirms that ${nameOf(target)} is still held.`);
    } else if (may === 'work' && this.pausedFor !== undefined) {
      this.agent.resume();
      this.pausedFor = undefined;
      log.info(`${nameOf(target)} is still held, and the command goes on.`);
    }
    return may !== 'stop';
  }

  private async look(options: CallOptions): Promise<void> {
    const { uplink, target, caller, held } = this.claim;
    const last = { ...this.sighting, held };
    const isOver = () => (this.sighting.overAt ?? Infinity) <= uplink.clock.now().earliest;
    try {
      const seen = await uplink.call((context) => watch(context, { target, caller, last }), options);
      this.sighting = { ...seen, unlabelled: seen.unlabelled ?? this.sighting.unlabelled };
      this.hold(seen.held);
    } finally {
      // An issue that was closed gets a last look, in case it has been reopened, but that look need not succeed.
      if (isOver()) this.stop({ cause: 'closed' }, `${nameOf(target)} is closed`);
    }
    const untilOver = (this.sighting.overAt ?? Infinity) - uplink.clock.now().earliest;
    this.looking.notBefore = uplink.clock.least() + Math.min(this.lookInterval(), untilOver + SECOND);
  }

  private async renew(options: CallOptions): Promise<void> {
    const { uplink, target, caller } = this.claim;
    let written = this.claim.held;
    const operation = (context: Context) => renew(context, { target, caller });
    await uplink.call(operation, { ...options, onWrite: (entry) => (written = entry) });
    this.hold(written);
    this.sighting = { ...this.sighting, record: undefined, doubtful: false, unlabelled: false };
    this.spread = uplink.machine.random();
    this.renewing.notBefore = uplink.clock.least() + this.lookInterval();
  }

  private hold(entry: Entry<HeldRecord>): void {
    if (sinceOf(entry) >= sinceOf(this.claim.held)) this.claim.held = entry;
  }

  private begin(chore: Chore, act: (options: CallOptions) => Promise<void>): void {
    if (chore.underWay || this.claim.uplink.clock.least() < chore.notBefore) return;
    const hurry = new AbortController();
    // A chore that waited out a rate limit would come back with no regard for how urgent it had become.
    const done = act({ hurry: hurry.signal, impatient: AbortSignal.abort() })
      .then(
        () => void (chore.failing = false),
        (error: unknown) => this.failed(chore, error, hurry.signal.aborted),
      )
      .finally(() => {
        chore.underWay = undefined;
        if (hurry.signal.aborted) chore.notBefore = 0;
      });
    chore.underWay = { hurry, done };
  }

  private failed(chore: Chore, error: unknown, hurried: boolean): void {
    const { uplink, log, target } = this.claim;
    if (error instanceof HeldError)
      this.stop({ cause: 'lost', error }, `${nameOf(target)} is no longer held`);
    if (hurried || this.stopped) return;
    const what = chore === this.looking ? 'checked' : 'renewed';
    if (!chore.failing) log.warn(`The claim was not ${what}, and will be tried again. ${messageOf(error)}`);
    chore.failing = true;
    chore.notBefore = uplink.clock.least() + this.retryPause(chore);
  }

  /**
   * A failed look is not made up for. A fleet that did so would take every point
   * that a rate limit frees, and starve its writes.
   */
  private retryPause(chore: Chore): number {
    const { clock, machine } = this.claim.uplink;
    if (this.pausedFor !== undefined || clock.least() - this.wokeAt < WAKING) return SOON;
    const canWait =
      chore === this.renewing &&
      renewalNeed(leaseOf(this.claim.held), clock.now().earliest, 0) === 'can-wait';
    return canWait ? LATER * (1 + machine.random()) : this.lookInterval();
  }

  private lookInterval(): number {
    return lookInterval(this.claim.held.record.policy.capMs, this.claim.uplink.machine.random());
  }

  private stop(stop: Stop, why: string): void {
    if (this.stopped ?? this.closed) return;
    this.stopped = stop;
    this.claim.log.warn(`Stopping the command: ${why}.`);
    this.agent.stop();
  }
}
