import { finish, type Finished } from '../claims/operations/finish.js';
import type { AgentReport } from '../protocol/agent-report.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { askJudge } from '../runner/judge.js';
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

const DECISIVE = ['continue', 'review', 'release'];

export const finishCommand: Command = {
  about:
    "End this run of the agent. The ladder then continues the chain, holds it for review, or releases it. With no target, end all the session's claims.",
  target: 'optional',
  options: ['outcome', 'execution-file', 'cost', 'agent-session-id', 'decision', 'judge'],
  async perform(invocation) {
    const { options, env, log } = invocation;
    const caller = invocation.identity.holder('finish');
    const { judge, outcome } = options;
    const variables = (target: Target) => ({
      ...env,
      CLAIM_SESSION: caller.session,
      [isIssue(target) ? 'CLAIM_ISSUE' : 'CLAIM_KEY']: String(target),
    });
    const { cost, 'agent-session-id': agentSessionId } = options;
    const given = {
      ...(cost !== undefined && { costUsd: cost, costIsOfRun: true }),
      ...(agentSessionId && { agentSessionId }),
    };
    const all = await finish(invocation.connect(), {
      target: invocation.target ?? invocation.claimed(),
      caller,
      outcome,
      decision: options.decision,
      report: { ...(await agentReport(invocation)), ...given },
      judge: judge === undefined ? undefined : (target) => askJudge(judge, { env: variables(target), log }),
    });
    // A script that is told to continue must do so if any of the claims goes on.
    const [lead] = DECISIVE.flatMap((kind) => all.filter(({ decision }) => decision === kind));
    if (!lead) {
      log.warn(
        `Session ${caller.session} holds no claim, so there is nothing to finish. For a claim made elsewhere, pass its session and issue.`,
      );
      return { lines: [], json: { decision: null } };
    }
    for (const { target, decision, why } of all) log.info(`${nameOf(target)}: ${decision} (${why}).`);
    const json = ({ target, decision, why, changed }: Finished) => ({
      ...targetJson(target),
      decision,
      why,
      changed,
    });
    const released = all
      .filter(({ decision, changed }) => decision === 'release' && changed)
      .map(({ target }) => target);
    return {
      lines: [lead.decision],
      json: { ...json(lead), ...(all.length > 1 && { claims: all.map(json) }) },
      outputs: { decision: lead.decision, released: JSON.stringify(released) },
      summary: all
        .map(
          ({ target, decision, why }) => `- ${markdown(nameOf(target))}: **${decision}** (${markdown(why)})`,
        )
        .join('\n'),
    };
  },
};
