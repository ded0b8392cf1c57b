import { archiveRefs } from '../../src/protocol/record/storage.js';
import type { World } from '../harness/index.js';
import {
  closedRecords,
  ineligibleIssues,
  unharvestedBranches,
  unlinkedReviews,
} from '../scenarios/real-github/backlogs.js';
import type { Issue, Repo } from '../simulator/index.js';
import { isClaimed, measureCall } from './commands.js';
import { atMost, type Figures, type Row } from './report.js';
import { holdInRuns, LABEL, onStage, recordRef } from './stage.js';

const CLOSED_RECORDS = 26_000;
const SWEEPS = 6;

/** The limits come on only after the set-up, and in a new hour, so that the set-up spends nothing of the budget. */
function startLimits({ sim }: World, everyWriteIsContent = false): void {
  sim.advance({ minutes: 61 });
  Object.assign(sim.limits, { enabled: true, everyWriteIsContent });
}

/** `arrange` gives the issue that `next` must take. */
function nextRow(
  name: string,
  work: string,
  { points, ...most }: Figures,
  arrange: (repo: Repo) => Promise<Issue> | Issue,
): Row {
  return {
    name: `scale-${name}`,
    work: `\`next\` ${work}`,
    measure: () =>
      onStage(async (world) => {
        const done = isClaimed(await arrange(world.repo));
        startLimits(world);
        const figures = await measureCall(world, {
          command: 'next',
          run: world.repo.startRun({ event: 'schedule' }),
          done,
        });
        const cost =
          points === undefined ? [] : [{ text: `${points} points`, holds: figures.points <= points }];
        return { ...figures, limits: [...atMost(figures, most), ...cost] };
      }),
  };
}

async function archivedIssues(repo: Repo, count: number): Promise<void> {
  for (const issue of await closedRecords(repo, count)) {
    const { sha } = repo.head(recordRef(issue));
    for (const ref of archiveRefs(issue.number, sha, repo.sim.now())) repo.setRef(`refs/${ref}`, sha);
    repo.setRef(recordRef(issue), undefined);
  }
}

function sweepRow(name: string, work: string, everyWriteIsContent: boolean): Row {
  const measure = async (world: World) => {
    const { sim, repo } = world;
    await closedRecords(repo, CLOSED_RECORDS);
    const claims = await holdInRuns(repo.addIssues(20));
    const [dead, living] = [claims.slice(0, 10), claims.slice(10)];
    for (const { run } of dead) run.complete('failure');
    const left = () => repo.refs('refs/claims/').length - claims.length;
    const sweeps: Required<Figures>[] = [];
    let settled = false;
    startLimits(world, everyWriteIsContent);
    while (left() > 0 && sweeps.length < SWEEPS) {
      const began = sim.now();
      sweeps.push(await measureCall(world, { command: 'sweep', run: repo.startRun(), done: () => true }));
      if (sweeps.length === 1)
        settled =
          dead.every(({ issue }) => !issue.hasLabel(LABEL)) &&
          living.every(({ issue }) => issue.hasLabel(LABEL));
      sim.advance({ seconds: 3601 - (sim.now() - began) / 1000 });
    }
    const limits = [
      { text: 'live claims settled in the first', holds: settled },
      { text: `all archived within ${SWEEPS} hourly sweeps`, holds: left() === 0 },
    ];
    return { ...sweeps[0], limits, note: `${sweeps.length} sweeps, ${left()} left; figures are the first's` };
  };
  return {
    name: `scale-${name}`,
    work: `\`sweep\` with 26,000 closed records${work}`,
    measure: () => onStage(measure, { skipPauses: true }),
  };
}

export const scaleRows: Row[] = [
  nextRow('reviews', 'past 500 unlinked reviews', { requests: 35 }, async (repo) => {
    await unlinkedReviews(repo, 500);
    return repo.addIssue();
  }),
  nextRow('branches', 'past 500 unharvested branches', { requests: 30 }, async (repo) => {
    await unharvestedBranches(repo, 500);
    return repo.addIssue();
  }),
  nextRow('ineligible', 'past 3,000 ineligible issues of 10,000', { requests: 40, points: 50 }, (repo) => {
    ineligibleIssues(repo, 3000);
    return repo.addIssues(7000)[0];
  }),
  nextRow(
    'labelled',
    'with `labels: [agent]`, and 20 such issues behind 9,980 others',
    { requests: 6 },
    (repo) => {
      repo.setFile('.github/claims.yml', 'labels: [agent]\n');
      repo.addIssues(9980);
      return repo.addIssues(20, { labels: ['agent'] })[0];
    },
  ),
  nextRow('archived', 'beside 20,000 archived issues', { requests: 6 }, async (repo) => {
    await archivedIssues(repo, 20_000);
    return repo.addIssues(50)[0];
  }),
  sweepRow('sweep', '', false),
  sweepRow('sweep-content', ', every write counting as content', true),
];
