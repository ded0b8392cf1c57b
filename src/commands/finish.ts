import { askJudge } from '../agents/judge.js';
import { finish } from '../claims/operations/finish.js';
import type { AgentReport } from '../protocol/agent-report.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import type { Command, Invocation } from './invocation.js';
import { targetJson } from './render/claim.js';

/** Reads the execution file, if one was named. Its parser is loaded only then. */
export async function agentReport(
  { options, log }: Invocation,
  writtenAfter?: number,
): Promise<AgentReport | undefined> {
  const path = options['execution-file'];
  if (path === undefined) return undefined;
  const { readExecutionFile } = await import('../agents/execution-file.js');
  const file = await readExecutionFile(path, { writtenAfter });
  if (file.problem) log.warn(file.problem);
  return file.report;
}

export const finishCommand: Command = {
  about:
    'End this run of the agent. The ladder then continues the chain, holds it for review, or releases it.',
  target: 'optional',
  options: ['outcome', 'execution-file', 'decision', 'judge'],
  async perform(invocation) {
    const { options, env, log } = invocation;
    const caller = invocation.identity.holder('finish');
    const { judge, outcome } = options;
    const variables = (target: Target) => ({
      ...env,
      CLAIM_SESSION: caller.session,
      [isIssue(target) ? 'CLAIM_ISSUE' : 'CLAIM_KEY']: String(target),
    });
    const [finished] = await finish(invocation.connect(), {
      target: invocation.target ?? invocation.claimed(),
      caller,
      outcome,
      decision: options.decision,
      report: await agentReport(invocation),
      judge: judge === undefined ? undefined : (target) => askJudge(judge, { env: variables(target), log }),
    });
    if (!finished) {
      log.warn(
        `Session ${caller.session} holds no claim, so there is nothing to finish. For a claim made elsewhere, pass its session and issue.`,
      );
      return { lines: [], json: { decision: null } };
    }
    const { target, decision, why, changed } = finished;
    log.info(`${nameOf(target)}: ${decision} (${why}).`);
    return {
      lines: [decision],
      json: { ...targetJson(target), decision, why, changed },
      outputs: { decision, released: JSON.stringify(decision === 'release' && changed ? [target] : []) },
      summary: `- ${markdown(nameOf(target))}: **${decision}** (${markdown(why)})`,
    };
  },
};
