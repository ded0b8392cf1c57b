// A pull request has merged, and has left its issue open.
import { expect, test } from 'vitest';
import { branchOf, commentOn, recordOf, stage } from '../../harness/stage.js';
import { atWork, offered, runOnce } from './scenery.js';

const INTO_DEVELOP = { head: branchOf(1), base: 'develop', closes: 1 };

async function merged() {
  const made = stage();
  const { sim, repo, operator } = made;
  await runOnce(repo, { outcome: 'success' }, { during: () => repo.openPull(INTO_DEVELOP) });
  repo.pulls[0].merge();
  await operator.sweep();
  sim.advance({ minutes: 5 });
  return made;
}

test('the comment says so and names retry, and it lasts', async () => {
  const { sim, repo, operator, unselectable } = await merged();
  expect(commentOn(repo)).toMatch(/#2 was merged.*pass over it as merged.*issue-claims retry 1/);
  sim.advance({ days: 90 });
  await operator.sweep();
  expect(await unselectable()).toEqual({ 1: ['merged'] });
});

test.each([
  { outcome: 'success' },
  { outcome: 'failure' },
  { outcome: 'max-turns' },
  { outcome: 'cancelled' },
  { outcome: 'outage' },
])('a merge during a run that ends with %j is no failure, and is not continued', async (ending) => {
  const { repo } = stage({ settings: 'continuations: 2\n' });
  const finished = await runOnce(repo, ending, { during: () => repo.openPull(INTO_DEVELOP).merge() });
  expect(finished.decision).toBe('release');
  expect(recordOf(repo)).toMatchObject({ merged: { pull: 2 }, tally: { failures: 0 } });
  expect(await offered(repo)).toEqual([]);
});

test('nor is it a failure when the caller decides to release', async () => {
  const { repo } = stage();
  const during = () => repo.openPull(INTO_DEVELOP).merge();
  await runOnce(repo, { outcome: 'success', decision: 'release' }, { during });
  expect(recordOf(repo)).toMatchObject({ merged: { pull: 2 }, tally: { failures: 0 } });
});

test('a successor does not resume a chain whose pull request merged while it was queued', async () => {
  const { repo, handedOff, successor } = stage();
  await handedOff();
  repo.openPull(INTO_DEVELOP).merge();
  expect(await successor().next()).toEqual([]);
});

test('nor does one that claims the issue by its number', async () => {
  const { repo, handedOff, successor } = stage();
  await handedOff();
  repo.openPull(INTO_DEVELOP).merge();
  await expect(successor().claim()).rejects.toThrow('not resumed: pull request #2 was merged');
  expect(recordOf(repo).merged).toMatchObject({ pull: 2 });
});

test('next settles a merged review itself, and takes other work', async () => {
  const { repo, drain } = stage({ issues: 2 });
  await runOnce(repo, { outcome: 'success' }, { during: () => repo.openPull(INTO_DEVELOP) });
  repo.pulls[0].merge();
  expect(await drain()).toEqual([2]);
  expect(recordOf(repo).merged).toMatchObject({ pull: 3 });
});

test('a reopening brings it back, until another pull request merges', async () => {
  const { sim, repo, issue, operator, verdict } = await merged();
  issue.close();
  issue.reopen();
  expect(await offered(repo)).toEqual([1]);
  expect(await verdict(1)).not.toBe('ALREADY-DONE');
  const during = () => repo.openPull({ ...INTO_DEVELOP, head: 'fix/issue-1' });
  expect((await runOnce(repo, { outcome: 'success' }, { during })).decision).toBe('review');
  repo.pulls[1].merge();
  sim.advance({ minutes: 1 });
  await operator.sweep();
  expect(await offered(repo)).toEqual([]);
});

test.each([
  ['before', false],
  ['after', true],
])('an issue that a merge closed is taken when it is reopened %s a sweep', async (_, swept) => {
  const { sim, repo, issue, operator, drain } = stage();
  const during = () => repo.openPull({ head: branchOf(1), closes: 1 });
  await runOnce(repo, { outcome: 'success' }, { during });
  repo.pulls[0].merge();
  if (swept) await operator.sweep();
  sim.advance({ minutes: 5 });
  issue.reopen();
  await operator.sweep();
  expect(await drain()).toEqual([1]);
});

test('the comment does not call an issue merged that was reopened before the sweep', async () => {
  const { sim, repo, issue, operator } = stage();
  const during = () => repo.openPull({ head: branchOf(1), closes: 1 });
  await runOnce(repo, { outcome: 'success' }, { during });
  repo.pulls[0].merge();
  sim.advance({ minutes: 5 });
  issue.reopen();
  await operator.sweep();
  expect(commentOn(repo)).not.toContain('pass over it');
});

test('after a retry, the old merge is no rival, and does not make a failed chain done', async () => {
  const { repo, command } = await merged();
  await command('retry', { issue: 1 });
  const holder = await atWork(repo);
  await holder.verify();
  await holder.finish({ outcome: 'failure' });
  expect(recordOf(repo).tally.failures).toBe(1);
  expect(await offered(repo)).toEqual([1]);
});

test('needs:human, added by an agent whose pull request then merges, still leaves it merged', async () => {
  const { sim, repo, issue } = stage();
  const holder = await atWork(repo, { during: () => repo.openPull(INTO_DEVELOP).merge() });
  issue.label('needs:human');
  await holder.finish({ outcome: 'success' });
  sim.advance({ minutes: 5 });
  issue.unlabel('needs:human');
  expect(await offered(repo)).toEqual([]);
});

test('a successor that cannot tell whether the pull request has merged does not resume the chain', async () => {
  const { sim, repo, handedOff, successor } = stage();
  (await handedOff()).run.complete();
  repo.openPull({ head: branchOf(1) }).merge();
  sim.faults.fail({ graphql: 'pullRequests', times: 'forever' });
  await expect(successor().claim()).rejects.toThrow('a read failed');
  expect(recordOf(repo).state).toBe('handoff');
});
