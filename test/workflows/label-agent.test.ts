import { expect, test } from 'vitest';
import { act, trigger } from './act.js';
import { commitsOn, permissionsUsed, recordsOf, rivalHolds, statesOf } from './evidence.js';
import { commit, type Stage, stage } from './stage.js';
import { example } from './workflow-file.js';

const FILE = 'label-agent.yml';

function label(here: Stage, number: number, name: string) {
  here.repo.issue(number).label(name);
  const event = { action: 'labeled', issue: { number }, label: { name } };
  return act(here, trigger(here, FILE, { event: 'issues' }), { event });
}

test('the labelled issue is worked on, and its successor finds it with no issue in the event', async () => {
  const here = await stage();
  here.repo.addIssues(2);
  here.agent = () => ({ shell: commit('first'), ends: 'error_max_turns' });
  const first = await label(here, 2, 'agent');

  here.agent = () => ({ shell: commit('second') });
  const second = await act(here, here.repo.dispatches[0].run);

  expect(second.conclusion).toBe('success');
  expect(here.turns).toMatchObject([{ issue: 2 }, { issue: 2, files: expect.arrayContaining(['first']) }]);
  expect(statesOf(here, 2)).toEqual(['working', 'handoff', 'working', 'review']);
  expect(recordsOf(here, 1)).toEqual([]);
  expect(permissionsUsed(first, second)).toEqual(example(FILE).permissions);

  // Labelling it again adds to its pull request.
  here.repo.issue(2).unlabel('agent');
  here.agent = () => ({ shell: commit('more') });
  expect((await label(here, 2, 'agent')).conclusion).toBe('success');
  expect(commitsOn(here, 'agent/issue-2')).toEqual(['Add first', 'Add second', 'Add more']);
  expect(here.repo.pulls).toHaveLength(1);
});

test('a held issue, another label and a dispatch with no labelled issue free each start no agent', async () => {
  const here = await stage();
  here.repo.addIssues(2);
  await rivalHolds(here, 1);

  const runs = [
    await label(here, 1, 'agent'),
    await label(here, 2, 'bug'),
    await act(here, trigger(here, FILE, { event: 'workflow_dispatch' })),
  ];

  expect(runs.map(({ conclusion }) => conclusion)).toEqual(['success', 'success', 'success']);
  expect(here.turns).toEqual([]);
  expect(recordsOf(here, 2)).toEqual([]);
});
