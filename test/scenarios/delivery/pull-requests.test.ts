import { expect, test } from 'vitest';
import { BRANCH, deliveryStage, filesOn, mergeBranch, recordOf } from './stage.js';

const OPEN = { method: 'POST', path: /\/pulls$/ };

async function worked({ arrange = (made) => void made, flags = {}, ...options } = {}) {
  const made = await deliveryStage(options);
  await arrange(made);
  const holder = await made.worker('a', { flags });
  await holder.take();
  await holder.clone.commit({ 'a.txt': 'a' });
  made.sim.advance({ minutes: 20 });
  const pulls = () => made.repo.pulls.map(({ pull, current }) => [pull.head, current.body]);
  return { ...made, ...holder, pulls };
}

test.each([
  ['a lost answer', ({ sim }) => sim.faults.reset(OPEN, { after: true })],
  ['a 502', ({ sim }) => sim.faults.fail(OPEN)],
  ['a repeat', ({ deliver }) => deliver()],
])('%s still leaves exactly one pull request, under lag', async (_, strike) => {
  const made = await worked({ lag: 'harsh' });
  await strike(made);
  expect(await made.end()).toMatchObject({ decision: 'review' });
  expect([made.pulls(), recordOf(made.repo).pull]).toEqual([
    [[BRANCH, expect.stringMatching(/^Closes #1$/m)]],
    2,
  ]);
});

test.each([
  [BRANCH, 'Mine. Fixes #1', 'Mine. Fixes #1'],
  [BRANCH, 'Mine', 'Closes #1\n\nMine'],
  ['fix-it', 'Fixes #1', 'Fixes #1'],
  ['fix-it', 'Mine', 'Closes #1\n\nMine'],
])(
  "the agent's own pull request from %s that says %j is the only one, and gets the last edits",
  async (head, body, linked) => {
    const { repo, clone, end, pulls } = await worked({ lag: 'harsh' });
    await clone.git('checkout', '-B', head);
    await clone.git('push', 'origin', head);
    repo.openPull({ head, body });
    clone.write({ 'b.txt': 'b' });
    expect(await end()).toMatchObject({ decision: 'review' });
    expect([pulls(), filesOn(repo, head)['b.txt']]).toEqual([[[head, linked]], 'b']);
  },
);

test.each([
  { draft: true, head: BRANCH },
  { draft: false, head: BRANCH },
  { draft: false, head: 'fix-it' },
])(
  'a pull request that the chain took over gets the work, and no second one: %j',
  async ({ draft, head }) => {
    const arrange = async ({ repo, worker }) => {
      const earlier = await worker('earlier');
      await earlier.claim();
      repo.push(head, { files: { 'first.txt': '1' } });
      repo.openPull({ head, closes: 1, draft });
      await earlier.finish({ outcome: draft ? 'failure' : 'success', interrupted: draft });
    };
    const { repo, end, pulls } = await worked({ arrange });
    expect(await end()).toMatchObject({ decision: 'review' });
    expect([pulls().length, filesOn(repo, head)]).toMatchObject([1, { 'first.txt': '1', 'a.txt': 'a' }]);
  },
);

test("a rival's pull request gets no duplicate, a stranger's stops nothing, and nor does one that it builds on", async () => {
  const rivalled = await worked();
  rivalled.repo.addCollaborator('rival');
  rivalled.repo.openPull({ head: 'theirs', closes: 1, author: 'rival' });
  await rivalled.end();
  expect([rivalled.pulls().length, filesOn(rivalled.repo, BRANCH)['a.txt']]).toEqual([1, 'a']);

  const { repo, clone, end, pulls, tip } = await worked();
  repo.openPull({ head: BRANCH, closes: 1, fork: true });
  repo.push('earlier', { files: { 'e.txt': 'e' } });
  repo.openPull({ head: 'earlier', body: 'Other work' });
  const earlier = tip('earlier');
  await clone.git('pull', '--no-rebase', '--no-edit', 'origin', 'earlier');
  await end();
  expect([pulls().slice(1), tip('earlier')]).toEqual([
    [
      ['earlier', 'Other work'],
      [BRANCH, expect.stringMatching(/^Closes #1$/m)],
    ],
    earlier,
  ]);
});

test('work that has merged already is not proposed again', async () => {
  const { repo, deliver, pulls } = await worked({
    flags: { base: 'next' },
    arrange: ({ repo }) => repo.createBranch('next'),
  });
  await deliver();
  mergeBranch(repo, BRANCH, { squash: true });
  await deliver();
  expect(pulls()).toHaveLength(1);
});

test.each(['failure', 'max-turns', 'cancelled', 'outage'])('after %s it only pushes', async (outcome) => {
  const { repo, clone, end, pulls } = await worked({ lag: 'harsh', flags: { continuations: 1 } });
  clone.write({ 'b.txt': 'b' });
  const { decision } = await end(outcome);
  expect([pulls(), filesOn(repo, BRANCH)['b.txt']]).toEqual([[], 'b']);
  expect(decision).toBe(['failure', 'max-turns'].includes(outcome) ? 'continue' : 'release');
});

test('a success with no commits makes no branch, and a closed issue gets no pull request', async () => {
  const { repo, clone, deliver, tip, pulls } = await worked();
  const head = await clone.head();
  await clone.git('reset', '--hard', 'main');
  await deliver();
  expect(tip()).toBeUndefined();
  await clone.git('reset', '--hard', head);
  repo.issue(1).close();
  await deliver();
  expect([tip(), pulls()]).toEqual([head, []]);
});

test('an unfinished rebase takes no commit off the branch, and a missing signing key loses no edit', async () => {
  const { repo, clone, push, deliver, said } = await worked();
  await clone.commit({ 'b.txt': 'b' });
  await push();
  repo.setFile('a.txt', 'conflicting');
  await expect(clone.git('pull', '--rebase', 'origin', 'main')).rejects.toThrow();
  await expect(push()).rejects.toThrow('A rebase is under way');
  await deliver(false);
  expect([said(), filesOn(repo, BRANCH)]).toMatchObject([
    expect.stringContaining('kept/rebase'),
    { 'a.txt': 'a', 'b.txt': 'b' },
  ]);

  await clone.git('config', 'commit.gpgSign', 'true');
  await clone.git('config', 'gpg.program', 'false');
  clone.write({ 'c.txt': 'c' });
  await deliver(false);
  expect(filesOn(repo, BRANCH)['c.txt']).toBe('c');
});

test("a key's work gets a pull request named after it", async () => {
  const { repo, worker } = await deliveryStage({ lag: 'harsh' });
  const { clone, take, end } = await worker('a');
  await take('nightly deps');
  clone.write({ 'a.txt': 'a' });
  expect(await end('success', 'nightly deps')).toMatchObject({ decision: 'review' });
  expect(repo.pulls.map(({ current }) => current.title)).toEqual(['nightly deps']);
});
