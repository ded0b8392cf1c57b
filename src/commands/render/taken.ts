import type { Claim } from '../../claims/write/acquire.js';
import { nameOf } from '../../protocol/target.js';
import { code, markdown, shellWord } from '../../protocol/text.js';
import type { Invocation, Result } from '../invocation.js';
import { claimJson } from './claim.js';

export function noWork(message: string): Result {
  return {
    lines: [],
    json: { claimed: false, issues: [], claims: [] },
    shortfall: { kind: 'no-work', message },
  };
}

/** The result of a command that has made its caller the holder of these claims. */
export function taken({ identity, log, supervised }: Invocation, verb: string, claims: Claim[]): Result {
  const [first] = claims;
  if (first && identity.existing().session === undefined && !supervised) {
    const { session } = first.record;
    log.info(`Session ${session}. For later commands: export CLAIM_SESSION=${shellWord(session)}`);
  }
  const describe = ({ target, record }: Claim) =>
    `- ${verb} ${markdown(nameOf(target))} for session ${code(record.session)}${record.chain.continuation ? `, continuation ${record.chain.continuation}` : ''}`;
  return {
    lines: claims.map(({ target }) => `${verb} ${nameOf(target)}`),
    json: { claimed: true, ...(first && claimJson(first)) },
    claims,
    summary: claims.map(describe).join('\n'),
  };
}
