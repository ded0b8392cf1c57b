import { cancelCommand, finishCommand, releaseCommand } from './ending.js';
import { doctorCommand, probeCommand, unselectableCommand } from './inspecting.js';
import type { Command } from './invocation.js';
import { renewCommand, verifyCommand } from './keeping.js';
import { statusCommand } from './status.js';
import { sweepCommand } from './sweep.js';
import { claimCommand, nextCommand, reserveCommand, startCommand } from './taking.js';

/** The commands that the Action and the CLI share. */
export const COMMANDS = new Map<string, Command>([
  ['next', nextCommand],
  ['claim', claimCommand],
  ['reserve', reserveCommand],
  ['start', startCommand],
  ['cancel', cancelCommand],
  ['renew', renewCommand],
  ['verify', verifyCommand],
  ['finish', finishCommand],
  ['release', releaseCommand],
  ['sweep', sweepCommand],
  ['probe', probeCommand],
  ['status', statusCommand],
  ['unselectable-work', unselectableCommand],
  ['doctor', doctorCommand],
]);

export const ALIASES = new Map([['sweep-claims', 'sweep']]);
