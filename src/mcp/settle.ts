import { finish } from '../claims/operations/finish.js';
import type { Invocation } from '../commands/command.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { commandFor, nameOf } from '../protocol/target.js';
import { shellWord } from '../protocol/text.js';
import type { Holdings } from './session.js';

/**
 * Ends the claims of a client that has left, as `run` does after Ctrl-C: one with a pull request goes to
 * review, and none counts against its issue. It is false if any could not be ended.
 */
export async function settle(
  { connect, identity, log }: Invocation,
  { session, targets, unsure }: Holdings,
): Promise<boolean> {
  const caller = { session, chosen: true, run: identity.run };
  const ending = (unsure ? [undefined] : targets).map(async (target) => {
    try {
      const ended = await finish(connect(), { target, caller, outcome: 'cancelled', interrupted: true });
      for (const each of ended)
        log.info(`${nameOf(each.target)}: ${each.decision}, since the client has left.`);
    } catch (error) {
      if (error instanceof HeldError) return true;
      const flag = `--session ${shellWord(session)}`;
      const byHand =
        target === undefined ? `issue-claims release ${flag}` : commandFor('release', target, flag);
      log.warn(`A claim was not given back. ${messageOf(error)} To give it back, run: ${byHand}`);
      return false;
    }
    return true;
  });
  return (await Promise.all(ending)).every(Boolean);
}
