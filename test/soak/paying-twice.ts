import type { Target } from '../../src/protocol/target.js';
import type { Referee } from './referee.js';
import type { Operation, Stage } from './stage.js';
import { LAG, SLACK, type Stored } from './truth.js';

const PARKED = 'needs:human';
const FRUITLESS_ALLOWED = 3;

/** Checks promises 6 and 7 at each write of a record: done work is not handed out, nothing starves, and an outage is not counted. */
export class PayingTwice {
  /** Each pool's latest rest, and when it was written. */
  private readonly rests = new Map<string, { at: number; until: number }>();

  /** An operator has asked to wake the pools, which may land at any later time. */
  woken = false;

  constructor(
    private readonly stage: Stage,
    private readonly referee: Referee,
  ) {}

  /** Whether the caller's pool could have looked to it as if it were resting. */
  mayRest({ process }: Operation): boolean {
    return this.rests.has(process.pool ?? '');
  }

  onWrite(target: Target, before: Stored | undefined, after: Stored, operation: Operation): void {
    const work = this.referee.work(target);
    const wasFree = !before || before.state === 'free';
    if (after.event === 'retry') {
      work.handBack(operation.startedAt);
      work.fruitless = 0;
    }
    if (wasFree && ['claim', 'reserve'].includes(after.event)) this.onNewChain(target, before, operation);
    if (wasFree || !['release', 'review', 'handoff', 'continue'].includes(after.event)) return;

    const { ending } = operation;
    const own = this.referee.truth(target).isHolder(operation) && before.state === 'working';
    if (own && ending?.outcome === 'outage') this.onOutage(target, before, after, operation);
    if (after.state !== 'free') return;
    if (after.ending?.count === 'done') work.fruitless = 0;
    else if (
      before.state === 'working' &&
      ending?.outcome !== 'outage' &&
      !['pause', 'daily-budget', 'question', 'skip-label', 'deselected'].includes(after.ending?.cause ?? '')
    )
      work.fruitless++;
    const plain = typeof target === 'number' && after.ending?.count === 'failure';
    if (own && plain && ending?.leftOn?.has(target) && !work.pull && work.closedAt < ending.began) {
      work.leftAt = this.stage.sim.now();
      this.stage.count('successes left unharvested');
    }
    if (after.merged) this.stage.count('merges that left the issue open');
  }

  private onNewChain(target: Target, before: Stored | undefined, operation: Operation): void {
    const { referee, stage } = this;
    const { process, kind, startedAt } = operation;
    const work = referee.work(target);
    // The parking label is off, which hands the issue back.
    const labelled = typeof target === 'number' && stage.repo.issue(target).hasLabel(PARKED);
    if (before?.tally.parked && !before.asked && (kind === 'next' || !labelled)) {
      work.handBack();
      work.fruitless = 0;
    }
    const rest = this.rests.get(process.pool ?? '');
    if (rest && !this.woken && rest.at + LAG < startedAt && rest.until > stage.sim.now() + SLACK)
      referee.fail(7, `${process.name} was given ${target} while its pool was resting`);

    const done = kind === 'next' && work.doneBy(startedAt - LAG, before);
    if (done) referee.fail(6, `next gave ${process.name} #${target}, which ${done}`);
    work.leftAt = Infinity;
    if (kind !== 'next' || operation.faulted || work.fruitless < FRUITLESS_ALLOWED) return;
    const starved = referee.targets.find(
      (other) =>
        other !== target && referee.liesFree(other, operation) && referee.work(other).fruitless === 0,
    );
    if (starved) referee.fail(6, `next gave ${process.name} #${target} yet again, while #${starved} waited`);
    stage.count('turns after three fruitless chains');
  }

  private onOutage(
    target: Target,
    before: Stored,
    after: Stored,
    { process, ending, startedAt }: Operation,
  ): void {
    const fail = (what: string) => this.referee.fail(7, `the outage of ${process.name} ${what}`);
    const { failures, falseStarts, parked } = after.tally;
    if (failures > before.tally.failures || falseStarts > before.tally.falseStarts)
      fail(`counted against ${target}`);
    if (
      parked &&
      !before.tally.parked &&
      !['skip-label', 'pull-closed'].includes(after.ending?.cause ?? '') &&
      !after.overBudget
    )
      fail(`parked ${target}`);
    if (after.state === 'handoff' || after.state === 'working') fail('was continued');
    const until = after.rest?.until ?? 0;
    if (until + SLACK < Math.max(startedAt, ending?.resetAt ?? 0))
      fail('did not rest its pool for long enough');
    this.rests.set(after.rest?.pool ?? '', { at: this.stage.sim.now(), until });
    this.stage.count('outages of a provider');
  }
}
