import { finish, type Finished, type FinishInput } from '../claims/operations/finish.js';
import { unbilledOf } from '../claims/session.js';
import type { AgentReport } from '../protocol/chain/agent-report.js';
import type { Delivery } from '../protocol/chain/delivery.js';
import type { Account } from '../protocol/chain/proposal.js';
import { outcomeOf } from '../protocol/chain/run-end.js';
import { HeldError } from '../protocol/errors.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { readExecutionFile } from '../runner/agents/execution-file.js';
import { deliver } from '../runner/delivery/deliver.js';
import { askJudge } from '../runner/processes/shell.js';
import type { Command, Invocation } from './command.js';
import { accountOf, leaveFinish } from './leaving-word.js';
import { targetJson } from './render/claim.js';

/** Reads the execution file, if one was named. */
export async function agentReport(
  { options, log }: Invocation,
  writtenAfter?: number,
): Promise<AgentReport | undefined> {
  const path = options['execution-file'];
  if (path === undefined) return undefined;
  const file = await readExecutionFile(path, { writtenAfter });
  if (file.problem) log.warn(file.problem);
  return file.report;
}

const AFTER_ASK =
  'The claim ended with a question, so the later changes in this checkout were not pushed. To go on with them, claim the issue here once it is answered.';

async function deliverFirst(
  invocation: Invocation,
  input: FinishInput,
  account: Account,
): Promise<Delivery | undefined> {
  const { target, caller, outcome, report, decision } = input;
  const { options } = invocation;
  const copy = await invocation.workingCopy();
  const success = outcomeOf({ outcome, report }) === 'success' && decision !== 'continue';
  const proposal = success ? { ...account, report } : undefined;
  const except = [options['execution-file'] ?? [], options['summary-file'] ?? []].flat();
  const context = invocation.connect();
  const delivery = await deliver(context, { target, caller, copy, account, proposal, except }).catch(
    async (error: unknown): Promise<Delivery> => {
      // A run that has given its claim up by asking must still get to record its cost.
      const [asked] = error instanceof HeldError ? await unbilledOf(context, caller) : [];
      if (asked === undefined) throw error;
      return { target: asked, problem: AFTER_ASK };
    },
  );
  if (delivery?.branch) invocation.log.info(`The work is on ${delivery.branch}.`);
  return delivery;
}

const DECISIVE = ['continue', 'review', 'release'];

export const finishCommand: Command = {
  about:
    "End this run of the agent. The ladder then continues the chain, holds it for review, or releases it. With no target, end all the session's claims.",
  task: 'hold',
  target: 'optional',
  options: [
    'outcome',
    'execution-file',
    'cost',
    'agent-session-id',
    'decision',
    'judge',
    'deliver',
    'title',
    'summary',
    'summary-file',
  ],
  recalls: 'with-care',
  leaveWord: leaveFinish,
  async perform(invocation) {
    const { options, env, log } = invocation;
    const caller = invocation.identity.holder('finish');
    const { judge, outcome } = options;
    const account = accountOf(options, env);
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
    const input: FinishInput = {
      target: invocation.target ?? invocation.claimed(),
      caller,
      outcome,
      decision: options.decision,
      words: account.summary,
      report: { ...(await agentReport(invocation)), ...given },
      judge: judge === undefined ? undefined : (target) => askJudge(judge, { env: variables(target), log }),
    };
    const delivery = options.deliver ? await deliverFirst(invocation, input, account) : undefined;
    const all = await finish(invocation.connect(), { ...input, delivery });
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
    const { branch, head, pull, problem } = delivery ?? {};
    return {
      lines: [lead.decision],
      json: {
        ...json(lead),
        ...(all.length > 1 && { claims: all.map(json) }),
        ...(delivery && { delivery: { branch, head, pullRequest: pull?.number, problem } }),
      },
      ended: all.filter(({ decision }) => decision !== 'continue').map(({ target }) => target),
      shortfall: problem === undefined ? undefined : { kind: 'failed', message: problem },
      outputs: {
        decision: lead.decision,
        released: JSON.stringify(released),
        ...(pull && { 'pull-request': String(pull.number) }),
      },
      summary: all
        .map(
          ({ target, decision, why }) => `- ${markdown(nameOf(target))}: **${decision}** (${markdown(why)})`,
        )
        .join('\n'),
    };
  },
};
