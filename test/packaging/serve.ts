import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { LOOPBACK_ONLY } from '../harness/app-process.js';
import { appEnv, type Env, until, type World } from '../harness/index.js';

/** The App's variables for this world, on a port that the system has just called free. */
export async function appSettings({ sim, installApp }: World): Promise<Record<string, string>> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const settings = appEnv(sim, installApp(), (probe.address() as AddressInfo).port);
  await once(probe.close(), 'close');
  return settings;
}

/** Starts the App as a user's command would, not through the harness's Node, and gives its answer to /ping. */
export async function serve(
  [command, ...args]: string[],
  { cwd, env, port }: { cwd: string; env: Env; port: string },
) {
  const child = spawn(command, args, { cwd, env: { ...env, NODE_OPTIONS: LOOPBACK_ONLY } });
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  for (const pipe of [child.stdout, child.stderr]) pipe.on('data', (text) => (log += text));
  const ended = once(child, 'close');
  await once(child, 'spawn');

  const ping = async () => {
    if (child.exitCode !== null) throw new Error(`The App ended before it answered /ping:\n${log}`);
    return fetch(`http://127.0.0.1:${port}/ping`).catch(() => undefined);
  };
  return {
    ping: await (await until(ping, "the App's /ping", 60_000)).text(),
    /** Sends SIGTERM, and gives the exit code. */
    async stop() {
      child.kill();
      return (await ended)[0];
    },
  };
}

/** Leaves a dead run's claim, and gives the means to wait for an App's first sweep to release it. */
export async function abandonedClaim({ repo, action }: World): Promise<() => Promise<unknown>> {
  const issue = repo.addIssue();
  const { job } = await action({ command: 'claim', issue: issue.number });
  job.run.complete('cancelled');
  if (!issue.hasLabel('in-progress')) throw new Error('The claim was not made.');
  return () => until(() => !issue.hasLabel('in-progress'), 'the release', 60_000);
}
