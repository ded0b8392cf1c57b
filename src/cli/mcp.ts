import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Log } from '../claims/ports.js';
import { invocationOf } from '../commands/invocation.js';
import type { Typed } from '../commands/options.js';
import type { Send } from '../github/wire.js';
import { Session, type Holdings, type SessionOptions } from '../mcp/session.js';
import { settle } from '../mcp/settle.js';
import { STOP_SIGNALS } from '../runner/lease/interruption.js';
import { systemMachine } from '../runner/lease/clock.js';
import { findRepo, findToken, sendToGitHub } from './github.js';

/** It is set for the copy of this process that settles the claims. */
const SETTLER = 'ISSUE_CLAIMS_SETTLER';

/** The repository and the token are looked for at each call until they are found, so that a user can supply them late. */
function invoker(flags: Typed): SessionOptions['invoke'] {
  const { env } = process;
  let repo: string | undefined;
  let send: Send | undefined;
  return (typed, log) =>
    invocationOf(
      { ...flags, ...typed },
      {
        repo: (repo ??= findRepo(flags.repo, env)),
        env,
        log,
        send: (found) => (send ??= sendToGitHub(env, found)),
        token: () => findToken(env),
      },
    );
}

/**
 * Claude Code kills a server half a second after its first signal, and GitHub takes longer than that to end a
 * claim. So a process of its own does it, which a client's signals do not reach. It is told of the claims at
 * once, and again if the call under way ends in time, and it begins when this process has no more to say.
 */
async function leave(session: Session): Promise<number> {
  const { targets, unsure } = session.holdings;
  if (targets.length === 0 && !unsure) {
    await session.close();
    if (session.holdings.targets.length === 0) return 0;
  }
  const settler = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [SETTLER]: '1' },
    stdio: ['pipe', 'ignore', 'inherit'],
    detached: true,
    windowsHide: true,
  });
  const exit = once(settler, 'exit') as Promise<[number | null]>;
  settler.stdin.on('error', () => undefined).write(`${JSON.stringify(session.holdings)}\n`);
  await session.close();
  // A call that was hurried may have failed after its claim had landed.
  settler.stdin.end(`${JSON.stringify({ ...session.holdings, unsure })}\n`);
  return (await exit)[0] ?? 1;
}

/** Serves MCP on stdio until the client leaves. Gives the exit code. */
export async function serveMcp(flags: Typed, log: Log): Promise<number> {
  const invoke = invoker(flags);
  if (process.env[SETTLER]) {
    const holdings = JSON.parse((await text(process.stdin)).trim().split('\n').at(-1) ?? '') as Holdings;
    return (await settle(invoke({}, log), holdings)) ? 0 : 1;
  }

  const { serve } = await import('../mcp/server.js');
  const session = new Session({ invoke, env: process.env, machine: systemMachine, log });
  const server = serve(session, log);
  if (process.stdin.isTTY)
    log.info('This is an MCP server, which an agent starts. To register it, run: issue-claims init --mcp');
  await new Promise((left) => {
    for (const signal of STOP_SIGNALS) process.on(signal, left);
    // The SDK pauses stdin when it gives up on the connection, as it does if stdout breaks.
    process.stdin.on('end', left).on('close', left).on('pause', left);
  });
  const [code] = await Promise.all([leave(session), server.close()]);
  return code;
}
