import { afterSettling, type Exclusion, whyPassedOver } from '../../protocol/backlog/eligibility.js';
import { inScope, type Scope, setbackOf } from '../../protocol/backlog/scope.js';
import { unlessLimited } from '../../protocol/fleet/limits.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { describeSettled, type Settled } from '../../protocol/holding/settle.js';
import { isVacant } from '../../protocol/record/record.js';
import type { Settings } from '../../protocol/settings.js';
import { describeUnknown, orUnknown } from '../../protocol/unknown.js';
import { type Claim, hasLabel, type View } from '../../protocol/view.js';
import { type Context, selectionTerms } from '../context.js';
import { isSeen, type Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { footprintRequest } from '../read/footprints.js';
import { readTarget } from '../read/observe.js';
import { tryOffer } from '../write/acquire.js';
import { newChain } from '../write/bids.js';
import type { Room } from '../write/room.js';
import { firstLook, settleAll } from '../write/settle.js';
import type { Candidate } from './candidates.js';

export type Attempt =
  /** There is no `claim` in a dry run. */
  | { kind: 'taken'; claim?: Claim }
  /** There is no `code` for an issue that has left the scope. */
  | { kind: 'passed'; code?: Exclusion['code'] }
  | { kind: 'unknown'; why: string }
  /** It may be eligible, but others go first. */
  | { kind: 'set-back'; view: View; setback: number }
  /** These leave the issue's state open: a race was lost, the state changed meanwhile, or its author was not looked up. */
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
}

/** Settles a claim that is in the way. It gives undefined if the issue's state is still open after that. */
async function settleInWay(
  context: Context,
  view: View,
  { facts, dryRun }: AttemptOptions,
): Promise<Settled | undefined> {
  const found = await firstLook(context, view, facts, { dryRun });
  if (found) return found;
  const [settled] = await settleAll(context, [view], { rival: true });
  if (settled?.settlement.kind !== 'release' && settled?.settlement.kind !== 'answered') return settled;
  context.log.info(describeSettled(settled).text);
  return isVacant(settled.entry) ? settled : undefined;
}

/** Why the issue is not taken now, or undefined if it is to be taken. */
async function objection(
  context: Context,
  settled: Settled,
  options: AttemptOptions,
  { setback }: Candidate,
): Promise<Attempt | undefined> {
  const { facts, scope, last, room } = options;
  const { issue, settlement, target, entry } = settled;
  if (!issue || !inScope(issue, scope)) return { kind: 'passed' };
  const view = { ...settled, issue };
  const terms = { ...(await selectionTerms(context, scope)), sparing: !last };
  if (settlement.kind === 'unknown') return { kind: 'unknown', why: describeUnknown(view, settlement) };
  const judge = () => orUnknown(whyPassedOver(view, settlement, facts, terms));
  let found = await judge();
  // The claim that has the exclusive label may turn out to be dead.
  if (Array.isArray(found) && found[0]?.code === 'exclusive' && !(await room.limit(view)))
    found = await judge();
  if (!Array.isArray(found)) return { kind: 'unknown', why: describeUnknown(view, found) };

  const code = found[0]?.code;
  const byAuthor = (code === 'outsider' || code === 'edited') && issue.author;
  if (byAuthor && !last && (await context.writers.isDear(byAuthor))) return { kind: 'unchecked' };
  if (code) return { kind: 'passed', code };
  // In a dry run the claim in the way is still there, and its ending would count too.
  const behind = last || setback ? 0 : setbackOf(await afterSettling(view, settlement, facts, terms));
  return behind > 0 ? { kind: 'set-back', setback: behind, view: { target, entry, issue } } : undefined;
}

async function take(context: Context, seen: Seen, { caller, dryRun }: AttemptOptions): Promise<Attempt> {
  if (dryRun) return { kind: 'taken' };
  if (!isVacant(seen.entry)) return { kind: 'lost' };
  const taking = async (): Promise<Attempt> => {
    const offer = await newChain(context, seen, { caller, state: 'working', selected: true });
    const claim = (await tryOffer(context, seen, offer))?.claim;
    return claim ? { kind: 'taken', claim } : { kind: 'lost' };
  };
  // After a limit, the fleet has changed since the issue was judged, so it is judged again.
  return (await unlessLimited(taking())) ?? { kind: 'unsure' };
}

/** Tries for one issue: settles what stands in the way, judges it, and claims it if it is eligible. */
export async function attempt(
  context: Context,
  candidate: Candidate,
  options: AttemptOptions,
): Promise<Attempt> {
  const { facts, settings, last } = options;
  // A label that the list did not show, over a record read earlier still, means that a rival has just been here.
  const overtaken = ({ entry, issue }: View) =>
    !last &&
    isVacant(entry) &&
    hasLabel(issue, settings.label) &&
    !hasLabel(candidate.listed, settings.label);
  if (overtaken(candidate.view)) return { kind: 'lost' };
  const settled = await settleInWay(context, candidate.view, options);
  if (!settled) return { kind: 'unsure' };
  const first = await objection(context, settled, options, candidate);
  if (first) return first;
  if (isSeen(settled)) return take(context, settled, options);

  // The list may lag, so nothing is claimed before the issue's own state has been judged.
  const { target, entry } = settled;
  const seen = await readTarget(context, {
    target,
    oid: entry?.oid,
    footprint: footprintRequest(settled, settings.branch),
  });
  if (overtaken(seen)) return { kind: 'lost' };
  const second = await objection(
    context,
    { ...seen, settlement: await facts.assess(seen) },
    options,
    candidate,
  );
  return second ?? take(context, seen, options);
}
