import { Octokit } from '@octokit/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RepoQueue } from '../../src/app/queue.js';
import { startSweeper } from '../../src/app/sweeper.js';
import { until } from '../harness/index.js';
import { Simulator } from '../simulator/index.js';

const MINUTE = 60_000;

/** The real sweeper and queue on the simulator. Only the interval is faked, and a job only notes its repository. */
function sweeping(names, { arrange = () => undefined, work = () => undefined } = {}) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const sim = new Simulator();
  const github = sim.createApp();
  for (const name of names) github.install(sim.createRepo(name));
  arrange(sim, github);

  const claims = Buffer.from(JSON.stringify({ iss: github.id, iat: 0, exp: 600 })).toString('base64url');
  const errors = [];
  const probot = {
    log: { warn: () => undefined, error: (message) => errors.push(message) },
    async auth(id) {
      const installation = github.installations.find((one) => one.id === id);
      const auth = installation ? github.token(installation) : `header.${claims}.signature`;
      return new Octokit({ auth, baseUrl: sim.urls.api, request: { fetch: sim.fetch } });
    },
  };
  const swept = [];
  const queue = new RepoQueue(async ({ repo, sweep }) => {
    if (sweep) swept.push(repo);
    await work(repo);
  });
  const stop = startSweeper(probot, queue);
  onTestFinished(stop);
  return {
    sim,
    github,
    swept,
    errors,
    stop,
    sweeps: (count) => until(() => swept.length >= count, `${count} sweeps`, 10_000),
    /** Moves the interval on, and lets the simulator, which needs no I/O, answer whatever that starts. */
    async pass(minutes) {
      await vi.advanceTimersByTimeAsync(minutes * MINUTE);
      for (let seen = -1; seen !== sim.log.entries.length;) {
        seen = sim.log.entries.length;
        for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
      }
    },
  };
}

test('it sweeps at start and every 15 minutes, new repositories included, until it is stopped', async () => {
  const { sim, github, swept, stop, sweeps, pass } = sweeping(['acme/first']);
  await sweeps(1);
  github.install(sim.createRepo('other/second'));
  await pass(14);
  expect(swept).toEqual(['acme/first']);
  await pass(1);
  await sweeps(3);
  stop();
  await pass(60);
  expect(swept).toEqual(['acme/first', 'acme/first', 'other/second']);
});

test('it pages through installations and repositories', async () => {
  const many = (name) => Array.from({ length: 120 }, (_, at) => name(at));
  const names = [...many((at) => `acme/repo-${at}`), ...many((at) => `owner-${at}/repo`)];
  const { swept, sweeps } = sweeping(names);
  await sweeps(names.length);
  expect(swept.toSorted()).toEqual(names.toSorted());
});

test('it passes over archived repositories, and suspended or failing installations', async () => {
  const { swept, errors, sweeps } = sweeping(['suspended/repo', 'failing/repo', 'acme/old', 'acme/new'], {
    arrange(sim, github) {
      github.installations[0].suspended = true;
      sim.faults.fail({ path: '/installation/repositories' }, { status: 403 });
      sim.findRepo('acme/old').archived = true;
    },
  });
  await sweeps(1);
  expect(swept).toEqual(['acme/new']);
  expect(errors).toEqual([expect.stringContaining('403')]);
});

test('a round whose list of installations fails is followed by the next', async () => {
  const { swept, errors, sweeps, pass } = sweeping(['acme/first'], {
    arrange: (sim) => sim.faults.fail({ path: '/app/installations' }, { status: 401 }),
  });
  await until(() => errors.length > 0);
  await pass(15);
  await sweeps(1);
  expect(swept).toEqual(['acme/first']);
});

test('a repository whose sweep outlasts the interval does not keep the others from theirs', async () => {
  const { swept, sweeps, pass } = sweeping(['acme/slow', 'acme/quick'], {
    work: (repo) => (repo === 'acme/slow' ? new Promise(() => undefined) : undefined),
  });
  await sweeps(2);
  await pass(1);
  await pass(15);
  expect(swept).toEqual(['acme/slow', 'acme/quick', 'acme/quick']);
});
