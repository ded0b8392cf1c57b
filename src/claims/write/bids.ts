import { choiceOf } from '../../protocol/backlog/choice.js';
import type { Scope } from '../../protocol/backlog/scope.js';
import { allowance, carriedOn, LimitError, runLimit } from '../../protocol/fleet/limits.js';
import { type Claimant, roleOf, tamperedRefusal } from '../../protocol/holding/authority.js';
import { type HeldRecord, isActive, isHeld, type Rework } from '../../protocol/record/record.js';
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
import { FactLoader } from '../read/fact-loader.js';
import { spentBefore } from '../read/earlier-spend.js';
import { branchHead } from '../read/observe.js';
import { boundRun } from '../session.js';
import type { Offer } from './acquire.js';
import { placed } from './room.js';

export interface Bidder {
  caller: Claimant;
  state: ActiveState;
  /** `next` chose the target, from this scope. */
  scope?: Scope;
  /** What the chain is to mend, in which pull request and on which branch. */
  rework?: Rework & { pull: number; branch: string };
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

/** The record that starts a new chain, and its places. Throws `HeldError` if the issue is not let in, or a limit keeps it out. */
export async function newChain(
  context: Context,
  seen: Seen,
  { caller, scope, ...how }: Bidder,
): Promise<Offer> {
  const policy = withProof(policyFor(seen, await validSettings(context), how.rework?.branch), caller);
  const head = await branchHead(context, seen, policy.branch);
  const choice = how.rework
    ? { letInAt: isHeld(seen.entry) ? seen.entry.record.chain.letInAt : undefined }
    : await choiceOf(
        seen,
        new FactLoader(context),
        await selectionTerms(context, scope),
        scope ? undefined : caller,
      );
  const record = begun(seen, {
    ...how,
    ...choice,
    selected: scope !== undefined,
    session: caller.session,
    run: caller.run,
    policy,
    head,
    login: (await context.board.repository()).viewer,
    now: context.now(),
  });
  return placed(context, seen, await funded(context, seen, record, true));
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
