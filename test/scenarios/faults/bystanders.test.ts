import { expect, test } from 'vitest';
import { agent, LABEL, stage } from '../../harness/stage.js';

test('an issue that cannot be read does not stop the sweep of the rest', async () => {
  const { sim, repo, newcomer, scheduledSweep } = stage({ issues: 2 });
  const worker = newcomer();
  await worker.next({ count: 2 });
  worker.run.complete('cancelled');
  repo.issue(1).delete();
  sim.faults.fail({ where: ({ path }) => path.endsWith('/backlog/issues/1'), times: 'forever' });
  expect(await scheduledSweep()).toMatchObject([{ kind: 'unknown' }, { kind: 'release' }]);
});

test("an outsider's marker does not undo a person's removal of the label", async () => {
  const { sim, repo, scheduledSweep } = stage();
  await agent(repo, 'a').claim();
  sim.advance({ minutes: 78 });
  repo.issue(1).unlabel(LABEL);
  repo.issue(1).comment('<!-- issue-claims {} -->', 'outsider');
  expect(await scheduledSweep()).toMatchObject([{ kind: 'release' }]);
});

test('comments that cannot be read hold a claim only until it would end anyway', async () => {
  const { sim, repo, scheduledSweep } = stage();
  await agent(repo, 'a').claim();
  sim.advance({ minutes: 78 });
  repo.issue(1).unlabel(LABEL);
  sim.faults.fail({ where: ({ path }) => path.endsWith('/backlog/issues/1'), times: 'forever' });
  expect(await scheduledSweep()).toMatchObject([{ kind: 'unknown' }]);
  sim.advance({ hours: 1 });
  expect(await scheduledSweep()).toMatchObject([{ kind: 'release' }]);
});

test("a crowd of outsiders' issues does not cost a request each", async () => {
  const { sim, repo, newcomer } = stage({ issues: 0 });
  for (let author = 0; author < 300; author++) repo.addIssue({ author: `outsider-${author}` });
  repo.addPrivateMember('member');
  const { number } = repo.addIssue({ author: 'member' });
  expect(await newcomer().nextClaim()).toMatchObject({ target: number });
  expect(sim.log.entries.filter(({ path }) => path.includes('/collaborators'))).toHaveLength(26);
});

test("a session's older claim does not hide its latest from a release of all", async () => {
  const { sim, newcomer } = stage({ issues: 2, lag: 'harsh' });
  const worker = newcomer();
  await worker.claim(1);
  sim.advance({ minutes: 5 });
  await worker.claim(2);
  expect(await worker.releaseAll()).toEqual([1, 2]);
});
