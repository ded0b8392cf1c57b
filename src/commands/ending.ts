import { askJudge } from '../agents/judge.js';
import { finish, onlyClaim } from '../claims/finish.js';
import { releasable, release } from '../claims/release.js';
import type { AgentReport } from '../protocol/agent-report.js';
import { UsageError } from '../protocol/errors.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { markdown } from '../protocol/text.js';
import { targetJson } from './claim-view.js';
import { forEachTarget } from './each.js';
import { required, type Command, type Invocation, type Result } from './invocation.js';

/** Reads the execution file, if one was named. Its parser is loaded only then. */
export async function agentReport(
  { options, report }: Invocation,
  writtenAfter?: number,
): Promise<AgentReport | undefined> {
  const path = options['execution-file'];
  if (path === undefined) return undefined;
  const { readExecutionFile } = await import('../agents/execution-file.js');
  const file = await readExecutionFile(path, { writtenAfter });
  if (file.problem) report.warn(file.problem);
  return file.report;
}

async function giveBack(
  invocation: Invocation,
  targets: Target[],
  { cancel = false, context = invocation.connect() } = {},
): Promise<Result> {
  const { identity, options, report } = invocation;
  const verb = cancel ? 'cancelled' : 'released';
  const how = { caller: identity.existing(), reason: options.reason, force: options.force, cancel };
  const changed = await forEachTarget(targets, report, verb, (target) => release(context, target, how));
  const released = targets.filter((_, at) => changed[at]);
  for (const target of targets)
    if (!released.includes(target)) report.info(`${nameOf(target)} was free already.`);
  return {
    lines: targets.map((target) => `${verb} ${nameOf(target)}`),
    json: { released },
    outputs: { released: JSON.stringify(released) },
    summary: released.map((target) => `- ${verb} ${markdown(nameOf(target))}`).join('\n'),
  };
}

export const releaseCommand: Command = {
  about: 'Give a target back. With a session and no target, give back all its claims.',
  target: 'optional',
  options: ['reason', 'force'],
  async perform(invocation) {
    const { identity, sessionGiven, options, report } = invocation;
    // Matrix legs can share a session, so a bare `release` in one gives back only that leg's claim.
    const target = invocation.target ?? (sessionGiven ? undefined : invocation.claimed());
    if (target !== undefined || !(identity.run ?? identity.existing().session)) {
      return giveBack(invocation, [required(target, 'release with no session')]);
    }
    const caller = identity.holder('release');
    const context = invocation.connect();
    const targets = await releasable(context, caller, options.force);
    // A shell takes an unquoted #12 for a comment, which would turn one release into all.
    if (targets.length > 1 && !sessionGiven && !identity.run) {
      throw new UsageError(
        `Session ${caller.session} holds ${targets.map(nameOf).join(', ')}. Name one, as 12 or '#12', or pass --session to give back all.`,
      );
    }
    if (targets.length === 0) report.info(`Session ${caller.session} has nothing to give back.`);
    return giveBack(invocation, targets, { context });
  },
};

export const cancelCommand: Command = {
  about: 'No-go: drop a reservation. One that is gone already counts as dropped.',
  target: 'required',
  options: ['reason'],
  perform: (invocation) =>
    giveBack(invocation, [required(invocation.target ?? invocation.claimed(), 'cancel')], { cancel: true }),
};

export const finishCommand: Command = {
  about:
    'End this run of the agent. The ladder then continues the chain, holds it for review, or releases it.',
  target: 'optional',
  options: ['outcome', 'execution-file', 'decision', 'judge'],
  async perform(invocation) {
    const { options, env, report } = invocation;
    const caller = invocation.identity.holder('finish');
    const context = invocation.connect();
    const target = invocation.target ?? invocation.claimed() ?? (await onlyClaim(context, caller));
    if (target === undefined) {
      report.warn(
        `Session ${caller.session} holds no claim, so there is nothing to finish. For a claim made elsewhere, pass its session and issue.`,
      );
      return { lines: [], json: { decision: null } };
    }
    const { judge, outcome } = options;
    const variables = {
      ...env,
      CLAIM_SESSION: caller.session,
      [isIssue(target) ? 'CLAIM_ISSUE' : 'CLAIM_KEY']: String(target),
    };
    const { decision, why, changed } = await finish(context, target, {
      caller,
      outcome,
      decision: options.decision,
      report: await agentReport(invocation),
      judge: judge === undefined ? undefined : () => askJudge(judge, { env: variables, report }),
    });
    report.info(`${nameOf(target)}: ${decision} (${why}).`);
    return {
      lines: [decision],
      json: { ...targetJson(target), decision, why, changed },
      outputs: { decision, released: JSON.stringify(decision === 'release' && changed ? [target] : []) },
      summary: `- ${markdown(nameOf(target))}: **${decision}** (${markdown(why)})`,
    };
  },
};
