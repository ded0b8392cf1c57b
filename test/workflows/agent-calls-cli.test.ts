import { expect, test } from 'vitest';
import { act, trigger } from './act.js';
import { permissionsUsed, recordsOf, rivalHolds, statesOf } from './evidence.js';
import { commit, stage } from './stage.js';
import { example } from './workflow-file.js';

const FILE = 'agent-calls-cli.yml';

/** The steps of the example's prompt. */
const CLAIM = 'n=$(issue-claims next --continuations 0)';
const RESOLVE = `${CLAIM}
  git switch --create agent/issue-$n main
  ${commit('fix-$n')}
  issue-claims verify $n
  git push origin HEAD
  gh pr create --head agent/issue-$n --body "Closes #$n"
  issue-claims finish $n --outcome success`;

test('an agent claims from its own shell, and the last step gives back only what it left unfinished', async () => {
  const here = await stage();
  here.repo.addIssues(3);
  await rivalHolds(here, 1);
  here.agent = () => ({ shell: `${RESOLVE}\n${CLAIM}`, ends: 'error_max_turns' });
  const run = trigger(here, FILE);

  const result = await act(here, run);

  expect(result.failedSteps).toEqual(['Work through the backlog']);
  expect([1, 2, 3].map((issue) => statesOf(here, issue))).toEqual([
    ['working'],
    ['working', 'review'],
    ['working', 'free'],
  ]);
  expect(recordsOf(here, 3)[0]).toMatchObject({ run: { id: run.id } });
  expect(permissionsUsed(result)).toEqual(example(FILE).permissions);
});

test.each([
  ['finished all that it claimed', `${RESOLVE}\n${RESOLVE}`, ['working', 'review']],
  ['claimed nothing', 'true', []],
])('the run is green when the agent %s', async (_, shell, states) => {
  const here = await stage();
  here.repo.addIssues(2);
  here.agent = () => ({ shell });

  expect((await act(here, trigger(here, FILE))).conclusion).toBe('success');

  expect([statesOf(here, 1), statesOf(here, 2)]).toEqual([states, states]);
});
