import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { agentWorkflow } from '../../src/init/templates.js';
import { act, install, trigger } from './act.js';
import { permissionsUsed, recordsOf, statesOf } from './evidence.js';
import { commit, type Script, stage } from './stage.js';
import { ACTION, example } from './workflow-file.js';

const FILE = 'reserve-review-start.yml';
const AGENT = 'agent-claude.yml';
const fromInit = () => parse(agentWorkflow('claude', { uses: ACTION, timeoutMinutes: 60 }));

async function reviewed(review: Script, { agentInstalled = true } = {}) {
  const here = await stage((file) => (file === AGENT ? fromInit() : example(file)));
  here.repo.addIssues(2);
  if (agentInstalled) install(here, AGENT);
  here.agent = () => review;
  const options = { event: 'workflow_dispatch', inputs: { issue: '2' }, by: 'triage[bot]' };
  const run = await act(here, trigger(here, FILE, options));
  return { here, run };
}

test('go, however many turns it took, hands the reservation to the workflow from init', async () => {
  const { here, run } = await reviewed({ answer: { ready: true }, turns: 500 });
  expect(run.conclusion).toBe('success');
  expect(here.repo.dispatches).toMatchObject([{ workflow: AGENT }]);

  here.agent = () => ({ shell: commit('first') });
  await act(here, here.repo.dispatches[0].run);

  expect(here.turns).toMatchObject([{ issue: 2 }, { issue: 2 }]);
  expect(statesOf(here, 2)).toEqual(['reserved', 'handoff', 'working', 'review']);
  expect(recordsOf(here, 1)).toEqual([]);
  expect(permissionsUsed(run)).toEqual(example(FILE).permissions);
});

test.each([
  ['a no-go', { answer: { ready: false } }, []],
  ['a failed review', { ends: 'error_during_execution' }, ['Review the issue']],
] as const)('%s cancels the reservation', async (_, review, failedSteps) => {
  const { here, run } = await reviewed(review);

  expect(run.failedSteps).toEqual(failedSteps);
  expect(statesOf(here, 2)).toEqual(['reserved', 'free']);
  expect(here.repo.issue(2).labels).toEqual([]);
  expect(here.repo.dispatches).toEqual([]);
});

test("without the agent's workflow, the run fails naming it, and the issue is given back", async () => {
  const { here, run } = await reviewed({ answer: { ready: true } }, { agentInstalled: false });

  expect(run.failedSteps).toEqual(['Go']);
  expect(run.log).toContain(`${AGENT} could not be started`);
  expect(statesOf(here, 2).at(-1)).toBe('free');
});
