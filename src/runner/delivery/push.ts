import type { Context } from '../../claims/context.js';
import { renewal } from '../../claims/operations/renew.js';
import type { Seen } from '../../claims/ports.js';
import { requireAtWork } from '../../claims/session.js';
import { memo } from '../../claims/waiting.js';
import { type Decide, transact } from '../../claims/write/transact.js';
import { RefusedError, UsageError } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import type { ClaimRecord, HeldRecord } from '../../protocol/record/record.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { branchNamesOf } from './checkout.js';
import { Fence } from './fence.js';
import { Route, type RouteOptions } from './route.js';
import {
  type Gathered,
  type Held,
  NOTHING_LEFT,
  type Obstacle,
  type Outgoing,
  type WorkingCopy,
  type Workspace,
} from './workspace.js';

export interface PushInput {
  /** With none, it is the claim that the session is at work on or, of several, the one whose branch is checked out. */
  target?: Target;
  caller: Claimant;
  copy: Pick<WorkingCopy, 'open' | 'currentBranch'>;
  /** The agent has stopped, so whatever it left is committed first, but for the files in `except`, and as much is saved as can be. */
  leftovers?: { message: string; except?: string[] };
  /** The obstacles around which the work may be taken. */
  detours?: Obstacle[];
  /** One commit to push in place of the work, and where to. */
  part?: { work: string; to: NonNullable<RouteOptions['to']> };
}

export interface Pushed extends Outgoing, Pick<Route, 'obstacles' | 'standIn'> {
  target: Target;
  record: HeldRecord;
  workspace: Workspace;
  gathered: Gathered;
  /** The target as it was read for the push. */
  seen: Seen;
  /** The commit of the new record, which a read of its ref may not show yet. */
  oid?: string;
}

/** The claim that a command with no target means. */
export async function targetIn(
  context: Context,
  { caller, copy }: Pick<PushInput, 'caller' | 'copy'>,
): Promise<Target> {
  const claims = await requireAtWork(context, caller);
  const current = await copy.currentBranch();
  const [only, another] = claims.filter(
    ({ record }) => claims.length === 1 || record.policy.branch === current,
  );
  if (only && !another) return only.target;
  const names = claims.map(({ target }) => nameOf(target)).join(', ');
  throw new UsageError(`Session ${caller.session} holds ${names}. Name the one that this checkout is for.`);
}

async function load(context: Context, claim: Held, { copy, leftovers, part, detours = [] }: PushInput) {
  const { target, record } = claim;
  const workspace = await copy.open(claim);
  const names = await branchNamesOf(context, record.policy);
  const gathered = part
    ? { ...NOTHING_LEFT, tips: [part.work], withheldBefore: [] }
    : await workspace.gather(names, leftovers);
  const [work, another] = gathered.tips;
  if (another && !leftovers)
    throw new RefusedError(
      `Nothing was pushed, since the work is on several branches. Merge it into ${record.policy.branch}, and push again.`,
    );
  const options = {
    target,
    names,
    work,
    detours,
    to: part?.to,
    mayLack: leftovers !== undefined,
    log: context.log,
  };
  return { workspace, gathered, route: new Route(workspace, options) };
}

/**
 * The fenced push: takes the work through the gate, moves the claim's branch to it and renews the claim, both or
 * neither. A branch with no commits of its own is not created. It costs two API requests, or four if the branch stays.
 *
 * It throws `HeldError` if the claim is not the caller's, `RefusedError` if the gate or GitHub refuses the commits, and
 * `UnclearError` if GitHub cannot be reached. The work then stays in the workspace, and a repeat is harmless.
 */
export async function push(context: Context, input: PushInput): Promise<Pushed> {
  const { caller } = input;
  const target = input.target ?? (await targetIn(context, input));
  const loaded = memo(
    (record: ClaimRecord) => load(context, { target, record: record as HeldRecord }, input),
    () => target,
  );
  const fence = new Fence(context, target, async (record) => (await loaded(record)).route);
  const decide: Decide<HeldRecord> = async (seen, facts) => {
    const record = await renewal(context, seen, facts, { caller, event: 'renew' });
    return { result: record, write: record, quiet: true };
  };
  try {
    const { result: record, seen } = await transact(context, target, decide, {
      holder: caller,
      writer: fence,
    });
    const { workspace, gathered, route } = await loaded(record);
    const { taken, obstacles, standIn } = route;
    await workspace.pushed(gathered.tips[0], taken);
    return { ...taken, obstacles, standIn, target, record, workspace, gathered, seen, oid: seen.entry?.oid };
  } finally {
    await fence.close();
  }
}
