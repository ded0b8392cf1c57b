import { expect, test } from 'vitest';
import { claim } from '../../../src/claims/claim.js';
import { releasable } from '../../../src/claims/release.js';
import { callerIn, contextFor } from '../../harness/in-process.js';
import { backlog } from '../chains/backlog.js';
import { LABEL } from '../chains/ledger.js';

test('an issue that cannot be read does not stop the sweep of the rest', async () => {
  const { sim, repo, start, sweep } = backlog({ issues: 2 });
  const agent = start();
  await agent.next(2);
  agent.run.complete('cancelled');
  repo.issue(1).delete();
  sim.faults.fail({ where: ({ path }) => path.endsWith('/backlog/issues/1'), times: 'forever' });
  expect(await sweep()).toMatchObject([{ kind: 'unknown' }, { kind: 'release' }]);
});

test("an outsider's marker does not undo a person's removal of the label", async () => {
  const { sim, repo, sweep } = backlog();
  await claim(contextFor(repo), 1, callerIn('a'));
  sim.advance({ minutes: 78 });
  repo.issue(1).unlabel(LABEL);
  repo.issue(1).comment('<!-- issue-claims {} -->', 'outsider');
  expect(await sweep()).toMatchObject([{ kind: 'release' }]);
});

test('comments that cannot be read hold a claim only until it would end anyway', async () => {
  const { sim, repo, sweep } = backlog();
  await claim(contextFor(repo), 1, callerIn('a'));
  sim.advance({ minutes: 78 });
  repo.issue(1).unlabel(LABEL);
  sim.faults.fail({ where: ({ path }) => path.endsWith('/backlog/issues/1'), times: 'forever' });
  expect(await sweep()).toMatchObject([{ kind: 'unknown' }]);
  sim.advance({ hours: 1 });
  expect(await sweep()).toMatchObject([{ kind: 'release' }]);
});

test("a crowd of outsiders' issues does not cost a request each", async () => {
  const { sim, repo, start } = backlog({ issues: 0 });
  for (let author = 0; author < 300; author++) repo.addIssue({ author: `outsider-${author}` });
  repo.addPrivateMember('member');
  const { number } = repo.addIssue({ author: 'member' });
  expect(await start().next()).toMatchObject({ target: number });
  expect(sim.log.entries.filter(({ path }) => path.includes('/collaborators'))).toHaveLength(6);
});

test("a session's older claim does not hide its latest from a release of all", async () => {
  const { sim, start } = backlog({ issues: 2, lag: 'harsh' });
  const agent = start();
  await agent.claim(1);
  sim.advance({ minutes: 5 });
  await agent.claim(2);
  expect(await releasable(agent.context(), agent.caller)).toEqual([1, 2]);
});
