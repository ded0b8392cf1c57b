// What counts as work that a success left behind, under `base` and under skip labels.
import { expect, test } from 'vitest';
import { branchOf, recordOf, stage } from '../../harness/stage.js';
import { offered, runOnce } from './scenery.js';

const own = branchOf(1);
const SUCCESS = { outcome: 'success' };

test.each([
  [own, true],
  ['claude/issue-1-20260101', true],
  [branchOf(12), false],
  ['topic', false],
])('commits on %s are unharvested: %s', async (branch, waits) => {
  const { repo, verdict } = stage();
  await runOnce(repo, SUCCESS, { during: () => repo.push(branch) });
  expect(await verdict(1)).toBe(waits ? 'DONE-UNHARVESTED' : 'FRESH');
  expect(await offered(repo)).toEqual(waits ? [] : [1]);
  repo.deleteBranch(branch);
  expect(await offered(repo)).toEqual([1]);
});

test.each([
  ['a commit of its own', 'base: develop\n', 1, true],
  ['none of its own', 'base: develop\n', 0, false],
  ['none of its own, and no base is set', '', 0, true],
])('a branch that is cut from develop, with %s', async (_, settings, commits, waits) => {
  const { repo } = stage({ settings });
  repo.push('develop', { commits: 2 });
  await runOnce(repo, SUCCESS, { during: () => repo.push(own, { from: 'develop', commits }) });
  expect(await offered(repo)).toEqual(waits ? [] : [1]);
});

test.each([
  [0, 'release'],
  [1, 'continue'],
])('under base, %i commits of its own make the ladder %s', async (commits, decision) => {
  const { repo } = stage({ settings: 'base: develop\ncontinuations: 1\n' });
  repo.push('develop', { commits: 2 });
  const during = () => repo.push(own, { from: 'develop', commits });
  expect((await runOnce(repo, { outcome: 'max-turns' }, { during })).decision).toBe(decision);
});

test("commits that follow the chain's own closed draft are unharvested", async () => {
  const { repo, verdict } = stage();
  const during = () => {
    repo.openPull({ head: own, draft: true }).close();
    repo.push(own);
  };
  await runOnce(repo, SUCCESS, { during });
  expect([await verdict(1), await offered(repo)]).toEqual(['DONE-UNHARVESTED', []]);
});

test('a new commit on a squashed branch that was kept is unharvested', async () => {
  const { sim, repo, issue, verdict } = stage();
  repo.openPull({ head: own, closes: 1 }).merge({ squash: true });
  sim.advance({ minutes: 5 });
  issue.reopen();
  await runOnce(repo, SUCCESS, { during: () => repo.push(own) });
  expect(await verdict(1)).toBe('DONE-UNHARVESTED');
});

test.each(
  ['needs:human', 'blocked:upstream', 'Question'].flatMap((label) =>
    ['success', 'failure', 'max-turns'].map((outcome) => [label, outcome]),
  ),
)('%s, added during a %s, is not continued, counted or unharvested', async (label, outcome) => {
  const { repo, issue } = stage({ settings: 'continuations: 2\n' });
  const during = () => [repo.push(own), issue.label(label)];
  expect((await runOnce(repo, { outcome }, { during })).decision).toBe('release');
  expect(recordOf(repo).tally).toMatchObject({ failures: 0, falseStarts: 0 });
  expect(await offered(repo)).toEqual([]);
  issue.unlabel(label);
  expect(await offered(repo)).toEqual([1]);
});

test('a skip label that the issue had when it was claimed does not stop the chain', async () => {
  const { repo, issue } = stage({ settings: 'continuations: 2\n' });
  issue.label('question');
  const finished = await runOnce(repo, { outcome: 'max-turns' }, { during: () => repo.push(own) });
  expect(finished.decision).toBe('continue');
});

test('a successor does not resume a chain whose issue got a skip label while it was queued', async () => {
  const { issue, handedOff, successor } = stage();
  await handedOff();
  issue.label('needs:human');
  expect(await successor().next()).toEqual([]);
});
