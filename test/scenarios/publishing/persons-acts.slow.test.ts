import { describe, expect, test } from 'vitest';
import { BRANCH, COMMIT, commentOn, filesOn, inReview, published, recordOf, WAITS, WAYS } from './stage.js';

const FIXES = `echo 3 > third.txt; ${COMMIT} Third; echo 4 > left.txt`;
const FIXED = { 'first.txt': '1\n', 'third.txt': '3\n', 'left.txt': '4\n' };

describe.each(WAYS)('by %s', (way) => {
  test("a person's purge stands, and the agent's commits go on top of it", async () => {
    const { repo, by, meanwhile, purge } = await inReview();
    const running = by(way, `${FIXES}; ${WAITS}`);
    await meanwhile(purge);
    const { code, stderr } = await running;
    expect(code, stderr).toBe(0);
    expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), ...FIXED, 'second.txt': '2\n' });
    expect(published(repo)).not.toMatch(/leaked|Oops/);
    expect(published(repo)).toContain('Third');
  });

  test.each([
    ['closes the pull request', ({ pull }) => pull.close(), 'no longer open'],
    ['deletes the branch', ({ repo }) => repo.deleteBranch(BRANCH), /no longer open|was deleted/],
  ])('where a person %s, the chain ends and nothing is opened again', async (_, act, words) => {
    const stage = await inReview();
    const { repo, by, meanwhile, tip, parked } = stage;
    const running = by(way, `${FIXES}; ${WAITS}`);
    await meanwhile(() => act(stage));
    const there = tip() !== undefined;
    await running;
    expect([repo.pulls.length, tip() !== undefined, recordOf(repo).state, parked()]).toEqual([
      1,
      there,
      'free',
      true,
    ]);
    expect(commentOn(repo)).toMatch(words);
  });
});

test.each([
  ['only winds the branch back', FIXES, ({ repo, clean }) => repo.setRef(`refs/heads/${BRANCH}`, clean), 0],
  [
    'purges, and the agent has amended that commit',
    `echo 3 > third.txt; git add -A; git commit -q --amend --no-edit; echo 4 > left.txt`,
    ({ purge }) => purge(),
    0,
  ],
  ['purges a file that the agent has edited', `echo more >> leak.txt; ${FIXES}`, ({ purge }) => purge(), 1],
])('where a person %s, what was taken off does not come back', async (_, script, act, code) => {
  const stage = await inReview();
  const running = stage.by('work', `${script}; ${WAITS}`);
  await stage.meanwhile(() => act(stage));
  expect((await running).code).toBe(code);
  expect(filesOn(stage.repo, BRANCH)).toMatchObject(FIXED);
  expect(published(stage.repo)).not.toContain('leaked');
});

test('a purge between two claims stands in a clone that still has the old commits', async () => {
  const { repo, inClone, agent, clean, by } = await inReview();
  await inClone(['claim', '1', '--checkout']);
  await agent(`echo 3 > third.txt; ${COMMIT} Third`);
  await inClone(['release', '1']);
  repo.setRef(`refs/heads/${BRANCH}`, clean);
  await by('finish --deliver', 'echo 4 > left.txt');
  expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), ...FIXED });
});

test('a chain that would go on ends once its pull request is closed, and a merged branch is not made again', async () => {
  const closed = await inReview();
  const failing = closed.work(
    ['1', '--continuations', '2'],
    `echo run >> "$OUT/runs"; ${FIXES}; ${WAITS}; exit 1`,
  );
  await closed.meanwhile(() => closed.pull.close());
  await failing;
  expect([closed.seen('runs'), closed.parked()]).toEqual(['run\n', true]);

  const { repo, pull, by, meanwhile, tip, kept } = await inReview();
  const running = by('work', `${FIXES}; ${WAITS}`);
  await meanwhile(() => pull.merge({ squash: true, deleteBranch: true }));
  await running;
  expect([tip(), repo.pulls.length, recordOf(repo).state, kept().length]).toEqual([undefined, 1, 'free', 1]);
});

test("the agent's own rebase is delivered, but its reset does not drop a person's commit", async () => {
  const rebased = await inReview();
  rebased.repo.setFile('newer.txt', 'n');
  expect(
    (
      await rebased.by(
        'work',
        `git rebase -q main; ${FIXES}; git add -A; git commit -qm Last; git rev-parse HEAD > "$OUT/head"`,
      )
    ).code,
  ).toBe(0);
  expect(rebased.tip()).toBe(rebased.seen('head').trim());

  const { repo, by } = await inReview();
  await by('work', `git reset -q --hard main; ${FIXES}`);
  expect(filesOn(repo, BRANCH)).toMatchObject({ ...FIXED, 'second.txt': '2\n' });
});

describe('a merge with a conflict', () => {
  async function conflicted() {
    const stage = await inReview();
    stage.repo.setFile('first.txt', 'theirs\n');
    stage.sim.catchUp();
    return stage;
  }
  const MERGES = `echo 3 > third.txt; ${COMMIT} Third; git merge main || true`;
  const hasBase = (repo) =>
    repo.git.reaches(repo.git.ref(`refs/heads/${BRANCH}`), repo.git.ref('refs/heads/main'));

  test.each([
    ['left as it is', MERGES],
    ['left at a failure', `${MERGES}; exit 1`],
    ['staged', `${MERGES}; git add -A`],
    ['committed, and built on', `${MERGES}; ${COMMIT} Merge; echo 5 > fifth.txt; ${COMMIT} Fifth`],
    [
      'met in a rebase, and committed',
      `echo 3 > third.txt; ${COMMIT} Third; git rebase main || true; git add -A; GIT_EDITOR=true git rebase --continue`,
    ],
  ])('that is %s is not pushed, and the commits before it are', async (how, script) => {
    const { repo, by, kept } = await conflicted();
    const { code } = await by('work', script);
    expect(published(repo)).not.toContain('<<<<<<<');
    expect([code, kept().length, recordOf(repo).ending.outcome]).toEqual([1, 1, 'failure']);
    expect(commentOn(repo)).toMatch(/merge is not finished.*first\.txt/);
    if (!how.includes('rebase'))
      expect([hasBase(repo), filesOn(repo, BRANCH)['third.txt']]).toEqual([false, '3\n']);
    expect(filesOn(repo, BRANCH)['first.txt']).toBe('1\n');
  });

  test.each([
    ['in the file alone', `${MERGES}; echo both > first.txt`],
    ['after it was committed with its markers', `${MERGES}; ${COMMIT} Merge; echo both > first.txt`],
  ])('that is resolved %s is concluded', async (_, script) => {
    const { repo, by } = await conflicted();
    const { code, stderr } = await by('work', script);
    expect(code, stderr).toBe(0);
    expect([hasBase(repo), filesOn(repo, BRANCH)['first.txt']]).toEqual([true, 'both\n']);
    expect(published(repo)).not.toContain('<<<<<<<');
  });

  test('is still there for the next agent to resolve', async () => {
    const { repo, by } = await conflicted();
    await by('work', MERGES);
    expect((await by('work', 'grep -q "<<<<<<<" first.txt; echo both > first.txt')).code).toBe(0);
    expect([hasBase(repo), filesOn(repo, BRANCH)['first.txt']]).toEqual([true, 'both\n']);
  });
});
