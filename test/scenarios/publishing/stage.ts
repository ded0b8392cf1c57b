import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cloneOf } from '../../harness/clone.js';
import { until } from '../../harness/processes.js';
import { workStage } from '../work/stage.js';

export { filesOn } from '../../harness/clone.js';
export { commentOn, recordOf } from '../../harness/stage.js';
export const BRANCH = 'agent/issue-1';
export const KEY = 'sk-ant-planted-0123456789abcdef';
export const PRIVATE = 'for-my-eyes-only';

/** Shell words for an agent: commit all, and wait until the test has had its turn. */
export const COMMIT = 'git add -A && git commit -qm';
export const WAITS =
  'touch "$OUT/waiting"; until [ -e "$OUT/go" ]; do sleep 0.05; done; rm "$OUT/go" "$OUT/waiting"';

/** All that anyone could read on GitHub: every commit that a ref reaches, with its files, and every issue, pull request and comment. */
export function published(repo, prefix = 'refs/'): string {
  const commits = repo.refs(prefix).flatMap((ref) => repo.history(ref));
  const files = commits.flatMap(({ tree }) => [...repo.git.trees.get(tree)]);
  const threads = [repo.issue(1), ...repo.pulls];
  return JSON.stringify([
    commits.map(({ message }) => message),
    files.map(([path, { content }]) => [path, content]),
    threads.map(({ current, comments }) => [current.title, current.body, comments.map(({ body }) => body)]),
  ]);
}

/** A digest of each file below a folder, its git directory included. */
export function bytesOf(folder: string): Record<string, string> {
  const digestOf = (path) => {
    const file = lstatSync(path);
    const content = file.isFile() ? readFileSync(path) : file.isSymbolicLink() ? readlinkSync(path) : '';
    return createHash('sha1').update(content).digest('hex');
  };
  return Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => [name, digestOf(join(folder, name))]),
  );
}

/** The three ways in which an agent's work is delivered. */
export const WAYS = ['work', 'the Action', 'finish --deliver'];

/** A world in which a shell script is the agent of #1, with a provider's key in its environment. */
export async function publishingStage({ files = {}, ...options } = {}) {
  const stage = await workStage(options);
  const { repo, sim, sandbox, agentEnv, out } = stage;
  repo.push('main', { files: { 'a.txt': 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n', ...files } });
  sim.catchUp();
  await stage.clone.git('pull', '-q');
  const env = { ...agentEnv, ANTHROPIC_API_KEY: KEY };
  const inClone = (args, more = {}) => stage.cli(args, { cwd: stage.clone.folder, env: { ...env, ...more } });

  /** The Action's `work` in a new job. `before` stands for the job's earlier steps. */
  async function inActions(script, { before = async (clone) => void clone, inputs = {}, cloning = {} } = {}) {
    const job = stage.job(repo.startRun());
    const clone = await cloneOf(stage, { shallow: true, folder: job.workspace, ...cloning });
    await before(clone);
    const step = { job, env: { ...env, HOME: sandbox.folder() } };
    const exit = await stage.action({ command: 'work', all: true, 'agent-command': script, ...inputs }, step);
    job.run.complete(exit.code === 0 ? 'success' : 'failure');
    return { ...exit, stderr: exit.stdout, clone };
  }

  /** The script alone, as a person's own agent in the clone. */
  function agent(script, cwd = stage.clone.folder) {
    const identity = Object.fromEntries(
      ['AUTHOR', 'COMMITTER'].flatMap((role) => [
        [`GIT_${role}_NAME`, 'Agent'],
        [`GIT_${role}_EMAIL`, 'agent@example.com'],
      ]),
    );
    return promisify(execFile)('sh', ['-ec', script], {
      cwd,
      env: { ...sandbox.baseEnv(), ...env, ...identity },
    });
  }
  const deliver = () => inClone(['finish', '1', '--deliver', '--outcome', 'success']);

  const ways = {
    work: (script) => stage.work(['1'], script, { env }),
    'the Action': (script) => inActions(script, { inputs: { issue: 1 } }),
    async 'finish --deliver'(script) {
      const claimed = await inClone(['claim', '1', '--checkout']);
      if (claimed.code !== 0) throw new Error(claimed.stderr);
      await agent(script);
      return deliver();
    },
  };
  return {
    ...stage,
    env,
    inClone,
    inActions,
    agent,
    deliver,
    by: (way, script) => ways[way](script),
    /** Does something while the agent `WAITS`. */
    async meanwhile(act) {
      await until(() => existsSync(join(out, 'waiting')), 'the agent');
      await act();
      sim.catchUp();
      writeFileSync(join(out, 'go'), '');
    },
    tip: (branch = BRANCH) => repo.git.ref(`refs/heads/${branch}`),
    parked: () => repo.issue(1).hasLabel('needs:human'),
  };
}

/** #1 is in review with two commits, and the second has a file that should never have been pushed. */
export async function inReview() {
  const stage = await publishingStage();
  const { repo, sim, cli } = stage;
  await cli(['claim', '1', '--session', 'first']);
  const clean = repo.push(BRANCH, { files: { 'first.txt': '1\n' } });
  repo.push(BRANCH, { commits: ['Oops'], files: { 'leak.txt': 'leaked\n', 'second.txt': '2\n' } });
  const pull = repo.openPull({ head: BRANCH, closes: 1 });
  sim.catchUp();
  await cli(['finish', '1', '--session', 'first', '--outcome', 'success']);
  sim.advance({ minutes: 1 });
  const purge = () => {
    repo.setRef(`refs/heads/${BRANCH}`, clean);
    repo.push(BRANCH, { commits: ['Second'], files: { 'second.txt': '2\n' } });
  };
  return { ...stage, pull, clean, purge };
}
