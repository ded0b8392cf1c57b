import { expect, test } from 'vitest';
import { branchOf, runner, stage } from '../../harness/stage.js';

/** Strangers' issues come first, and then one by a teammate whom the list of collaborators omits. */
function behind(strangers, role?) {
  const staged = stage({ issues: 0 });
  const { repo } = staged;
  repo.addTeamMember('teammate', role);
  for (let at = 0; at < strangers; at++) repo.addIssue({ author: `stranger-${at}` });
  return { ...staged, wanted: repo.addIssue({ author: 'teammate' }).number };
}

test.each([0, 5, 30, 110])("a teammate's issue is taken behind %i by strangers", async (strangers) => {
  const { repo, wanted } = behind(strangers);
  expect(await runner(repo).next()).toEqual([wanted]);
});

test('a teammate who may only read is an outsider', async () => {
  expect(await runner(behind(6, 'read').repo).next()).toEqual([]);
});

test('unselectable-work agrees', async () => {
  const { repo, command } = behind(6);
  const { json } = await command('unselectable-work', {}, { token: repo.actionsToken() });
  expect(json.issues.map(({ issue }) => issue)).toEqual([1, 2, 3, 4, 5, 6]);
});

test("a teammate's pull request from a fork keeps next away", async () => {
  const { repo, wanted } = behind(6);
  repo.openPull({ head: branchOf(wanted), closes: wanted, fork: true, author: 'teammate' });
  expect(await runner(repo).next()).toEqual([]);
});

test('a hit in the list saves a request for each author', async () => {
  const { sim, repo } = stage({ issues: 0 });
  for (let at = 0; at < 12; at++) {
    repo.addCollaborator(`person-${at}`);
    repo.addIssue({ author: `person-${at}` });
  }
  expect(await runner(repo).next({ count: 12, dryRun: true })).toHaveLength(12);
  expect(sim.log.entries.filter(({ path }) => path.includes('/collaborators'))).toHaveLength(6);
});
