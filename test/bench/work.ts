import { cloneOf } from '../harness/index.js';
import { Meter, overTrials } from './meter.js';
import { atMost, type Row } from './report.js';
import { onStage, requireDone } from './stage.js';

const WORKERS = 20;
const SOLVES = 'echo "$CLAIM_ISSUE" > "issue-$CLAIM_ISSUE.txt"';
/** Each agent writes 5 MB of output, and none ends until all have begun. */
const TOGETHER = `yes 'some output of an agent' | head -c 5000000; touch "$OUT/$CLAIM_ISSUE"
until [ "$(ls "$OUT" | wc -l)" -ge ${WORKERS} ]; do sleep 1; done`;

async function oneIssue(flags: string[], agent: string) {
  let gitRequests = 0;
  const figures = await overTrials(() =>
    onStage(async (world) => {
      const { repo, sim } = world;
      repo.addIssues(20);
      sim.catchUp();
      const { folder: cwd } = await cloneOf(world);
      const meter = new Meter(world);
      meter.start(world.token);
      const exit = await world.cli(['work', '--all', '--once', ...flags, '--', 'sh', '-c', agent], {
        cwd,
        env: meter.env(),
      });
      requireDone(exit, repo.pulls.length === 1 && !repo.pulls[0].current.draft);
      gitRequests = sim.log.git.length;
      return meter.read();
    }),
  );
  return {
    ...figures,
    limits: [
      ...atMost(figures, { requests: 20, megabytes: 200 }),
      { text: '6 requests of git', holds: gitRequests <= 6 },
    ],
    note: `and ${gitRequests} requests of git`,
  };
}

export const workRows: Row[] = [
  {
    name: 'work-one',
    work: '`work --once`: one issue of 20, from selection to an open pull request',
    measure: () => oneIssue([], SOLVES),
  },
  {
    name: 'work-checked',
    work: 'The same with `setup`, a `check` that fails once with 200 MB of output, and a summary of 19 KB',
    measure: () =>
      oneIssue(
        [
          '--setup',
          'echo x > tool',
          '--check',
          'test -f mended || { yes "a line of a log" | head -c 200000000; false; }',
        ],
        `${SOLVES}; if grep -q 'check has failed' "$CLAIM_BRIEF"; then touch mended; fi
        issue-claims finish --summary "$(yes 'A <b> line, @you.' | head -c 19000)"`,
      ),
  },
  {
    name: 'work-twenty',
    work: `\`work --workers ${WORKERS}\`: ${WORKERS} agents at once, each to a pull request`,
    measure: () =>
      onStage(async (world) => {
        const { repo, sim, sandbox } = world;
        repo.addIssues(WORKERS);
        sim.catchUp();
        const { folder: cwd } = await cloneOf(world);
        const meter = new Meter(world);
        meter.start(world.token);
        const args = [
          'work',
          '--all',
          '--workers',
          String(WORKERS),
          '--',
          'sh',
          '-c',
          `${TOGETHER}; ${SOLVES}`,
        ];
        const exit = await world.cli(args, { cwd, env: { ...meter.env(), OUT: sandbox.folder('out') } });
        requireDone(exit, repo.pulls.length === WORKERS);
        const figures = meter.read();
        return { ...figures, limits: atMost(figures, { megabytes: 200 }) };
      }),
  },
];
