import { type Exclusion, plainExclusions, type SelectionTerms } from '../../protocol/backlog/eligibility.js';
import { byAge, inScope, type Scope, tierOf } from '../../protocol/backlog/scope.js';
import { answered } from '../../protocol/chain/question.js';
import { rejectedPull } from '../../protocol/chain/rejection.js';
import { replyFor } from '../../protocol/chain/reply.js';
import { type PullRework, reworkFor, reworkNeed, usedUp } from '../../protocol/chain/rework.js';
import { tallyOf } from '../../protocol/chain/tally.js';
import { messageOf } from '../../protocol/errors.js';
import { issueLimit, stoppedBy, unlessLimited } from '../../protocol/fleet/limits.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { relabelled } from '../../protocol/holding/labels.js';
import { LAG, USUAL_MERGE_TIME } from '../../protocol/lag.js';
import { describeReason, type Reason } from '../../protocol/record/reason.js';
import { endedRecord, isHeld, readable } from '../../protocol/record/record.js';
import { restated } from '../../protocol/record/transitions.js';
import { PARKED_LABEL } from '../../protocol/settings.js';
import { isIssue, nameOf, type Target } from '../../protocol/target.js';
import { describeUnknown, isKnown, type IssueView, orUnknown, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import { FactLoader } from '../read/fact-loader.js';
import { readTargets } from '../read/observe.js';
import { Requests } from '../read/requests.js';
import { poll } from '../waiting.js';
import { acquire, type Bid } from '../write/acquire.js';
import { newChain } from '../write/bids.js';
import { execute } from '../write/execute.js';
import type { Room } from '../write/room.js';
import { settleViews } from '../write/settle.js';
import type { Selection } from './selection.js';

export interface ReworkOptions {
  scope: Scope;
  dryRun?: boolean;
  peek?: boolean;
  terms: SelectionTerms;
  room: Room;
  /** The targets that have been read already. */
  known: Map<Target, View>;
}

type Need = { kind: 'none' } | { kind: 'due'; rework: PullRework } | { kind: 'park'; reason: Reason };

/** Whether a target waits with a pull request: one in review, or a draft that has parked it. */
export function waitsWithPull({ entry }: Pick<View, 'entry'>): boolean {
  const record = endedRecord(entry);
  return record?.state === 'review' || (record?.draft !== undefined && record.tally.parked === true);
}

const OWN: Exclusion['code'][] = ['pull-request', 'issue-budget', 'cooling', 'parked'];

/** What keeps a rework from an issue. Its pull request does not, nor does the label with which we have parked it. */
export function barsToRework(view: IssueView, terms: SelectionTerms): Exclusion[] {
  const isOurs = readable(view.entry)?.tally.parked ?? view.ownWrites?.add.includes(PARKED_LABEL);
  const issue = relabelled(view.issue, { add: [], remove: isOurs ? [PARKED_LABEL] : [] });
  return plainExclusions({ ...view, issue }, terms).filter(({ code }) => !OWN.includes(code));
}

/** One call of `next` on its way through the issues that wait with a pull request. */
export class Reworks {
  private readonly requests: Requests;

  constructor(
    private readonly context: Context,
    private readonly selection: Selection,
    private readonly options: ReworkOptions,
  ) {
    this.requests = new Requests(context);
  }

  /** Adds those that need an agent to the selection, and parks those that have had their share. */
  async serve(): Promise<void> {
    const { selection, options } = this;
    if (options.terms.settings['max-reworks'] === 0) return;
    const views = await this.waiting();
    await this.read(views).catch((error: unknown) => {
      selection.unknowns.add(`Rework was not looked for. ${messageOf(error)}`);
    });
    for (const view of views) {
      if (selection.full) return;
      const need = await orUnknown(this.needOf(view));
      if (need.kind === 'unknown') selection.unknowns.add(describeUnknown(view, need));
      if (need.kind === 'park' && !options.dryRun) await this.park(view);
      if (need.kind !== 'due' || (await options.room.limit(view))) continue;
      if (options.dryRun ?? options.peek) selection.add(view.issue.number);
      else await this.take(view, selection.caller);
    }
  }

  /** Those that `next` may hand out, in the order that it takes issues. They are settled first, since an answer or a reopening may have come. */
  private async waiting(): Promise<IssueView[]> {
    const { context, selection, options } = this;
    const { settings } = options.terms;
    const heads = [...(await context.fleet.records())].flatMap(([target, entry]) =>
      isIssue(target) && (waitsWithPull({ entry }) || rejectedPull({ target, entry }))
        ? [{ target, oid: entry.oid }]
        : [],
    );
    const known = heads.flatMap(({ target }) => options.known.get(target) ?? []);
    const unread = heads.filter(({ target }) => !options.known.has(target));
    const { views } = await readTargets(context, { heads: unread });
    const open = [...known, ...views.values()].filter(
      ({ issue }) => issue?.open && inScope(issue, options.scope),
    );
    const settled = await settleViews(context, open, { dryRun: options.dryRun, rival: true });
    const facts = new FactLoader(context);
    facts.expect(settled);
    const found: IssueView[] = [];
    for (const { settlement, ...view } of settled) {
      const { issue, entry } = view;
      const record = endedRecord(entry);
      const isOpen = settlement.kind === 'unknown' ? settlement : await orUnknown(this.isOpen(view, facts));
      if (typeof isOpen === 'object') selection.unknowns.add(describeUnknown(view, isOpen));
      if (isOpen !== true || !issue || !entry || !record) continue;
      // A dry run has not written the answer down.
      const after =
        settlement.kind === 'answered' ? answered({ ...entry, record }, settlement.reason) : record;
      found.push({ ...view, issue, entry: { ...entry, record: after } });
    }
    return found.sort(
      ({ issue: a }, { issue: b }) => tierOf(a, settings) - tierOf(b, settings) || byAge(a, b),
    );
  }

  private async isOpen(view: View, facts: FactLoader): Promise<boolean> {
    const { scope, terms } = this.options;
    const { issue, entry } = view;
    if (!issue || !waitsWithPull(view) || !inScope(issue, scope)) return false;
    const { startedAt = 0, letInAt } = endedRecord(entry)?.ending ?? {};
    const chain = isHeld(entry) ? entry.record.chain : { startedAt, letInAt };
    return barsToRework({ ...view, issue }, terms).length === 0 && !(await facts.tampered(view, chain));
  }

  /** GitHub looks for a conflict only once it is asked. So unless other rework is sure, those in doubt are read again. */
  private async read(views: IssueView[]): Promise<void> {
    const { requests } = this;
    const isDoubtful = (view: View) => {
      const pull = requests.pullOf(view);
      return pull?.open && !pull.fork && pull.conflicts === undefined;
    };
    let asked = views;
    const look = async () => {
      await requests.read(asked);
      for (const view of asked)
        if (!isDoubtful(view) && (await orUnknown(this.needOf(view))).kind === 'due') return false;
      asked = asked.filter(isDoubtful);
      return asked.length > 0;
    };
    await poll(
      this.context,
      look,
      (doubt, began) => (doubt ? began + LAG.conflicts : undefined),
      USUAL_MERGE_TIME,
    );
  }

  private async needOf(view: View): Promise<Need> {
    const { 'max-reworks': allowed, 'issue-budget': issueUsd } = this.options.terms.settings;
    const [pull, tally] = [this.requests.pullOf(view), tallyOf(view)];
    const requests = await this.requests.open(view);
    const rework = pull && reworkFor(pull, requests);
    if (!rework && pull?.open && !isKnown(pull.checks)) throw new Error(pull.checks.failed);
    const kind = reworkNeed(requests, tally, allowed);
    if (!rework || kind === 'none') return { kind: 'none' };
    const limit = issueLimit(view.target, tally.usd, issueUsd);
    if (limit) return tally.parked ? { kind: 'none' } : { kind: 'park', reason: stoppedBy(limit) };
    return kind === 'due'
      ? { kind, rework }
      : { kind, reason: usedUp(rework.pull, rework.cause, tally, allowed) };
  }

  /** The same judgement on a fresh read, by which another worker may have served the rework already. */
  private async needNow(seen: View, facts: FactLoader): Promise<Need | undefined> {
    const stands =
      (await this.isOpen(seen, facts)) && ['keep', 'idle'].includes((await facts.assess(seen)).kind);
    return stands ? this.needOf(seen) : undefined;
  }

  private async take({ issue }: IssueView, caller: Claimant): Promise<void> {
    const { context, options } = this;
    const bid: Bid = async (seen, facts) => {
      const need = await this.needNow(seen, facts);
      if (need?.kind !== 'due') return undefined;
      const { rework } = need;
      const offer = await newChain(context, seen, facts, {
        caller,
        state: 'working',
        scope: options.scope,
        rework,
      });
      // If the branch has moved on, what was read is about an older commit.
      return offer.write.chain.head === rework.head ? offer : undefined;
    };
    const claim = (await unlessLimited(acquire(context, issue.number, bid)))?.claim;
    if (claim) this.selection.add(issue.number, claim);
  }

  private async park({ target }: IssueView): Promise<void> {
    const { result: reason } = await execute(this.context, target, async (seen, facts) => {
      const need = await this.needNow(seen, facts);
      const { entry } = seen;
      if (need?.kind !== 'park' || !isHeld(entry)) return { result: undefined };
      const tally = { ...tallyOf(seen), parked: true };
      const write = { ...restated(entry, 'park'), reason: need.reason, tally };
      return { result: need.reason, write, reply: replyFor(target, write) };
    });
    if (reason) this.context.log.info(`${nameOf(target)} is parked: ${describeReason(reason)}.`);
  }
}
