import type { Claimant } from '../../protocol/authority.js';
import { HeldError } from '../../protocol/errors.js';
import { isClosed } from '../../protocol/facts.js';
import { rivalPull } from '../../protocol/pulls.js';
import { commandFor, nameOf, type Target } from '../../protocol/target.js';
import { decided } from '../../protocol/unknown.js';
import type { Context } from '../context.js';
import type { Claim } from '../write/acquire.js';
import { heartbeat, type Heartbeat } from '../write/heartbeat.js';

export interface VerifyInput {
  target: Target;
  caller: Claimant;
}

/** Throws `HeldError` unless the claim is still the caller's, its issue is open, and no rival pull request is. */
export function verify(context: Context, { target, caller }: VerifyInput): Promise<Claim> {
  const stop = (why: string) =>
    new HeldError(
      `${nameOf(target)} ${why}. Do not push; give it back with: ${commandFor('release', target)}`,
    );
  const check: Heartbeat['check'] = async (seen, record, facts) => {
    if (isClosed(seen)) throw stop(`is ${seen.absence ?? 'closed'}`);
    const { pull } = decided(seen, await facts.decide(seen, () => rivalPull(seen, record)));
    if (pull) {
      throw stop(
        `has a rival: open pull request #${pull.number} closes it from ${pull.branch}, not from the claim's branch ${record.policy.branch}`,
      );
    }
  };
  return heartbeat(context, { target, caller, event: 'verify', check });
}
