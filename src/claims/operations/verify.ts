import { rivalPull } from '../../protocol/chain/pulls.js';
import { HeldError } from '../../protocol/errors.js';
import type { Claimant } from '../../protocol/holding/authority.js';
import { commandFor, nameOf, type Target } from '../../protocol/target.js';
import { isClosed } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Claim } from '../write/acquire.js';
import { heartbeat, type Heartbeat } from '../write/heartbeat.js';

export interface VerifyInput {
  target: Target;
  caller: Claimant;
  /** The branch that is checked out where the agent works. */
  checkedOut?: string;
}

/** Throws `HeldError` unless the claim is still the caller's, its issue is open, and no rival pull request is open or has merged. */
export function verify(context: Context, { target, caller, checkedOut }: VerifyInput): Promise<Claim> {
  const stop = (why: string) =>
    new HeldError(
      `${nameOf(target)} ${why}. Do not push; give it back with: ${commandFor('release', target)}`,
    );
  const check: Heartbeat['check'] = async (seen, record, facts) => {
    if (isClosed(seen)) throw stop(`is ${seen.absence ?? 'closed'}`);
    const { viewer: login } = await context.board.repository();
    const rival = rivalPull(record, await facts.branches.work(seen), { login, checkedOut });
    if (rival)
      throw stop(
        `has a rival: ${rival.state} pull request #${rival.number}, from ${rival.branch}, is not this chain's`,
      );
  };
  return heartbeat(context, { target, caller, event: 'verify', check });
}
