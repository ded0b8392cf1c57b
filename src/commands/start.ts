import { start } from '../claims/operations/start.js';
import { required, type Command } from './invocation.js';
import { taken } from './render/taken.js';

export const startCommand: Command = {
  about: 'Go: begin reserved work, or hand it to a new run.',
  target: 'required',
  options: ['dispatch'],
  async perform(invocation) {
    const { identity, options } = invocation;
    const target = required(invocation.target ?? invocation.claimed(), 'start');
    const caller = identity.holder('start');
    const started = await start(invocation.connect(), { target, caller, dispatch: options.dispatch });
    return taken(invocation, 'started', [started]);
  },
};
