import { LARGEST_DELIVERY, padded, upload } from '../app/upload.js';
import { serveClock } from '../harness/clock-server.js';
import { createWorld, until, type World } from '../harness/index.js';
import { Meter } from './meter.js';
import { atMost, round, type Row } from './report.js';

const REPOSITORIES = 2000;
const DELIVERIES = 10;

/** A world with rate limits on, whose one repository has never had a claim. */
async function underLimits<T>(act: (world: World, token: () => string) => Promise<T>): Promise<T> {
  const world = await createWorld({ limits: true });
  const token = () => world.installApp().token(world.installApp().install(world.repo));
  try {
    return await act(world, token);
  } finally {
    await world.close();
  }
}

async function idleSweep(world: World, token: () => string) {
  const { sim } = world;
  while (sim.repos.size < REPOSITORIES) sim.createRepo(`acme/service-${sim.repos.size}`);
  const meter = new Meter(world);
  const env = meter.env();
  // The App's pauses move the simulator's clock, so the limits see them although they take no time.
  const clock = await serveClock(sim);
  try {
    const NODE_OPTIONS = [env.NODE_OPTIONS, ...clock.nodeArgs].join(' ');
    const app = await world.startApp({ env: { ...env, NODE_OPTIONS } });
    const rounds = () => app.logs().split(`swept ${REPOSITORIES} of`).length - 1;
    await until(() => rounds() === 1, 'the cold sweep', 300_000);
    const cold = meter.entries.length;

    app.nextSweep();
    meter.start(token());
    const began = sim.now();
    await until(() => rounds() === 2, 'the warm sweep', 300_000);
    const [ended, minutes] = [performance.now(), (sim.now() - began) / 60_000];
    await app.stop();

    const { roundTrips, ...figures } = meter.read(ended);
    const asked = meter.entries.filter(({ path }) => path.startsWith('/repos/')).length;
    return {
      ...figures,
      limits: [
        { text: 'no points', holds: figures.points === 0 },
        { text: 'one request for each', holds: asked === REPOSITORIES },
        { text: 'only 304s', holds: meter.entries.every(({ status }) => status === 304) },
      ],
      note: `${round(minutes)} minutes with its pauses; ${round(cold)} requests cold`,
    };
  } finally {
    clock.close();
  }
}

async function forgedDeliveries(world: World, token: () => string) {
  const meter = new Meter(world);
  const app = await world.startApp({ env: meter.env() });
  await app.waitFor('swept 1 of 1');
  const body = padded({}, LARGEST_DELIVERY);
  const logged = app.logs().length;

  meter.start(token());
  // No delivery ends until all but the last byte of every one has been sent, which is the worst case.
  const headers = { 'content-length': body.length };
  const uploads = Array.from({ length: DELIVERIES }, () => upload(app, headers));
  await Promise.all(
    uploads.map(({ sending }) => new Promise((sent) => sending.write(body.subarray(0, -1), sent))),
  );
  for (const { sending } of uploads) sending.end(body.subarray(-1));
  const statuses = await Promise.all(uploads.map(({ status }) => status));
  const ended = performance.now();
  await app.stop();

  const { milliseconds, megabytes } = meter.read(ended);
  const lines = app
    .logs()
    .slice(logged)
    .split('\n')
    .filter((line) => line && !line.includes('Finishing'));
  return {
    milliseconds,
    megabytes,
    limits: [
      ...atMost({ megabytes }, { megabytes: 500 }),
      { text: 'all refused', holds: statuses.every((status) => status === 400) },
      { text: 'one line of log each', holds: lines.length === DELIVERIES },
    ],
    note: `the longest line has ${Math.max(...lines.map(({ length }) => length))} bytes`,
  };
}

export const appLoadRows: Row[] = [
  {
    name: 'app-sweep',
    work: `App sweep of ${round(REPOSITORIES)} repositories with no claims, warm`,
    measure: () => underLimits(idleSweep),
  },
  {
    name: 'app-forged',
    work: 'App under ten 25 MB deliveries at once, wrongly signed',
    measure: () => underLimits(forgedDeliveries),
  },
];
