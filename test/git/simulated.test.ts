import { readFileSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { cloneOf, filesOn, mergeBranch } from '../harness/clone.js';
import { world } from '../harness/world.js';

async function cloned(options = {}) {
  const made = await world();
  made.repo.setFile('.github/workflows/ci.yml', 'one');
  const clone = await cloneOf(made, options);
  const as = (token: string, ...args: string[]) => {
    const key = `http.${made.sim.urls.server}/.extraheader`;
    return clone.git('-c', `${key}=`, '-c', `${key}=Authorization: basic ${btoa(`x:${token}`)}`, ...args);
  };
  return { ...made, clone, as };
}

test('pushes and API calls meet in the same refs, and large binary files survive a merge', async () => {
  const made = await cloned({ shallow: true });
  const { sim, repo, clone } = made;
  const bytes = randomBytes(1_500_000);
  const sha = await clone.commit({ 'a/b.bin': bytes });
  await clone.git('push', 'origin', 'HEAD:refs/heads/topic');
  expect(repo.head('refs/heads/topic')).toMatchObject({ sha, message: 'Write a/b.bin' });
  repo.setFile('README.md', 'newer');
  repo.openPull({ head: 'topic' });
  mergeBranch(repo, 'topic', { squash: true });
  const second = await cloneOf(made);
  await second.git('fsck', '--strict');
  expect(readFileSync(`${second.folder}/a/b.bin`).equals(bytes)).toBe(true);
  expect(second.read('README.md')).toBe('newer');
  expect(sim.log.entries).toEqual([]);
});

test.each([
  [true, {}],
  [false, { a: 'a' }],
])('a ref that moves during a push stops the others only if it is atomic (%s)', async (atomic, files) => {
  const { sim, repo, clone } = await cloned();
  await clone.commit({ a: 'a' });
  const hold = sim.faults.hold({ path: '/git-receive-pack' });
  const pushing = clone.git(
    'push',
    atomic ? '--atomic' : '-q',
    'origin',
    'HEAD:refs/heads/x',
    'HEAD:refs/y/z',
  );
  await hold.arrived;
  repo.writeCommit('refs/y/z', 'first');
  hold.release();
  await expect(pushing).rejects.toThrow('cannot lock ref');
  expect(filesOn(repo, 'x').a).toBe(files.a);
});

test('tokens, permissions and the rules of a repository are checked', async () => {
  const { sim, repo, clone, as } = await cloned();
  await clone.commit({ a: 'a' });
  const push = (token: string, ...branches: string[]) =>
    as(token, 'push', 'origin', ...branches.map((branch) => `HEAD:refs/heads/${branch}`));
  await expect(as('ghp_unknown', 'fetch')).rejects.toThrow(/could not read Username/);
  await expect(as(sim.personToken('stranger'), 'fetch')).rejects.toThrow('not found');
  await expect(push(repo.actionsToken({ contents: 'read' }), 'x')).rejects.toThrow('403');
  await push(repo.actionsToken(), 'old');

  repo.setFile('.github/workflows/ci.yml', 'two');
  await clone.commit({ b: 'b' });
  await expect(push(repo.actionsToken(), 'new')).rejects.toThrow('without `workflows` permission');
  await push(repo.actionsToken(), 'old');
  repo.mostRefsInPush = 1;
  await expect(push(sim.personToken(), 'x', 'y')).rejects.toThrow('more than 1 branches');
  expect(repo.refs('refs/heads/')).toEqual(['refs/heads/main', 'refs/heads/old']);
});

test("GitHub's limit on a file's size holds for every commit and every ref", async () => {
  const { clone } = await cloned();
  await clone.commit({ huge: Buffer.alloc(100 * 2 ** 20 + 1) });
  await clone.git('rm', '-q', 'huge');
  await clone.git('commit', '-qm', 'Remove it');
  await expect(clone.git('push', 'origin', 'HEAD:refs/kept/x')).rejects.toThrow('GH001');
});

test.each([
  ['creation', 'creations being restricted'],
  ['pull_request', 'through a pull request'],
  ['required_signatures', 'verified signatures'],
])('the rule %s refuses the branches that it names, and no other ref', async (rule, words) => {
  const { repo, clone } = await cloned();
  repo.branchRules = [{ branches: /^agent\//, rule }];
  await clone.commit({ a: 'a' });
  await expect(clone.git('push', 'origin', 'HEAD:refs/heads/agent/x')).rejects.toThrow(words);
  await clone.git('push', 'origin', 'HEAD:refs/heads/other', 'HEAD:refs/agent/x');
  expect(repo.refs()).toEqual(['refs/agent/x', 'refs/heads/main', 'refs/heads/other']);
});
