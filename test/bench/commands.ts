import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '../harness/index.js';
import type { Issue, Run } from '../simulator/index.js';
import { Meter, overTrials } from './meter.js';
import { atMost, type Figures, type Row } from './report.js';
import { hold, holdAndRelease, holdInRuns, LABEL, onStage, requireDone, sessionOf } from './stage.js';

/** One command: the Action if it has a run, else the CLI at a terminal. */
interface Call {
  command: string;
  issue?: Issue;
  flags?: Record<string, string | true>;
  run?: Run;
  done(stdout: string): boolean;
}

export async function measureCall(world: World, { command, issue, flags = {}, run, done }: Call) {
  const meter = new Meter(world);
  const args = [
    ...(issue ? [String(issue.number)] : []),
    ...Object.entries(flags).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`)),
  ];
  meter.start(run?.token ?? world.token);
  const exit = await (run
    ? world.action({ command, issue: issue?.number, ...flags }, { run, env: meter.env() })
    : world.cli([command, ...args], { env: meter.env() }));
  requireDone(exit, done(exit.stdout));
  return meter.read();
}

function row(name: string, work: string, most: Figures, arrange: (world: World) => Promise<Call>): Row {
  return {
    name,
    work,
    async measure() {
      const figures = await overTrials(() =>
        onStage(async (world) => measureCall(world, await arrange(world))),
      );
      return { ...figures, limits: atMost(figures, most) };
    },
  };
}

export const isClaimed = (issue: Issue) => () => issue.hasLabel(LABEL) && issue.comments.length === 1;
const isReleased = (issue: Issue) => () => !issue.hasLabel(LABEL);

function claimRow(name: string, work: string, { again = false, inRun = false } = {}): Row {
  return row(name, `\`claim\`, ${work}`, { requests: 5, roundTrips: 5 }, async ({ repo }) => {
    const issue = repo.addIssue();
    if (again) await holdAndRelease(issue);
    return { command: 'claim', issue, run: inRun ? repo.startRun() : undefined, done: isClaimed(issue) };
  });
}

function releaseRow(
  name: string,
  work: string,
  arrange: (issue: Issue) => Promise<Partial<Call>>,
  most = 5,
): Row {
  return row(name, `\`release TARGET\`, ${work}`, { requests: most, roundTrips: most }, async ({ repo }) => {
    const issue = repo.addIssue();
    return { command: 'release', issue, done: isReleased(issue), ...(await arrange(issue)) };
  });
}

const CALLERS = {
  terminal: { work: 'a terminal', event: undefined },
  action: { work: 'a scheduled run', event: 'schedule' },
  // Only a dispatched run can be a chain's successor, so it has more to look for.
  dispatched: { work: 'a dispatched run', event: 'workflow_dispatch' },
};

function nextRow(caller: keyof typeof CALLERS, open: number, ahead = 0): Row {
  const { work, event } = CALLERS[caller];
  const extra = ahead ? 1 : 0;
  return row(
    `next-${caller}-${open}${ahead ? '-ahead' : ''}`,
    `\`next\` from ${work}, ${open.toLocaleString('en-US')} open issues${ahead ? `, ${ahead} live claims ahead` : ''}`,
    { requests: 6 + extra, roundTrips: 5 + extra },
    async ({ sim, repo }) => {
      const issues = repo.addIssues(open);
      await holdInRuns(issues.slice(0, ahead));
      sim.advance({ minutes: 30 });
      const run = event ? repo.startRun({ event }) : undefined;
      return { command: 'next', run, done: isClaimed(issues[ahead]) };
    },
  );
}

export const commandRows: Row[] = [
  claimRow('claim-fresh', 'an issue never claimed'),
  claimRow('claim-again', 'after a release', { again: true }),
  claimRow('claim-action', 'from a run', { inRun: true }),
  releaseRow('release-session', "with the holder's session", async (issue) => {
    await hold(issue);
    return { flags: { session: sessionOf(issue) } };
  }),
  releaseRow('release-action', "from the holder's run", async (issue) => {
    const [{ run }] = await holdInRuns([issue]);
    return { run, flags: { session: sessionOf(issue) } };
  }),
  releaseRow('release-silent', 'no session, the holder silent', async (issue) => {
    await hold(issue);
    issue.repo.sim.advance({ minutes: 30 });
    return {};
  }),
  releaseRow(
    'release-dead',
    "no session, the holder's run failed",
    async (issue) => {
      const [{ run }] = await holdInRuns([issue]);
      run.complete('failure');
      return {};
    },
    6,
  ),
  ...(['terminal', 'action'] as const).flatMap((caller) => [
    nextRow(caller, 50),
    nextRow(caller, 5000),
    nextRow(caller, 5000, 50),
  ]),
  nextRow('dispatched', 5000),
  nextRow('dispatched', 5000, 50),
];

export const sweepRow: Row = {
  name: 'sweep',
  work: '`sweep` of 1,000 live claims, each of its own run',
  measure: () =>
    onStage(async (world) => {
      const { sim, repo } = world;
      const claims = await holdInRuns(repo.addIssues(1000));
      sim.advance({ minutes: 30 });
      const done = (stdout: string) =>
        JSON.parse(stdout).claims.length === claims.length &&
        claims.every(({ issue }) => issue.hasLabel(LABEL));
      // While the past claim's issue is closed, a sweep archives its record, which would count as a write.
      for (const issue of repo.issues.values()) issue.reopen();
      const figures = await measureCall(world, { command: 'sweep', flags: { json: true }, done });
      const limits = atMost(figures, { requests: 30, megabytes: 200 });
      return { ...figures, limits: [...limits, { text: 'no write', holds: !sim.log.writes.length }] };
    }),
};

/** An array of tool calls and their 2 kB results, as claude-code-action writes it. */
function writeExecutionFile(path: string, bytes: number): void {
  const turn = [
    {
      type: 'assistant',
      message: { content: [{ type: 'tool_use', name: 'Read', input: { path: 'a.ts' } }] },
    },
    {
      type: 'user',
      message: { content: [{ type: 'tool_result', content: 'const a = "b";\n'.repeat(130) }] },
    },
  ];
  const turns = turn.map((message) => `${JSON.stringify(message, null, 2)},\n`).join('');
  const file = openSync(path, 'w');
  let written = writeSync(file, '[');
  while (written < bytes) written += writeSync(file, turns);
  writeSync(file, `${JSON.stringify({ type: 'result', subtype: 'success', is_error: false })}]`);
  closeSync(file);
}

export const executionFileRow: Row = {
  name: 'execution-file',
  work: '`finish` with a 100 MB execution file',
  measure: () =>
    onStage(async (world) => {
      const [{ issue, run }] = await holdInRuns([world.repo.addIssue()]);
      const path = join(world.sandbox.folder(), 'execution.json');
      writeExecutionFile(path, 100e6);
      const figures = await measureCall(world, {
        command: 'finish',
        issue,
        run,
        flags: { session: sessionOf(issue), 'execution-file': path },
        // Only the file's last message says that the agent succeeded.
        done: (stdout) => stdout.includes('rung 3') && !issue.hasLabel(LABEL),
      });
      return { ...figures, limits: atMost(figures, { megabytes: 1000 }) };
    }),
};
