import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recordOf } from '../harness/inspect.js';
import { oldBundles, VERSION_2 } from '../upgrade/old-bundles.js';
import { act, install, trigger } from './act.js';
import { rivalHolds, statesOf } from './evidence.js';
import { initialised } from './initialised.js';
import { commit, stage } from './stage.js';
import { releasedExample, ROOT } from './workflow-file.js';

// What the release with records of version 2 gave people runs against today's Action, after only the changelog's steps.

const oldIn = oldBundles(VERSION_2);
const released = (file: string) => releasedExample(file, VERSION_2);
const AGENT = `touch done; issue-claims finish; echo '{"type":"result","subtype":"success"}'`;
const cli = (here) => oldIn(here).cli;

test("its init's workflows, unedited, take a labelled issue to a pull request, and sweep", async () => {
  const { repo, sandbox, act: run, queue } = await initialised(['--uses', 'acme/issue-claims@v1'], { cli });
  const published = sandbox.folder('action');
  for (const path of ['action.yml', 'dist'])
    cpSync(join(ROOT, path), join(published, path), { recursive: true });
  const flags = ['--local-repository', `acme/issue-claims@v1=${published}`];
  repo.addIssue({ labels: ['agent'] });
  expect(
    (await run(queue('agent-claude.yml', { event: 'schedule' }), { agent: AGENT, flags })).conclusion,
  ).toBe('success');
  repo.pulls[0].merge();
  expect((await run(queue('claims-housekeeping.yml'), { flags })).conclusion).toBe('success');
  expect(repo.issue(1).labels).toEqual(['agent']);
});

test("today's init updates all that its init wrote, and the result works", async () => {
  const here = await initialised([], { cli });
  const { repo, clone } = here;
  const { files } = JSON.parse((await here.cli(['init', '--json'], { cwd: clone.folder })).stdout);
  expect(files.map(({ action }) => action)).toEqual(['update', 'create', 'update', 'keep', 'update']);
  await clone.git('add', '--all');
  expect((await clone.git('ls-files', '.github/actions')).trim().split('\n')).toHaveLength(5);
  await clone.git('commit', '--quiet', '--message', 'Update issue-claims');
  await clone.git('push', '--quiet');
  repo.addIssue({ labels: ['agent'] });
  await here.act(here.queue('agent-claude.yml'), { agent: AGENT });
  expect(recordOf(repo).state).toBe('review');
});

test.each([
  ['own-agent-step.yml', {}],
  ['matrix-fleet.yml', {}],
  ['label-agent.yml', { event: 'issues' }],
])('its %s takes an issue to review', async (file, options) => {
  const here = await stage(released);
  here.repo.addIssue({ labels: ['agent'] });
  here.agent = () => ({ shell: commit('fix') });
  const event = {
    action: 'labeled',
    issue: { number: 1 },
    label: { name: 'agent' },
    sender: { login: 'maintainer' },
  };
  expect((await act(here, trigger(here, file, options), { event })).conclusion).toBe('success');
  expect(statesOf(here, 1).at(-1)).toBe('review');
});

test('its reserve-review-start.yml hands the issue on, and its release-without-app.yml frees the dead', async () => {
  const here = await stage(released);
  const [, dead] = here.repo.addIssues(2);
  here.repo.addWorkflow('agent-claude.yml');
  install(here, 'reserve-review-start.yml');
  here.agent = () => ({ answer: { ready: true } });
  await act(
    here,
    trigger(here, 'reserve-review-start.yml', { event: 'workflow_dispatch', inputs: { issue: '1' } }),
  );
  (await rivalHolds(here, dead.number)).complete('cancelled');
  await act(here, trigger(here, 'release-without-app.yml'));
  expect([statesOf(here, 1).at(-1), dead.labels]).toEqual(['handoff', []]);
});
