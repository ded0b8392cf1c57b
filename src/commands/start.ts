import { start } from '../claims/operations/start.js';
import { type Command, requiredTarget } from './command.js';
import { taken } from './taking.js';

export const startCommand: Command = {
  about: 'Go: begin reserved work, or hand it to a new run.',
  task: 'approve',
  target: 'required',
  options: ['dispatch'],
  recalls: 'with-care',
  async perform(invocation) {
    const { identity, options } = invocation;
    const target = requiredTarget(invocation.target ?? invocation.claimed(), 'start');
    const caller = identity.holder('start');
    const started = await start(invocation.connect(), { target, caller, dispatch: options.dispatch });
    return taken(invocation, 'started', [started]);
  },
};
