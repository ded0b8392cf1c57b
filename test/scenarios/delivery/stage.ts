import { GitWorkingCopy } from '../../../src/runner/git/working-copy.js';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { checkout } from '../../../src/runner/delivery/checkout.js';
import { deliver } from '../../../src/runner/delivery/deliver.js';
import { push } from '../../../src/runner/delivery/push.js';
import { cloneOf } from '../../harness/clone.js';
import { callerIn, contextFor } from '../../harness/in-process.js';
import { agent } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

export { cloneOf, filesOn, mergeBranch } from '../../harness/clone.js';
export { commentOn, recordOf } from '../../harness/stage.js';

export { agent };
export const BRANCH = 'agent/issue-1';

/** Variables under which git drops each argument that fits a shell pattern. That takes the fence out of a bundle. */
export function gitWithout(sandbox, pattern: string) {
  const bin = sandbox.folder('bin');
  const script = `for a; do shift; case "$a" in ${pattern}) ;; *) set -- "$@" "$a";; esac; done; exec /usr/bin/git "$@"`;
  writeFileSync(join(bin, 'git'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { PATH: `${bin}:${sandbox.baseEnv().PATH}` };
}

/** A world with open issues. `shell` runs the CLI in a clone, and `worker` runs the same operations in this process. */
export async function deliveryStage({ issues = 1, ...options } = {}) {
  const made = await world(options);
  const { sim, repo, sandbox } = made;
  repo.addIssues(issues);
  sim.catchUp();

  async function shell(session: string, { token = made.token, env = {}, ...cloning } = {}) {
    const clone = await cloneOf(made, cloning);
    const cli = (...args: string[]) =>
      made.cli(args, { cwd: clone.folder, token, env: { CLAIM_SESSION: session, ...env } });
    const ok = async (...args: string[]) => {
      const exit = await cli(...args);
      expect(exit.code, exit.stderr).toBe(0);
      return exit;
    };
    return { clone, cli, ok };
  }

  async function worker(
    session: string,
    { token = made.token, flags = {}, clone: given = undefined, ...cloning } = {},
  ) {
    const clone = given ?? (await cloneOf(made, cloning));
    const context = () => contextFor(repo, { token, flags });
    const { log, messages } = context();
    const where = { folder: clone.folder, repo: repo.fullName, server: sim.urls.server };
    const env = { ...sandbox.baseEnv(), XDG_STATE_HOME: join(sandbox.home, 'state') };
    const open = () => GitWorkingCopy.open({ ...where, token, env, log, personal: true });
    const holder = agent(repo, session, { token, flags });
    const input = async () => ({ caller: callerIn(session), copy: await open() });
    const deliverWork = async (success = true, target = 1) =>
      deliver(context(), { ...(await input()), target, proposal: success ? {} : undefined });
    return {
      ...holder,
      clone,
      said: () => messages.join('\n'),
      async take(target = 1) {
        const claim = await holder.claim(target);
        return checkout(context(), { claim, workspace: await (await open()).begin(claim) });
      },
      push: async (target = 1) => push(context(), { ...(await input()), target }),
      deliver: deliverWork,
      end: async (outcome = 'success', target = 1) =>
        holder.finish({ outcome, delivery: await deliverWork(outcome === 'success', target) }, target),
    };
  }

  return { ...made, shell, worker, tip: (branch = BRANCH) => repo.git.ref(`refs/heads/${branch}`) };
}

export const CI = '.github/workflows/ci.yml';
export const DELIVER = { command: 'finish', deliver: true, outcome: 'success' };

/** A job that has claimed #1 with GITHUB_TOKEN, and has done some work in a shallow clone. */
export async function inJob(arrange = (repo) => void repo, inputs = {}) {
  const made = await deliveryStage();
  made.repo.setFile(CI, 'one');
  arrange(made.repo);
  const job = made.job();
  const clone = await cloneOf(made, { shallow: true, storedToken: job.token, folder: job.workspace });
  const step = (given) => made.action(given, { job });
  expect((await step({ command: 'next', checkout: true, ...inputs })).code).toBe(0);
  await clone.commit({ 'a.txt': 'work' });
  return { ...made, clone, step };
}

export const PUSH = { path: '/git-receive-pack' };

const ADVERT = { where: ({ search }) => search === 'service=git-receive-pack' };

/** Each moment at which a claim can be taken from under a push. */
export const MOMENTS = {
  'before its first read': { path: '/git/ref/claims' },
  'while it fetches': { path: '/git-upload-pack' },
  'before git compares the refs': ADVERT,
  'after git has compared the refs': PUSH,
};

export async function takeAway(repo, session = 'b') {
  await agent(repo).release(1, { force: true });
  await agent(repo, session).claim();
}
