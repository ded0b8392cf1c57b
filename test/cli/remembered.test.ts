import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cloneOf, filesOn } from '../harness/clone.js';
import { world } from '../harness/world.js';

async function checkout(issues = 2) {
  const here = await world();
  const { sandbox, repo } = here;
  repo.addIssues(issues);
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: sandbox.cwd, env: sandbox.baseEnv(), stdio: 'ignore' });
  git('init');
  git('-c', 'user.name=Test', '-c', 'user.email=', 'commit', '--allow-empty', '--message=Start');
  const folder = join(sandbox.cwd, '.git', 'issue-claims', 'claims');
  const notes = () =>
    readdirSync(folder).flatMap((each) =>
      readdirSync(join(folder, each)).map((name) => join(folder, each, name)),
    );
  return {
    ...here,
    git,
    notes,
    sh: (line: string, options = {}) => here.cli(line.split(' '), options),
    elsewhere: (line: string) => here.cli(line.split(' '), { cwd: sandbox.folder() }),
    held: () => Array.from({ length: issues }, (_, at) => at + 1).filter((n) => repo.issue(n).labels.length),
    age: () => notes().forEach((path) => utimesSync(path, 0, 0)),
  };
}

test('fresh shells renew, verify and finish a claim, which is then forgotten', async () => {
  const { sh, sandbox, held, notes } = await checkout();
  const cwd = join(sandbox.cwd, 'deep');
  mkdirSync(cwd);
  await sh('next');
  expect(await sh('renew', { cwd })).toMatchObject({ code: 0, stdout: 'renewed #1\n' });
  expect((await sh('verify')).code).toBe(0);
  expect((await sh('finish --decision continue')).stdout).toBe('continue\n');
  expect((await sh('finish --outcome failure')).stdout).toBe('release\n');
  expect({ held: held(), notes: notes() }).toEqual({ held: [], notes: [] });
  expect((await sh('renew')).code).toBe(2);
});

test('a reserved key is started and released', async () => {
  const { sh, notes } = await checkout();
  await sh('reserve --key Tidy/Up');
  expect((await sh('start')).stdout).toBe('started key tidy/up\n');
  expect((await sh('release')).stdout).toBe('released key tidy/up\n');
  expect(notes()).toEqual([]);
});

