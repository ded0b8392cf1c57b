import { plainExclusions, type SelectionTerms } from '../../protocol/backlog/eligibility.js';
import { byAge, inScope, type Scope, tierOf } from '../../protocol/backlog/scope.js';
import { type PullFeedback, pullInReview, reworkNeed, type ReworkNeed } from '../../protocol/chain/rework.js';
import { tallyOf } from '../../protocol/chain/tally.js';
import { messageOf } from '../../protocol/errors.js';
import { issueLimit, stoppedBy, unlessLimited } from '../../protocol/fleet/limits.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { relabelled } from '../../protocol/holding/labels.js';
import { LAG } from '../../protocol/lag.js';
import { describeReason } from '../../protocol/record/reason.js';
import { isHeld, readable } from '../../protocol/record/record.js';
import { restated } from '../../protocol/record/transitions.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import { SECOND } from '../../protocol/time.js';
import { describeUnknown, type IssueView, orUnknown, type Unknown, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { readTargets } from '../read/observe.js';
import { poll } from '../waiting.js';
import { acquire, type Bid } from '../write/acquire.js';
import { newChain } from '../write/bids.js';
import type { Room } from '../write/room.js';
import { transact } from '../write/transact.js';
import type { Selection } from './selection.js';

export interface ReworkOptions {
  scope: Scope;
  dryRun?: boolean;
  terms: SelectionTerms;
  room: Room;
}

/** One call of `next` on its way through the issues in review. */
export class Reworks {
  constructor(
    private readonly context: Context,
    private readonly selection: Selection,
    private readonly options: ReworkOptions,
  ) {}

  /** Adds the reviews that need an agent to the selection, and parks those that have had their share. */
  async serve(): Promise<void> {
    const { selection, options } = this;
    if (options.terms.settings['max-reworks'] === 0) return;
    const reviews = await this.reviews();
    const pulls = await this.feedbackOn(reviews).catch((error: unknown) => {
      selection.unknowns.add(`Rework was not looked for. ${messageOf(error)}`);
    });
    for (const view of reviews) {
      const pull = pulls?.get(pullInReview(view));
      if (!pull || selection.full) continue;
      const need = await this.needOf(view, pull);
      if (need.kind === 'unknown') selection.unknowns.add(describeUnknown(view, need));
      if (need.kind === 'park' && !options.dryRun) await this.park(view, pull);
      if (need.kind !== 'due' || (await options.room.limit(view))) continue;
      if (options.dryRun) selection.add(view.issue.number);
      else await this.take(view, pull, selection.caller);
    }
  }

  /** The issues in review that `next` may hand out, in the order that it takes issues. */
  private async reviews(): Promise<IssueView[]> {
    const { context, selection } = this;
    const { settings } = this.options.terms;
    const heads = [...(await context.fleet.records())].flatMap(([target, { oid, record }]) =>
      isIssue(target) && record.state === 'review' ? [{ target, oid }] : [],
    );
    const { views } = await readTargets(context, { heads });
    const facts = new FactLoader(context);
    facts.expect(views.values());
    const found: IssueView[] = [];
    for (const view of views.values()) {
      const { issue } = view;
      const open = await this.isOpen(view, facts);
      if (typeof open === 'object') selection.unknowns.add(describeUnknown(view, open));
      else if (open && issue) found.push({ ...view, issue });
    }
    return found.sort(
      ({ issue: a }, { issue: b }) => tierOf(a, settings) - tierOf(b, settings) || byAge(a, b),
    );
  }

  private async isOpen({ issue, ...rest }: View, facts: FactLoader): Promise<boolean | Unknown> {
    const { scope, terms } = this.options;
    if (!issue || rest.entry?.record.state !== 'review' || !inScope(issue, scope)) return false;
    const view = { ...rest, issue };
    if (plainExclusions(view, terms).some(({ code }) => code !== 'pull-request' && code !== 'issue-budget'))
      return false;
    return orUnknown(facts.tampered(view, rest.entry.record.chain).then((tampered) => !tampered));
  }

  /** GitHub looks for a conflict only once it is asked. So unless there is other rework, those in doubt are read again. */
  private async feedbackOn(reviews: IssueView[]): Promise<Map<number | undefined, PullFeedback>> {
    const pulls = new Map<number | undefined, PullFeedback>();
    let doubtful = reviews;
    const read = async () => {
      const numbers = new Set(doubtful.flatMap((view) => pullInReview(view) ?? []));
      for (const pull of await this.context.feedback.pulls([...numbers])) pulls.set(pull.number, pull);
      const left: IssueView[] = [];
      for (const view of doubtful) {
        const pull = pulls.get(pullInReview(view));
        if (pull && (await this.needOf(view, pull)).kind === 'due') return false;
        if (pull?.open && !pull.fork && pull.conflicts === undefined) left.push(view);
      }
      doubtful = left;
      return left.length > 0;
    };
    await poll(this.context, read, (doubt, began) => (doubt ? began + LAG.conflicts : undefined), SECOND);
    return pulls;
  }

  private async needOf(view: View, pull: PullFeedback): Promise<ReworkNeed | Unknown> {
    const { settings } = this.options.terms;
    const { defaultBranch } = await this.context.board.repository();
    const tally = tallyOf(view);
    const need = reworkNeed(pull, tally, { allowed: settings['max-reworks'], defaultBranch });
    const limit = need.kind === 'due' && issueLimit(view.target, tally.usd, settings['issue-budget']);
    return limit ? { kind: 'park', reason: stoppedBy(limit) } : need;
  }

  /** The same judgement on a fresh read, by which another worker may have served the rework already. */
  private async needNow(seen: Seen, facts: FactLoader, pull: PullFeedback) {
    const same = pullInReview(seen) === pull.number && (await this.isOpen(seen, facts)) === true;
    return same && (await facts.assess(seen)).kind === 'keep' ? this.needOf(seen, pull) : undefined;
  }

  private async take({ issue }: IssueView, pull: PullFeedback, caller: Claimant): Promise<void> {
    const { context } = this;
    const bid: Bid = async (seen, facts) => {
      const need = await this.needNow(seen, facts, pull);
      if (need?.kind !== 'due') return undefined;
      const rework = { ...need.rework, pull: pull.number, branch: pull.branch };
      const offer = await newChain(context, seen, {
        caller,
        state: 'working',
        scope: this.options.scope,
        rework,
      });
      // If the branch has moved on, what was read is about an older commit.
      return offer.write.chain.head === pull.head ? offer : undefined;
    };
    const claim = (await unlessLimited(acquire(context, issue.number, bid)))?.claim;
    if (claim) this.selection.add(issue.number, claim);
  }

  private async park({ target }: IssueView, pull: PullFeedback): Promise<void> {
    const { result: reason } = await transact(this.context, target, async (seen, facts) => {
      const { entry, issue, ownWrites } = seen;
      // After a lost swap this writer's own label is there already, and must not pass for a skip label.
      const ours = readable(entry)?.tally.parked ? [] : (ownWrites?.add ?? []);
      const before = { ...seen, issue: issue && relabelled(issue, { add: [], remove: ours }) };
      const need = await this.needNow(before, facts, pull);
      if (need?.kind !== 'park' || !isHeld(entry)) return { result: undefined };
      const write = {
        ...restated(entry, 'park'),
        reason: need.reason,
        tally: { ...tallyOf(seen), parked: true },
      };
      return { result: need.reason, write };
    });
    if (reason) this.context.log.info(`${nameOf(target)} is parked: ${describeReason(reason)}.`);
  }
}
