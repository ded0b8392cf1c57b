import { Choosing, CHOSEN } from './choosing.js';
import { ComingBack } from './coming-back.js';
import { refOf } from '../../src/protocol/record/storage.js';
import type { Target } from '../../src/protocol/target.js';
import { MINUTE, SECOND } from '../../src/protocol/time.js';
import type { LabelChange, RefChange } from '../simulator/simulator.js';
import { EXCLUSIVE, Limits } from './limits.js';
import { PayingTwice } from './paying-twice.js';
import type { Operation, Process, Stage } from './stage.js';
import { LAG, SLACK, Truth, type Stored } from './truth.js';
import { Work } from './work.js';

export const LABEL = 'in-progress';
/** A lost claim stops its agent within this time, as long as GitHub answers. */
const STOPPED_WITHIN = 2 * MINUTE;

export interface Violation {
  promise: 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 11 | 14;
  what: string;
}

/** Checks the promises against what really happened, at every write and every answer. */
export class Referee {
  violation: Violation | undefined;
  private readonly truths = new Map<string, Truth>();
  /** Who has been told that it holds a target, and has neither let go nor rightly lost it. */
  private readonly believers = new Map<Truth, Process>();
  /** When each operation last saw each target in a state that it may report. */
  private readonly endings = new Map<Truth, Map<string, number>>();
  /** Who applied the label that is on an issue now. */
  private readonly labelled = new Map<number, { at: number; by: Operation | undefined }>();
  private readonly mayDispatch = new Map<Operation, number>();
  private readonly works = new Map<Target, Work>();
  private readonly payingTwice: PayingTwice;
  readonly limits: Limits;
  readonly comingBack: ComingBack;
  readonly choosing: Choosing;

  constructor(
    private readonly stage: Stage,
    readonly targets: Target[],
    { optIn = false } = {},
  ) {
    for (const target of targets) this.truths.set(`refs/${refOf(target)}`, new Truth(stage));
    for (const target of targets) this.works.set(target, new Work(stage, target));
    this.payingTwice = new PayingTwice(stage, this);
    this.limits = new Limits(stage, this);
    this.comingBack = new ComingBack(stage, this);
    this.choosing = new Choosing(stage, this, optIn);
    stage.sim.onRefChange((change) => this.onRef(change));
    stage.sim.onLabelChange((change) => this.onLabel(change));
  }

  truth(target: Target): Truth {
    return this.truths.get(`refs/${refOf(target)}`)!;
  }

  work(target: Target): Work {
    return this.works.get(target)!;
  }

  fail(promise: Violation['promise'], what: string): void {
    this.violation ??= { promise, what };
    this.stage.note(() => `VIOLATION of promise ${promise}: ${what}`);
  }

  /** A command has said that its caller holds the target. */
  toldHeld(operation: Operation, target: Target): void {
    const { process } = operation;
    const truth = this.truth(target);
    const message = operation.wrote.get(`refs/${refOf(target)}`);
    if (message === undefined)
      return this.fail(5, `${process.name} was told that it holds ${target}, but wrote no record`);
    if (!truth.held || !truth.isHolder(operation)) {
      // It held the target and lost it while its last answer was under way. The loss was checked when it happened.
      const lostAt = this.endings.get(truth)?.get(process.session ?? '') ?? -Infinity;
      if (lostAt < operation.startedAt)
        this.fail(1, `${process.name} was told that it holds ${target}, and never did`);
      return;
    }
    const other = this.believers.get(truth);
    if (other && other !== process && !other.dead)
      this.fail(1, `${process.name} and ${other.name} both hold ${target}`);
    this.believers.set(truth, process);
    this.stage.count('told held');
  }

  /** A command has said that its caller's claim is over, or has passed to a review or another run. */
  toldEnded(operation: Operation, target: Target): void {
    const truth = this.truth(target);
    const active = truth.record?.state === 'working' || truth.record?.state === 'reserved';
    const here = truth.record?.run?.id === operation.process.run?.id;
    if (active && here && truth.isHolder(operation))
      this.fail(5, `${operation.process.name} was told that ${target} is given up, but still holds it`);
  }

  /** A supervised agent is at work, and has been awake since this time. Only force may have taken its claim meanwhile. */
  atWork(process: Process, target: Target, awakeSince: number): void {
    const truth = this.truth(target);
    const isLate = (since: number) =>
      !process.faulted && this.stage.sim.now() - Math.max(since, awakeSince) > STOPPED_WITHIN;
    if (truth.record?.state === 'working' && truth.record.session === process.session) {
      if (isLate(this.choosing.withdrawnAt(target)))
        this.fail(11, `the agent of ${process.name} works on, though #${target} has lost its label`);
      return;
    }
    const forcedAt = truth.forcedAt.get(process.session);
    if (forcedAt === undefined || isLate(forcedAt))
      this.fail(1, `the agent of ${process.name} works on, though ${target} is no longer its`);
  }

