import { type Context, selectionTerms } from '../claims/context.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { readTargets } from '../claims/read/observe.js';
import { restingPools } from '../claims/read/pool.js';
import { settleViews } from '../claims/write/settle.js';
import { afterSettling, type Exclusion, whyPassedOver } from '../protocol/backlog/eligibility.js';
import { openQuestion } from '../protocol/chain/question.js';
import { describeParking, tallyOf } from '../protocol/chain/tally.js';
import { fleetLimit, isUsedUp, type Limit, type Pause, spentToday } from '../protocol/fleet/limits.js';
import { activeAmong, crowding, exclusiveLabelsOn, reviewsAmong } from '../protocol/fleet/places.js';
import { needsPerson, type Settled, type Settlement, whyOf } from '../protocol/holding/settle.js';
import { dollars, type Entry, freeRecord, isVacant, type Rest, sinceOf } from '../protocol/record/record.js';
import type { Settings } from '../protocol/settings.js';
import { commandFor, compareTargets, type Target } from '../protocol/target.js';
import { clip, plain, shellWord } from '../protocol/text.js';
import { DAY } from '../protocol/time.js';
import { orUnknown, type View } from '../protocol/view.js';
import { withTurns } from './reviews.js';

/** Something that no agent will move on, with the command that clears it. */
export interface Attention {
  target: Target;
  title?: string;
  kind: 'review' | 'question' | 'parked' | 'issue-budget' | 'merged' | 'unharvested' | 'stale' | 'unreadable';
  why: string;
  command: string;
  /** Since when it has waited. */
  since: number;
}

/** Whether a record gives cause to look at its issue for what waits for a person. */
function mayNeedPerson(entry: Entry, { 'issue-budget': issueUsd }: Settings): boolean {
  const free = freeRecord(entry);
  if (!free) return true;
  const { tally, merged, unharvested } = free;
  return (tally.parked ?? merged ?? unharvested) !== undefined || isUsedUp(tally.usd, issueUsd);
}

/** What a person must do about a target, given what settling would do with it and why `next` passes over it. */
function attentionFor(
  view: View & { entry: Entry },
  settlement: Settlement,
  exclusions: Exclusion[],
): Attention | undefined {
  const { target, entry, issue } = view;
  const { record } = entry;
  const needs = (kind: Attention['kind'], why: string, command: string) => ({
    target,
    title: issue?.title,
    kind,
    why,
    command,
    since: sinceOf(entry),
  });
  if (needsPerson(settlement))
    return needs(
      settlement.kind === 'unreadable' ? 'unreadable' : 'stale',
      whyOf(settlement),
      commandFor('release', target, '--force'),
    );
  if (!issue?.open) return undefined;
  const retry = commandFor('retry', target);
  const has = (code: Exclusion['code']) => exclusions.some((one) => one.code === code);
  const review = record.state === 'review' && settlement.kind === 'keep' && { record, settlement };
  if (review && review.settlement.turn === 'agent') return undefined;
  const question = (review || has('parked')) && settlement.kind !== 'answered' && openQuestion(view);
  if (question)
    return needs(
      'question',
      `the agent asks: ${clip(plain(question.text), 200)}`,
      `gh issue comment ${target}`,
    );
  if (review && tallyOf(view).parked)
    return needs('parked', `parked ${describeParking(review.record)}`, retry);
  if (review) return needs('review', review.settlement.why, `gh pr view ${review.record.pull} --web`);

  const { merged, unharvested, tally } = freeRecord(entry) ?? {};
  // To retry an issue that is parked with its work on a branch would pay for that work again.
  const left = has('unharvested') || (has('parked') && !has('pull-request')) ? unharvested : undefined;
  if (has('parked') && record.state === 'free' && !left)
    return needs('parked', `parked ${describeParking(record)}`, retry);
  if (has('merged'))
    return needs(
      'merged',
      `${merged ? `pull request #${merged.pull}` : 'its pull request'} is merged, and the issue is still open`,
      `gh issue close ${target}`,
    );
  if (left)
    return needs(
      'unharvested',
      `finished work on ${left.branch} has no pull request`,
      `gh pr create --fill --head ${shellWord(left.branch)}`,
    );
  return has('issue-budget')
    ? needs('issue-budget', `it has cost ${dollars(tally?.usd ?? 0)}, which uses up its issue-budget`, retry)
    : undefined;
}

