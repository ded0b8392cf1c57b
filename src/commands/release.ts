import { release, type ReleaseInput } from '../claims/operations/release.js';
import { nameOf } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { type Command, type Invocation, requiredTarget, type Result } from './command.js';

async function giveBack({ connect, options, log }: Invocation, input: ReleaseInput): Promise<Result> {
  const verb = input.cancel ? 'cancelled' : 'released';
  const results = await release(connect(), { ...input, note: options.reason, force: options.force });
  if (results.length === 0) log.info(`Session ${input.caller.session ?? ''} has nothing to give back.`);
  for (const { target, changed } of results) if (!changed) log.info(`${nameOf(target)} was free already.`);
  const released = results.filter(({ changed }) => changed).map(({ target }) => target);
  return {
    lines: results.map(({ target }) => `${verb} ${nameOf(target)}`),
    json: { released },
    ended: results.map(({ target }) => target),
    outputs: { released: JSON.stringify(released) },
    summary: released.map((target) => `- ${verb} ${markdown(nameOf(target))}`).join('\n'),
  };
}

export const releaseCommand: Command = {
  about: 'Give a target back. With a session and no target, give back all its claims.',
  task: 'hold',
  target: 'optional',
  options: ['reason', 'force'],
  recalls: 'with-care',
  perform(invocation) {
    const { identity, sessionGiven } = invocation;
    // Matrix legs can share a session, so a bare `release` in one gives back only that leg's claim.
    const target = invocation.target ?? (sessionGiven ? undefined : invocation.claimed());
    const caller = target === undefined && identity.run ? identity.holder('release') : identity.existing();
    if (caller.session === undefined) requiredTarget(target, 'release with no session');
    // A shell takes an unquoted #12 for a comment, which would turn one release into all.
    return giveBack(invocation, { target, caller, onlyOne: !sessionGiven && !identity.run });
  },
};

export const cancelCommand: Command = {
  about: 'No-go: drop a reservation. One that is gone already counts as dropped.',
  task: 'approve',
  target: 'required',
  options: ['reason'],
  perform(invocation) {
    const target = requiredTarget(invocation.target ?? invocation.claimed(), 'cancel');
    return giveBack(invocation, { target, caller: invocation.identity.existing(), cancel: true });
  },
};
