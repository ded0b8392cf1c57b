import { SETTINGS_PATH } from '../../src/protocol/settings.js';
import type { Target } from '../../src/protocol/target.js';
import { DAY } from '../../src/protocol/time.js';
import { filesOn } from '../harness/clone.js';
import type { Referee } from './referee.js';
import type { Operation, Stage } from './stage.js';
import { LAG, type Stored } from './truth.js';

export const EXCLUSIVE = 'area:db';
const ACTIVE = ['reserved', 'working', 'handoff'];

type Given = Partial<Record<'max-active' | 'max-review' | 'issue-budget' | 'daily-budget', number>> & {
  'exclusive-labels'?: string;
};

const spendOf = (record?: Stored) => (record?.total.usd ?? 0) + (record?.total.assumedUsd ?? 0);

/** Sets a history's limits, and checks promise 8 at each write of a record: no cap is exceeded, and no run starts that a pause or a budget forbids. */
export class Limits {
  given: Given = {};
  /** Every limit that has been set at any time. */
  private readonly ever = new Set<string>();
  private changedAt = -Infinity;
  /** When a claim last landed whose maker may have read earlier limits. */
  private uninformedAt = -Infinity;
  private paused = { from: Infinity, resumes: 0 };
  private readonly charges: { at: number; landedAt: number; usd: number }[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly referee: Referee,
  ) {}

  /** Writes new limits, which may be lower than the last, while claims are held. */
  change(): void {
    const { chance, repo, sim } = this.stage;
    const sometimes = <T>(odds: number, values: T[]) =>
      chance.happens(odds) ? chance.pick(values) : undefined;
    const given = {
      'max-active': sometimes(0.7, [1, 1, 2, 3]),
      'exclusive-labels': sometimes(0.5, ['area:*']),
      'max-review': sometimes(0.15, [1]),
      'issue-budget': sometimes(0.25, [3, 8]),
      'daily-budget': sometimes(0.25, [3, 8]),
    };
    this.given = JSON.parse(JSON.stringify(given));
    for (const name of Object.keys(this.given)) this.ever.add(name);
    repo.setFile(SETTINGS_PATH, JSON.stringify(this.given));
    this.changedAt = sim.now();
    this.stage.note(() => `the limits are ${JSON.stringify(this.given)}`);
  }

  /** A merge takes a branch's old settings where git would find a conflict. Whoever merges keeps the present ones. */
  keepThroughMerge(merge: () => void): void {
    const { repo } = this.stage;
    const before = filesOn(repo, 'main')[SETTINGS_PATH];
    merge();
    if (before !== undefined && filesOn(repo, 'main')[SETTINGS_PATH] !== before)
      repo.setFile(SETTINGS_PATH, before);
  }

  /** Runs a `pause`. It binds from when it returns, unless a `resume` may land after it. */
  async pausing(act: () => Promise<unknown>): Promise<void> {
    this.ever.add('pause');
    const { paused } = this;
    const clear = paused.resumes === 0;
    await act();
    if (clear && this.paused === paused) paused.from = Math.min(paused.from, this.stage.sim.now());
  }

  async resuming(act: () => Promise<unknown>): Promise<void> {
    this.paused = { from: Infinity, resumes: this.paused.resumes + 1 };
    await act();
    this.paused = { from: Infinity, resumes: this.paused.resumes - 1 };
  }

  /** Whether a limit of one of these names has ever been set, and so may have stopped somebody. */
  mayBind(...names: string[]): boolean {
    return names.some((name) => this.ever.has(name));
  }

  /** Whether a limit may keep this one issue out, while others are taken. */
  mayExclude(number: number): boolean {
    const labelled = this.stage.repo.issue(number).hasLabel(EXCLUSIVE);
    const spent = this.charges.length > 0;
    return (labelled && this.mayBind('exclusive-labels')) || (spent && this.mayBind('issue-budget'));
  }

  /** A run has been started or allowed, by an operation that must have known of every earlier pause and charge. */
  onRun({ process, startedAt }: Operation): void {
    const fail = (what: string) => this.referee.fail(8, `${process.name} started a run ${what}`);
    if (this.paused.from < startedAt) fail('while the fleet was paused');
    const known = this.charges.filter(
      ({ at, landedAt, usd }) =>
        usd < 0 || (landedAt + LAG < startedAt && at - LAG > this.stage.sim.now() - DAY),
    );
    const spent = known.reduce((all, { usd }) => all + usd, 0);
    if (this.changedAt + LAG < startedAt && spent >= (this.given['daily-budget'] ?? Infinity))
      fail(`after $${spent} in a day`);
  }

  onWrite(target: Target, before: Stored | undefined, after: Stored, operation: Operation): void {
    const { sim } = this.stage;
    if (before && spendOf(after) !== spendOf(before))
      this.charges.push({
        at: operation.startedAt,
        landedAt: sim.now(),
        usd: spendOf(after) - spendOf(before),
      });
    if (
      ['pause', 'daily-budget', 'issue-budget'].includes(after.ending?.cause ?? '') &&
      after.event === 'release'
    )
      this.stage.count('chains that a limit stopped');
    const begins = ACTIVE.includes(after.state) && !ACTIVE.includes(before?.state ?? '');
    if (begins || ['start', 'resume', 'continue'].includes(after.event)) this.onRun(operation);
    if (!begins) return;
    if (this.changedAt + LAG >= operation.startedAt) this.uninformedAt = sim.now();
    if (this.uninformedAt + LAG < operation.startedAt) this.checkCaps(target, operation);
  }

  private checkCaps(target: Target, { process }: Operation): void {
    const { referee, stage, given } = this;
    const others = referee.targets.filter((other) => other !== target && referee.truth(other).held);
    const active = others.filter((other) => ACTIVE.includes(referee.truth(other).record!.state));
    if (active.length >= (given['max-active'] ?? Infinity))
      referee.fail(8, `${process.name} was given ${target} beside ${active}, over max-active`);
    const isExclusive = (one: Target) => typeof one === 'number' && stage.repo.issue(one).hasLabel(EXCLUSIVE);
    if (given['exclusive-labels'] && isExclusive(target) && others.some(isExclusive))
      referee.fail(8, `${process.name} was given #${target}, a second issue with an exclusive label`);
    if (given['max-active']) stage.count('claims under max-active');
  }
}