export interface FleetStatus {
  /** The setting `labels`. */
  labels: string[];
  pause?: Pause;
  /** The limit that keeps every new issue out, going by the records as they stand. */
  limit?: Limit;
  active: { used: number; allowed?: number };
  review: { used: number; allowed?: number };
  /** The exclusive labels that held issues have. */
  exclusive: { label: string; target: Target }[];
  /** The dollars of the last 24 hours, as they count against `daily-budget`. */
  today: { used: number; allowed?: number };
  issueUsd?: number;
  /** What a run that reported no cost counts as, if the day's dollars include one. */
  assumedUsd?: number;
  resting: Rest[];
  waiting: Attention[];
  /** The targets of which a failed read leaves it open whether they wait for a person. */
  unknown: Settled[];
}

/** A claim that settling would release is judged as it would then stand, since nobody may settle it for a while. */
async function attentionOf(
  context: Context,
  facts: FactLoader,
  view: Settled,
): Promise<Attention | undefined> {
  const { entry, issue, settlement } = view;
  if (settlement.kind === 'unknown') throw new Error(settlement.why);
  if (!entry) return undefined;
  if (!issue?.open || !(isVacant(entry) || settlement.kind === 'release'))
    return attentionFor({ ...view, entry }, settlement, []);
  const terms = await selectionTerms(context);
  const after = await afterSettling({ ...view, issue }, settlement, facts, terms);
  const exclusions = await whyPassedOver({ ...view, issue }, settlement, facts, terms);
  return attentionFor({ ...after, entry: after.entry ?? entry }, settlement, exclusions);
}

async function waitingIn(
  context: Context,
  settled: Settled[],
): Promise<Pick<FleetStatus, 'waiting' | 'unknown'>> {
  const { settings } = await context.loadSettings();
  const given = new Set(settled.map(({ target }) => target));
  const heads = [...(await context.fleet.records())].flatMap(([target, entry]) =>
    !given.has(target) && mayNeedPerson(entry, settings) ? [{ target, oid: entry.oid }] : [],
  );
  const views = [...(await readTargets(context, { heads })).views.values()];
  const all = [
    ...settled,
    ...(await withTurns(context, await settleViews(context, views, { dryRun: true }))),
  ];
  const facts = new FactLoader(context);
  facts.expect(all);
  const [waiting, unknown]: [Attention[], Settled[]] = [[], []];
  for (const view of all.sort((a, b) => compareTargets(a.target, b.target))) {
    const found = await orUnknown(attentionOf(context, facts, view));
    if (found?.kind === 'unknown') unknown.push({ ...view, settlement: found });
    else if (found) waiting.push(found);
  }
  return { waiting, unknown };
}

/** The fleet as a whole. It writes nothing. Targets that a dry sweep has `settled` already are not read again. */
export async function fleetStatus(context: Context, settled: Settled[] = []): Promise<FleetStatus> {
  const { fleet } = context;
  const { settings } = await context.loadSettings();
  const charges = await fleet.charges();
  const brakes = { ...(await fleet.brakes()), charges };
  const occupants = await fleet.occupants();
  const held = settings['exclusive-labels']?.length ? await fleet.held() : [];
  return {
    labels: settings.labels,
    pause: brakes.pause,
    limit: fleetLimit(brakes, context.now()) ?? crowding(occupants, settings)?.limit,
    active: { used: activeAmong(occupants).length, allowed: settings['max-active'] },
    review: { used: reviewsAmong(occupants).length, allowed: settings['max-review'] },
    exclusive: held.flatMap((view) =>
      exclusiveLabelsOn(view, settings).map((label) => ({ label, target: view.target })),
    ),
    today: { used: spentToday(charges, context.now()), allowed: brakes.dailyUsd },
    issueUsd: brakes.issueUsd,
    assumedUsd: charges.some(({ assumed, at }) => assumed && at > context.now() - DAY)
      ? settings['assumed-cost']
      : undefined,
    resting: await restingPools(context),
    ...(await waitingIn(context, settled)),
  };
}
