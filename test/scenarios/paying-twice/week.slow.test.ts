// A week of hourly runs over 50 issues, judged only by what the agents did and by what shows on GitHub.
import { expect, test } from 'vitest';
import { branchOf, runner, stage } from '../../harness/stage.js';
import { HARSH_LAG, type PullRequest, type Simulator } from '../../simulator/index.js';
import { PARKED } from './scenery.js';

const HOUR = 3_600_000;
const LIMIT_HOURS = 5;
/** How many issues there are of each kind. The last three are poison. */
const MIX = { quick: 20, develop: 12, unlinked: 6, empty: 4, failing: 4, crashing: 4 };
type Kind = keyof typeof MIX;
const PULLS = {
  quick: (number: number) => ({ closes: number }),
  develop: (number: number) => ({ closes: number, base: 'develop' }),
  unlinked: () => ({}),
};

function shuffledKinds(sim: Simulator): Kind[] {
  return Object.entries(MIX)
    .flatMap(([kind, count]) => Array.from({ length: count }, () => ({ kind, place: sim.random() })))
    .sort((a, b) => a.place - b.place)
    .map(({ kind }) => kind as Kind);
}

async function liveAWeek(seed: number, namesReset: boolean) {
  const { sim, repo, operator } = stage({ issues: 50, seed, lag: HARSH_LAG });
  const kinds = shuffledKinds(sim);
  const start = sim.now();
  const limitFrom = 5 + Math.floor(sim.random() * 30);
  const turns: { number: number; hour: number; limited: boolean }[] = [];
  const pulls = new Map<number, PullRequest>();
  const turnedAway: number[] = [];

  const work = async (worker: ReturnType<typeof runner>, number: number, limited: boolean) => {
    const kind = kinds[number - 1];
    if (limited) {
      sim.advance({ minutes: 6 });
      const resetAt = namesReset ? start + (limitFrom + LIMIT_HOURS) * HOUR - 60_000 : undefined;
      const report = { outcome: 'outage', usedTools: true, outage: { kind: 'limit', resetAt } };
      return worker.finish({ outcome: 'failure', report }, number);
    }
    sim.advance({ minutes: kind === 'failing' ? 25 : 1 + sim.random() * 3 });
    // A crash never reaches its `finish` step.
    if (kind === 'crashing') return undefined;
    if (kind in PULLS) pulls.set(number, repo.openPull({ head: branchOf(number), ...PULLS[kind](number) }));
    return worker.finish({ outcome: kind === 'failing' ? 'failure' : 'success' }, number);
  };

  for (let hour = 0; hour < 7 * 24; hour++) {
    sim.advance({ seconds: (start + hour * HOUR - sim.now()) / 1000 });
    const limited = hour >= limitFrom && hour < limitFrom + LIMIT_HOURS;
    const worker = runner(repo);
    const [number] = await worker.next();
    if (number) turns.push({ number, hour, limited });
    else if (limited) turnedAway.push(hour);
    const crashed = number && !(await work(worker, number, limited));
    worker.run.complete(crashed ? 'failure' : 'success');

    sim.advance({ minutes: 10 });
    for (const pull of pulls.values()) {
      if (pull.state === 'open' && sim.random() < 0.4)
        pull.merge({ squash: sim.random() < 0.5, deleteBranch: sim.random() < 0.5 });
    }
    if (hour % 12 === 11) await operator.sweep();
  }
  const issues = kinds.map((kind, at) => {
    const number = at + 1;
    const hours = turns.filter((turn) => turn.number === number && !turn.limited).map(({ hour }) => hour);
    const issue = repo.issue(number);
    const everParked = issue.events.some(({ label }) => label?.name === PARKED);
    const merged = pulls.get(number)?.current.merged;
    return { number, kind, hours, everParked, merged, state: issue.state };
  });
  return { issues, outages: turns.filter(({ limited }) => limited), turnedAway };
}

test.each([
  { seed: 1, namesReset: false },
  { seed: 2, namesReset: true },
])('nothing is paid for twice, parked by an outage or starved: %j', async ({ seed, namesReset }) => {
  const { issues, outages, turnedAway } = await liveAWeek(seed, namesReset);

  // With no reset time, one issue meets the limit often enough to be parked, if outages were counted.
  const [first] = outages;
  const again = outages.filter(({ number }) => number === first.number);
  if (namesReset) expect(outages).toHaveLength(1);
  else expect(again.length).toBeGreaterThanOrEqual(3);
  expect(turnedAway.length).toBeGreaterThan(0);

  const firstTurns = issues.map(({ hours }) => hours[0]);
  expect(firstTurns).not.toContain(undefined);
  for (const { kind, hours, ...issue } of issues) {
    const found = { ...issue, turns: hours.length };
    if (kind in PULLS) {
      const state = kind === 'quick' ? 'closed' : 'open';
      expect(found).toMatchObject({ turns: 1, merged: true, state, everParked: false });
    } else if (kind === 'crashing') {
      expect(found.everParked).toBe(false);
      expect(hours[3], `the fourth turn of #${issue.number}`).toBeGreaterThan(Math.max(...firstTurns));
    } else expect(found).toMatchObject({ turns: 3, everParked: true });
  }
});