  /** Whether an issue has been there for the taking since before a command began. */
  liesFree(target: Target, operation: Operation): boolean {
    if (typeof target !== 'number') return false;
    const truth = this.truth(target);
    const issue = this.stage.repo.issue(target);
    const cooling = (truth.record?.tally.coolUntil ?? 0) + SLACK > operation.startedAt;
    const plain =
      issue.state === 'open' &&
      issue.labels.every((label) => label === EXCLUSIVE || label === CHOSEN) &&
      this.choosing.isOnOffer(target) &&
      !this.limits.mayExclude(target) &&
      this.work(target).isUndone(truth.record);
    return plain && !truth.held && !cooling && truth.touchedAt + LAG < operation.startedAt;
  }

  /** `next` has said that there is no work. */
  toldNoWork(operation: Operation, { resting, limit }: { resting: boolean; limit?: string }): void {
    const { name } = operation.process;
    if (limit) {
      this.stage.count(`stopped by ${limit}`);
      if (!this.limits.mayBind(limit)) this.fail(8, `${name} was stopped by ${limit}, which was never set`);
      return;
    }
    if (resting && !this.payingTwice.mayRest(operation))
      this.fail(7, `${name} was made to rest for another pool's outage`);
    const free = resting ? undefined : this.targets.find((target) => this.liesFree(target, operation));
    if (free) this.fail(5, `${name} was told that there is no work, with #${free} free`);
  }

  /** Runs a `resume`, which lifts the pause and wakes every pool. */
  resuming(act: () => Promise<unknown>): Promise<void> {
    this.payingTwice.woken = true;
    return this.limits.resuming(act);
  }

  dispatched(operation: Operation): void {
    this.limits.onRun(operation);
    const left = (this.mayDispatch.get(operation) ?? 0) - 1;
    this.mayDispatch.set(operation, left);
    if (left < 0) this.fail(3, `${operation.process.name} dispatched a run without winning the right to`);
  }

  /** After the faults have stopped and one sweep has run. */
  checkAgreement(): void {
    this.comingBack.checkAgreement();
    for (const target of this.targets) {
      if (typeof target !== 'number') continue;
      const { held } = this.truth(target);
      const label = this.labelled.get(target);
      if (held && !label) this.fail(4, `#${target} is held, but has no label`);
      if (held || !label?.by) continue;
      this.fail(4, `#${target} is free, but keeps the label that ${label.by.process.name} applied`);
    }
  }

  private onRef({ ref, commit }: RefChange): void {
    const { serving: operation, sim } = this.stage;
    const truth = this.truths.get(ref);
    if (operation && ref.startsWith('refs/heads/')) this.onPush(ref, operation);
    if (!truth || !operation) return;
    const { process } = operation;
    const before = truth.record;
    const after: Stored | undefined = commit && JSON.parse(commit.message);
    this.stage.note(
      () =>
        `  ${ref} = ${commit?.message.replace(/"(policy|url|nonce|workflow)":(\{[^}]*\}|"[^"]*"),?/g, '') ?? 'deleted'}`,
    );

    const sameRun = before?.run?.id === after?.run?.id && before?.run?.attempt === after?.run?.attempt;
    const unchanged = before?.state === after?.state && before?.session === after?.session && sameRun;
    if (before && truth.held && !unchanged) {
      const stopped =
        (after?.state === 'free' || after?.state === 'review') && this.mayStop(truth, operation);
      // A successor that finds a limit in force puts back the handoff that it has just taken over.
      const isUndone =
        after?.event === 'undo' && operation.wrote.has(ref) && this.limits.mayBind('pause', 'daily-budget');
      if (!isUndone && !truth.mayEnd(operation) && !this.mayTakeOver(before, after, operation) && !stopped) {
        const what = `${process.name} turned a healthy ${before.state} claim of ${before.session} into ${after?.state ?? 'nothing'}`;
        const stolen = after && after.state !== 'free' && after.session !== before.session;
        this.fail(stolen ? 1 : before.state === 'handoff' ? 3 : 2, what);
      }
      this.believers.delete(truth);
      if (operation.kind === 'force') truth.forcedAt.set(before.session, sim.now());
      this.endings.set(truth, (this.endings.get(truth) ?? new Map()).set(before.session, sim.now()));
      this.stage.count(`${before.state} to ${after?.state ?? 'nothing'}`);
    }

    if (
      after?.state === 'handoff' &&
      !after.successor &&
      /"event":"(handoff|dispatch)"/.test(commit?.message ?? '')
    ) {
      this.mayDispatch.set(operation, (this.mayDispatch.get(operation) ?? 0) + 1);
    }
    const wakesBefore = truth.held && after?.ending?.count === 'done' ? 0 : (before?.tally.wakes ?? 0);
    if ((after?.tally.wakes ?? 0) > wakesBefore && after?.event !== 'undo')
      this.mayDispatch.set(operation, (this.mayDispatch.get(operation) ?? 0) + 1);
    const target = this.targets.find((one) => this.truth(one) === truth)!;
    if (after) this.payingTwice.onWrite(target, before, after, operation);
    // A record is archived only once its count of failures no longer matters.
    else this.work(target).fruitless = 0;
    if (after) this.comingBack.onWrite(target, before, after, operation);
    if (after) this.choosing.onWrite(target, before, after, operation);
    if (after) this.limits.onWrite(target, before, after, operation);
    if (commit) operation.wrote.set(ref, commit.message);
    truth.record = after;
    truth.committedAt = commit ? commit.committer.date - (commit.committer.date % SECOND) : 0;
    truth.movedAt = truth.touchedAt = sim.now();
    const own =
      truth.isHolder(operation) &&
      ['claim', 'next', 'reserve', 'start', 'renew', 'verify', 'finish', 'push'].includes(operation.kind);
    // A claim that is put back is as old as it was.
    if ((!unchanged || own) && after?.since === undefined) truth.heardAt = truth.committedAt;
    else if (!unchanged) truth.heardAt = after?.since ?? 0;
  }

