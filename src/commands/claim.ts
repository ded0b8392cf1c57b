import { claim } from '../claims/operations/claim.js';
import type { ActiveState } from '../protocol/record/transitions.js';
import type { Command, Invocation, Result } from './command.js';
import { limitJson } from './render/fleet.js';
import { noWork, prepareWork, taken } from './taking.js';

async function take(invocation: Invocation, state: ActiveState, verb: string): Promise<Result> {
  const { target, identity } = invocation;
  const makeReady = await prepareWork(invocation);
  const context = invocation.connect();
  const result = await claim(context, { target, caller: identity.claimant(), state });
  if (result.kind === 'claimed') {
    await makeReady(context, [result.claim]);
    return taken(invocation, verb, [result.claim]);
  }
  if (result.kind === 'no-work') return noWork('No target was given, and no chain is waiting for this run.');
  const shortfall = { kind: 'held', message: result.why } as const;
  return {
    lines: [],
    json: { error: shortfall, limit: result.limit && limitJson(result.limit) },
    shortfall,
    limited: result.limit !== undefined,
  };
}

export const claimCommand: Command = {
  about: 'Claim one target. With none, in a dispatched run, resume the chain that waits for it.',
  task: 'hold',
  target: 'required',
  options: ['checkout', 'brief-file'],
  perform(invocation) {
    return take(invocation, 'working', 'claimed');
  },
};

export const reserveCommand: Command = {
  about: 'Claim a target before its work is approved. Nothing is started.',
  task: 'approve',
  target: 'required',
  options: ['brief-file'],
  perform(invocation) {
    return take(invocation, 'reserved', 'reserved');
  },
};
