import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Clone } from '../../harness/clone.js';
import { BRANCH, cloneOf, deliveryStage, filesOn, mergeBranch, recordOf } from './stage.js';

const names = (repo, branch = BRANCH) =>
  Object.keys(filesOn(repo, branch)).filter((name) => name !== 'README.md');

test.each([
  { shallow: false, local: 'nothing', server: 'adds' },
  { shallow: true, local: 'a commit', server: 'adds' },
  { shallow: false, local: 'edits', server: 'adds' },
  { shallow: true, local: 'a commit', server: 'rebases' },
])(
  "a laptop with $local unpushed builds on a server's work, which $server (shallow: $shallow)",
  async (row) => {
    const { repo, shell } = await deliveryStage();
    repo.push('main', { commits: 2 });
    const [laptop, server] = [await shell('laptop', row), await shell('server', row)];
    await laptop.ok('claim', '1', '--checkout');
    await laptop.clone.commit({ 'laptop.txt': '1' });
    await laptop.ok('push', '1');
    if (row.local === 'a commit') await laptop.clone.commit({ 'local.txt': '2' });
    if (row.local === 'edits') laptop.clone.write({ 'local.txt': '2' });
    await laptop.ok('release', '1');

    repo.setFile('main.txt', 'newer');
    await server.ok('claim', '1', '--checkout');
    if (row.server === 'rebases') await server.clone.git('rebase', 'origin/main');
    const theirs = await server.clone.commit({ 'laptop.txt': 'improved', 'server.txt': '3' });
    await server.ok('push', '1');
    await server.ok('release', '1');

    await laptop.ok('next', '--checkout');
    expect(laptop.clone.read('laptop.txt')).toBe('improved');
    laptop.clone.write({ 'last.txt': '4' });
    expect((await laptop.ok('finish', '1', '--deliver', '--outcome', 'success')).stdout).toBe('review\n');
    expect(names(repo)).toEqual(expect.arrayContaining(['laptop.txt', 'last.txt', 'server.txt']));
    expect(names(repo).includes('local.txt')).toBe(row.local !== 'nothing');
    expect(repo.history(`refs/heads/${BRANCH}`).map(({ sha }) => sha)).toContain(theirs);
  },
);

test('local commits that conflict with the remote are kept on a branch of their own', async () => {
  const { repo, worker } = await deliveryStage();
  const { clone, take, said } = await worker('a');
  await take();
  const mine = await clone.commit({ 'a.txt': 'mine' });
  const head = repo.push(BRANCH, { files: { 'a.txt': 'theirs' } });
  expect(await take()).toMatchObject({ head, continues: true, unpushed: 0 });
  const kept = `kept/${BRANCH}-${mine.slice(0, 7)}`;
  expect(said()).toContain(kept);
  expect([await clone.git('rev-parse', kept), await clone.git('status', '--porcelain')]).toEqual([mine, '']);
});

test('a shallow clone goes on with a branch that parted from the base long ago', async () => {
  const { repo, worker } = await deliveryStage();
  repo.push('main', { commits: 3 });
  repo.push(BRANCH, { files: { 'old.txt': 'o' } });
  repo.push('main', { commits: 5, files: { 'main.txt': 'm' } });
  const { clone, take, end } = await worker('a', { shallow: true });
  await take();
  expect(await clone.git('rev-list', '--count', 'origin/main..')).toBe('1');
  expect(await end()).toMatchObject({ decision: 'review' });
});

test.each([
  { squash: true, deleteBranch: false, fresh: false },
  { squash: true, deleteBranch: false, fresh: true },
  { squash: true, deleteBranch: true, fresh: false },
  { squash: false, deleteBranch: false, fresh: false },
])('after a merge with %j, the branch starts afresh', async ({ fresh, ...how }) => {
  const { sim, repo, worker } = await deliveryStage();
  const first = await worker('a');
  await first.take();
  first.clone.write({ 'a.txt': 'a' });
  await first.end();
  await first.clone.commit({ 'late.txt': 'never pushed' });
  mergeBranch(repo, BRANCH, how);
  await first.sweep();
  sim.advance({ minutes: 5 });
  repo.issue(1).reopen();
  await first.clone.git('fetch', '--prune');

  const second = await worker('b', { clone: fresh ? undefined : first.clone });
  expect(await second.take()).toMatchObject({ continues: false, unpushed: fresh ? 0 : 1 });
  second.clone.write({ 'b.txt': 'b' });
  await second.end();
  const own = repo.git.ahead(repo.git.ref('refs/heads/main'), repo.git.ref(`refs/heads/${BRANCH}`));
  expect(own.map(({ message }) => message)).toEqual([...(fresh ? [] : ['Write late.txt']), 'Work on #1']);
  expect(recordOf(repo)).toMatchObject({ state: 'review', pull: 3 });
});

test("another issue's commits, a person's untracked files and a nested clone stay out of the work", async () => {
  const { repo, worker } = await deliveryStage({ issues: 2 });
  const { clone, take, end } = await worker('a');
  clone.write({ 'my notes.env': 'secret' });
  await take(2);
  await clone.commit({ 'two.txt': '2' });
  await take(1);
  clone.write({ 'é *.txt': '1', '-x': '1' });
  await clone.git('init', 'nested');
  await end();
  expect(names(repo)).toEqual(['-x', 'é *.txt']);
  expect(await take(2)).toMatchObject({ unpushed: 1 });
});

test('worktrees of one shallow clone work at once, and its config is left alone', async () => {
  const made = await deliveryStage({ issues: 4 });
  const { repo, sandbox, worker } = made;
  for (const issue of [1, 2]) repo.push(`agent/issue-${issue}`);
  repo.push('main', { commits: 2 });
  const clone = await cloneOf(made, { shallow: true });
  const config = clone.read('.git/config');
  repo.setFile('main.txt', 'newer');
  const trees = [1, 2, 3, 4].map((issue) => new Clone(sandbox, repo, join(sandbox.root, `tree-${issue}`)));
  for (const { folder } of trees) await clone.git('worktree', 'add', '--detach', folder);
  const work = async (tree: Clone, at: number) => {
    const { take, end } = await worker(`w${at}`, { clone: tree });
    await take(at + 1);
    tree.write({ [`${at + 1}.txt`]: 'x' });
    await end('success', at + 1);
    return names(repo, `agent/issue-${at + 1}`);
  };
  expect(await Promise.all(trees.map(work))).toEqual([
    ['1.txt'],
    ['2.txt'],
    ['3.txt', 'main.txt'],
    ['4.txt', 'main.txt'],
  ]);
  expect([repo.pulls.length, clone.read('.git/config')]).toEqual([4, config]);
  await expect((await worker('w0', { clone })).take(1)).rejects.toThrow(
    /checked out in the worktree .*tree-1/,
  );
});
