import { pause, resume } from '../claims/operations/pause.js';
import { describePause } from '../protocol/fleet/limits.js';
import { markdown, shellWord } from '../protocol/text.js';
import type { Command } from './command.js';
import { pauseJson } from './render/fleet.js';

export const pauseCommand: Command = {
  about: 'Start no new claim or continuation anywhere. Runs under way end as usual.',
  task: 'tend',
  target: 'none',
  options: ['for', 'reason'],
  async perform({ connect, options }) {
    const paused = await pause(connect(), { forMs: options.for, reason: options.reason });
    const text = describePause(paused);
    return { lines: [text], json: { paused: true, pause: pauseJson(paused) }, summary: markdown(text) };
  },
};

export const resumeCommand: Command = {
  about: 'Lift a pause, and wake resting pools.',
  task: 'tend',
  target: 'none',
  options: [],
  async perform({ connect }) {
    const { wasPaused, woken } = await resume(connect());
    const lines = [
      wasPaused ? 'The pause is lifted.' : 'The fleet was not paused.',
      ...woken.map((pool) => `The pool ${shellWord(pool)} is woken.`),
    ];
    return { lines, json: { paused: false, wasPaused, woken }, summary: lines.map(markdown).join(' ') };
  },
};
