import type { Exclusion } from '../../protocol/backlog/eligibility.js';
import { mayHaveWork } from '../../protocol/backlog/past-work.js';
import { inScope, setbackOf, type Scope } from '../../protocol/backlog/scope.js';
import { describeUnknown, type FactName } from '../../protocol/facts.js';
import { LimitError } from '../../protocol/fleet/limit.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { needsWrite } from '../../protocol/holding/settle.js';
import { isVacant } from '../../protocol/record/record.js';
import type { Settings } from '../../protocol/settings.js';
import { hasLabel, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import { describeSettled } from '../describe-settled.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { readTarget } from '../read/observe.js';
import { workRequest } from '../read/work-loader.js';
import { acquire, type Claim } from '../write/acquire.js';
import { newChain } from '../write/bids.js';
import type { Room } from '../write/room.js';
import { settleAll, sparedAtFirst, type Settled } from '../write/settle.js';
import type { Candidate } from './candidates.js';
import { afterSettling, eligibilityWithout } from './eligibility.js';

export type Attempt =
  /** There is no `claim` in a dry run. */
  | { kind: 'taken'; claim?: Claim }
  /** There is no `code` for an issue that has left the scope. */
  | { kind: 'passed'; code?: Exclusion['code'] }
  | { kind: 'unknown'; why: string }
  /** It may be eligible, but others go first. */
  | { kind: 'set-back'; view: View; setback: number }
  /** These leave the issue's state open: a race was lost, a check was put off, or its author was not looked up. */
  | { kind: 'lost' | 'unsure' | 'unchecked' };

export interface AttemptOptions {
  caller: Claimant;
  scope: Scope;
  dryRun?: boolean;
  settings: Settings;
  facts: FactLoader;
  room: Room;
  /** This is the issue's last look, so nothing is put off. */
  last: boolean;
  /** Work has ruled out an earlier candidate, so it is now read in bulk before any candidate is read by itself. */
  workInBulk: boolean;
}

/** Settles a claim that is in the way. It gives undefined if the issue's state is still open after that. */
async function settleInWay(
  context: Context,
  { view, deferJobs }: Candidate,
  { facts, dryRun }: AttemptOptions,
) {
  const deferred: FactName[] = deferJobs ? ['jobs'] : [];
  const settlement = await facts.assessWithout([...deferred, ...(dryRun ? [] : sparedAtFirst(view))], view);
  if (settlement.kind !== 'need' && (dryRun || !needsWrite(settlement))) return { ...view, settlement };
  if (settlement.kind === 'need' && deferred.includes(settlement.fact)) return undefined;
  const [settled] = await settleAll(context, [view], { rival: true });
  if (settled?.settlement.kind !== 'release' && settled?.settlement.kind !== 'answered') return settled;
  context.log.info(describeSettled(settled).text);
  return isVacant(settled.entry) ? settled : undefined;
}

/** The facts that are not worth a request of their own for this view. */
async function sparedFor(view: View, { facts, last, workInBulk }: AttemptOptions): Promise<FactName[]> {
  const author = view.issue?.author;
  const dear = !last && author && !author.insider && (await facts.writers.isDear(author.login));
  // The read of the issue's own state, which comes before any claim, brings its work too.
  const comesAnyway = !('detail' in view) && !workInBulk && !mayHaveWork(view);
  return [...(dear ? ['authorWrites' as const] : []), ...(comesAnyway ? ['work' as const] : [])];
}

async function take(context: Context, seen: Seen, { caller, dryRun }: AttemptOptions): Promise<Attempt> {
  if (dryRun) return { kind: 'taken' };
  if (!isVacant(seen.entry)) return { kind: 'lost' };
  const bid = () => newChain(context, seen, { caller, state: 'working', selected: true });
  try {
    const { claim } = await acquire(context, seen.target, bid, { seen, once: true });
    return claim ? { kind: 'taken', claim } : { kind: 'lost' };
  } catch (error) {
    // The fleet has changed since the issue was judged, so it is judged again.
    if (error instanceof LimitError) return { kind: 'unsure' };
    throw error;
  }
}

/** Tries for one issue: settles what stands in the way, judges it, and claims it if it is eligible. */
export async function attempt(
  context: Context,
  candidate: Candidate,
  options: AttemptOptions,
): Promise<Attempt> {
  const { facts, settings, scope, last } = options;
  // A label that the list did not show, over a record read earlier still, means that a rival has just been here.
  const overtaken = ({ entry, issue }: View) =>
    !last &&
    isVacant(entry) &&
    hasLabel(issue, settings.label) &&
    !hasLabel(candidate.listed, settings.label);
  if (overtaken(candidate.view)) return { kind: 'lost' };
  let current: Settled | (Settled & Seen) | undefined = await settleInWay(context, candidate, options);
  if (!current) return { kind: 'unsure' };

  // It is judged once on what is at hand, and again on the issue's own state if that has yet to be read.
  for (;;) {
    const { issue, settlement, target, entry }: Settled = current;
    if (!issue || !inScope(issue, scope)) return { kind: 'passed' };
    const view = { ...current, issue };
    const verdict = await eligibilityWithout(await sparedFor(view, options), context, facts, {
      view,
      settlement,
      scope,
    });
    if (verdict.kind === 'unknown') return { kind: 'unknown', why: describeUnknown(current, verdict) };
    if (verdict.kind === 'need' && verdict.fact === 'authorWrites') return { kind: 'unchecked' };
    const [exclusion] = verdict.kind === 'eligibility' ? verdict.exclusions : [];
    // The claim that has the label may turn out to be dead.
    if (exclusion?.code === 'exclusive' && !(await options.room.limit(view))) continue;
    if (exclusion) return { kind: 'passed', code: exclusion.code };

    // In a dry run the claim in the way is still there, and its ending would count too.
    const freed =
      settlement.kind === 'unknown'
        ? settlement
        : await afterSettling(facts, view, settlement, context.now());
    const setback = 'kind' in freed || last || candidate.setback ? 0 : setbackOf(freed);
    if (setback > 0) return { kind: 'set-back', setback, view: { target, entry, issue } };

    if ('detail' in current) return take(context, current, options);
    const seen = await readTarget(context, {
      target,
      oid: entry?.oid,
      work: workRequest(current, settings.branch),
    });
    if (overtaken(seen)) return { kind: 'lost' };
    current = { ...seen, settlement: await facts.assess(seen) };
  }
}
