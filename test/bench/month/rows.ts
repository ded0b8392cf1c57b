import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY, HOUR, MINUTE } from '../../../src/protocol/time.js';
import { cloneOf } from '../../harness/index.js';
import { historyOf } from '../../harness/inspect.js';
import { Simulator } from '../../simulator/index.js';
import { median, round, type Row } from '../report.js';
import { onStage } from '../stage.js';
import { hourly, today } from './workflows.js';
import { Month } from './world.js';

const DAYS = 31;
/** No issue is filed in these last days, so that whatever can end does. */
const QUIET_DAYS = 5;
const SEEDS = [1, 2, 3];

async function played(workflows: typeof today | typeof hourly, seed: number, issuesADay: number) {
  const sim = new Simulator({ seed, lag: 'harsh' });
  sim.log.enabled = false;
  const month = new Month(sim.createRepo());
  const folder = mkdtempSync(join(tmpdir(), 'issue-claims-release-'));
  try {
    month.workflows = await (workflows === hourly ? hourly(month, folder) : today(month));
    for (let day = 0; day < DAYS - QUIET_DAYS; day++)
      for (let count = 0; count < issuesADay; count++)
        month.later(day * DAY + (8 + 10 * month.chance.next()) * HOUR, () => month.file());
    await month.play(sim.now() + DAYS * DAY);
  } finally {
    rmSync(folder, { recursive: true });
  }
  if (sim.gaps.length > 0) throw new Error(sim.gaps[0]);
  const issues = [...month.repo.issues.values()].filter(({ pull }) => !pull);
  return { ...month, filed: issues.length, left: issues.filter(({ state }) => state === 'open').length };
}

async function months(workflows: typeof today | typeof hourly) {
  const all = [];
  for (const seed of SEEDS) all.push(await played(workflows, seed, 2));
  const total = (name: string) => all.reduce((sum, one) => sum + one[name], 0);
  const waits = all.flatMap((one) => one.waits);
  const [wait, left, { minutes: idle }] = [
    median(waits) / MINUTE,
    total('left'),
    await played(workflows, 1, 0),
  ];
  const note = `median wait ${round(wait)} min, of ${waits.length}; ${left} of ${total('filed')} issues left waiting; ${round(total('minutes') / SEEDS.length, 0)} runner minutes a month, and ${idle} with no work`;
  return { wait, left, idle, note };
}

export const monthRows: Row[] = [
  {
    name: 'month-events',
    work: `${SEEDS.length} months of a fleet under \`init\`'s workflows and settings`,
    async measure() {
      const { wait, left, idle, note } = await months(today);
      const limits = [
        { text: 'a median of 3 min', holds: wait <= 3 },
        { text: 'none left', holds: left === 0 },
        { text: '250 idle minutes', holds: idle <= 250 },
      ];
      return { limits, note };
    },
  },
  {
    name: 'month-hourly',
    work: "The same under a4d0aa6's hourly workflow",
    measure: async () => ({ limits: [], note: (await months(hourly)).note }),
  },
  {
    name: 'month-setup',
    work: 'A day with a new issue every half hour, on which `setup` always fails',
    measure: () =>
      onStage(
        async (world) => {
          const { repo, sim, sandbox } = world;
          const [month, bin] = [new Month(repo), sandbox.folder('bin')];
          writeFileSync(join(bin, 'claude'), `#!/bin/sh\ntouch ${bin}/paid`, { mode: 0o755 });
          const work = async (run, inputs) => {
            const job = world.job(run);
            await cloneOf(world, { folder: job.workspace });
            await world.action(inputs, { job, env: { PATH: `${bin}:${sandbox.baseEnv().PATH}` } });
          };
          month.workflows = today(month, { work, settings: 'setup: "false"\n' });
          for (let at = 0; at < DAY; at += 30 * MINUTE) month.later(at, () => month.file());
          await month.play(sim.now() + DAY);
          const records = [...repo.issues.values()].flatMap((one) =>
            one.state === 'open' ? historyOf(repo, one.number) : [],
          );
          const claims = records.filter(({ event }) => event === 'claim').length;
          const limits = [
            { text: '12 claims', holds: claims > 0 && claims <= 12 },
            { text: 'no agent paid', holds: !existsSync(join(bin, 'paid')) },
          ];
          return { limits, note: `${claims} runs claimed an issue` };
        },
        { skipPauses: true },
      ),
  },
];
