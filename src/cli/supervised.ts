import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Context } from '../claims/context.js';
import type { Claim } from '../claims/write/acquire.js';
import { answer } from '../commands/answer.js';
import { performClaim } from '../commands/claim.js';
import { agentReport } from '../commands/finish.js';
import { SupervisorIdentity } from '../commands/identity.js';
import type { Invocation, Result } from '../commands/invocation.js';
import { performNext } from '../commands/next.js';
import { claimVariables, targetJson } from '../commands/render/claim.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import { nameOf } from '../protocol/target.js';
import { withoutSecrets } from '../protocol/text.js';
import { SECOND } from '../protocol/time.js';
import { AskFile, makeScratch, SCRATCH } from '../runner/agent-environment.js';
import { superviseChain, take, type Turn } from '../runner/chain.js';
import { describeOccupant, lockFolder, type Lock } from '../runner/folder-lock.js';
import { watchCheckout } from '../runner/git/progress.js';
import { findClone } from '../runner/git/worktree.js';
import { interruptible } from '../runner/interruption.js';
import { askJudge } from '../runner/judge.js';
import { systemMachine } from '../runner/machine.js';
import { exitCodeOf, ProcessTree } from '../runner/process-tree.js';
import type { Setting } from '../runner/supervision.js';
import { Uplink } from '../runner/uplink.js';

/** What `run` keeps on this machine for its command. */
interface Site {
  /** It is absent outside a git checkout. */
  lock?: Lock;
  temp: string;
  scratch: string;
}

function claimWork(invocation: Invocation, context: Context): Promise<Result> {
  const { target, env, identity, sessionGiven } = invocation;
  return (target === undefined ? performNext : performClaim)({
    ...invocation,
    supervised: true,
    identity: new SupervisorIdentity(env, sessionGiven ? identity.existing().session : undefined),
    connect: () => context,
  });
}

async function prepare(invocation: Invocation, argv: string[], claim: Claim, site: Site): Promise<Turn> {
  const { options, log } = invocation;
  const { judge } = options;
  const question = new AskFile(site.scratch);
  makeScratch(site.scratch);
  question.clear();
  const asking = question.variables(join(site.temp, 'bin'), invocation.env);
  const env = { ...invocation.env, ...claimVariables(claim), ...asking };
  const progressed = await watchCheckout('.');
  const began = { wall: Date.now(), monotonic: performance.now() };
  return {
    start: () => new ProcessTree(argv, { env, log, stdio: 'inherit', mark: site.lock?.mark }),
    async inspect() {
      // Files are dated by the wall clock, which may have stepped back since, and their times are coarser than it.
      const since = Math.min(began.wall, Date.now() - (performance.now() - began.monotonic)) - SECOND / 50;
      const report = await agentReport(invocation, since).catch((error: unknown) => {
        log.warn(messageOf(error));
        return undefined;
      });
      return { report, localProgress: await progressed(), question: question.read() };
    },
    judge: judge === undefined ? undefined : (signal) => askJudge(judge, { env, log, signal }),
  };
}

async function supervise(
  invocation: Invocation,
  argv: string[],
  setting: Setting,
  site: Site,
): Promise<Result> {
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
  const { code, finished } = await superviseChain(claim, (current) =>
    prepare(invocation, argv, current, site),
  );
  return {
    lines: [],
    json: { ...targetJson(target), decision: finished?.decision, exitCode: code },
    exitCode: code,
  };
}

/** Two agents in one checkout would commit on each other's branches. One that cannot be written needs no lock. */
async function lockCheckout(signal: AbortSignal): Promise<Lock | undefined> {
  const clone = await findClone('.');
  if (!clone) return undefined;
  const lock = await lockFolder(join(clone.gitDir, 'issue-claims-lock'), { signal }).catch(
    (error: unknown) => {
      if (['EACCES', 'EPERM', 'EROFS'].includes(String((error as NodeJS.ErrnoException).code)))
        return undefined;
      throw error;
    },
  );
  if (!lock || 'mark' in lock) return lock;
  throw new UsageError(
    `Another run is using this checkout (${describeOccupant(lock)}), and their commits would mix. To run several agents in one clone, use: issue-claims work --workers N`,
  );
}

/** Claims work, and runs a local command on it under supervision. */
export function runSupervised(invocation: Invocation, argv: string[]): Promise<Result> {
  return interruptible(async (interruption) => {
    const setting = {
      uplink: new Uplink(systemMachine, invocation.connect),
      interruption,
      log: invocation.log,
    };
    const temp = mkdtempSync(join(tmpdir(), 'issue-claims-'));
    const site: Site = { temp, scratch: temp };
    try {
      if (!invocation.options['dry-run']) site.lock = await lockCheckout(interruption.ever);
      // A folder that is no checkout is left as it is, since the command may be about to clone into it.
      if (site.lock) site.scratch = resolve(SCRATCH);
      return await supervise(invocation, argv, setting, site);
    } finally {
      for (const folder of [site.scratch, temp]) rmSync(folder, { recursive: true, force: true });
      site.lock?.release();
    }
  });
}