test('two agents in one checkout get different issues, and must name what they end', async () => {
  const { sh, held } = await checkout();
  await sh('next');
  expect((await sh('claim 1')).code).toBe(4);
  expect((await sh('next')).stdout).toBe('2\n');
  expect(await sh('finish')).toMatchObject({ code: 2, stderr: expect.stringMatching(/#1 .*#2 /) });
  expect((await sh('release 1')).code).toBe(0);

  // The first agent repeats itself.
  for (const line of ['finish', 'release'])
    expect(await sh(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(`${line} 2`) });
  expect(held()).toEqual([2]);
  expect((await sh('renew')).stdout).toBe('renewed #2\n');
  expect((await sh('finish 2')).stdout).toBe('release\n');
});

test('claims that are made at once are all remembered', async () => {
  const { sh, held } = await checkout(4);
  await Promise.all([1, 2, 3, 4].map((n) => sh(`claim ${n}`)));
  const released = await Promise.all([1, 2, 3].map((n) => sh(`release ${n}`)));
  expect(released.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(held()).toEqual([4]);
  expect((await sh('verify 4')).code).toBe(0);
});

test("one session's claims are renewed and finished together", async () => {
  const { sh, held, notes } = await checkout();
  await sh('next --count 2');
  expect((await sh('renew')).stdout).toBe('renewed #1\nrenewed #2\n');
  expect((await sh('release')).code).toBe(2);
  await sh('finish');
  expect({ held: held(), notes: notes() }).toEqual({ held: [], notes: [] });
});

test('another worktree, another repository, a given session and a run do not get the session', async () => {
  const { sh, git, sandbox, sim, repo } = await checkout();
  await sh('claim 1');
  const cwd = join(sandbox.folder(), 'second');
  git('worktree', 'add', cwd);
  sim.createRepo('acme/other').addIssue();
  expect((await sh('verify 1', { cwd })).code).toBe(2);
  expect((await sh('verify 1 --repo acme/other')).code).toBe(2);
  expect((await sh('verify 1 --session other')).code).toBe(4);
  expect((await sh('verify 1', { run: repo.startRun() })).code).toBe(4);
  expect((await sh(`verify 1 --repo ${repo.fullName.toUpperCase()}`)).code).toBe(0);
});

test('with an old session remembered, release frees a dead holder and a label, but no live holder', async () => {
  const { sh, elsewhere, sim, repo, held } = await checkout(3);
  for (const n of [1, 2, 3]) {
    await sh(`claim ${n}`);
    await elsewhere(`release ${n} --force`);
  }
  await elsewhere('claim 1');
  sim.advance({ minutes: 30 });
  repo.issue(2).label('in-progress');
  await elsewhere('claim 3');
  expect((await sh('verify 3')).code).toBe(4);

  expect((await sh('release 1')).code).toBe(0);
  expect((await sh('release 2')).code).toBe(0);
  expect((await sh('release 3')).code).toBe(4);
  expect(held()).toEqual([3]);
});

test("a release with no target never reaches the claim's next holder", async () => {
  const { sh, elsewhere, sim, held } = await checkout();
  await sh('claim 1');
  await elsewhere('release 1 --force');
  await elsewhere('claim 1');
  sim.advance({ minutes: 30 });
  expect((await sh('release --force')).code).toBe(2);
  expect((await sh('release')).code).toBe(4);
  expect(held()).toEqual([1]);
});

test('a claim that ended elsewhere is forgotten after a window, and one that is still held is not', async () => {
  const { sh, elsewhere, age, held } = await checkout();
  await sh('claim 1');
  await sh('claim 2');
  age();
  expect((await sh('finish')).code).toBe(2);
  await elsewhere('release 1 --force');
  expect((await sh('finish')).code).toBe(0);
  expect(held()).toEqual([]);
});

test("an agent that has just lost its claim does not finish its neighbour's", async () => {
  const { sh, elsewhere, held } = await checkout();
  await sh('claim 1');
  await elsewhere('release 1 --force');
  await sh('claim 2');
  expect((await sh('finish')).code).toBe(2);
  expect(held()).toEqual([2]);
});

test('a list that cannot be written or read costs no claim', async () => {
  const { sh, sandbox, held, notes } = await checkout();
  await sh('claim 1');
  writeFileSync(notes()[0], '{"tar');
  expect((await sh('renew')).code).toBe(2);

  const cwd = sandbox.folder();
  execFileSync('git', ['init', '--quiet'], { cwd, env: sandbox.baseEnv(), stdio: 'ignore' });
  writeFileSync(join(cwd, '.git', 'issue-claims'), '');
  expect(await sh('claim 2', { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('--session'),
  });
  expect(held()).toEqual([1, 2]);
});

test('push and ask need no session, and a former holder is refused', async () => {
  const here = await world();
  const [asked] = here.repo.addIssues(2);
  const clone = await cloneOf(here);
  const sh = (line: string) => here.cli(line.split(' '), { cwd: clone.folder });
  await sh('next --checkout');
  await clone.commit({ oil: 'a drop' });
  expect((await sh('push')).code).toBe(0);
  expect(filesOn(here.repo, 'agent/issue-1')).toMatchObject({ oil: 'a drop' });
  expect((await sh('ask --question Which?')).code).toBe(0);
  expect(asked.labels).toEqual(['needs:human']);

  await sh('next --checkout');
  await clone.commit({ late: '' });
  await here.cli(['release', '2', '--force']);
  expect((await sh('push')).code).toBe(4);
});
