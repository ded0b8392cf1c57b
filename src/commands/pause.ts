import { pause, resume } from '../claims/operations/pause.js';
import { describePause } from '../protocol/fleet/budget.js';
import { markdown, shellWord } from '../protocol/text.js';
import type { Invocation, Result } from './invocation.js';
import { pauseJson } from './render/fleet.js';

export async function performPause({ connect, options }: Invocation): Promise<Result> {
  const paused = await pause(connect(), { forMs: options.for, reason: options.reason });
  const text = describePause(paused);
  return { lines: [text], json: { paused: true, pause: pauseJson(paused) }, summary: markdown(text) };
}

export async function performResume({ connect }: Invocation): Promise<Result> {
  const { wasPaused, woken } = await resume(connect());
  const lines = [
    wasPaused ? 'The pause is lifted.' : 'The fleet was not paused.',
    ...woken.map((pool) => `The pool ${shellWord(pool)} is woken.`),
  ];
  return { lines, json: { paused: false, wasPaused, woken }, summary: lines.map(markdown).join(' ') };
}
