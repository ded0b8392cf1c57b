import type { Target } from '../../src/protocol/target.js';
import { conflicts } from '../simulator/state/mergeability.js';
import type { Referee } from './referee.js';
import type { Operation, Stage } from './stage.js';
import type { Stored } from './truth.js';

const PARKED = 'needs:human';

/** Checks the ways in which an agent comes back to an issue, for a request or an answer, and that none waits in silence. */
export class ComingBack {
  /** The reviewer's requests, with their pull requests, and the commits whose checks have failed. */
  private readonly requests = new Map<string, number>();
  private readonly failed = new Set<string>();
  /** What a rework has succeeded at since each target's review began. */
  private readonly paidFor = new Map<Target, Set<string>>();
  /** How many comments each issue had when a collaborator last replied. */
  private readonly repliedAt = new Map<Target, number>();

  constructor(
    private readonly stage: Stage,
    private readonly referee: Referee,
  ) {}

  /** A check fails on a pull request's head, or somebody asks for something. A stranger and thanks must bring nobody back. */
  trouble(pull): void {
    const kind = this.stage.chance.pick(['check', 'check', 'review', 'call', 'stranger', 'thanks']);
    this.stage.note(() => `#${pull.number} gets a ${kind}`);
    if (kind === 'stranger') pull.review('changes_requested', { body: '/agent', by: 'stranger' });
    if (kind === 'thanks') pull.comment('Thanks.', 'reviewer');
    if (kind === 'call')
      this.requests.set(`review ${pull.comment('/agent go on', 'reviewer').nodeId}`, pull.number);
    if (kind === 'review')
      this.requests.set(`review PRR_${pull.review('changes_requested', { by: 'reviewer' }).id}`, pull.number);
    if (kind !== 'check') return;
    pull.check('test', 'failure');
    this.failed.add(pull.current.headOid);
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
      const isReal = (key: string) =>
        this.requests.has(key) ||
        this.failed.has(key.split(' ')[1]) ||
        (key.startsWith('conflict') && this.conflicts(after.chain.pull, key.split(' ')[1])) ||
        (key.startsWith('answer') && before.ending.question);
      if (keys.length === 0 || !keys.every(isReal))
        referee.fail(6, `next sent ${process.name} back to ${target}, with nothing to mend`);
      else if (keys.some((key) => paid.has(key)))
        referee.fail(6, `next sent ${process.name} back to ${target} for the same ${cause} again`);
    }
    if (
      before?.state === 'working' &&
      after.event === 'review' &&
      after.ending.outcome === 'success' &&
      !after.tally.parked &&
      after.ending.cause === 'success'
    )
      for (const key of before.chain.rework?.keys ?? []) paid.add(key);
    if (before?.chain?.rework && before.state !== 'review' && after.ending)
      this.onReworkEnd(target, before, after);

    if (typeof target !== 'number') return;
    const issue = stage.repo.issue(target);
    if (after.asked && ['release', 'review'].includes(after.event)) {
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

  /** The targets that the reviewer has asked something of, and for which only an agent can be awaited. */
  awaitingAgent(): Target[] {
    const { referee, stage } = this;
    return referee.targets.filter((target) => {
      const { record } = referee.truth(target);
      if (typeof target !== 'number' || record?.state !== 'review') return false;
      const issue = stage.repo.issue(target);
      const isAsked = [...this.requests].some(
        ([key, pull]) => pull === record.pull && !record.tally.served?.includes(key),
      );
      const isPlain = issue.state === 'open' && !issue.hasLabel(PARKED) && issue.author.login !== 'stranger';
      return isAsked && isPlain && stage.repo.issue(record.pull).state === 'open';
    });
  }

  /** Only a push or a success answers a request, and no ending takes an open pull request out of review. */
  private onReworkEnd(target: Target, { chain, tally }: Stored, after: Stored): void {
    const { referee, stage } = this;
    const pull = stage.repo.issue(chain.pull);
    const isAnswered = after.tally.served?.some((key) => !tally.served?.includes(key));
    const head = stage.repo.head(`refs/heads/${pull.pull.head}`)?.sha;
    stage.count(isAnswered ? 'requests answered' : 'requests left open');
    if (isAnswered && after.ending.outcome !== 'success' && head === chain.rework.head)
      referee.fail(14, `a rework of ${target} that did nothing counts as the answer to its requests`);
    const mayLeave =
      after.ending.count === 'done' ||
      after.ending.cause === 'label-removed' ||
      chain.draft ||
      after.event === 'undo';
    if (after.state === 'free' && pull.state === 'open' && !mayLeave)
      referee.fail(14, `the end of a rework took the open pull request of ${target} out of review`);
  }

  /** A change of the limits can conflict with one that a squash has brought into another base. */
  private conflicts(pull: number, head: string): boolean {
    const { repo } = this.stage;
    return conflicts(repo.git, repo.head(`refs/heads/${repo.issue(pull).pull.base}`).sha, head);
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
