import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { FILE_CLOCK_SLACK } from '../files.js';
import type { Context } from '../claims/context.js';
import { claimCommand } from '../commands/claim.js';
import type { Command, Invocation, Result } from '../commands/command.js';
import { SupervisorIdentity } from '../commands/environment.js';
import { agentReport } from '../commands/finish.js';
import { answer } from '../commands/invocation.js';
import { nextCommand } from '../commands/next.js';
import { claimVariables, targetJson } from '../commands/render/claim.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import { nameOf } from '../protocol/target.js';
import { withoutSecrets } from '../protocol/text.js';
import type { Claim } from '../protocol/view.js';
import { makeScratch, Scratch, SCRATCH } from '../runner/agents/scratch.js';
import { type ChainEnd, endRun, orGiveBack } from '../runner/chain/ending.js';
import { supervise } from '../runner/chain/supervise.js';
import { findClone } from '../runner/git/clone.js';
import { watchCheckout } from '../runner/git/progress.js';
import { systemMachine } from '../runner/lease/clock.js';
import { Gateway, type Supervisor } from '../runner/lease/gateway.js';
import { interruptible } from '../runner/lease/interruption.js';
import { Lease } from '../runner/lease/lease.js';
import { describeLockHolder, type Lock, lockFolder } from '../runner/processes/folder-lock.js';
import { judgeOf } from '../runner/processes/shell.js';
import { exitCodeOf, ProcessTree } from '../runner/processes/process-tree.js';
import type { Environment } from '../runner/secrets.js';

/** What `run` keeps on this machine for its command. */
interface RunFiles {
  /** It is absent outside a git checkout. */
  lock?: Lock;
  temp: string;
  scratch: string;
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

/** The environment of the command's next run, with the file in which it may leave a question. */
function prepare({ env }: Invocation, claim: Claim, { scratch, temp }: RunFiles) {
  const word = new Scratch(scratch);
  word.clear();
  makeScratch(scratch);
  return {
    word,
    env: { ...env, ...claimVariables(claim), ...word.variables(join(temp, 'bin'), env) },
  };
}

/** Starts the command again and again under one lease, for as long as the ladder continues the chain. */
async function runChain(
  invocation: Invocation,
  argv: string[],
  lease: Lease,
  files: RunFiles,
): Promise<ChainEnd> {
  const { log, options } = invocation;
  for (;;) {
    const { env, word } = await orGiveBack(
      lease,
      Promise.resolve().then(() => prepare(invocation, lease.claim, files)),
    );
    const progressed = await watchCheckout('.', env);
    const began = { wall: Date.now(), monotonic: performance.now() };
    const exit = await supervise(
      lease,
      () => new ProcessTree(argv, { env, log, stdio: 'inherit', mark: files.lock?.mark }),
    );
    // Files are dated by the wall clock, which may have stepped back since.
    const since = Math.min(began.wall, Date.now() - (performance.now() - began.monotonic)) - FILE_CLOCK_SLACK;
    const end = await endRun(lease, {
      ...exit,
      report: await agentReport(invocation, since).catch((error: unknown) => {
        log.warn(messageOf(error));
        return undefined;
      }),
      localProgress: await progressed(),
      question: word.question(),
      judge: judgeOf(options.judge, { env, log }),
    });
    if (lease.closed) return end;
  }
}

async function claimAndRun(
  invocation: Invocation,
  argv: string[],
  supervisor: Supervisor,
  files: RunFiles,
): Promise<Result> {
  const { log, identity } = invocation;
  const { gateway, interruption } = supervisor;
  const result = await gateway
    .call((context) => claimWork(invocation, context), { hurry: interruption.ever })
    .catch((error: unknown): Result => {
      if (!interruption.signal) throw error;
      const shortfall = { kind: 'failed', message: withoutSecrets(messageOf(error)) } as const;
      return { lines: [], json: { error: shortfall }, shortfall, exitCode: exitCodeOf(interruption.signal) };
    });
  const [claim] = result.claims ?? [];
  if (!claim) return result;
  const { target, record } = claim;
  await answer(invocation, result, () => log.info(`claimed ${nameOf(target)} for session ${record.session}`));
  const lease = new Lease(supervisor, claim, identity.run);
  const { code, finished } = await runChain(invocation, argv, lease, files).finally(() => lease.close());
  return {
    lines: [],
    json: { ...targetJson(target), decision: finished?.decision, exitCode: code },
    exitCode: code,
  };
}

/** Two agents in one checkout would commit on each other's branches. One that cannot be written needs no lock. */
async function lockCheckout(env: Environment, signal: AbortSignal): Promise<Lock | undefined> {
  const clone = await findClone('.', env);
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
    `Another run is using this checkout (${describeLockHolder(lock)}), and their commits would mix. To run several agents in one clone, use: issue-claims work --workers N`,
  );
}

/** Claims work, and runs a local command on it under supervision. */
function runSupervised(invocation: Invocation, argv: string[]): Promise<Result> {
  return interruptible(async (interruption) => {
    const supervisor = {
      gateway: new Gateway(systemMachine, invocation.connect),
      interruption,
      log: invocation.log,
    };
    const temp = mkdtempSync(join(tmpdir(), 'issue-claims-'));
    const files: RunFiles = { temp, scratch: temp };
    try {
      if (!invocation.options['dry-run']) files.lock = await lockCheckout(invocation.env, interruption.ever);
      // A folder that is no checkout is left as it is, since the command may be about to clone into it.
      if (files.lock) files.scratch = resolve(SCRATCH);
      return await claimAndRun(invocation, argv, supervisor, files);
    } finally {
      for (const folder of [files.scratch, temp]) rmSync(folder, { recursive: true, force: true });
      files.lock?.release();
    }
  });
}

export function runCommand(argv: string[]): Command {
  return {
    about:
      'Select or claim, hold the claim while a local command runs, and start it again if the ladder continues.',
    task: 'work',
    target: 'optional',
    options: ['milestone', 'labels', 'dry-run', 'execution-file', 'judge'],
    async perform(invocation) {
      const { target, options } = invocation;
      if (target !== undefined && (options.milestone ?? options.labels ?? options['dry-run'])) {
        throw new UsageError('Give run a target or the flags that select one, not both.');
      }
      return runSupervised(invocation, argv);
    },
  };
}
