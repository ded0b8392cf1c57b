import { HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';
import { loadParser } from '../../src/claims/context.js';
import { claim } from '../../src/claims/operations/claim.js';
import { next } from '../../src/claims/operations/next.js';
import { callerIn } from '../harness/in-process.js';
import { EXCLUSIVE } from './limits.js';
import { Cast } from './cast.js';
import { Referee, type Violation } from './referee.js';
import { Stage } from './stage.js';
import { WINDOW } from './truth.js';

const FAULTS_END = 9 * HOUR;
/** A sweep of a dead chain may hand it on, so a chain takes a sweep for each continuation to end. */
const LAST_SWEEPS = 3;

export interface Verdict {
  violation?: Violation;
  counts: Record<string, number>;
}

/** Actors arrive in a few bursts, so that they race within a burst and meet old claims between them. */
function schedule(cast: Cast, limited: boolean): void {
  const { stage } = cast;
  const { chance, repo } = stage;
  const inRun = () => cast.hire(repo.startRun());
  const local = () => cast.hire();
  const sweep = () => void cast.sweep();
  const person = () => cast.person();
  const outage = () => {
    if (stage.faultRate === 0) return;
    stage.outage = {
      of: chance.pick(['/actions/', '/actions/', '/git/', '/graphql']),
      until: stage.sim.now() + chance.between(SECOND, HOUR),
    };
  };
  if (chance.happens(0.5)) cast.startApp();
  // Some backlogs have a schedule too, whose runs come back to the same issues again and again.
  if (chance.happens(0.12))
    for (let turn = 0; turn < 6; turn++)
      cast.later(turn * 30 * MINUTE, () => cast.hire(repo.startRun(), true));
  let at = 0;
  for (let burst = 0; burst < 3; burst++) {
    const actors = burst === 0 ? [inRun, local] : [inRun, inRun, local, sweep, sweep, person, person];
    if (burst > 0 && chance.happens(0.15)) cast.later(at, outage);
    if (limited && burst > 0 && chance.happens(0.3))
      cast.later(Math.max(0, at - chance.between(10, HOUR)), () => cast.referee.limits.change());
    if (limited && chance.happens(0.15)) cast.later(at + chance.between(10, HOUR), () => cast.pause());
    for (let acts = cast.referee.choosing.optIn ? chance.pick([0, 1, 2]) : 0; acts > 0; acts--) {
      const apart = chance.between(100, HOUR) * chance.pick([-1, 1]);
      cast.later(Math.max(0, at + apart), () => cast.referee.choosing.act(cast.favourite()));
    }
    for (let size = chance.pick([1, 2, 2, 3]) + (limited ? 1 : 0); size > 0; size--)
      cast.later(at + chance.between(10, 3 * SECOND), chance.pick(actors));
    at += chance.pick([chance.between(SECOND, 4 * HOUR), chance.between(20 * MINUTE, 4 * HOUR)]);
  }
}

/** A request that is still open must get its agent, be stopped by a stated limit, or have parked its issue. */
async function checkNothingWaitsInSilence(cast: Cast, settle: () => Promise<void>): Promise<void> {
  const { stage, referee } = cast;
  if (referee.comingBack.awaitingAgent().length === 0) return;
  const process = cast.operator();
  const input = { caller: callerIn(process.name), scope: { labels: [] }, count: 9, peek: true };
  const look = async () => {
    const found = await cast.command(process, 'peek', (context) => next(context, input), {
      'max-reworks': cast.reworks,
    });
    const silent = referee.comingBack.awaitingAgent().find((target) => !found?.numbers.includes(target));
    stage.count('requests that were open at the end');
    if (silent !== undefined && !found?.limit && !found?.rest && !referee.limits.mayExclude(silent))
      referee.fail(14, `${silent} waits for nothing and nobody`);
  };
  stage.scheduler.after(MINUTE, () => void look());
  await settle();
}

/** Once everyone has gone, every claim must come back. */
async function checkNothingSticks(cast: Cast, settle: () => Promise<void>): Promise<void> {
  const { stage, referee } = cast;
  const stuck = () => referee.targets.find((target) => referee.truth(target).held);
  for (const target of referee.targets) cast.closePull(target);
  for (let round = 0; round < LAST_SWEEPS && stuck() !== undefined; round++) {
    for (const run of stage.repo.runs.values()) {
      if (run.status !== 'completed' && run.jobs.every(({ completedAt }) => completedAt === undefined))
        run.complete('cancelled');
      else run.endJobs('cancelled');
    }
    stage.scheduler.after(WINDOW + MINUTE, () => void cast.sweep());
    await settle();
  }
  if (stuck() !== undefined) referee.fail(4, `${stuck()} is stuck`);
  referee.checkAgreement();
}

/** A day after that, every place must be there for new issues to take. */
async function checkNoPlaceIsLost(cast: Cast, settle: () => Promise<void>): Promise<void> {
  const { stage, referee } = cast;
  const fresh = stage.repo.addIssues(referee.limits.given['max-active'] ?? 1);
  fresh[0].label(EXCLUSIVE);
  const takeAll = async () => {
    await cast.resume();
    for (const { number } of fresh) {
      const process = cast.operator();
      await stage.sleep(process, MINUTE);
      const result = await cast.command(process, 'claim', (context) =>
        claim(context, { target: number, caller: callerIn(process.name) }),
      );
      if (result?.kind === 'held') referee.fail(8, `a place is lost for good: ${result.why}`);
    }
  };
  stage.scheduler.after(25 * HOUR, () => void takeAll());
  await settle();
}

/** Plays one seeded history on the real core and GitHub adapter, and checks the promises throughout. */
export async function playHistory(seed: number, trace?: (line: string) => void): Promise<Verdict> {
  // An import takes real time, in which the scheduler would run ahead.
  await loadParser();
  const stage = new Stage(seed, trace);
  const { sim, repo, chance, scheduler } = stage;
  const limited = chance.happens(0.3);
  const optIn = chance.happens(0.25);
  const issues = Array.from({ length: chance.pick(limited ? [2, 3, 4] : [1, 2]) }, () =>
    repo.addIssue({ author: optIn && chance.happens(0.6) ? 'stranger' : undefined }),
  );
  for (const issue of issues) if (limited && chance.happens(0.6)) issue.label(EXCLUSIVE);
  const numbers = issues.map(({ number }) => number);
  const referee = new Referee(stage, chance.happens(0.1) ? ['some-key', ...numbers] : numbers, { optIn });
  sim.catchUp();
  const cast = new Cast(stage, referee, limited);
  if (limited && chance.happens(0.8)) referee.limits.change();
  sim.advance({ minutes: 1 });
  const settle = () =>
    scheduler.run(() => {
      cast.react();
      return referee.violation === undefined;
    });

  const { now } = Date;
  Date.now = () => sim.now() + stage.skew;
  try {
    schedule(cast, limited);
    scheduler.after(FAULTS_END, () => {
      cast.calm = true;
      stage.faultRate = stage.outage.until = 0;
    });
    await settle();
    if (!referee.violation) {
      stage.note(() => 'the faults have stopped');
      scheduler.after(MINUTE, () => void cast.sweep());
      await settle();
      referee.checkAgreement();
    }
    if (!referee.violation) await checkNothingWaitsInSilence(cast, settle);
    if (!referee.violation) await checkNothingSticks(cast, settle);
    if (!referee.violation && limited) await checkNoPlaceIsLost(cast, settle);
  } finally {
    Date.now = now;
  }
  if (sim.gaps.length > 0) throw new Error(`Seed ${seed}: ${sim.gaps[0]}`);
  return { violation: referee.violation, counts: stage.counts };
}

export interface Totals {
  histories: number;
  counts: Record<string, number>;
  failures: ({ seed: number } & Violation)[];
}

export function addCounts(to: Record<string, number>, counts: Record<string, number>): void {
  for (const [what, count] of Object.entries(counts)) to[what] = (to[what] ?? 0) + count;
}

/** Plays the seeds from `from` on, and stops early after `maxFailures`. */
export async function playHistories({
  from,
  count,
  maxFailures = 10,
}: {
  from: number;
  count: number;
  maxFailures?: number;
}): Promise<Totals> {
  const totals: Totals = { histories: 0, counts: {}, failures: [] };
  for (let seed = from; seed < from + count && totals.failures.length < maxFailures; seed++) {
    const { violation, counts } = await playHistory(seed);
    totals.histories++;
    addCounts(totals.counts, counts);
    if (violation) totals.failures.push({ seed, ...violation });
  }
  return totals;
}

export function describeFailure({ seed, promise, what }: Totals['failures'][number]): string {
  return `Promise ${promise} is broken: ${what}. Replay it with: npm run soak -- --seed ${seed}`;
}
