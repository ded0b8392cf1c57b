import { execSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchCheckout } from '../../src/runner/git/progress.js';
import { Sandbox } from '../harness/index.js';

const commit = (name: string) => `echo ${name} > ${name} && git add ${name} && git commit -qm ${name}`;
const CLONE = `git init -qb main ../upstream && (cd ../upstream && ${commit('tracked')}) && git clone -q ../upstream .`;
const ON_A_BRANCH = `${CLONE} && git switch -qc work && ${commit('earlier')}`;
const UPSTREAM_MOVES = `(cd ../upstream && ${commit('theirs')}) && git fetch -q`;
const inFolder = (script: string) => `mkdir -p code/app && cd code/app && ${script}`;

test.each([
  ['a commit', true, CLONE, commit('new')],
  [
    'a commit on a new branch, pushed',
    true,
    CLONE,
    `git switch -qc w && ${commit('new')} && git push -q origin w`,
  ],
  ['an edit to a tracked file', true, CLONE, 'echo more >> tracked'],
  ['a further edit', true, `${CLONE} && echo more >> tracked`, 'echo again >> tracked'],
  ['a staged new file', true, CLONE, 'echo new > new && git add new'],
  [
    'a commit and a rebase',
    true,
    ON_A_BRANCH,
    `${commit('new')} && ${UPSTREAM_MOVES} && git rebase -q origin/main`,
  ],
  ['a commit in a subfolder', true, inFolder(CLONE), `cd code/app && ${commit('new')}`],
  ['an edit in a subfolder', true, inFolder(CLONE), 'echo more >> code/app/tracked'],
  [
    'a commit in a repository inside another',
    true,
    `${CLONE} && ${inFolder(CLONE)}`,
    `cd code/app && ${commit('new')}`,
  ],
  ['a commit in a new clone', true, 'true', inFolder(`${CLONE} && ${commit('new')}`)],
  [
    'a commit in a new worktree',
    true,
    CLONE,
    `git worktree add -q .trees/a && cd .trees/a && ${commit('new')}`,
  ],
  ['the first commit of a repository', true, 'git init -q', commit('new')],
  ['nothing in a subfolder', false, inFolder(ON_A_BRANCH), 'true'],
  ['a new clone of earlier work', false, ON_A_BRANCH, 'git clone -q . copy'],
  ['a new worktree of earlier work', false, ON_A_BRANCH, 'git worktree add -q .trees/a'],
  [
    'a commit under node_modules',
    false,
    'true',
    `git init -q node_modules/a && cd node_modules/a && ${commit('new')}`,
  ],
  ['nothing', false, CLONE, 'true'],
  ['an untracked file', false, CLONE, 'echo log > agent.log'],
  ['an edit from before', false, `${CLONE} && echo more >> tracked`, 'true'],
  ['undoing an edit from before', false, `${CLONE} && echo more >> tracked`, 'git restore tracked'],
  ['switching to an existing branch', false, `${ON_A_BRANCH} && git switch -q main`, 'git switch -q work'],
  ['pulling main', false, CLONE, `${UPSTREAM_MOVES} && git merge -q origin/main`],
  ['a merge of main', false, ON_A_BRANCH, `${UPSTREAM_MOVES} && git merge -q --no-edit origin/main`],
  ['a rebase', false, ON_A_BRANCH, `${UPSTREAM_MOVES} && git rebase -q origin/main`],
  ['a file outside any repository', false, 'true', 'echo new > new'],
])('%s: progress is %s', async (_, expected, before, during) => {
  const sandbox = new Sandbox();
  const home = process.cwd();
  onTestFinished(async () => {
    process.chdir(home);
    vi.unstubAllEnvs();
    await sandbox.close();
  });
  // Inside a git hook, inherited variables would point these commands at the project's own repository.
  for (const name of Object.keys(process.env)) if (/^(GIT|XDG)_/.test(name)) vi.stubEnv(name, undefined);
  const identity = { GIT_AUTHOR_NAME: 'agent', GIT_COMMITTER_NAME: 'agent', EMAIL: 'agent@example.com' };
  for (const [name, value] of Object.entries({ ...sandbox.baseEnv(), ...identity })) vi.stubEnv(name, value);
  process.chdir(sandbox.cwd);

  execSync(before, { stdio: 'pipe' });
  const progressed = await watchCheckout(sandbox.cwd, process.env);
  execSync(during, { stdio: 'pipe' });
  expect(await progressed()).toBe(expected);
});