  private onPush(ref: string, operation: Operation): void {
    const { target, process } = operation;
    const truth = this.truth(target);
    if (truth.record?.state !== 'working' || !truth.isHolder(operation))
      this.fail(9, `${process.name} moved ${ref}, though ${target} was no longer its`);
    this.work(target).pushed = true;
    if (!ref.includes('/topic')) truth.pushedAt = this.stage.sim.now();
    this.stage.count('fenced pushes');
  }

  /** The ways in which a living chain rightly changes hands. */
  private mayTakeOver(before: Stored, after: Stored | undefined, { process, kind }: Operation): boolean {
    const { run } = process;
    if (before.state === 'review') return ['claim', 'next'].includes(kind) && after?.state === 'working';
    if (before.state !== 'handoff') return this.isHeir(before, process) && after?.state === 'working';
    // `start --dispatch` takes back a handoff that it could not dispatch.
    if (after?.state === 'reserved') return kind === 'start' && process.session === before.session;
    return this.isHeir(before, process) && after?.state === 'working' && after.run?.id === run?.id;
  }

  private isHeir(record: Stored, { run }: Process): boolean {
    if (!run) return false;
    if (record.state !== 'handoff') return run.id === record.run?.id && run.attempt > record.run.attempt;
    return run.id !== record.run?.id && (record.successor?.id ?? run.id) === run.id;
  }

  /** Whether a chain that waits for its next run may be ended by that run, or by the one who was to dispatch it. */
  private mayStop(truth: Truth, operation: Operation): boolean {
    const target = this.targets.find((one) => this.truth(one) === truth)!;
    const limited = this.limits.mayBind('pause', 'daily-budget', 'issue-budget');
    if (truth.record?.state === 'handoff' && operation.wrote.has(`refs/${refOf(target)}`)) return limited;
    const needless =
      truth.closedAt >= operation.startedAt || this.work(target).everDone || this.choosing.mayStop(target);
    return this.isHeir(truth.record!, operation.process) && (limited || needless);
  }

  private onLabel({ issue, label, added }: LabelChange): void {
    const { serving: operation, sim } = this.stage;
    const truth = this.truth(issue.number);
    if (!truth) return;
    const now = sim.now();
    truth.touchedAt = now;
    this.stage.note(
      () => `  #${issue.number} ${added ? '+' : '-'}${label} by ${operation?.process.name ?? 'a person'}`,
    );
    if (label === 'needs:human') this.work(issue.number).everDone = true;
    if (label === CHOSEN) return;
    if (label !== LABEL) return void (added || this.work(issue.number).handBack());
    if (added) return void this.labelled.set(issue.number, { at: now, by: operation });

    const applied = this.labelled.get(issue.number);
    this.labelled.delete(issue.number);
    // A writer that read the target before its last change may be acting on what it saw then, and must repair it.
    const informed =
      operation !== undefined && operation.startedAt > Math.max(truth.movedAt, applied?.at ?? 0) + LAG;
    if (!operation || (truth.held && (truth.mayEnd(operation) || this.mayStop(truth, operation)))) {
      truth.revokedAt = now;
    } else if (informed && truth.held) {
      this.fail(
        truth.record?.state === 'handoff' ? 3 : 2,
        `${operation.process.name} took the label off a healthy claim on #${issue.number}`,
      );
    } else if (
      informed &&
      !applied?.by &&
      !['release', 'force'].includes(operation.kind) &&
      (applied?.at ?? 0) > truth.movedAt
    ) {
      this.fail(2, `${operation.process.name} swept a label that a person applied to #${issue.number}`);
    }
  }
}
