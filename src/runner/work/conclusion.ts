/** What a run under `work` has come to, as delivery, the ladder and the user are to see it. */
import { unsuccessful } from '../../protocol/chain/agent-report.js';
import { endOfOutput, type Failure, type Proposal } from '../../protocol/chain/proposal.js';
import { type EndedRun, NEVER_STARTED } from '../chain/ending.js';
import type { AgentRun, Turn } from './agent-run.js';
import type { Checked } from './project-commands.js';
import type { Job } from './stage.js';

export interface Attempt {
  agent: AgentRun;
  /** The agent's last turn, and the check that followed it. */
  turn: Turn;
  checked?: Checked;
  failsOnBase?: boolean;
  localProgress: boolean;
}

export const notSetUp = (code = 0) =>
  `The agent exited with ${code} before it did anything. Check its set-up.`;

export function setupTrouble({ how, output }: Failure): string {
  const last = endOfOutput(output);
  return `The setup ${how}${last && ` (${last})`}, so no agent was started. Mend the base, or the setting setup.`;
}

/** A shell exits with 126 or 127 for a program that it cannot start. A preset's agent that has started says so before all else. */
function couldNotStart({ preset }: Job, { agent, turn: { outcome, code }, localProgress }: Attempt): boolean {
  const isUnheard =
    outcome === 'failure' && !agent.report && (preset !== undefined || code === 126 || code === 127);
  return !localProgress && (outcome === 'skipped' || isUnheard);
}

/** The run is a success only if it has a `proposal`. `trouble` is a fault that any issue would meet, with its remedy. */
export function conclusionOf(
  job: Job,
  attempt: Attempt,
): { run: EndedRun; proposal?: Proposal; trouble?: string } {
  const { agent, turn, checked, failsOnBase, localProgress } = attempt;
  const { account, words, hindrance, report, task } = agent;
  if (couldNotStart(job, attempt))
    return {
      run: { ...turn, ...NEVER_STARTED, code: turn.code, fault: 'start' },
      trouble: notSetUp(turn.code),
    };

  const stopped = checked?.outcome === 'cancelled' ? checked : turn.ending === 'stopped' && turn;
  if (stopped) {
    const trouble = report?.outage?.kind === 'safeguard' ? hindrance : undefined;
    return { run: { ...stopped, report: unsuccessful(report), words, localProgress }, trouble };
  }

  const silent = turn.ending === 'silent';
  const result = checked && { commit: checked.commit, failure: checked.failure, failsOnBase };
  return {
    run: { ...turn, report, words, localProgress, fault: failsOnBase ? 'check' : undefined },
    proposal: {
      ...{ title: account.title, summary: silent ? words : account.summary, silent, hindrance, report },
      agent: job.preset?.title,
      check: task.check === undefined ? undefined : { command: task.check, result },
    },
    trouble: failsOnBase
      ? 'The check fails on the base too. Mend the base, or the setting check.'
      : undefined,
  };
}
