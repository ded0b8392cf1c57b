import { askCommand } from './ask.js';
import { claimCommand, reserveCommand } from './claim.js';
import type { Command } from './command.js';
import { doctorCommand } from './doctor.js';
import { finishCommand } from './finish.js';
import { nextCommand } from './next.js';
import { pauseCommand, resumeCommand } from './pause.js';
import { probeCommand } from './probe.js';
import { pushCommand } from './push.js';
import { cancelCommand, releaseCommand } from './release.js';
import { renewCommand, verifyCommand } from './renew.js';
import { reportCommand } from './report.js';
import { retryCommand } from './retry.js';
import { startCommand } from './start.js';
import { statusCommand } from './status.js';
import { sweepCommand } from './sweep.js';
import { unselectableCommand } from './unselectable-work.js';
import { actionWorkCommand } from './work/command.js';

/** The commands that the Action and the CLI share. Within a task, `--help` lists them in this order. */
export const COMMANDS = new Map<string, Command>(
  Object.entries({
    next: nextCommand,
    claim: claimCommand,
    renew: renewCommand,
    verify: verifyCommand,
    push: pushCommand,
    ask: askCommand,
    finish: finishCommand,
    release: releaseCommand,
    reserve: reserveCommand,
    start: startCommand,
    cancel: cancelCommand,
    work: actionWorkCommand,
    status: statusCommand,
    report: reportCommand,
    probe: probeCommand,
    'unselectable-work': unselectableCommand,
    pause: pauseCommand,
    resume: resumeCommand,
    retry: retryCommand,
    sweep: sweepCommand,
    doctor: doctorCommand,
  }),
);

export const ALIASES = new Map([['sweep-claims', 'sweep']]);
