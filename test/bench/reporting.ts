import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { World } from '../harness/index.js';
import { busyWeek, longPast } from '../scenarios/report/busy-week.js';
import { measureCall } from './commands.js';
import { atMost, type Row } from './report.js';
import { onStage } from './stage.js';

async function measure(world: World) {
  await longPast(world.repo, 20_000);
  const truth = await busyWeek(world.repo, 1000);
  const figures = await measureCall(world, {
    command: 'report',
    flags: { json: true, html: join(world.sandbox.folder('report'), 'report.html') },
    done(stdout) {
      const { chains, merged, costUsd } = JSON.parse(stdout || '{}');
      return isDeepStrictEqual({ chains, merged, costUsd }, truth);
    },
  });
  return { ...figures, limits: atMost(figures, { requests: 60, megabytes: 200 }) };
}

export const reportRow: Row = {
  name: 'report',
  work: '`report --html` of 1,000 chains beside 20,000 archived issues',
  measure: () => onStage(measure),
};
