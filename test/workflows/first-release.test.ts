import { expect, test } from 'vitest';
import { act, install, trigger } from './act.js';
import { commitsOn, rivalHolds, statesOf } from './evidence.js';
import { commit, stage } from './stage.js';
import { releasedExample } from './workflow-file.js';

// People copied these workflows, so they run unedited, with their own permissions, against today's Action.

test('reserve-review-start.yml starts scheduled-agent.yml, which continues to a pull request', async () => {
  const here = await stage(releasedExample);
  here.repo.addIssues(2);
  install(here, 'scheduled-agent.yml');
  here.agent = () => ({ answer: { ready: true } });
  const options = { event: 'workflow_dispatch', inputs: { issue: '2' } };
  expect((await act(here, trigger(here, 'reserve-review-start.yml', options))).conclusion).toBe('success');

  here.agent = () => ({ shell: `${commit('first')}; touch draft`, ends: 'error_max_turns' });
  expect((await act(here, here.repo.dispatches[0].run)).failedSteps).toEqual(['Work on the issue']);
  here.agent = () => ({ shell: commit('second') });
  expect((await act(here, here.repo.dispatches[1].run)).conclusion).toBe('success');

  expect(here.turns[2].resume).toBe(here.turns[1].id);
  expect(commitsOn(here, 'agent/issue-2')).toEqual(['Add first', 'Save work on #2', 'Add second']);
  expect(statesOf(here, 2)).toEqual(['reserved', 'handoff', 'working', 'handoff', 'working', 'review']);
});

test('label-agent.yml takes the labelled issue to a pull request', async () => {
  const here = await stage(releasedExample);
  here.repo.addIssues(2)[1].label('agent');
  const event = { action: 'labeled', issue: { number: 2 }, label: { name: 'agent' } };

  const run = await act(here, trigger(here, 'label-agent.yml', { event: 'issues' }), { event });

  expect(run.conclusion).toBe('success');
  expect([statesOf(here, 1), statesOf(here, 2)]).toEqual([[], ['working', 'review']]);
});

test('each leg of matrix-fleet.yml finishes only its own issue', async () => {
  const here = await stage(releasedExample);
  here.repo.addIssues(2);
  here.agent = ({ issue }) => ({
    shell: commit(`fix-${issue}`),
    ends: issue === 1 ? 'error_during_execution' : 'success',
  });

  expect((await act(here, trigger(here, 'matrix-fleet.yml'))).failedSteps).toEqual(['Work on the issue']);

  expect([statesOf(here, 1), statesOf(here, 2)]).toEqual([
    ['working', 'free'],
    ['working', 'review'],
  ]);
});

test('agent-calls-cli.yml gives back only what its agent left unfinished', async () => {
  const here = await stage(releasedExample);
  here.repo.addIssues(2);
  // These are the steps of the workflow's prompt.
  const shell = `n=$(issue-claims next --continuations 0)
    git switch --create agent/issue-$n main
    ${commit('fix-$n')}
    issue-claims verify $n
    git push origin HEAD
    gh pr create --head agent/issue-$n --body "Closes #$n"
    issue-claims finish $n --outcome success
    issue-claims next --continuations 0`;
  here.agent = () => ({ shell, ends: 'error_max_turns' });

  const run = await act(here, trigger(here, 'agent-calls-cli.yml'));

  expect(run.failedSteps).toEqual(['Work through the backlog']);
  expect([statesOf(here, 1), statesOf(here, 2)]).toEqual([
    ['working', 'review'],
    ['working', 'free'],
  ]);
});

test('release-without-app.yml releases the dead, and keeps the living', async () => {
  const here = await stage(releasedExample);
  const [dead, living] = here.repo.addIssues(2);
  (await rivalHolds(here, dead.number)).complete('cancelled');
  await rivalHolds(here, living.number);

  expect((await act(here, trigger(here, 'release-without-app.yml'))).conclusion).toBe('success');

  expect([dead.labels, living.labels]).toEqual([[], ['in-progress']]);
});
