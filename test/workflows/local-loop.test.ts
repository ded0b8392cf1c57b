import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { bundlePath, type Env } from '../harness/index.js';
import { commitsOn, statesOf } from './evidence.js';
import { runProgram } from './program.js';
import { commit, stage } from './stage.js';
import { ROOT } from './workflow-file.js';

async function laptop() {
  const here = await stage();
  const [bin, cwd] = [here.sandbox.folder('bin'), here.sandbox.folder('clone')];
  symlinkSync(bundlePath('cli'), join(bin, 'issue-claims'));
  const PATH = [bin, here.standIns.PATH].join(delimiter);
  const env = { ...here.sandbox.baseEnv(), ...here.env, ...here.standIns, PATH };
  const identity = ['--config=user.name=maintainer', '--config=user.email=maintainer@example.com'];
  execFileSync('git', ['clone', '--quiet', ...identity, here.origin, cwd], { env });
  const loop = (args: string[] = [], changes: Env = {}) =>
    runProgram(join(ROOT, 'examples', 'local-loop.sh'), args, { cwd, env: { ...env, ...changes } });
  return { here, cwd, loop };
}

test('the loop resumes an agent that made progress, works through its milestone, and ends', async () => {
  const { here, loop } = await laptop();
  here.repo.addIssues(2, { milestone: '6' });
  here.repo.addIssue();
  here.agent = () => ({
    shell: commit(`turn-${here.turns.length}`),
    ends: here.turns.length === 1 ? 'error_max_turns' : 'success',
  });

  const { code, log } = await loop(['--milestone', '6']);

  expect(code, log).toBe(0);
  expect(here.turns.map(({ issue, resume }) => [issue, resume])).toEqual([
    [1, undefined],
    [1, here.turns[0].id],
    [2, undefined],
  ]);
  expect(commitsOn(here, 'agent/issue-1')).toEqual(['Add turn-1', 'Add turn-2']);
  expect(commitsOn(here, 'agent/issue-2')).toEqual(['Add turn-3']);
  expect([1, 2, 3].map((issue) => statesOf(here, issue).at(-1))).toEqual(['review', 'review', undefined]);
});

test('the loop gives up when every agent fails, and leaves nothing claimed or parked', async () => {
  const { here, loop } = await laptop();
  const issues = here.repo.addIssues(3);
  here.agent = () => ({ ends: 'error_during_execution' });

  const { code, log } = await loop();

  expect(code, log).toBe(1);
  expect(here.turns).toHaveLength(5);
  expect(issues.flatMap(({ labels }) => labels)).toEqual([]);
});

test('the loop starts no agent with a target or a bad token, or in a clone with changes', async () => {
  const { here, cwd, loop } = await laptop();
  here.repo.addIssue();

  expect(await loop(['1'])).toMatchObject({ code: 2 });
  expect(await loop([], { GITHUB_TOKEN: 'expired' })).toMatchObject({ code: 1 });
  writeFileSync(join(cwd, 'notes'), '');
  expect(await loop()).toMatchObject({ code: 1, log: expect.stringContaining('uncommitted changes') });

  expect(here.turns).toEqual([]);
});
