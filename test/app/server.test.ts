import { expect, test } from 'vitest';
import { until } from '../harness/index.js';
import { claimedInRun, heldBy, RELEASED, runner, showing } from '../harness/stage.js';
import { world } from '../harness/world.js';
import { LISTING, listings, withIdleApp } from './installed.js';

test('it sweeps every installed repository at start, and one that fails does not stop the rest', async () => {
  const { sim, repo: failing, startApp } = await world();
  const others = ['acme/second', 'other/third'].map((name) => sim.createRepo(name));
  for (const repo of [failing, ...others]) {
    repo.addIssues(2);
    (await claimedInRun(repo, 1)).complete('failure');
    await claimedInRun(repo, 2);
  }
  sim.faults.fail({ path: `/repos/${failing.fullName}/`, times: 'forever' }, { status: 451 });

  const app = await startApp();

  for (const repo of others) {
    await app.waitFor(`${repo.fullName}: swept 2 claims`);
    expect([showing(repo, 1), showing(repo, 2)]).toEqual([RELEASED, heldBy('a')]);
  }
  await app.waitFor(/acme\/backlog: .*451/);
  expect(showing(failing)).toEqual(heldBy('a'));
  expect((await fetch(`${app.url}/ping`)).status).toBe(200);
});

test.each([undefined, ''])('it refuses to start with WEBHOOK_SECRET=%j', async (WEBHOOK_SECRET) => {
  const { sim, startApp } = await world();
  await expect(startApp({ env: { WEBHOOK_SECRET } })).rejects.toThrow(/ended before[^]*WEBHOOK_SECRET/);
  expect(sim.log.entries).toEqual([]);
});

test('a burst for one repository is answered at once, and merges into one more job', async () => {
  const { sim, repo, app } = await withIdleApp();
  const busy = sim.faults.hold(LISTING);
  repo.startRun().complete();
  await app.deliver('workflow_run.completed');
  await busy.arrived;
  const run = await claimedInRun(repo);
  for (let count = 0; count < 40; count++) (count === 20 ? run : repo.startRun()).complete('failure');
  sim.log.clear();

  expect(await app.deliver('workflow_run.completed')).toEqual(Array(40).fill(200));
  busy.release();
  await app.stop();

  expect(listings(sim)).toHaveLength(1);
  expect(showing(repo)).toEqual(RELEASED);
});

test('work in flight is bounded, and what had to wait is done afterwards', async () => {
  const { sim, app } = await withIdleApp({ repos: 40, issues: 0 });
  sim.log.clear();
  const busy = sim.faults.hold({ ...LISTING, times: 'forever' });
  for (const repo of sim.repos.values()) repo.startRun().complete();
  await app.deliver('workflow_run.completed');
  await until(() => busy.hits >= 16);
  // One more turn of the App's event loop, in which any further request would have been sent.
  await fetch(`${app.url}/ping`);
  expect(busy.hits).toBe(16);
  busy.release();
  await app.stop();
  expect(listings(sim)).toHaveLength(40);
});

test('on SIGTERM it stops listening, finishes the release in flight, and exits 0', async () => {
  const { sim, repo, app } = await withIdleApp();
  (await claimedInRun(repo)).complete('failure');
  const midway = sim.faults.hold({ graphql: 'removeLabelsFromLabelable' }, { after: true });
  await app.deliver('workflow_run.completed');
  await midway.arrived;

  const stopping = app.stop();
  await until(
    () =>
      fetch(`${app.url}/ping`).then(
        () => false,
        () => true,
      ),
    'the port to close',
  );
  midway.release();

  expect(await stopping).toMatchObject({ code: 0, stdout: expect.stringContaining('#1 is released') });
  expect(showing(repo)).toEqual(RELEASED);
});

test('a POST that answers 502 after taking effect is not sent again', async () => {
  const { sim, repo, app } = await withIdleApp();
  const a = runner(repo, 'a', { flags: { continuations: 1 } });
  await a.claim();
  repo.push('agent/issue-1');
  a.run.complete('failure');
  const faults = [{ graphql: 'updateRefs' }, { path: '/dispatches' }].map((match) =>
    sim.faults.fail({ ...match, times: 'forever' }, { after: true }),
  );

  await app.deliver('workflow_run.completed');
  await app.waitFor('#1 is handed to a new run');

  expect(faults.map(({ hits }) => hits)).toEqual([1, 1]);
  expect(repo.dispatches).toHaveLength(1);
});
