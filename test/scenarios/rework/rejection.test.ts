import { expect, test } from 'vitest';
import { agent, commentOn, recordOf, showing } from '../../harness/stage.js';
import { inReview, PARKED } from './scenery.js';

async function rejected(options = {}) {
  const made = await inReview(options);
  made.pull.comment('Wrong approach.');
  made.pull.close();
  expect([await made.worker().next(), made.issue.labels]).toEqual([[], [PARKED]]);
  return made;
}

test.each([
  ['retry', {}, ({ command }) => command('retry', { issue: 1 })],
  ['taking the label off, with no reworks', { settings: '' }, ({ issue }) => issue.unlabel(PARKED)],
  ["taking the label off, with an agent's own branch", { head: 'fix' }, ({ issue }) => issue.unlabel(PARKED)],
])(
  'after %s, the next chains start on a new branch, and are told what was said',
  async (_, options, handBack) => {
    const made = await rejected(options);
    expect(commentOn(made.repo)).toContain('Parked since its pull request was closed');
    await handBack(made);
    for (let chain = 0; chain < 2; chain++) {
      const one = made.worker();
      const claim = await one.nextClaim();
      expect(claim.record).toMatchObject({
        policy: { branch: 'agent/issue-1-after-2' },
        chain: { agent: undefined, pull: undefined },
      });
      const brief = await one.brief(claim);
      expect(brief).toMatch(/#2.* was closed without being merged[^]*Wrong approach\./);
      expect(brief).not.toContain('success');
      await one.finish({ outcome: 'failure' });
    }
  },
);

test('a second rejection leads to a third branch', async () => {
  const { repo, issue, worker } = await rejected();
  issue.unlabel(PARKED);
  const one = worker();
  const { branch: head } = (await one.nextClaim()).record.policy;
  const second = repo.openPull({ head, closes: 1 });
  await one.finish({ outcome: 'success' });
  second.close();
  await worker().next();
  expect((await worker().claim(1)).record.policy.branch).toBe('agent/issue-1-after-3');
});

test.each(['sweep', 'next'])(
  '%s finds that it was reopened, and what was answered stays so',
  async (command) => {
    const { repo, pull, worker, turn } = await inReview();
    pull.review('changes_requested');
    await turn();
    pull.close();
    await worker().sweep();
    pull.reopen();
    await worker()[command]();
    expect([showing(repo), await turn()]).toMatchObject([
      { state: 'review', labels: ['in-progress'] },
      undefined,
    ]);
    pull.comment('/agent go on');
    expect(await turn()).toBe('review');
  },
);

test('one that is closed during a rework parks the issue at the end of that', async () => {
  const { repo, pull, worker } = await inReview();
  pull.check('unit', 'failure');
  const one = worker();
  await one.next();
  pull.close();
  await one.finish({ outcome: 'success' });
  expect([showing(repo).labels, recordOf(repo).ending.cause]).toEqual([[PARKED], 'pull-closed']);
});

test('a draft that is closed is not gone on with', async () => {
  const { repo } = await inReview({ issues: 2 });
  const first = agent(repo, 'a');
  await first.claim(2);
  first.work(2);
  const draft = repo.openPull({ head: 'agent/issue-2', closes: 2, draft: true });
  await first.finish({ outcome: 'failure' }, 2);
  draft.close();
  repo.issue(2).unlabel(PARKED);
  expect((await agent(repo, 'b').nextClaim()).record).toMatchObject({
    policy: { branch: `agent/issue-2-after-${draft.number}` },
    chain: { pull: undefined, draft: undefined },
  });
});
