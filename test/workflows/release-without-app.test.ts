import { expect, test } from 'vitest';
import { act, trigger } from './act.js';
import { permissionsUsed, rivalHolds, statesOf } from './evidence.js';
import { stage } from './stage.js';
import { example } from './workflow-file.js';

const FILE = 'release-without-app.yml';

test('when a run ends, its claim is released and a living one is kept', async () => {
  const here = await stage();
  const [dead, living] = here.repo.addIssues(2);
  (await rivalHolds(here, dead.number)).complete('cancelled');
  await rivalHolds(here, living.number);

  expect((await act(here, trigger(here, FILE, { event: 'workflow_run' }))).conclusion).toBe('success');

  expect([dead.labels, living.labels]).toEqual([[], ['in-progress']]);
});

test('the schedule alone continues a chain whose runner died, and releases it when its successor dies', async () => {
  const here = await stage();
  const issue = here.repo.addIssue();
  const run = here.repo.startRun();
  const { outputs } = await here.action({ continuations: 1 }, { run });
  here.repo.push(outputs.branch);
  run.complete('failure');
  const first = await act(here, trigger(here, FILE));

  const successor = here.repo.dispatches[0].run.begin();
  await here.action({}, { run: successor });
  successor.complete('failure');
  const second = await act(here, trigger(here, FILE));

  expect(statesOf(here, 1)).toEqual(['working', 'handoff', 'working', 'free']);
  expect(issue.labels).toEqual([]);
  expect(permissionsUsed(first, second)).toEqual(example(FILE).permissions);
});
