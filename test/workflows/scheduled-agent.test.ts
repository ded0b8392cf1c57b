import { mkdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { act, trigger } from './act.js';
import { commitsOn, permissionsUsed, recordsOf, statesOf } from './evidence.js';
import { commit, stage } from './stage.js';
import { example } from './workflow-file.js';

const FILE = 'scheduled-agent.yml';
const AGENT_STEP = 'Work on the issue';

/** A chain whose first run ran out of turns with one commit and one uncommitted file. */
async function afterFirstRun() {
  const here = await stage();
  here.repo.addIssues(2);
  const labelled: boolean[] = [];
  here.sim.onLabelChange(({ added }) => labelled.push(added));
  here.agent = () => ({ shell: `${commit('first')}; touch draft`, ends: 'error_max_turns' });
  const first = await act(here, trigger(here, FILE));
  expect(first.failedSteps).toEqual([AGENT_STEP]);
  expect(here.repo.dispatches).toHaveLength(1);
  return { here, first, labelled, successor: here.repo.dispatches[0].run };
}

test('a chain continues across two runs with its branch and conversation, and then releases', async () => {
  const { here, labelled, successor } = await afterFirstRun();
  expect(commitsOn(here, 'agent/issue-1')).toEqual(['Add first', 'Save work on #1']);

  here.agent = () => ({ shell: 'git log', ends: 'error_max_turns' });
  expect((await act(here, successor)).failedSteps).toEqual([AGENT_STEP]);

  expect(here.turns).toMatchObject([
    { issue: 1 },
    { issue: 1, resume: here.turns[0].id, files: expect.arrayContaining(['first', 'draft']) },
  ]);
  expect(statesOf(here, 1)).toEqual(['working', 'handoff', 'working', 'free']);
  expect(recordsOf(here, 1).at(-1)?.ending.cause).toBe('no-progress');
  expect(labelled).toEqual([true, false]);
  expect(here.repo.dispatches).toHaveLength(1);
  expect(recordsOf(here, 2)).toEqual([]);
});

test('a chain whose conversation left the cache goes on from its branch, and ends in review', async () => {
  const { here, first, labelled, successor } = await afterFirstRun();
  rmSync(here.cache, { recursive: true });
  mkdirSync(here.cache);

  here.agent = () => ({ shell: commit('second') });
  const second = await act(here, successor);

  expect(second.conclusion).toBe('success');
  expect(here.turns[1].resume).toBeUndefined();
  expect(commitsOn(here, 'agent/issue-1')).toEqual(['Add first', 'Save work on #1', 'Add second']);
  expect(statesOf(here, 1)).toEqual(['working', 'handoff', 'working', 'review']);
  expect(labelled).toEqual([true]);
  expect(permissionsUsed(first, second)).toEqual(example(FILE).permissions);
});

test('a failed agent step gives its issue back', async () => {
  const here = await stage();
  const issue = here.repo.addIssue();
  here.agent = () => ({ ends: 'error_during_execution' });

  expect((await act(here, trigger(here, FILE))).failedSteps).toEqual([AGENT_STEP]);

  expect(statesOf(here, 1)).toEqual(['working', 'free']);
  expect(issue.labels).toEqual([]);
  expect(here.repo.refs('refs/heads/')).toEqual(['refs/heads/main']);
  expect(here.repo.dispatches).toEqual([]);
});

test('an agent that lost its claim pushes nothing', async () => {
  const here = await stage();
  here.repo.addIssue();
  here.agent = async () => {
    await here.cli(['release', '1', '--force']);
    return { shell: commit('late') };
  };

  expect((await act(here, trigger(here, FILE))).failedSteps).toEqual(['Push, if the claim still holds']);

  expect(here.repo.refs('refs/heads/')).toEqual(['refs/heads/main']);
  expect(here.repo.pulls).toEqual([]);
});

test('with nothing to work on, the run is green and starts no agent', async () => {
  const here = await stage();
  here.repo.addIssue({ labels: ['blocked'] });

  expect((await act(here, trigger(here, FILE))).conclusion).toBe('success');

  expect(here.turns).toEqual([]);
});
