import { until } from '../harness/index.js';
import { world } from '../harness/world.js';

/** A world whose App has finished its first sweep, so that all it does from here on is the test's doing. */
export async function withIdleApp({ repos = 1, issues = 1, registration = undefined } = {}) {
  const made = await world();
  for (let count = 1; count < repos; count++) made.sim.createRepo(`acme/backlog-${count}`);
  for (const repo of made.sim.repos.values()) repo.addIssues(issues);
  const github = made.installApp(registration);
  const app = await made.startApp();
  await until(() => app.logs().match(/swept 0 claims/g)?.length === repos, 'the first sweep');
  return { ...made, app, github };
}

export const LISTING = { path: '/matching-refs/' };

export function listings(sim) {
  return sim.log.entries.filter(({ path }) => path.includes(LISTING.path));
}

const roundsOf = (app) => app.logs().match(/Installation \d+: swept/g)?.length ?? 0;

/** Waits until an App with one installation has ended this many sweeps. */
export const roundsEnded = (app, count) => until(() => roundsOf(app) >= count, `sweep ${count} to end`);

/** Runs the next sweep of an App with one installation, and gives the requests that it made. */
export async function sweepAgain({ sim, app }) {
  await roundsEnded(app, 1);
  const before = roundsOf(app);
  sim.log.clear();
  app.nextSweep();
  await roundsEnded(app, before + 1);
  return sim.log.entries;
}

export const queriesIn = (requests) => requests.filter(({ graphql }) => graphql !== undefined);
