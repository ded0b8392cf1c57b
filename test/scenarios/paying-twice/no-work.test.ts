import { expect, test } from 'vitest';
import { branchOf, stage } from '../../harness/stage.js';
import { atWork, runOnce } from './scenery.js';

test('next counts each issue that it passed over once, under its reason', async () => {
  const { sim, repo, command } = stage({ issues: 7, repo: { private: false } });
  const fail = async (number: number, minutes: number) => {
    for (let turn = 0; turn < 3; turn++) await runOnce(repo, { outcome: 'failure' }, { number, minutes });
  };
  await fail(1, 20);
  await runOnce(repo, { outcome: 'success' }, { number: 2, during: () => repo.push(branchOf(2)) });
  await atWork(repo, { number: 3 });
  await fail(4, 1);
  repo.openPull({ head: branchOf(5) });
  repo.openPull({ head: branchOf(6) }).merge();
  repo.issue(7).label('in-progress');
  repo.addIssue({ body: 'Blocked by #1' });
  repo.addIssue({ blockedBy: [1] });
  repo.addIssue({ body: '- [ ] #1' });
  repo.addIssue({ labels: ['wontfix', 'duplicate'], parent: repo.addIssue() });
  repo.addIssue({ assignees: ['maintainer'] });
  repo.addIssue({ author: 'renovate[bot]' });
  repo.addIssue({ author: 'stranger' });
  const edited = repo.addIssue({ author: 'stranger', labels: ['agent'], triagedBy: 'maintainer' });
  sim.advance({ minutes: 1 });
  edited.edit({ body: 'Another request.' }, 'stranger');

  const { json, shortfall } = await command('next');
  const once = `parked unharvested held cooling pull-request merged manual task-list sub-issues skip-label
    assigned bot outsider edited`.split(/\s+/);
  expect(json.passedOver).toEqual({ blocked: 2, ...Object.fromEntries(once.map((code) => [code, 1])) });
  expect(shortfall.message).toContain('Passed over: 2 blocked, 1 ');
});

test('it counts only what is in scope, over every page of the list', async () => {
  const { repo, command } = stage({ issues: 3 });
  repo.addIssues(130, { labels: ['docs', 'blocked'] });
  expect((await command('next', { labels: 'docs' })).json.passedOver).toEqual({ 'skip-label': 130 });
});

test('with no open issue, it says so', async () => {
  const { shortfall } = await stage({ issues: 0 }).command('next');
  expect(shortfall.message).toBe('Nothing to work on. No such issue is open.');
});
