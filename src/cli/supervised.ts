import type { Context } from '../claims/context.js';
import type { Claim } from '../claims/write/acquire.js';
import { answer } from '../commands/answer.js';
import { claimCommand } from '../commands/claim.js';
import { agentReport } from '../commands/finish.js';
import { Identity } from '../commands/identity.js';
import type { Invocation, Result } from '../commands/invocation.js';
import { nextCommand } from '../commands/next.js';
import { claimVariables, targetJson } from '../commands/render/claim.js';
import { watchCheckout } from '../git/checkout.js';
import { messageOf } from '../protocol/errors.js';
import { supervisedProof } from '../protocol/supervision.js';
import { nameOf } from '../protocol/target.js';
import { withoutSecrets } from '../protocol/text.js';
import { SECOND } from '../protocol/time.js';
import { superviseChain, take, type Turn } from '../runner/chain.js';
import { Interruption } from '../runner/interruption.js';
import { askJudge } from '../runner/judge.js';
import { systemMachine } from '../runner/machine.js';
import { exitCodeOf, ProcessTree } from '../runner/process-tree.js';
import type { Setting } from '../runner/supervision.js';
import { Uplink } from '../runner/uplink.js';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A caller whose claims say that a supervisor holds them, and so renews them rarely. */
class SupervisorIdentity extends Identity {
  override claimant() {
    return { ...super.claimant(), proofFor: supervisedProof };
  }
}

function claimWork(invocation: Invocation, context: Context): Promise<Result> {
  const { target, env, identity, sessionGiven } = invocation;
  return (target === undefined ? nextCommand : claimCommand).perform({
    ...invocation,
    supervised: true,
    identity: new SupervisorIdentity(env, sessionGiven ? identity.existing().session : undefined),
    connect: () => context,
  });
}

async function prepare(invocation: Invocation, argv: string[], claim: Claim): Promise<Turn> {
  const { options, log } = invocation;
  const { judge } = options;
  const env = { ...invocation.env, ...claimVariables(claim) };
  const progressed = await watchCheckout('.');
  const began = { wall: Date.now(), monotonic: performance.now() };
  return {
    start: () => new ProcessTree(argv, { env, log, stdio: 'inherit' }),
    async inspect() {
      // Files are dated by the wall clock, which may have stepped back since, and their times are coarser than it.
      const since = Math.min(began.wall, Date.now() - (performance.now() - began.monotonic)) - SECOND / 50;
      const report = await agentReport(invocation, since).catch((error: unknown) => {
        log.warn(messageOf(error));
        return undefined;
      });
      return { report, localProgress: await progressed() };
    },
    judge: judge === undefined ? undefined : (signal) => askJudge(judge, { env, log, signal }),
  };
}

async function supervise(invocation: Invocation, argv: string[], setting: Setting): Promise<Result> {
  const { log, identity } = invocation;
  const { result, claim } = await take(setting, identity.run, (context) =>
    claimWork(invocation, context),
  ).catch((error: unknown) => {
    const { signal } = setting.interruption;
    if (!signal) throw error;
    const shortfall = { kind: 'failed', message: withoutSecrets(messageOf(error)) } as const;
    return {
      result: { lines: [], json: { error: shortfall }, shortfall, exitCode: exitCodeOf(signal) },
      claim: undefined,
    };
  });
  if (!claim) return result;
  const { target, caller } = claim;
  await answer(invocation, result, () => log.info(`claimed ${nameOf(target)} for session ${caller.session}`));
  const { code, decision } = await superviseChain(claim, (current) => prepare(invocation, argv, current));
  return { lines: [], json: { ...targetJson(target), decision, exitCode: code }, exitCode: code };
}

/** Claims work, and runs a local command on it under supervision. */
export async function runSupervised(invocation: Invocation, argv: string[]): Promise<Result> {
  const interruption = new Interruption();
  const uplink = new Uplink(systemMachine, invocation.connect);
  // From before the claim, so that a signal at any moment still ends in a release.
  for (const signal of FORWARDED) process.on(signal, interruption.raise);
  try {
    return await supervise(invocation, argv, { uplink, interruption, log: invocation.log });
  } finally {
    for (const signal of FORWARDED) process.off(signal, interruption.raise);
  }
}
