import { choiceOf } from '../../protocol/backlog/choice.js';
import type { Scope } from '../../protocol/backlog/scope.js';
import { branchFor } from '../../protocol/chain/footprint.js';
import { afterRejection, mayBeRejected } from '../../protocol/chain/rejection.js';
import { pullAwaiting, type PullRework, reworkFor } from '../../protocol/chain/rework.js';
import { DeniedError } from '../../protocol/errors.js';
import { allowance, carriedOn, LimitError, runLimit } from '../../protocol/fleet/limits.js';
import { type Claimant, roleOf, tamperedRefusal } from '../../protocol/holding/authority.js';
import { endedRecord, type HeldRecord, isActive, isHeld } from '../../protocol/record/record.js';
import {
  type ActiveState,
  amended,
  begun,
  policyFor,
  retaken,
  withProof,
} from '../../protocol/record/transitions.js';
import { type Context, selectionTerms, validSettings } from '../context.js';
import type { Seen } from '../ports.js';
import type { FactLoader } from '../read/fact-loader.js';
import { spentBefore } from '../read/earlier-spend.js';
import { branchHead } from '../read/observe.js';
import { Requests } from '../read/requests.js';
import { boundRun } from '../session.js';
import type { Offer } from './acquire.js';
import { placed } from './room.js';

export interface Bidder {
  caller: Claimant;
  state: ActiveState;
  /** `next` chose the target, from this scope. */
  scope?: Scope;
  /** What the chain is to mend, in which pull request and on which branch. */
  rework?: PullRework;
}

/** A claim with what is left of its budgets. Throws `LimitError` if it starts a run, and none may start. */
async function funded(context: Context, seen: Seen, record: HeldRecord, startsRun: boolean): Promise<Offer> {
  const brakes = await context.fleet.brakes(record.policy);
  const earlier = brakes.issueUsd === undefined ? undefined : await spentBefore(context, seen);
  const whole = earlier ? carriedOn(earlier, record) : record;
  const limit = startsRun && runLimit(seen.target, whole.tally, brakes, context.now());
  if (limit) throw new LimitError(limit);
  const leftUsd = allowance({ ...record, tally: whole.tally }, brakes, context.now());
  return { write: { ...record, chain: { ...record.chain, leftUsd } }, startsRun };
}

/** A token that may not read pull requests can still claim. */
function unlessDenied(error: unknown): undefined {
  if (error instanceof DeniedError) return undefined;
  throw error;
}

/** Any chain that goes on with a pull request is shown its open requests, and so is the rework for them. */
async function reworkOf(context: Context, seen: Seen): Promise<PullRework | undefined> {
  const { 'max-reworks': allowed } = await validSettings(context);
  if (allowed === 0 || pullAwaiting(seen) === undefined) return undefined;
  const requests = await new Requests(context).read([seen]);
  const pull = requests.pullOf(seen);
  return pull && reworkFor(pull, await requests.open(seen));
}

/** Where a new chain's work goes, and where that branch stands. */
async function placeOf(context: Context, seen: Seen, facts: FactLoader, rework: PullRework | undefined) {
  const settings = await validSettings(context);
  const usual = policyFor(seen, settings, rework?.branch);
  const head = await branchHead(context, seen, usual.branch);
  const mayRestart = !rework && !isHeld(seen.entry) && (head !== undefined || mayBeRejected(seen));
  const past = mayRestart ? await facts.footprint(seen).catch(unlessDenied) : undefined;
  const after = past && afterRejection(seen, past.pulls, branchFor(settings.branch, seen.target));
  if (!after || after.branch === usual.branch) return { policy: usual, head, rejected: after?.rejected };
  const policy = policyFor(seen, settings, after.branch);
  return { policy, head: await branchHead(context, seen, after.branch), rejected: after.rejected };
}

/** The record that starts a new chain, and its places. Throws `HeldError` if the issue is not let in, or a limit keeps it out. */
export async function newChain(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  bidder: Bidder,
): Promise<Offer> {
  const { caller, scope, state } = bidder;
  const { entry } = seen;
  const before = endedRecord(entry);
  const rework = bidder.rework ?? (await reworkOf(context, seen).catch(unlessDenied));
  const { policy, ...place } = await placeOf(context, seen, facts, rework);
  const choice = bidder.rework
    ? { letInAt: isHeld(entry) ? entry.record.chain.letInAt : before?.ending?.letInAt }
    : await choiceOf(seen, facts, await selectionTerms(context, scope), scope ? undefined : caller);
  const unpark = before?.tally.parked && (rework !== undefined || before.state === 'review');
  const record = begun(seen, {
    ...{ ...place, ...choice, state, rework, unpark },
    selected: scope !== undefined,
    session: caller.session,
    run: caller.run,
    policy: withProof(policy, caller),
    login: (await context.board.repository()).viewer,
    now: context.now(),
  });
  return { ...(await placed(context, seen, await funded(context, seen, record, true))), unpark };
}

/**
 * The record that takes a chain again, or takes it over, under its own policy. Undefined if it is not the
 * caller's. Throws `LimitError` if that would start a run, and none may start.
 */
export async function ownChain(
  context: Context,
  seen: Seen,
  facts: FactLoader,
  { caller, state }: Bidder,
): Promise<Offer | undefined> {
  const { entry, target } = seen;
  if (!isHeld(entry)) return undefined;
  const { record } = entry;
  const role = roleOf(record, caller);
  if (role !== 'successor' && !(role === 'holder' && isActive(record))) return undefined;
  if (role === 'successor' && (await facts.tampered(seen, record.chain))) throw tamperedRefusal(seen);
  const run = role === 'successor' ? caller.run : await boundRun(context, { ...seen, entry }, facts, caller);
  const policy = withProof(amended(record.policy, context.flags, target), caller);
  const head = await branchHead(context, seen, policy.branch);
  const session = record.state === 'handoff' && !caller.chosen ? record.session : caller.session;
  const taken = retaken(record, {
    state,
    session,
    run,
    policy,
    head,
    login: (await context.board.repository()).viewer,
    now: context.now(),
  });
  const starts = role === 'successor' || taken.state !== record.state;
  return funded(context, seen, taken, starts);
}
