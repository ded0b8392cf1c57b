import { askCommand } from './ask.js';
import { claimCommand, reserveCommand } from './claim.js';
import { doctorCommand } from './doctor.js';
import { finishCommand } from './finish.js';
import type { Command } from './invocation.js';
import { nextCommand } from './next.js';
import { pauseCommand, resumeCommand } from './pause.js';
import { probeCommand } from './probe.js';
import { pushCommand } from './push.js';
import { cancelCommand, releaseCommand } from './release.js';
import { renewCommand } from './renew.js';
import { reportCommand } from './report.js';
import { retryCommand } from './retry.js';
import { startCommand } from './start.js';
import { statusCommand } from './status.js';
import { sweepCommand } from './sweep.js';
import { unselectableCommand } from './unselectable-work.js';
import { verifyCommand } from './verify.js';
import { actionWorkCommand } from './work.js';

/** The commands that the Action and the CLI share. */
export const COMMANDS = new Map<string, Command>([
  ['next', nextCommand],
  ['claim', claimCommand],
  ['reserve', reserveCommand],
  ['start', startCommand],
  ['cancel', cancelCommand],
  ['renew', renewCommand],
  ['verify', verifyCommand],
  ['push', pushCommand],
  ['ask', askCommand],
  ['finish', finishCommand],
  ['release', releaseCommand],
  ['work', actionWorkCommand],
  ['retry', retryCommand],
  ['pause', pauseCommand],
  ['resume', resumeCommand],
  ['sweep', sweepCommand],
  ['probe', probeCommand],
  ['status', statusCommand],
  ['report', reportCommand],
  ['unselectable-work', unselectableCommand],
  ['doctor', doctorCommand],
]);

export const ALIASES = new Map([['sweep-claims', 'sweep']]);
