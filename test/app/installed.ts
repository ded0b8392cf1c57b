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
