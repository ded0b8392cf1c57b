import { writeFile } from 'node:fs/promises';
import type { Context } from '../claims/context.js';
import { withdraw } from '../claims/operations/release.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import { commandFor, nameOf } from '../protocol/target.js';
import { code, markdown, plural, shellWord } from '../protocol/text.js';
import type { Claim } from '../protocol/view.js';
import { brief } from '../runner/brief.js';
import { checkout } from '../runner/delivery/checkout.js';
import type { WorkingCopy } from '../runner/delivery/workspace.js';
import { findClone } from '../runner/git/clone.js';
import type { Invocation, Result } from './command.js';
import { claimJson } from './render/claim.js';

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

/** A claim can be made anywhere. If it is made in a clone that takes no notes, a later delivery says so. */
async function noteClaims(invocation: Invocation, claims: Claim[]): Promise<void> {
  if (!(await findClone('.', invocation.env))) return;
  try {
    const copy = await invocation.workingCopy();
    for (const claim of claims) await copy.begin(claim);
  } catch (error) {
    if (!(error instanceof UsageError))
      invocation.log.warn(
        `What was in this checkout before the claim could not be noted. ${messageOf(error)}`,
      );
  }
}

async function checkOut(context: Context, claim: Claim, copy: WorkingCopy): Promise<void> {
  const { branch, continues, unpushed } = await checkout(context, {
    claim,
    workspace: await copy.begin(claim),
  });
  const kept = unpushed > 0 ? `, with ${plural(unpushed, 'local commit')} still to push` : '';
  context.log.info(
    `On ${branch}, ${continues ? 'from the work that was pushed' : 'which starts afresh'}${kept}.`,
  );
}

/**
 * Opens the clone around the working directory before anything is claimed, and gives the function that then makes a
 * claim ready for work: it writes the brief, checks the branch out, and notes what is the user's in the clone. If that
 * fails, nobody will work on a claim that was just made, so it is given back.
 */
export async function prepareWork(invocation: Invocation) {
  const { options } = invocation;
  const { 'brief-file': briefFile } = options;
  if ((options.checkout ?? briefFile) && (options.count ?? 1) > 1)
    throw new UsageError(
      'A checkout holds one branch, and a brief-file one issue. Leave out count, and claim with them in each job.',
    );
  const opened = options.checkout ? await invocation.workingCopy() : undefined;
  return async (context: Context, claims: Claim[]): Promise<void> => {
    const [claim] = claims;
    if (!claim) return;
    const orGiveBack = (what: string) => async (cause: unknown) => {
      const { target } = claim;
      const outcome = await withdraw(invocation.connect(), { claims: [claim] }).then(
        ({ length }) => (length > 0 ? 'so it was given back' : 'and is still claimed'),
        () => `or given back (run: ${commandFor('release', target, '--force')})`,
      );
      throw new Error(`${nameOf(target)} could not be ${what}, ${outcome}. ${messageOf(cause)}`, { cause });
    };
    // A brief that lies in the clone is there before the agent, and so is no part of its work.
    if (briefFile)
      await brief(context, claim)
        .then((text) => writeFile(briefFile, text))
        .catch(orGiveBack('written to the brief-file'));
    if (opened) await checkOut(context, claim, opened).catch(orGiveBack('checked out'));
    else if (claim.record.state === 'working') await noteClaims(invocation, claims);
  };
}
