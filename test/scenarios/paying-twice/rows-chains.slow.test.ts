// Ways in which a chain once ended wrongly, or took more than its share of runs, each tried on the bundles.
import { expect, test } from 'vitest';
import { agent, branchOf, recordOf, runner, stage, successorIn } from '../../harness/stage.js';
import type { Repo } from '../../simulator/index.js';
import { atWork, bundleStage, PARKED } from './scenery.js';

type BundleStage = Awaited<ReturnType<typeof bundleStage>>;

interface Schedule {
  runs: number;
  everyMinutes: number;
  /** Does the work on an issue, and gives its outcome. */
  work: (issue: number) => string;
}

/** Scheduled runs that each ask for an issue, work, and finish. Those that `onBundles` picks use the Action. */
async function turnsOf(
  { repo, action }: { repo: Repo; action?: BundleStage['action'] },
  { runs, everyMinutes, work }: Schedule,
  onBundles: (turn: number) => boolean = () => false,
) {
  const { sim } = repo;
  const taken: number[] = [];
  for (let turn = 0; turn < runs; turn++) {
    const due = sim.now() + everyMinutes * 60_000;
    const worker = runner(repo);
    if (onBundles(turn)) {
      const { outputs, job } = await action({ command: 'next' }, { run: worker.run });
      taken.push(Number(outputs.issue));
      expect((await action({ command: 'finish', outcome: work(taken[turn]) }, { job })).code).toBe(0);
    } else {
      taken.push(...(await worker.next()));
      await worker.finish({ outcome: work(taken[turn]) }, taken[turn]);
    }
    worker.run.complete('success');
    sim.advance({ seconds: (due - sim.now()) / 1000 });
  }
  return taken;
}

const emptySuccesses = (repo: Repo, runs: number): Schedule => ({
  runs,
  everyMinutes: 120,
  work() {
    repo.sim.advance({ minutes: 4 });
    return 'success';
  },
});

test('successes of 4 minutes with nothing to show move on after the third', async () => {
  const made = await bundleStage({ issues: 50 });
  expect(await turnsOf(made, emptySuccesses(made.repo, 4), (turn) => turn >= 2)).toEqual([1, 1, 1, 2]);
  expect(made.issue.labels).toEqual([PARKED]);
});

test('in a week of 84 such runs, no issue is taken more than three times', async () => {
  const { repo } = stage({ issues: 50 });
  const threeEach = Array.from({ length: 84 }, (_, turn) => Math.floor(turn / 3) + 1);
  expect(await turnsOf({ repo }, emptySuccesses(repo, 84))).toEqual(threeEach);
});

test('an issue that always fails within a minute goes behind the others', async () => {
  const made = await bundleStage({ issues: 10 });
  const { sim, repo } = made;
  const work = (number: number) => {
    sim.advance({ seconds: number === 1 ? 40 : 1200 });
    if (number === 1) return 'failure';
    repo.openPull({ head: branchOf(number), closes: number });
    return 'success';
  };
  const taken = await turnsOf(made, { runs: 10, everyMinutes: 60, work }, (turn) => turn === 2 || turn === 4);
  expect(taken).toEqual([1, 1, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test('needs:human, added during a run that then runs out of turns, releases the chain', async () => {
  const { repo, issue, cli } = await bundleStage({ settings: 'continuations: 2\n' });
  const { run } = await atWork(repo, { during: () => repo.push(branchOf(1)) });
  issue.label(PARKED);
  const finished = await cli(['finish', '1', '--session', 'a', '--outcome', 'max-turns'], { run });
  expect(finished).toMatchObject({ code: 0, stdout: 'release\n' });
  expect(repo.dispatches).toEqual([]);
  expect(issue.labels).toEqual([PARKED]);
});

test('an agent that pushes, adds needs:human and succeeds is followed once a person removes it', async () => {
  const { sim, repo, issue, cli, cliNext } = await bundleStage();
  const { run } = await atWork(repo, { during: () => repo.push(branchOf(1)) });
  issue.label(PARKED, 'github-actions[bot]');
  expect((await cli(['finish', '1', '--session', 'a', '--outcome', 'success'], { run })).code).toBe(0);
  sim.advance({ hours: 1 });
  issue.unlabel(PARKED);
  expect(await cliNext()).toBe(1);
});

test('a session at a terminal that pushes at 2 h 04 min, and never renews, is kept', async () => {
  const { sim, repo, cli } = await bundleStage();
  await agent(repo, 'a').claim();
  sim.advance({ hours: 2, minutes: 4 });
  repo.push(branchOf(1));
  sim.advance({ minutes: 1 });
  expect((await cli(['sweep'])).code).toBe(0);
  expect(recordOf(repo)).toMatchObject({ state: 'working', session: 'a' });
  sim.advance({ hours: 2 });
  expect(await agent(repo).sweep()).toEqual({ 1: 'release' });
});

test('two issues of one session that runs out of turns go on in one successor', async () => {
  const { repo, action } = await bundleStage({ issues: 3, settings: 'continuations: 2\n' });
  const { job } = await action({ command: 'next', count: 2 });
  repo.sim.advance({ minutes: 20 });
  for (const number of [1, 2]) repo.push(branchOf(number));
  const finished = await action({ command: 'finish', outcome: 'max-turns' }, { job });
  expect(finished).toMatchObject({ code: 0, outputs: { decision: 'continue' } });
  job.run.complete('success');
  expect(repo.dispatches).toHaveLength(1);

  const run = successorIn(repo).begin();
  expect((await action({ command: 'next', count: 2 }, { run })).outputs.issues).toBe('[1,2]');
  for (const number of [1, 2])
    expect(recordOf(repo, number)).toMatchObject({ run: { id: run.id }, chain: { continuation: 1 } });
});
