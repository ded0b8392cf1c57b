import type { Context } from '../../claims/context.js';
import { renew } from '../../claims/operations/renew.js';
import type { Glimpse, Tagged } from '../../claims/ports.js';
import { readTarget } from '../../claims/read/observe.js';
import { withdrawal } from '../../protocol/chain/ladder.js';
import { HeldError, messageOf } from '../../protocol/errors.js';
import { activeEntry, type Claimant, refusal } from '../../protocol/holding/authority.js';
import { CLOCK_SLACK } from '../../protocol/lag.js';
import { describeReason, type Reason } from '../../protocol/record/reason.js';
import { type Entry, type Run, sinceOf } from '../../protocol/record/record.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import { sameName } from '../../protocol/text.js';
import { MINUTE, SECOND, span } from '../../protocol/time.js';
import { type Claim, isClosed, unknown } from '../../protocol/view.js';
import type { CallOptions, Supervisor } from './gateway.js';
import { agentMay, closingGrace, lookInterval, renewalNeed, termOf } from './terms.js';

/** What one look at a claim has shown. Hand it to the next look, which is then free if nothing has changed. */
export interface Sighting {
  /** The holder's latest write. It is the holder's own, or one that its agent made under the same session. */
  held: Claim;
  /** The record is not the holder's, but the read may be stale. Only a renewal can tell. */
  doubtful?: boolean;
  /** The issue has changed since the last look, and lacks the claim's label. A renewal puts it back. */
  unlabelled?: boolean;
  /** Why the issue's labels call for its agent to stop. */
  withdrawn?: Reason;
  /** The issue is closed or gone, and from this time its agent must not go on. */
  overAt?: number;
  record?: Tagged<Entry | undefined>;
  issue?: Tagged<Glimpse>;
}

async function lookAtIssue(context: Context, number: number, last: Sighting): Promise<Partial<Sighting>> {
  const { oid, record } = last.held;
  const issue = await context.watch.issue(number, last.issue);
  if (issue === last.issue) return { issue, overAt: last.overAt, withdrawn: last.withdrawn };
  const { open, labels, closedAt = 0 } = issue.value;
  if (open) {
    const unlabelled = !labels.some((name) => sameName(name, record.policy.label));
    return { issue, unlabelled, withdrawn: withdrawal(labels, record)?.reason };
  }
  // An agent is stopped only on the word of a full read, which also shows what closed the issue.
  const seen = await readTarget(context, { target: number, oid });
  return { issue, overAt: isClosed(seen) ? closedAt + closingGrace(seen, record) : undefined };
}

/** Looks at a claim and its issue, and writes nothing. Throws `HeldError` if the claim has surely been lost. */
async function lookAtClaim(context: Context, caller: Claimant, last: Sighting): Promise<Sighting> {
  const { target } = last.held;
  const record = await context.watch.record(target, last.record ?? { value: last.held });
  const view = { target, entry: record.value };
  const own = activeEntry(view, caller);
  // A stale read can only show what came before the holder's write.
  if (!own && view.entry && view.entry.at > last.held.at + CLOCK_SLACK)
    throw refusal(view, unknown({ failed: 'The label was not read.' }), caller);
  const held = own && sinceOf(own) > sinceOf(last.held) ? { ...own, target } : last.held;
  const issue = isIssue(target) ? await lookAtIssue(context, target, last) : {};
  return { held, doubtful: !own, record, ...issue };
}

/** Two ticks further apart than this had a sleep, a Ctrl-Z or a step of the clock between them. */
const LONGEST_TICK = 10 * SECOND;
/** A machine that has woken may need this long to find its network. */
const WAKING = 2 * MINUTE;
const SOON = 10 * SECOND;
const LATER = 5 * MINUTE;

/** Why no work may go on under a lease. */
export interface LeaseEnd {
  /** The issue is closed, or its labels no longer choose it. Or the claim is another's, or could not be renewed and may soon be. */
  cause: 'closed' | 'withdrawn' | 'lost' | 'expired';
  why: string;
  error?: Error;
}

