import { start } from '../claims/operations/start.js';
import { required, type Invocation, type Result } from './invocation.js';
import { taken } from './render/taken.js';

export async function performStart(invocation: Invocation): Promise<Result> {
  const { identity, options } = invocation;
  const target = required(invocation.target ?? invocation.claimed(), 'start');
  const caller = identity.holder('start');
  const started = await start(invocation.connect(), { target, caller, dispatch: options.dispatch });
  return taken(invocation, 'started', [started]);
}
