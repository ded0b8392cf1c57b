import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { watchCheckout } from '../../src/runner/git/progress.js';
import { Sandbox } from '../harness/index.js';

const commit = (name: string) => `echo ${name} > ${name} && git add ${name} && git commit -qm ${name}`;
const CLONE = `git init -qb main ../upstream && (cd ../upstream && ${commit('tracked')}) && git clone -q ../upstream .`;
const ON_A_BRANCH = `${CLONE} && git switch -qc work && ${commit('earlier')}`;
const UPSTREAM_MOVES = `(cd ../upstream && ${commit('theirs')}) && git fetch -q`;
const DEVELOP_MOVES = `(cd ../upstream && git switch -qc develop && ${commit('theirs')})`;
const inFolder = (script: string) => `mkdir -p code/app && cd code/app && ${script}`;

/** Watches a folder while a script runs in it, and says what was found and whether the watch ran the script's spy. */
async function watching(before: string, during: string) {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.close());
  const identity = { GIT_AUTHOR_NAME: 'agent', GIT_COMMITTER_NAME: 'agent', EMAIL: 'agent@example.com' };
  const options = { cwd: sandbox.cwd, env: { ...sandbox.baseEnv(), ...identity }, stdio: 'pipe' };
  execSync(before, options);
  const progressed = await watchCheckout(sandbox.cwd, options.env);
  execSync(during, options);
  return { progress: await progressed(), ran: existsSync(`${sandbox.home}/ran`) };
}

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
  [
    'a merge of another base',
    false,
    ON_A_BRANCH,
    `${DEVELOP_MOVES} && git fetch -q && git merge -q --no-edit origin/develop`,
  ],
  [
    'a pull of another base by its address',
    false,
    ON_A_BRANCH,
    `${DEVELOP_MOVES} && git pull -q --no-rebase --no-edit ../upstream develop`,
  ],
  [
    'a commit after a merge of another base',
    true,
    ON_A_BRANCH,
    `${DEVELOP_MOVES} && git fetch -q && git merge -q --no-edit origin/develop && ${commit('new')}`,
  ],
  ['a commit that is dropped again', false, CLONE, `${commit('new')} && git reset -q --hard HEAD~`],
  ['a file outside any repository', false, 'true', 'echo new > new'],
])('%s: progress is %s', async (_, expected, before, during) => {
  expect((await watching(before, during)).progress).toBe(expected);
});

const SPY = `printf '#!/bin/sh\\ntouch "$HOME/ran"\\ncat\\n' > "$HOME/spy" && chmod +x "$HOME/spy"`;
const EDIT = 'echo changed > tracked';

test.each([
  ['a file system monitor', `git config core.fsmonitor "$HOME/spy" && ${EDIT}`],
  [
    'a hook',
    `git config core.hooksPath hooks && mkdir hooks && cp "$HOME/spy" hooks/post-index-change && touch -d yesterday tracked`,
  ],
  [
    'a clean filter',
    `git config filter.spy.clean "$HOME/spy" && echo '* filter=spy' > .gitattributes && ${EDIT}`,
  ],
  ['a diff program', `git config diff.external "$HOME/spy" && ${EDIT}`],
  [
    'a text conversion',
    `git config diff.spy.textconv "$HOME/spy" && echo '* diff=spy' > .gitattributes && ${EDIT}`,
  ],
])('%s that the agent names is not run, in the checkout or in a repository inside it', async (_, names) => {
  const during = `${SPY} && (${inFolder(`${CLONE} && ${names}`)})`;
  for (const script of [during, `${SPY} && ${names}`])
    expect((await watching(CLONE, script)).ran).toBe(false);
});
