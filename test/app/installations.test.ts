import { expect, test } from 'vitest';
import { until } from '../harness/index.js';
import { claimedInRun, RELEASED, showing } from '../harness/stage.js';
import { world } from '../harness/world.js';
import { LISTING, roundsEnded, sweepAgain } from './installed.js';

const TROUBLES = {
  'rate-limited': (faults, match) => faults.rateLimit(match, { seconds: 240 }),
  slow: (faults, match) => faults.hold(match),
  failing: (faults, match) => faults.fail(match, { status: 503 }),
};
const PLACES = { token: '/access_tokens', 'list of repositories': '/installation/', records: LISTING.path };

const cases = Object.keys(TROUBLES).flatMap((trouble) =>
  Object.keys(PLACES).map((place) => [trouble, place]),
);
test.each(cases)('an installation that is %s at its %s holds up no other', async (trouble, place) => {
  const { sim, installApp, startApp } = await world();
  const crowd = Array.from({ length: 40 }, (_, at) => sim.createRepo(`acme/repo-${at}`));
  const other = sim.createRepo('other/repo');
  other.addIssues(2);
  (await claimedInRun(other, 1)).complete('failure');
  const [{ id }] = installApp().installations;
  const where = ({ path, token }) =>
    path.includes(`/${id}/`) || sim.identities.find(token)?.quota === `installation ID ${id}`;
  const fault = TROUBLES[trouble](sim.faults, { path: PLACES[place], where, times: 'forever' });
  const isReleased = (number) => until(() => showing(other, number).state === 'free', `#${number}`, 15_000);

  const app = await startApp();
  await isReleased(1);

  for (const repo of crowd) repo.startRun().complete();
  (await claimedInRun(other, 2)).complete('failure');
  await app.deliver('workflow_run.completed');
  await isReleased(2);
  expect(fault.hits).toBeGreaterThan(0);
});

/** Thirty repositories with a live claim each, on a budget of GraphQL points that covers only some of them. */
async function overBudget() {
  const made = await world();
  const { sim } = made;
  while (sim.repos.size < 30) sim.createRepo(`acme/repo-${sim.repos.size}`);
  const runs = [];
  for (const repo of sim.repos.values()) runs.push(await claimedInRun(repo, repo.addIssue().number));
  Object.assign(sim.limits, { enabled: true, installationPerHour: 80 });
  return { ...made, runs, last: [...sim.repos.values()].at(-1) };
}

test('the last repository is reached although the budget runs out in every sweep', async () => {
  const { sim, runs, last, startApp } = await overBudget();
  runs.at(-1).complete('failure');
  const app = await startApp();
  await app.waitFor(/rate limit/);
  expect(showing(last).state).toBe('working');

  for (let hour = 0; hour < 3; hour++) {
    sim.advance({ minutes: 46 });
    await sweepAgain({ sim, app });
  }
  expect(showing(last)).toEqual(RELEASED);
});

test('until a spent budget returns, a sweep asks for no repository', async () => {
  const { sim, startApp } = await overBudget();
  const app = await startApp();
  await roundsEnded(app, 1);
  const requests = await sweepAgain({ sim, app });
  expect(requests.filter(({ path }) => !path.includes('/installation'))).toEqual([]);
});
