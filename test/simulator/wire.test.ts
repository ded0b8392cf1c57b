import { Octokit } from '@octokit/rest';
import { createNodeMiddleware, Probot } from 'probot';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { appKeys } from '../harness/app-process.js';
import { at, connect } from './connect.js';

const comment = { ...at, issue_number: 1, body: 'hello' };

test('a run keeps its ID over attempts, and its token dies with the job', async () => {
  const { sim, repo, run, github, client } = await connect();
  const actions = client(sim.personToken()).actions;
  const which = { ...at, run_id: run.id };
  run.complete('failure').rerun().endJobs();
  await expect(github.repos.get(at)).rejects.toMatchObject({ status: 401 });
  expect((await actions.getWorkflowRun(which)).data).toMatchObject({ run_attempt: 2, status: 'in_progress' });
  expect((await actions.getWorkflowRunAttempt({ ...which, attempt_number: 1 })).data.conclusion).toBe(
    'failure',
  );
  expect((await actions.listJobsForWorkflowRun(which)).data.jobs).toMatchObject([{ status: 'completed' }]);

  sim.advance({ hours: 1 });
  const dispatch = { ...at, workflow_id: 'agent.yml', ref: 'main', return_run_details: true };
  const { data } = await actions.createWorkflowDispatch(dispatch);
  expect(data).toMatchObject({ workflow_run_id: repo.dispatches[0]!.run.id });
  const created = `>=${new Date(sim.now()).toISOString()}`;
  expect(
    (await actions.listWorkflowRuns({ ...at, workflow_id: 'agent.yml', created })).data.workflow_runs,
  ).toMatchObject([{ status: 'queued' }]);
  repo.addWorkflow('agent.yml', { requiredInputs: ['x'] });
  await expect(actions.createWorkflowDispatch(dispatch)).rejects.toThrow("Required input 'x'");
});

test('faults strike before or after the effect, over HTTP and in-process', async () => {
  const { sim, repo, run, github, origin } = await connect();
  const issue = repo.addIssue();
  for (const { issues } of [
    github,
    new Octokit({ auth: run.token, baseUrl: origin, request: { fetch: sim.fetch }, log: github.log }),
  ]) {
    const before = issue.comments.length;
    sim.faults.fail({ write: true });
    sim.faults.reset({ path: '/comments' }, { after: true });
    await expect(issues.createComment(comment)).rejects.toMatchObject({ status: 502 });
    await expect(issues.createComment(comment)).rejects.toThrow('ECONNRESET');
    const hold = sim.faults.hold({ method: 'POST' });
    const held = issues.createComment(comment);
    await hold.arrived;
    expect(issue.comments).toHaveLength(before + 1);
    hold.release();
    await held;
    expect(sim.log.clear().map(({ status }) => status)).toEqual([502, 0, 201]);
  }
});

test('the log tells serial requests from parallel ones', async () => {
  const { sim, github } = await connect({ latency: 300 });
  await github.repos.get(at);
  await Promise.all([github.repos.get(at), github.repos.get(at)]);
  expect(sim.log.roundTrips()).toBe(2);
});

test('limits refuse until their window has passed, and a 304 is free', async () => {
  const { sim, repo, github, graphql } = await connect({ limits: { contentPerMinute: 1, runPerHour: 5 } });
  repo.addIssue();
  await github.issues.createComment(comment);
  await expect(github.issues.createComment(comment)).rejects.toMatchObject({
    status: 403,
    response: { headers: { 'retry-after': '60' } },
  });
  sim.advance({ minutes: 1 });
  await github.issues.createComment(comment);
  const headers = { 'if-none-match': (await github.repos.get(at)).headers.etag };
  await expect(github.repos.get({ ...at, headers })).rejects.toMatchObject({ status: 304 });
  expect((await github.repos.get(at)).headers['x-ratelimit-remaining']).toBe('0');
  await expect(github.repos.get(at)).rejects.toThrow('API rate limit exceeded');
  sim.faults.rateLimit({}, { kind: 'graphql' });
  expect((await graphql('{ viewer { login } }')).errors).toMatchObject([{ type: 'RATE_LIMITED' }]);
});

test('Probot accepts signed webhooks and gets a token that lasts an hour', async () => {
  const { sim, repo, run, origin, client } = await connect();
  const { publicKey, privateKey } = appKeys();
  const app = sim.createApp({ publicKey });
  const installation = app.install(repo);
  const probot = new Probot({
    appId: app.id,
    privateKey,
    secret: app.webhookSecret,
    baseUrl: `${origin}/api/v3`,
    logLevel: 'fatal',
  });
  const seen: unknown[] = [];
  const middleware = await createNodeMiddleware(
    (robot) =>
      robot.on('workflow_run.completed', async ({ octokit, payload }) => {
        const { data } = await octokit.rest.apps.listReposAccessibleToInstallation();
        seen.push([payload.workflow_run.id, data.total_count]);
      }),
    { probot },
  );
  const server = createServer((request, response) => void middleware(request, response)).listen(
    0,
    '127.0.0.1',
  );
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  sim.webhooks.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/github/webhooks`;

  run.complete();
  expect(await sim.webhooks.deliver(sim.webhooks.pending[0]!, { secret: 'wrong' })).toBe(400);
  expect(await sim.webhooks.deliverAll()).toEqual([200]);
  expect(seen).toEqual([[run.id, 1]]);

  const github = client(app.token(installation));
  sim.advance({ hours: 1 });
  await expect(github.repos.get(at)).rejects.toMatchObject({ status: 401 });
});