/** An operation on GitHub that is made again and again, and never twice at once. */
interface Chore {
  /** It is not begun before this time, from `Clock.least`. */
  notBefore: number;
  underWay?: { hurry: AbortController; done: Promise<void> };
  failing?: boolean;
}

/**
 * A claim, which is watched and renewed until the lease is closed. If the claim is lost, the lease aborts its
 * signal. It does not promise that the claim is held at any moment: only a write's swap can prove that.
 */
export class Lease {
  readonly caller: Claimant;
  /** How long the machine has been awake with the claim surely held. A run's `session-cap` is measured in this. */
  safeTime = 0;
  private readonly ending = new AbortController();
  private state: 'open' | 'writing' | 'closed' = 'open';
  private sighting: Sighting;
  private readonly looking: Chore;
  private readonly renewing: Chore = { notBefore: 0 };
  private spread: number;
  private lastTick: { least: number; most: number };
  private wokeAt = -Infinity;
  /** How long the claim has been at risk, if it is. Time asleep does not count. */
  private atRiskFor: number | undefined;
  private readonly stopTicking: () => void;

  /** `run` is the Actions run that this process is in. */
  constructor(
    readonly supervisor: Supervisor,
    claim: Claim,
    run: Run | undefined,
  ) {
    const { clock, machine } = supervisor.gateway;
    this.caller = { session: claim.record.session, chosen: true, run };
    this.sighting = { held: claim };
    this.spread = machine.random();
    this.lastTick = { least: clock.least(), most: clock.most() };
    this.looking = { notBefore: clock.least() + (this.lookInterval() * (1 + 3 * machine.random())) / 4 };
    this.stopTicking = machine.everyTick(() => this.tick());
  }

  /** The holder's latest write that is known to have landed. */
  get claim(): Claim {
    return this.sighting.held;
  }

  /** It is aborted with a `LeaseEnd`. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  get end(): LeaseEnd | undefined {
    return this.signal.reason as LeaseEnd | undefined;
  }

  /** The claim may be about to run out. Work must wait until GitHub has confirmed it. */
  get atRisk(): boolean {
    return this.standing() !== 'work';
  }

  get closed(): boolean {
    return this.state === 'closed';
  }

  /** Lets `write` change the record undisturbed. It gives the claim if that goes on here, and otherwise the lease closes. */
  async handTo(write: () => Promise<Claim | undefined>): Promise<void> {
    let claim: Claim | undefined;
    try {
      await this.halt('writing');
      claim = await write();
    } finally {
      if (claim) this.renewed(claim);
      await (claim ? this.halt('open') : this.close());
    }
  }

  /** Stops renewing. The claim stays as it is. */
  async close(): Promise<void> {
    this.stopTicking();
    await this.halt('closed');
  }

  private async halt(state: Lease['state']): Promise<void> {
    this.state = state;
    for (const { underWay } of [this.looking, this.renewing]) underWay?.hurry.abort();
    // A renewal still in flight would only make the next write lose its swap.
    await this.renewing.underWay?.done;
  }

  private standing() {
    return agentMay(termOf(this.claim), this.supervisor.gateway.clock.now(), this.atRiskFor ?? 0);
  }

  private tick(): void {
    const { clock, budget } = this.supervisor.gateway;
    const awake = this.timeAwake();
    if (this.atRiskFor === undefined) this.safeTime += awake;
    else this.atRiskFor += awake;
    if (this.state !== 'open' || this.end) return;

    const standing = this.standing();
    if (standing === 'stop') {
      const error = new Error(
        `The claim could not be renewed for ${span(clock.now().earliest - sinceOf(this.claim))}, so another agent might be given it.`,
      );
      this.abort('expired', 'is no longer safely held', error);
      return;
    }
    if (standing === 'work') this.atRiskFor = undefined;
    else this.atRiskFor ??= this.looking.notBefore = this.renewing.notBefore = 0;

    this.begin(this.looking, (call) => this.look(call));
    const { doubtful, unlabelled } = this.sighting;
    // A step of the local clock is no reason to write. If it was a sleep, the look will show that.
    const need = renewalNeed(termOf(this.claim), clock.now().earliest, this.spread);
    const affordable = (need === 'can-wait' || unlabelled) && budget.waitForSpare() === 0;
    if (doubtful || need === 'urgent' || affordable) this.begin(this.renewing, (call) => this.renew(call));
  }

