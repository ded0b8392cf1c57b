import { type Context, selectionTerms } from '../claims/context.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { readTargets } from '../claims/read/observe.js';
import { restingPools } from '../claims/read/pool.js';
import { settleViews } from '../claims/write/settle.js';
import { afterSettling, whyPassedOver } from '../protocol/backlog/eligibility.js';
import { fleetLimit, type Limit, type Pause, spentToday } from '../protocol/fleet/limits.js';
import { activeAmong, crowding, exclusiveLabelsOn, reviewsAmong } from '../protocol/fleet/places.js';
import type { Settled } from '../protocol/holding/settle.js';
import { isVacant, type Rest } from '../protocol/record/record.js';
import { compareTargets, type Target } from '../protocol/target.js';
import { DAY } from '../protocol/time.js';
import { orUnknown } from '../protocol/unknown.js';
import { type Attention, attentionFor, mayNeedPerson } from './attention.js';

export interface FleetStatus {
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
  const all = [...settled, ...(await settleViews(context, views, { dryRun: true }))];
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
