import { finish } from '../../src/claims/operations/finish.js';
import { callerIn, contextFor } from '../harness/in-process.js';
import type { World } from '../harness/index.js';
import { measureCall } from './commands.js';
import { overTrials } from './meter.js';
import { atMost, type Row } from './report.js';
import { hold, onStage, sessionOf } from './stage.js';

const REVIEWS = 25;

async function measureRework(world: World) {
  const { repo } = world;
  const issues = repo.addIssues(REVIEWS);
  for (const issue of issues) {
    const { number: target } = issue;
    await hold(issue);
    const pull = repo.openPull({ head: `agent/issue-${target}`, closes: issue });
    pull.check('unit', issue === issues.at(-1) ? 'failure' : 'success');
    await finish(contextFor(repo), { target, caller: callerIn(sessionOf(issue)), outcome: 'success' });
  }
  const done = (stdout: string) => stdout.trim() === String(issues.at(-1)?.number);
  return measureCall(world, { command: 'next', flags: { 'max-reworks': '1' }, done });
}

export const reworkRows: Row[] = [
  {
    name: 'next-rework',
    work: `\`next\` with \`max-reworks\`, finding the one failing check among ${REVIEWS} pull requests in review`,
    async measure() {
      const figures = await overTrials(() => onStage(measureRework));
      return { ...figures, limits: atMost(figures, { requests: 12 }) };
    },
  },
];
