import { expect, test } from 'vitest';
import { branchOf, commentOn, recordOf, stage } from '../../harness/stage.js';
import type { Repo } from '../../simulator/index.js';
import { atWork, offered, PARKED, runOnce } from './scenery.js';

const DRAFT = { head: branchOf(1), closes: 1, draft: true };
const drafting = (repo: Repo, options = {}) => ({ during: () => repo.openPull({ ...DRAFT, ...options }) });

test.each([
  ['failure', {}],
  ['max-turns', { closes: [] }],
  ['timeout', { base: 'develop' }],
  ['cancelled', {}],
  ['failure', { head: 'claude/issue-1-x', author: 'claude[bot]' }],
])('%s with the draft %j parks the issue and names the draft', async (outcome, options) => {
  const { repo, issue } = stage();
  expect((await runOnce(repo, { outcome }, drafting(repo, options))).decision).toBe('release');
  expect(issue.labels).toEqual([PARKED]);
  expect(commentOn(repo)).toContain('left the draft #2');
  expect(await offered(repo)).toEqual([]);
});

test('a draft that a success leaves goes to review', async () => {
  const { repo } = stage();
  expect((await runOnce(repo, { outcome: 'success' }, drafting(repo))).decision).toBe('review');
});

test('a chain with a draft continues while it may', async () => {
  const { repo } = stage({ settings: 'continuations: 1\n' });
  expect((await runOnce(repo, { outcome: 'max-turns' }, drafting(repo))).decision).toBe('continue');
});

test('a draft that an outage leaves parks nothing, and the next chain goes on with it', async () => {
  const { repo, issue } = stage();
  await runOnce(repo, { outcome: 'outage' }, drafting(repo));
  expect(issue.labels).toEqual([]);
  expect(commentOn(repo)).toContain('goes on with the draft #2');
  expect(await offered(repo)).toEqual([1]);
});

test("once it is handed back, the issue is taken and the draft is the new chain's own", async () => {
  const { repo, issue } = stage();
  await runOnce(repo, { outcome: 'failure' }, drafting(repo, { head: 'claude/issue-1-x' }));
  issue.unlabel(PARKED);
  expect(await offered(repo)).toEqual([1]);
  await (await atWork(repo)).verify();
});

test('a draft that a person has since marked ready keeps next away', async () => {
  const { repo, issue } = stage();
  await runOnce(repo, { outcome: 'failure' }, drafting(repo));
  repo.pulls[0].markReady();
  issue.unlabel(PARKED);
  expect(await offered(repo)).toEqual([]);
});

test("a person's draft keeps next away", async () => {
  const { repo } = stage();
  repo.openPull({ ...DRAFT, head: 'topic' });
  expect(await offered(repo)).toEqual([]);
});

test('a failed chain whose caller decides to release is parked for its draft', async () => {
  const { repo, issue } = stage();
  await runOnce(repo, { outcome: 'failure', decision: 'release' }, drafting(repo));
  expect(issue.labels).toEqual([PARKED]);
});

test('a failed chain whose successor cannot be dispatched is parked for its draft', async () => {
  const { repo, issue } = stage({ settings: 'continuations: 1\n' });
  repo.addWorkflow('agent.yml', { dispatchable: false });
  expect((await runOnce(repo, { outcome: 'max-turns' }, drafting(repo))).decision).toBe('release');
  expect(issue.labels).toEqual([PARKED]);
});

test('a draft still waits for the next chain after a claim that was given back', async () => {
  const { sim, repo } = stage();
  await runOnce(repo, { outcome: 'outage' }, drafting(repo));
  sim.advance({ hours: 1 });
  await (await atWork(repo)).release();
  expect(recordOf(repo).state).toBe('free');
  expect(await offered(repo)).toEqual([1]);
});

test('a draft still waits for the next chain after a label applied by hand was cleared', async () => {
  const { sim, repo, issue, operator } = stage();
  await runOnce(repo, { outcome: 'outage' }, drafting(repo));
  sim.advance({ hours: 1 });
  issue.label('in-progress');
  await operator.release(1, { force: true });
  expect(await offered(repo)).toEqual([1]);
});
