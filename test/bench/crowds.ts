import { fileURLToPath } from 'node:url';
import { type Env, type Job, type Running, until, type World } from '../harness/index.js';
import { Meter, overTrials } from './meter.js';
import { atMost, median, type Row } from './report.js';
import { onStage, requireDone } from './stage.js';

const BASELINE = fileURLToPath(new URL('baseline.js', import.meta.url));
const BACKLOG = 200;
const RACES = 10;
/** The product gives a request up after 30 seconds, and a repeat would count against it. */
const LONGEST_HOLD = 28_000;

/** Starts one worker, whose last line of output ends in the number of the issue that it took. */
type Worker = (world: World, job: Job, env: Env) => Running;

const product: Worker = ({ action }, job, env) => action({ command: 'next' }, { job, env });
const baseline: Worker = (_, job, env) => job.step([BASELINE], { env: { ...env, GITHUB_TOKEN: job.token } });

const takenBy = (stdout: string) => Number(/^(?:claimed #)?(\d+)\s*$/m.exec(stdout)?.[1]) || undefined;

/** Holds every worker's first requests until all have asked, so that start-up does not spread them out. */
function race(worker: Worker, size: number, limits = false, settings?: string) {
  return onStage(async (world) => {
    const { sim, repo } = world;
    const [oldest] = repo.addIssues(BACKLOG);
    if (settings) repo.setFile('.github/claims.yml', settings);
    const jobs = Array.from({ length: size }, () => world.job());
    const meter = new Meter(world);
    sim.limits.enabled = limits;
    const gate = sim.faults.hold({ times: 'forever' });
    meter.start(jobs[0].token);
    const steps = jobs.map((job) => worker(world, job, meter.env()));
    const asked = () => new Set(meter.entries.map(({ token }) => token)).size;
    const ended = () => steps.filter(({ handle }) => !handle.running).length;
    await until(() => asked() + ended() >= size, 'every worker to ask', 300_000);
    const opened = performance.now();
    if (opened - meter.entries[0]?.start > LONGEST_HOLD)
      throw new Error(`This machine is too busy to start ${size} workers together.`);
    gate.release();

    const exits = await Promise.all(steps);
    const milliseconds = performance.now() - opened;
    const taken = exits.flatMap(({ code, stdout }) => (code === 0 && takenBy(stdout)) || []);
    const { requests, points, megabytes } = meter.read();
    const trips = jobs.map(({ token }) => sim.log.roundTrips(token));
    return {
      figures: {
        requests: requests / size,
        roundTrips: trips.reduce((sum, count) => sum + count) / size,
        points: points / size,
        milliseconds,
        megabytes,
      },
      served: taken.length,
      distinct: new Set(taken).size,
      oldestTaken: taken.includes(oldest.number),
      mostRequests: Math.max(...jobs.map(({ token }) => sim.log.by(token).length)),
    };
  });
}

function crowdRow(size: number, requests: number): Row {
  return {
    name: `crowd-${size}`,
    work: `${size} runs call \`next\` at once on ${BACKLOG} issues; means`,
    async measure() {
      const { figures, served, distinct, oldestTaken, mostRequests } = await race(product, size, true);
      const limits = [
        ...atMost(figures, { requests }),
        { text: 'all served', holds: served === size },
        { text: 'all distinct', holds: distinct === served },
        { text: 'the oldest taken', holds: oldestTaken },
      ];
      const note = `${served} served, ${distinct} distinct; at most ${mostRequests} requests`;
      return { ...figures, limits, note };
    },
  };
}

async function pairs(worker: Worker) {
  const races: Awaited<ReturnType<typeof race>>[] = [];
  while (races.length < RACES) races.push(await race(worker, 2));
  const doubles = races.filter(({ served, distinct }) => distinct < served).length;
  const middle = (name: keyof (typeof races)[0]['figures']) =>
    median(races.map(({ figures }) => figures[name]));
  return {
    figures: {
      requests: middle('requests'),
      roundTrips: middle('roundTrips'),
      points: middle('points'),
      milliseconds: middle('milliseconds'),
      megabytes: middle('megabytes'),
      note: `a double claim in ${doubles} of ${RACES} trials`,
    },
    doubles,
    allServed: races.every(({ served }) => served === 2),
  };
}

export const crowdRows: Row[] = [
  {
    name: 'pair',
    work: '2 runs call `next` at once; means',
    async measure() {
      const { figures, doubles, allServed } = await pairs(product);
      const limits = [
        { text: 'no double claim', holds: doubles === 0 },
        { text: 'all served', holds: allServed },
      ];
      return { ...figures, limits };
    },
  },
  crowdRow(30, 14),
  crowdRow(100, 13),
  {
    name: 'crowd-capped',
    work: '100 runs call `next` or `claim` at once under `max-active: 10`; means',
    async measure() {
      let started = 0;
      const mixed: Worker = ({ action }, job, env) =>
        action(started++ % 2 ? { command: 'next' } : { command: 'claim', issue: 100 + started }, {
          job,
          env,
        });
      const { figures, served, distinct, mostRequests } = await race(mixed, 100, true, 'max-active: 10');
      const limits = [
        ...atMost(figures, { requests: 12 }),
        { text: 'exactly ten served', holds: served === 10 && distinct === 10 },
      ];
      return { ...figures, limits, note: `${served} served; at most ${mostRequests} requests` };
    },
  },
];

export const baselineRows: Row[] = [
  {
    name: 'baseline-alone',
    work: 'Baseline: list, label, read back, comment; 50 open issues',
    async measure() {
      const figures = await overTrials(() =>
        onStage(async (world) => {
          const [oldest] = world.repo.addIssues(50);
          const [job, meter] = [world.job(), new Meter(world)];
          meter.start(job.token);
          const exit = await baseline(world, job, meter.env());
          requireDone(exit, takenBy(exit.stdout) === oldest.number);
          return meter.read();
        }),
      );
      return { ...figures, limits: [] };
    },
  },
  {
    name: 'baseline-pair',
    work: 'Baseline: 2 at once; means',
    measure: async () => ({ ...(await pairs(baseline)).figures, limits: [] }),
  },
  {
    name: 'baseline-30',
    work: `Baseline: 30 at once on ${BACKLOG} issues; means`,
    async measure() {
      const { figures, served, distinct } = await race(baseline, 30);
      return { ...figures, limits: [], note: `${served} served, ${distinct} distinct` };
    },
  },
];