  /** The time since the last tick. After a gap, what was under way is out of date, and GitHub is asked afresh. */
  private timeAwake(): number {
    const { clock } = this.supervisor.gateway;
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

  private async look(options: CallOptions): Promise<void> {
    const { gateway } = this.supervisor;
    const last = this.sighting;
    const untilOver = () => (this.sighting.overAt ?? Infinity) - gateway.clock.now().earliest;
    try {
      const seen = await gateway.call((context) => lookAtClaim(context, this.caller, last), options);
      // A write that has landed meanwhile is newer than anything that this look can have seen of the record.
      const ofRecord = this.claim === last.held ? seen : this.sighting;
      const { held, record, doubtful } = ofRecord;
      this.sighting = {
        ...seen,
        held,
        record,
        doubtful,
        unlabelled: seen.unlabelled ?? this.sighting.unlabelled,
      };
      if (seen.withdrawn)
        this.abort('withdrawn', `is not to be worked on, since ${describeReason(seen.withdrawn)}`);
    } finally {
      // An issue that was closed gets a last look, in case it has been reopened, but that look need not succeed.
      if (untilOver() <= 0) this.abort('closed', 'is closed');
    }
    this.looking.notBefore = gateway.clock.least() + Math.min(this.lookInterval(), untilOver() + SECOND);
  }

  private async renew(options: CallOptions): Promise<void> {
    const input = { target: this.claim.target, caller: this.caller };
    const [claim] = await this.supervisor.gateway.call((context) => renew(context, input), options);
    if (claim) this.renewed(claim);
  }

  private renewed(held: Claim): void {
    const { clock, machine } = this.supervisor.gateway;
    this.sighting = { ...this.sighting, held, record: undefined, doubtful: false, unlabelled: false };
    this.spread = machine.random();
    this.renewing.notBefore = clock.least() + this.lookInterval();
  }

  private begin(chore: Chore, act: (options: CallOptions) => Promise<void>): void {
    if (chore.underWay || this.supervisor.gateway.clock.least() < chore.notBefore) return;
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
    const { gateway, log } = this.supervisor;
    if (error instanceof HeldError) this.abort('lost', 'is no longer held', error);
    if (hurried || this.end) return;
    const what = chore === this.looking ? 'checked' : 'renewed';
    if (!chore.failing) log.warn(`The claim was not ${what}, and will be tried again. ${messageOf(error)}`);
    chore.failing = true;
    chore.notBefore = gateway.clock.least() + this.retryPause(chore);
  }

  /** A failed look is not made up for. A fleet that did so would take every point that a rate limit frees, and starve its writes. */
  private retryPause(chore: Chore): number {
    const { clock, machine } = this.supervisor.gateway;
    if (this.atRiskFor !== undefined || clock.least() - this.wokeAt < WAKING) return SOON;
    const canWait =
      chore === this.renewing && renewalNeed(termOf(this.claim), clock.now().earliest, 0) === 'can-wait';
    return canWait ? LATER * (1 + machine.random()) : this.lookInterval();
  }

  private lookInterval(): number {
    return lookInterval(this.claim.record.policy.capMs, this.supervisor.gateway.machine.random());
  }

  /** A verdict that comes during a write is moot, since the write finds out for itself. */
  private abort(cause: LeaseEnd['cause'], words: string, error?: Error): void {
    if (this.state === 'open')
      this.ending.abort({ cause, why: `${nameOf(this.claim.target)} ${words}`, error });
  }
}
