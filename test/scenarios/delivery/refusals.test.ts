import { expect, test } from 'vitest';
import { BRANCH, CI, commentOn, DELIVER, filesOn, inJob, recordOf } from './stage.js';

test.each([
  ['changes', { [CI]: 'two' }],
  ['is added', { '.github/workflows/new.yml': 'new' }],
  ['is deleted', { [CI]: null }],
  ['changes together with a file that conflicts', { [CI]: 'two', 'a.txt': 'other' }],
  ['changes, and a push takes one ref', { [CI]: 'two' }, 1],
])(
  'the work is pushed though a workflow file %s on the default branch during the run',
  async (_, files, most) => {
    const { repo, step } = await inJob();
    repo.mostRefsInPush = most ?? Infinity;
    repo.push('main', { files });
    expect(await step(DELIVER)).toMatchObject({ code: 0, outputs: { decision: 'review' } });
    expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'a.txt': 'work' });
  },
);

test('so it is by push, beside uncommitted edits, and a branch that exists needs no merge', async () => {
  const { repo, clone, step } = await inJob();
  repo.setFile(CI, 'two');
  clone.write({ 'a.txt': 'unfinished' });
  expect((await step({ command: 'push' })).code).toBe(0);
  expect([filesOn(repo, BRANCH)['a.txt'], clone.read('a.txt')]).toEqual(['work', 'unfinished']);
  repo.setFile(CI, 'three');
  expect((await step(DELIVER)).code).toBe(0);
  expect(filesOn(repo, BRANCH)).toMatchObject({ 'a.txt': 'unfinished', [CI]: 'two' });
});

test("work on another base is pushed without the default branch's code, and proposed to that base", async () => {
  const { repo, step } = await inJob((repo) => repo.createBranch('release'), { base: 'release' });
  repo.push('main', { files: { [CI]: 'two', 'main.txt': 'm' } });
  expect(await step(DELIVER)).toMatchObject({ code: 0, outputs: { decision: 'review' } });
  expect([repo.pulls[0].pull.base, filesOn(repo, BRANCH)['main.txt']]).toEqual(['release', undefined]);
});

test.each([
  [
    'a Git LFS object that nobody has',
    ({ clone }) =>
      clone.write({
        'a.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 1\n`,
      }),
    'GH008',
  ],
  ['a protected branch', ({ repo }) => repo.protectedBranches.add(BRANCH), 'protected branch'],
])(
  'a push that is refused for %s is reported, parks the issue, and still ends the run with its cost',
  async (_, arrange, cause) => {
    const made = await inJob();
    const { repo, clone, step, tip } = made;
    arrange(made);
    expect((await step({ ...DELIVER, cost: 2 })).code).toBe(1);
    expect(commentOn(repo)).toMatch(new RegExp(`The work was not pushed.*${cause}`));
    expect([tip(), recordOf(repo).total.usd]).toEqual([undefined, 2]);
    expect(commentOn(repo)).toContain('since its work could not be pushed');
    expect(repo.issue(1).hasLabel('needs:human')).toBe(true);
    expect(await clone.git('status', '--porcelain')).toBe('');
  },
);

test.each([
  [
    'the setting',
    (repo) => (repo.actionsMayOpenPulls = false),
    'Allow GitHub Actions to create and approve pull requests',
  ],
  [
    'the permission',
    (repo) => repo.addWorkflow('agent.yml', { permissions: { pull_requests: 'read' } }),
    'pull-requests: write',
  ],
])(
  'where %s forbids a pull request, the work is pushed, named and not paid for again',
  async (_, arrange, named) => {
    const { sim, repo, step, action } = await inJob(arrange);
    Object.assign(sim.lag, { refs: 2, issueLists: 12 });
    const { code, stdout, outputs } = await step(DELIVER);
    expect([code, outputs.decision, filesOn(repo, BRANCH)['a.txt']]).toEqual([1, 'release', 'work']);
    for (const text of [stdout, commentOn(repo)]) expect(text).toContain(named);
    expect(recordOf(repo).unharvested.branch).toBe(BRANCH);
    expect((await action({ command: 'next' })).outputs.claimed).toBe('false');
  },
);

test('work that conflicts with newer commits is refused by push, and delivered to a branch of its own', async () => {
  const { repo, clone, step, tip } = await inJob();
  const [mine, theirs] = [await clone.head(), repo.push(BRANCH, { files: { 'a.txt': 'theirs' } })];
  expect(await step({ command: 'push' })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`git merge ${theirs}`),
  });
  expect((await step(DELIVER)).code).toBe(1);
  const rescue = `${BRANCH}-${mine.slice(0, 7)}`;
  expect([tip(), tip(rescue), repo.pulls]).toEqual([theirs, mine, []]);
  expect(commentOn(repo)).toContain(rescue);
});

test('a lock that a killed git has left does not keep the commits from being pushed', async () => {
  const { repo, clone, step } = await inJob();
  clone.write({ 'b.txt': 'b', '.git/index.lock': '' });
  expect((await step(DELIVER)).code).toBe(1);
  expect([filesOn(repo, BRANCH)['a.txt'], clone.read('b.txt'), repo.pulls]).toEqual(['work', 'b', []]);
  expect(commentOn(repo)).toMatch(/last edits could not be committed.*index.lock/);
});

test('when git cannot reach GitHub, the claim is kept, and a repeat delivers', async () => {
  const { sim, repo, step } = await inJob();
  const outage = sim.faults.fail({ path: '/git-receive-pack', times: 'forever' });
  expect([(await step(DELIVER)).code, recordOf(repo).state]).toEqual([1, 'working']);
  outage.remove();
  expect((await step(DELIVER)).outputs.decision).toBe('review');
});
