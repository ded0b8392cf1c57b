import { expect, test } from 'vitest';
import { act, trigger } from './act.js';
import { commitsOn, permissionsUsed, recordsOf, rivalHolds, statesOf } from './evidence.js';
import { commit, stage } from './stage.js';
import { example } from './workflow-file.js';

const FILE = 'matrix-fleet.yml';

/** act cannot re-run failed jobs. GitHub replays the outputs of `select`, so here that job only repeats them. */
function onlyLegs(issues: number[], session: string | undefined) {
  const workflow = example(FILE);
  const outputs = { claimed: 'true', issues: JSON.stringify(issues), session };
  workflow.jobs.select = { ...workflow.jobs.select, outputs, steps: [{ run: 'true' }] };
  return workflow;
}

test('legs get distinct issues, pass over a held one, and each finishes only its own', async () => {
  const here = await stage();
  here.repo.addIssues(5);
  await rivalHolds(here, 1);
  here.agent = ({ issue }) => ({
    shell: commit(`fix-${issue}`),
    ends: issue === 3 ? 'error_during_execution' : 'success',
  });

  const run = await act(here, trigger(here, FILE));

  expect(run.conclusion).toBe('success');
  expect(here.repo.pulls.map(({ pull }) => pull.head).sort()).toEqual(['agent/issue-2', 'agent/issue-4']);
  expect(here.turns.map(({ issue }) => issue).sort()).toEqual([2, 3, 4]);
  expect([1, 2, 3, 4, 5].map((issue) => statesOf(here, issue))).toEqual([
    ['working'],
    ['working', 'review'],
    ['working', 'free'],
    ['working', 'review'],
    [],
  ]);
  for (const issue of [2, 3, 4])
    expect(commitsOn(here, `agent/issue-${issue}`)).toEqual([`Add fix-${issue}`]);
  expect(permissionsUsed(run)).toEqual(example(FILE).permissions);
});

test('a re-run of failed legs takes a free issue again, skips a held one, and refuses a closed one', async () => {
  const here = await stage();
  here.repo.addIssues(3);
  const succeed = here.agent;
  here.agent = () => ({ ends: 'error_during_execution' });
  const run = trigger(here, FILE);
  await act(here, run);
  await rivalHolds(here, 2);
  here.repo.issue(3).close();
  const rivals = recordsOf(here, 2);

  here.agent = succeed;
  const workflow = onlyLegs([1, 2, 3], rivals[0].session);
  const again = await act(here, run.rerun({ only: ['work'] }), { workflow });

  expect(again.failedSteps).toEqual(['Work on the issue']);
  expect(again.log).toContain('#3 is closed');
  expect(here.turns.slice(3)).toMatchObject([{ issue: 1 }]);
  expect(statesOf(here, 1)).toEqual(['working', 'free', 'working', 'review']);
  expect(recordsOf(here, 2)).toEqual(rivals);
});

test('an empty backlog starts no leg', async () => {
  const here = await stage();

  expect((await act(here, trigger(here, FILE))).conclusion).toBe('success');

  expect(here.turns).toEqual([]);
});
