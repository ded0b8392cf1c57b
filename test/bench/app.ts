import pLimit from 'p-limit';
import { type AppProcess, until, type World } from '../harness/index.js';
import type { Delivery, Issue, Repo } from '../simulator/index.js';
import { appLoadRows } from './app-load.js';
import { Meter, overTrials } from './meter.js';
import { atMost, type Row } from './report.js';
import { breakIn, holdInRuns, LABEL, onStage, recordRef } from './stage.js';

const REPOSITORIES = 100;
const DELIVERIES_AT_ONCE = 10;

/** Returns once its sweep at start-up has covered every repository. */
async function startReplica({ sim, startApp }: World, meter: Meter): Promise<AppProcess> {
  const replica = await startApp({ env: meter.env() });
  const swept = () => replica.logs().match(/swept \d+ claims/g)?.length ?? 0;
  await until(() => swept() >= sim.repos.size, "the App's first sweep", 300_000);
  return replica;
}

function installationToken({ repo, installApp }: World): string {
  const app = installApp();
  return app.token(app.install(repo));
}

/** An App that has swept a repository with 50 live claims, and has handled one delivery. */
async function warmApp(world: World, meter: Meter): Promise<AppProcess> {
  const { sim, repo } = world;
  await holdInRuns(repo.addIssues(50));
  const replica = await startReplica(world, meter);
  repo.startRun().complete();
  sim.log.clear();
  await replica.deliver('workflow_run.completed');
  await until(() => sim.log.entries.at(-1)?.end, 'the App to ask');
  return replica;
}

const lastEnd = ({ entries }: Meter) => entries.reduce((last, { end = 0 }) => Math.max(last, end), 0);

const idleRow: Row = {
  name: 'app-idle',
  work: 'App: a completed run that holds nothing',
  measure: () =>
    onStage(async (world) => {
      const meter = new Meter(world);
      const replica = await warmApp(world, meter);
      await meter.quiet();
      world.repo.startRun().complete();
      meter.start(installationToken(world));
      await replica.deliver('workflow_run.completed');
      await until(() => meter.entries.length, 'the App to ask');
      await meter.quiet();
      const figures = meter.read(lastEnd(meter));
      const free = { text: 'answered 304', holds: meter.entries.every(({ status }) => status === 304) };
      return { ...figures, limits: [...atMost(figures, { requests: 1 }), free] };
    }),
};

function releaseByWebhook() {
  return onStage(async (world) => {
    const { sim, repo } = world;
    const meter = new Meter(world);
    const replica = await warmApp(world, meter);
    // Made after the App's last look, so that its record is not in the App's cache.
    const [{ run }] = await holdInRuns([repo.addIssue()]);
    sim.advance({ minutes: 75 });
    run.complete('failure');
    let removedAt: number | undefined;
    sim.onLabelChange(({ added }) => added || (removedAt ??= performance.now()));
    meter.start(installationToken(world));
    await replica.deliver('workflow_run.completed');
    await until(() => removedAt, 'the label to come off');
    // The App finishes its work in flight before it exits.
    await replica.stop();
    return meter.read(removedAt);
  });
}

const releaseRow: Row = {
  name: 'app-release',
  work: 'App: webhook to label removed',
  async measure() {
    const figures = await overTrials(releaseByWebhook);
    const note = 'requests and round trips are of the whole release';
    return { ...figures, limits: atMost(figures, { milliseconds: 1500 }), note };
  },
};

type Claims = Awaited<ReturnType<typeof holdInRuns>>;

/** Ten deliveries: four deaths, each sent twice, a run that holds nothing, and a late one for a re-run. */
function endRuns(repo: Repo, dead: Claims, [rerun]: Claims): Delivery[] {
  const { webhooks } = repo.sim;
  for (const { run } of dead) run.complete('failure');
  const deaths = webhooks.take('workflow_run.completed');
  repo.startRun().complete();
  rerun.run.complete('failure').rerun();
  return [...deaths, ...deaths, ...webhooks.take('workflow_run.completed')];
}

const unlabellings = ({ events }: Issue) => events.filter(({ type }) => type === 'unlabeled').length;
const releases = (issue: Issue) =>
  issue.repo.history(recordRef(issue)).filter(({ message }) => /"event":\s*"release"/.test(message)).length;

const isReleasedOnce = (issue: Issue) =>
  releases(issue) === 1 && unlabellings(issue) === 1 && !issue.hasLabel(LABEL) && issue.comments.length === 1;
const isKept = (issue: Issue) => releases(issue) === 0 && unlabellings(issue) === 0;

async function storm(world: World) {
  const { sim } = world;
  while (sim.repos.size < REPOSITORIES) await breakIn(sim.createRepo(`acme/service-${sim.repos.size}`));
  const places = [];
  for (const repo of sim.repos.values())
    places.push({
      repo,
      dead: await holdInRuns(repo.addIssues(4)),
      live: await holdInRuns(repo.addIssues(4)),
    });
  const meter = new Meter(world);
  const [survivor, victim] = await Promise.all([startReplica(world, meter), startReplica(world, meter)]);
  sim.advance({ minutes: 30 });
  sim.webhooks.pending = places.flatMap(({ repo, dead, live }) => endRuns(repo, dead, live));
  sim.webhooks.shuffle();
  const deliveries = sim.webhooks.take();
  const dead = places.flatMap((place) => place.dead.map(({ issue }) => issue));
  const live = places.flatMap((place) => place.live.map(({ issue }) => issue));

  const limit = pLimit(DELIVERIES_AT_ONCE);
  const send = (batch: Delivery[], replicas: AppProcess[]) =>
    limit.map(batch, (delivery, at) => replicas[at % 2]?.deliver(delivery));
  const half = deliveries.length / 2;
  meter.start(installationToken(world));
  await send(deliveries.slice(0, half), [survivor, victim]);
  await until(() => sim.log.writes.length >= 50, 'releases to be under way', 120_000);
  await victim.kill();
  // GitHub never delivers twice, so the dead replica's share of the rest is lost.
  await send(deliveries.slice(half), [survivor]);
  await meter.quiet();
  const left = dead.filter((issue) => releases(issue) === 0).length;
  const replacement = await startReplica(world, meter);
  await Promise.all([survivor.stop(), replacement.stop()]);

  const { roundTrips, ...figures } = meter.read();
  const [once, kept] = [dead.filter(isReleasedOnce).length, live.filter(isKept).length];
  return {
    ...figures,
    limits: [
      { text: 'each dead claim released once', holds: once === dead.length },
      { text: 'no live one', holds: kept === live.length },
      ...atMost(figures, { megabytes: 300 }),
    ],
    note: `${once} of ${dead.length} dead released once, ${left} by the sweep; ${kept} of ${live.length} live kept`,
  };
}

export const appRows: Row[] = [
  idleRow,
  releaseRow,
  {
    name: 'app-storm',
    work: `App: 1,000 deliveries over ${REPOSITORIES} repositories, two replicas, one killed midway, then a sweep`,
    measure: () => onStage(storm),
  },
  ...appLoadRows,
];
