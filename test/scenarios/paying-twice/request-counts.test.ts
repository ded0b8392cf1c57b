import { expect, test } from 'vitest';
import { runner, stage } from '../../harness/stage.js';
import { runOnce } from './scenery.js';

test.each([
  ['next', 6, 'failure'],
  ['claim', 5, 'failure'],
  ['next', 6, 'outage'],
  ['claim', 5, 'outage'],
] as const)("%s takes %i requests, after another pool's %s", async (command, requests, outcome) => {
  const { sim, repo } = stage({ issues: 50 });
  await runOnce(repo, { outcome }, { number: 50, workflow: 'other.yml' });
  sim.log.clear();
  await runner(repo, 'b')[command]();
  expect(repo.issue(1).labels).toEqual(['in-progress']);
  expect(sim.log.entries.length).toBe(requests);
});
