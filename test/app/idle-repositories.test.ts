import { expect, test } from 'vitest';
import { claimedInRun, LABEL, RELEASED, runner, showing } from '../harness/stage.js';
import { queriesIn, sweepAgain, withIdleApp } from './installed.js';

test('repositories with no claims cost no points, and once warm only 304s', async () => {
  const made = await withIdleApp({ repos: 120 });
  expect(queriesIn(made.sim.log.entries)).toHaveLength(0);
  const requests = await sweepAgain(made);
  // The list of installations has one page, and that of repositories two.
  expect(requests.map(({ status }) => status)).toEqual(Array(1 + 2 + 120).fill(304));
});

test('a first claim is found by the next sweep, with no delivery', async () => {
  const made = await withIdleApp();
  await sweepAgain(made);
  (await claimedInRun(made.repo)).complete('failure');
  await sweepAgain(made);
  expect(showing(made.repo)).toEqual(RELEASED);
});

/** Archives #1's record while its claimant is stalled, and gives the means to let the late label land. */
async function archivedUnderStall(made) {
  const { sim, repo } = made;
  const a = runner(repo, 'a', { token: repo.actionsToken() });
  const stall = sim.faults.hold({ token: a.token, graphql: 'addLabelsToLabelable' });
  const claiming = a.claim().catch(() => undefined);
  await stall.arrived;
  a.run.complete('failure');
  repo.issue(1).close();
  await sweepAgain(made);
  await sweepAgain(made);
  expect(repo.refs('refs/claims/')).toEqual([]);
  return async () => {
    sim.webhooks.drop();
    sim.onLabelChange(() => sim.identities.revoke(a.token));
    stall.release();
    await claiming;
    expect(repo.issue(1).labels).toEqual([LABEL]);
  };
}

async function sweepUntilQuiet(made) {
  for (let sweeps = 0; sweeps < 4; sweeps++) await sweepAgain(made);
  expect(queriesIn(await sweepAgain(made))).toEqual([]);
}

test('a label that lands soon after the last record was archived is cleared, with no delivery', async () => {
  const made = await withIdleApp();
  const land = await archivedUnderStall(made);
  await land();
  await sweepAgain(made);
  expect(made.repo.issue(1).labels).toEqual([]);
});

test.each([
  { issue: 'closed', event: 'issues.labeled' },
  { issue: 'reopened before it', event: 'issues.labeled', before: true },
  { issue: 'reopened after it', event: 'issues.reopened', after: true },
])(
  'a much later label on an issue that is $issue is cleared after $event',
  async ({ event, before, after }) => {
    const made = await withIdleApp();
    const issue = made.repo.issue(1);
    const land = await archivedUnderStall(made);
    await sweepUntilQuiet(made);
    if (before) issue.reopen();
    await land();
    if (after) issue.reopen();

    expect(await made.app.deliver(event)).toEqual([200]);
    await sweepAgain(made);

    expect(issue.labels).toEqual([]);
  },
);

test('a label on an issue that was never closed costs nothing', async () => {
  const made = await withIdleApp();
  made.repo.issue(1).label('bug');
  await made.app.deliver('issues.labeled');
  expect(queriesIn(await sweepAgain(made))).toEqual([]);
});
