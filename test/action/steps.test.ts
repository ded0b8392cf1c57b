import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { OUTPUTS } from '../../src/action/outputs.js';
import { perform } from '../harness/stage.js';
import { world } from '../harness/world.js';

const errorsIn = ({ stdout }) => stdout.match(/^::error::.*/gm) ?? [];

test('next sets its outputs and exports, on which later steps act with no inputs', async () => {
  const { sim, repo, action } = await world();
  const issue = repo.addIssue({ number: 195 });
  const { code, outputs, env, summary, job } = await action();
  expect(code).toBe(0);
  expect(outputs).toMatchObject({
    claimed: 'true',
    issue: '195',
    issues: '[195]',
    branch: 'agent/issue-195',
    resumed: 'false',
    continuation: '0',
    released: '[]',
  });
  expect(Object.keys(OUTPUTS)).toEqual(expect.arrayContaining(Object.keys(outputs)));
  expect(env).toMatchObject({ CLAIM_ISSUE: '195', CLAIM_SESSION: outputs.session });
  expect(summary).toContain('claimed #195');
  expect(issue.comments[0].body).toContain(outputs.session);

  sim.advance({ minutes: 1 });
  expect((await action({ command: 'verify' }, { job })).code).toBe(0);
  issue.close();
  const refused = await action({ command: 'verify' }, { job });
  expect([refused.code, errorsIn(refused)]).toEqual([1, [expect.stringContaining('#195 is closed')]]);
  const finished = await action({ command: 'finish' }, { job });
  expect(finished.outputs).toMatchObject({ decision: 'release', released: '[195]' });
});

test('count gives a matrix, and no default issue', async () => {
  const { repo, action } = await world();
  repo.addIssues(2, { labels: ['bug'], milestone: '6' });
  repo.addIssue({ milestone: '6' });
  const { outputs, env } = await action({ count: 3, labels: 'Bug\n', milestone: 6 });
  expect(outputs).toMatchObject({ issue: '1', issues: '[1,2]' });
  expect(env.CLAIM_ISSUE).toBe('');
});

test('one job reserves, and another starts or cancels by passing the session', async () => {
  const { repo, action } = await world();
  repo.addIssue();
  repo.addWorkflow('worker.yml');
  const { outputs, job } = await action({ command: 'reserve', issue: '#1' });
  expect(outputs).toMatchObject({ claimed: 'true', issue: '1' });
  const inputs = { issue: outputs.issue, session: outputs.session };

  const started = await action({ command: 'start', dispatch: 'worker.yml', ...inputs }, { run: job.run });
  expect([started.code, repo.dispatches.length]).toEqual([0, 1]);
  const late = await action({ command: 'cancel', ...inputs }, { run: job.run });
  expect([late.code, errorsIn(late)]).toEqual([1, [expect.stringContaining('too late to cancel')]]);
});

test('a key is exported in place of an issue, for a later cancel', async () => {
  const { action } = await world();
  const { outputs, job } = await action(
    { command: ' Reserve ', key: 'Tidy-Docs' },
    { env: { CLAIM_ISSUE: '7' } },
  );
  expect(outputs).toMatchObject({ claimed: 'true', issue: '', issues: '[]', branch: 'agent/key-tidy-docs' });
  expect(await action({ command: 'cancel' }, { job })).toMatchObject({
    code: 0,
    outputs: { released: '["tidy-docs"]' },
  });
});

test('later steps find the CLI on PATH', async () => {
  const { action } = await world();
  const { path } = await action({ command: 'status' });
  expect(execFileSync(join(path[0], 'issue-claims'), ['--version'], { env: {} }).toString()).toMatch(
    /^\d+\.\d+\.\d+/,
  );
});

describe('a step stays green', () => {
  test.each([
    ['with no work', {}, {}],
    ['when claim loses', { command: 'claim', issue: 1 }, {}],
    ['when reserve loses', { command: 'reserve', issue: 1 }, {}],
    ['when the probe finds a claim', { command: 'probe', issue: 1 }, { verdict: 'CLAIMED' }],
  ])('%s', async (_, inputs, more) => {
    const { sim, repo, action } = await world();
    await perform(repo, 'claim', { issue: repo.addIssue().number });
    sim.advance({ minutes: 1 });
    const step = await action(inputs);
    expect(step).toMatchObject({ code: 0, outputs: { claimed: 'false', issues: '[]', ...more } });
    expect([step.env, errorsIn(step)]).toEqual([{}, []]);
  });
});

describe('a step turns red, claims nothing and names the cause', () => {
  test.each([
    [{ command: 'run' }, /"run" is not a command.*next, claim/],
    [{ milestones: '6' }, /milestones.*Did you mean milestone/],
    [{ skip_labels: 'wontfix' }, /Did you mean skip-labels/],
    [{ outcome: 'success' }, /outcome does not go with the command next/],
    [{ issue: 1 }, /issue does not go with the command next/],
    [{ token: '' }, /token is empty/],
  ])('for the inputs %j', async (inputs, cause) => {
    const { sim, repo, action } = await world();
    repo.addIssue();
    const step = await action(inputs);
    expect(step).toMatchObject({ code: 1, outputs: { claimed: 'false', issues: '[]' } });
    expect(errorsIn(step)).toEqual([expect.stringMatching(cause)]);
    expect(sim.log.entries).toEqual([]);
  });

  test('for an incomplete probe, which still sets its verdict', async () => {
    const { repo, action } = await world();
    repo.addIssue();
    const step = await action(
      { command: 'probe', issue: 1 },
      { token: repo.actionsToken({ contents: 'none' }) },
    );
    expect(step).toMatchObject({ code: 1, outputs: { verdict: 'PROBE-INCOMPLETE' } });
    expect(errorsIn(step)).toEqual([expect.stringContaining('contents: read')]);
  });
});
