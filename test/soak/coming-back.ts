import type { Target } from '../../src/protocol/target.js';
import type { Referee } from './referee.js';
import type { Operation, Stage } from './stage.js';
import type { Stored } from './truth.js';

const PARKED = 'needs:human';

/** Checks the two ways in which an agent comes back to an issue: for rework, and after a reply to its question. */
export class ComingBack {
  /** What has ever been wrong with each target's pull requests, and what a rework has been paid for since the last hand-back. */
  private readonly troubles = new Set<string>();
  private readonly paidFor = new Map<Target, Set<string>>();
  /** How many comments each issue had when a collaborator last replied. */
  private readonly repliedAt = new Map<Target, number>();

  constructor(
    private readonly stage: Stage,
    private readonly referee: Referee,
  ) {}

  /** A check fails on a pull request's head, or somebody requests changes. A stranger's request must bring nobody back. */
  trouble(pull): void {
    const { chance } = this.stage;
    const kind = chance.pick(['check', 'check', 'review', 'stranger']);
    this.stage.note(() => `#${pull.number} gets a ${kind}`);
    if (kind === 'stranger') return void pull.review('changes_requested', { by: 'stranger' });
    if (kind === 'review') pull.review('changes_requested', { by: 'reviewer' });
    else pull.check('test', 'failure');
    this.troubles.add(kind === 'review' ? `review ${pull.number}` : `checks ${pull.current.headOid}`);
  }

  reply(number: number): void {
    const issue = this.stage.repo.issue(number);
    const by = this.stage.chance.pick(['reviewer', 'reviewer', 'stranger']);
    this.stage.note(() => `${by} replies on #${number}`);
    issue.comment('Use the second.', by);
    if (by === 'reviewer') this.repliedAt.set(number, issue.allComments.length);
  }

  /** An `ask` has been told that the claim is not its caller's. */
  toldNotAsked({ process, faulted }: Operation, number: number, text: string): void {
    this.stage.count('questions of a former holder');
    if (!faulted && this.commentsWith(number, text).length > 0 && !this.isRecorded(number, text))
      this.referee.fail(
        5,
        `the question of ${process.name} stays on #${number}, though no reply would resume it`,
      );
  }

  onWrite(target: Target, before: Stored | undefined, after: Stored, { process, kind }: Operation): void {
    const { referee, stage } = this;
    const paid = this.paidFor.get(target) ?? new Set();
    this.paidFor.set(target, paid);
    if (after.state === 'free' && after.event === 'release') paid.clear();

    if (before?.state === 'review' && after.state === 'working' && kind === 'next') {
      stage.count('reworks');
      const { cause, keys = [] } = after.chain.rework ?? {};
      const isReal =
        cause === 'review' ? this.troubles.has(`review ${after.chain.pull}`) : this.troubles.has(keys[0]);
      if (!isReal) referee.fail(6, `next sent ${process.name} back to ${target}, with nothing to mend`);
      else if (keys.every((key) => paid.has(key)))
        referee.fail(6, `next sent ${process.name} back to ${target} for the same ${cause} again`);
    }
    if (before?.state === 'working' && after.event === 'review' && after.ending.outcome === 'success')
      for (const key of before.chain.rework?.keys ?? []) paid.add(key);

    if (typeof target !== 'number') return;
    const issue = stage.repo.issue(target);
    if (after.asked && after.event === 'release') {
      stage.count('questions');
      const posted = this.commentsWith(target, after.ending.question.text).length;
      if (posted !== 1) referee.fail(5, `the question that parks #${target} is on it ${posted} times`);
    }
    if (after.event === 'answer' && before.asked) {
      stage.count('answers');
      if (!this.isAnswered(issue, before))
        referee.fail(6, `#${target} was handed back with no collaborator's reply`);
    }
  }

  /** After the faults have stopped and one sweep has run. */
  checkAgreement(): void {
    for (const target of this.referee.targets.filter((one) => typeof one === 'number')) {
      const issue = this.stage.repo.issue(target);
      const { record } = this.referee.truth(target);
      const waits = record?.asked && issue.state === 'open' && issue.labels.join() === PARKED;
      if (waits && this.isAnswered(issue, record))
        this.referee.fail(4, `#${target} still waits for a reply that it has had`);
    }
  }

  private isAnswered(issue, { ending }: Stored): boolean {
    const asked = issue.allComments.findIndex(({ nodeId }) => nodeId === ending.question.comment);
    return (this.repliedAt.get(issue.number) ?? 0) > asked + 1;
  }

  private isRecorded(number: number, text: string): boolean {
    return this.referee.truth(number).record?.ending?.question?.text === text;
  }

  private commentsWith(number: number, text: string) {
    return this.stage.repo.issue(number).comments.filter(({ body }) => body.includes(`\n${text}\n`));
  }
}
