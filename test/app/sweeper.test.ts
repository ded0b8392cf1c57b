import { Octokit } from '@octokit/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Installations } from '../../src/app/installations.js';
import { startSweeper } from '../../src/app/sweeper.js';
import { until } from '../harness/index.js';
import { Simulator } from '../simulator/index.js';

const MINUTE = 60_000;

/** The real sweeper and queue on the simulator. Only time is faked, and a job only notes its repository. */
function sweeping(names, { arrange = () => undefined, work = () => undefined, limits = false } = {}) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const sim = new Simulator({ limits });
  const github = sim.createApp({ tokensSurviveJumps: true });
  for (const name of names) github.install(sim.createRepo(name));
  arrange(sim, github);

  const claims = Buffer.from(JSON.stringify({ iss: github.id, iat: 0, exp: 600 })).toString('base64url');
  const errors = [];
  const probot = {
    log: { info: () => undefined, warn: () => undefined, error: (message) => errors.push(message) },
    async auth(id) {
      const installation = github.installations.find((one) => one.id === id);
      // Probot would ask for a token here, which counts against the App's own rate limit.
      if (installation) await (await probot.auth()).request(`POST /app/installations/${id}/access_tokens`);
      const auth = installation ? github.token(installation) : `header.${claims}.signature`;
      return new Octokit({ auth, baseUrl: sim.urls.api, request: { fetch: sim.fetch } });
    },
  };
  /** Lets the simulator, which needs no I/O, answer all that is under way. */
  const settled = async () => {
    for (let seen = -1; seen !== sim.log.entries.length;) {
      seen = sim.log.entries.length;
      for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
    }
  };
  const swept = [];
  const installations = new Installations(probot, async ({ repo, sweep }, installation) => {
    if (sweep) swept.push(repo);
    await work(repo, installation);
  });
  const stop = startSweeper(probot, installations, async (ms) => {
    await settled();
    sim.advance({ seconds: ms / 1000 });
  });
  onTestFinished(stop);
  return {
    sim,
    github,
    swept,
    errors,
    stop,
    sweeps: (count) => until(() => swept.length >= count, `${count} sweeps`, 10_000),
    async pass(minutes) {
      await settled();
      sim.advance({ minutes });
      await vi.advanceTimersByTimeAsync(minutes * MINUTE);
      await settled();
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
  expect(swept.toSorted()).toEqual(['acme/first', 'acme/first', 'other/second']);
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
      const where = ({ token }) =>
        sim.identities.find(token).repos?.has(sim.findRepo('failing/repo')) === true;
      sim.faults.fail({ where }, { status: 403 });
      sim.findRepo('acme/old').archived = true;
    },
  });
  await sweeps(1);
  await until(() => errors.length > 0);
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

const numbered = (count, name = (at) => `acme/repo-${at}`) =>
  Array.from({ length: count }, (_, at) => name(at));

/** Work that spends this many REST requests of the installation's budget. */
const spending = (count) => async (repo, installation) => {
  for (let spent = 0; spent < count; spent++)
    await installation.send({ method: 'GET', path: `/repos/${repo}` });
};
const refusals = (sim) => sim.log.entries.filter(({ status }) => status >= 400);

test('an installation that is added behind a full, unchanged page is found', async () => {
  const { sim, github, swept, sweeps, pass } = sweeping(numbered(100, (at) => `owner-${at}/repo`));
  await sweeps(100);
  github.install(sim.createRepo('late/repo'));
  await pass(15);
  await sweeps(201);
  expect(swept).toContain('late/repo');
});

test.each([
  ['1,000 repositories', numbered(1000)],
  ['250 installations', numbered(250, (at) => `owner-${at}/repo`)],
])('a sweep of %s stays within the limits for a minute', async (_, names) => {
  const { sim, sweeps } = sweeping(names, { limits: true, work: spending(1) });
  await sweeps(names.length);
  expect(refusals(sim)).toEqual([]);
});

test('a sweep stops with some budget left for deliveries, and the next goes on from there', async () => {
  const names = numbered(300);
  const { sim, swept, pass } = sweeping(names, { limits: { installationPerHour: 200 }, work: spending(1) });
  await pass(45);
  const reached = swept.splice(0).length;
  expect(reached).toBeLessThan(190);
  await pass(15);
  // Those that were under way when the budget ran low come first.
  expect(names.indexOf(swept[0])).toBeGreaterThanOrEqual(reached - 8);
  expect(swept).toEqual(expect.arrayContaining(names.slice(reached)));
  expect(refusals(sim)).toEqual([]);
});

test('repositories that use up every budget do not keep the others from their turn', async () => {
  const { swept, pass } = sweeping([...numbered(8), 'acme/last'], {
    limits: { installationPerHour: 50 },
    work: spending(50),
  });
  await pass(60);
  expect(swept).toEqual([...numbered(8), ...numbered(8)]);
  await pass(60);
  expect(swept[16]).toBe('acme/last');
});
