import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { finish } from '../../src/claims/operations/finish.js';
import { settingsFile } from '../../src/init/templates.js';
import { callerIn, contextFor } from '../harness/in-process.js';
import { cloneOf, type Env, filesOn, type World } from '../harness/index.js';
import { connected } from '../mcp/client.js';
import { measureCall } from './commands.js';
import { Meter, overTrials } from './meter.js';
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

type Through = (world: World, env: Env, cwd: string) => Promise<unknown>;

const FIXES = 'grep -q "x is null" "$CLAIM_BRIEF" && echo more >> a.txt; issue-claims finish --summary Done.';

const THROUGH: Record<string, Through> = {
  CLI: ({ cli }, env, cwd) => cli(['work', '--once', '--', 'sh', '-c', FIXES], { cwd, env }),
  Action: ({ action, token }, env, cwd) =>
    action({ command: 'work', 'agent-command': FIXES }, { cwd, env, token }),
  async MCP(world, env, cwd) {
    const { client, call } = await connected(world, { env, cwd });
    if ((await call('next', { checkout: true })).text.includes('x is null'))
      appendFileSync(join(cwd, 'a.txt'), 'more\n');
    await call('finish', { outcome: 'success', deliver: true, summary: 'Done.' });
    await client.close();
  },
};

/** A colleague has asked for changes, and a job has failed halfway through its log. */
function reworkRow(name: string, through: string, megabytes: number): Row {
  const half = () =>
    '2027-01-02T03:04:05.6789012Z ok 1 - a line of a long log\n'.repeat((megabytes * 1e6) / 2 / 57);
  const trial = async (world: World) => {
    const { repo, sim } = world;
    repo.setFile('.github/claims.yml', settingsFile([]));
    repo.addCollaborator('colleague');
    const [issue] = repo.addIssues(20, { labels: ['agent'] });
    await hold(issue);
    const head = `agent/issue-${issue.number}`;
    repo.push(head, { files: { 'a.txt': 'first\n' } });
    const pull = repo.openPull({ head, closes: issue });
    await finish(contextFor(repo), {
      target: issue.number,
      caller: callerIn(sessionOf(issue)),
      outcome: 'success',
    });
    pull.review('changes_requested', { by: 'colleague', comments: [{ path: 'a.txt', body: 'More.' }] });
    pull.check('unit', 'failure', {
      log: `${half()}TypeError: x is null\n${half()}##[error]Process completed with exit code 1.\n`,
    });
    pull.mergeable();
    sim.advance({ minutes: 5 });
    const [{ folder }, meter] = [await cloneOf(world), new Meter(world)];
    meter.start(world.token);
    await THROUGH[through](world, meter.env(), folder);
    if (
      filesOn(repo, head)['a.txt'] !== 'first\nmore\n' ||
      pull.comments.length !== 1 ||
      pull.requestedReviewers.size !== 1
    )
      throw new Error('The rework was not done.');
    return meter.read();
  };
  return {
    name,
    work: `A rework from selection to reply, through the ${through === 'MCP' ? 'MCP server' : through}, with a log of ${megabytes < 1 ? `${megabytes * 1000} KB` : `${megabytes} MB`}`,
    async measure() {
      const figures = await (megabytes < 1 ? overTrials(() => onStage(trial)) : onStage(trial));
      return { ...figures, limits: atMost(figures, { requests: 25, megabytes: 200 }) };
    },
  };
}

export const reworkRows: Row[] = [
  ...Object.keys(THROUGH).flatMap((through) => [
    reworkRow(`rework-${through.toLowerCase()}`, through, 0.05),
    reworkRow(`rework-${through.toLowerCase()}-log`, through, 200),
  ]),
  {
    name: 'next-rework',
    work: `\`next\` with \`max-reworks\`, finding the one failing check among ${REVIEWS} pull requests in review`,
    async measure() {
      const figures = await overTrials(() => onStage(measureRework));
      return { ...figures, limits: atMost(figures, { requests: 12 }) };
    },
  },
];
