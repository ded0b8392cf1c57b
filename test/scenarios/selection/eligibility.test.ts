import { describe, expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import { bringAbout } from '../board/claim-states.js';

describe('an obstacle keeps next away until it is lifted', () => {
  const idle = (repo) => repo.addIssue({ assignees: ['maintainer'] });

  /** Each raises an obstacle, and gives back what lifts it. */
  const obstacles = [
    ['skip-label', (issue) => (issue.label('BLOCKED'), () => issue.unlabel('blocked'))],
    ['skip-label', (issue) => (issue.label('needs:human'), () => issue.unlabel('needs:human'))],
    ['manual', (issue) => (issue.label('in-progress'), () => issue.unlabel('in-progress'))],
    ['assigned', (issue) => (issue.assign('helper[bot]', 'maintainer'), () => issue.assign())],
    ['assigned', (issue) => (issue.assign('helper[bot]'), () => issue.assign())],
    ['blocked', (issue, other = idle(issue.repo)) => (issue.addBlocker(other), () => other.close())],
    [
      'sub-issues',
      (issue, other = idle(issue.repo)) => (issue.addSubIssue(other), () => issue.update({ subIssues: [] })),
    ],
    [
      'pull-request',
      (issue) => {
        const pull = issue.repo.openPull({ head: 'fix', closes: issue, draft: true });
        return () => pull.close();
      },
    ],
  ] as const;

  test.each(obstacles)('%s (%#)', async (code, raise) => {
    const { sim, repo, drain, unselectable } = stage({ issues: 0 });
    const lift = raise(repo.addIssue());
    sim.advance({ minutes: 1 });
    expect(await drain()).toEqual([]);
    expect((await unselectable())[1]).toEqual([code]);
    lift();
    expect(await drain()).toEqual([1]);
  });
});

test('skip-labels replaces the default list, but a parked issue stays parked', async () => {
  const { repo, drain } = stage({ issues: 0, settings: 'skip-labels: [wontfix]' });
  repo.addIssue({ labels: ['WontFix'] });
  repo.addIssue({ labels: ['blocked'] });
  await bringAbout([[repo.addIssue(), 'parked']]);
  expect(await drain()).toEqual([2]);
});

test("a sub-issue is taken before its parent, and a fork's pull request holds nothing up", async () => {
  const { repo, drain } = stage({ issues: 0 });
  const child = repo.addIssue({ parent: repo.addIssue() });
  repo.openPull({ head: 'fix', closes: child, fork: true });
  expect(await drain()).toEqual([child.number]);
});

test('an issue that a lagging list still shows as eligible is not claimed', async () => {
  const { sim, repo, drain } = stage({ issues: 0, lag: { issueLists: 600 } });
  const [closed, blocked, assigned, open] = repo.addIssues(4);
  sim.catchUp();
  closed.close();
  blocked.label('blocked');
  assigned.assign('maintainer');
  expect(await drain()).toEqual([open.number]);
});

describe('authors', () => {
  test.each([
    ['the owner', 'maintainer', true],
    ['a collaborator', 'writer', true],
    ['a private member, whom GitHub calls a contributor', 'private-member', true],
    ['a workflow', 'github-actions[bot]', true],
    ['another bot', 'dependabot[bot]', false],
    ['a member who may only read', 'reader', false],
    ['a collaborator who may only triage', 'triager', false],
    ['a stranger', 'outsider', false],
  ])('%s', async (_, author, trusted) => {
    const { repo, drain } = stage({ issues: 0 });
    repo.addCollaborator('writer');
    repo.addPrivateMember('private-member');
    repo.addCollaborator('reader', 'read', 'MEMBER');
    repo.addCollaborator('triager', 'triage');
    repo.addIssue({ author });
    expect(await drain()).toEqual(trusted ? [1] : []);
  });

  test.each([
    ['the label agent from a collaborator', true, (issue) => issue.label('agent')],
    ['another label from a collaborator', false, (issue) => issue.label('bug')],
    ['a milestone that does not select it', false, (issue) => issue.setMilestone('6')],
    ['a label from its issue form', false, (issue) => issue.label('agent', 'outsider')],
    ['a label from a bot', false, (issue) => issue.label('agent', 'labeler[bot]')],
    ['a label that was taken off again', false, (issue) => (issue.label('agent'), issue.unlabel('agent'))],
    ['a comment from a collaborator', false, (issue) => issue.comment('Thanks')],
  ])("an outsider's issue with %s: let in is %s", async (_, letIn, act) => {
    const { repo, drain } = stage({ issues: 0 });
    act(repo.addIssue({ author: 'outsider' }));
    expect(await drain()).toEqual(letIn ? [1] : []);
  });

  test('an author whose permission cannot be read is neither trusted nor reported as no work', async () => {
    const { sim, repo, command } = stage({ issues: 0 });
    repo.addIssue({ author: 'outsider' });
    sim.faults.fail({ path: '/permission', times: 'forever' });
    await expect(command('next')).rejects.toThrow(/#1 .*read failed.*permission of outsider/);
    expect(sim.log.writes).toEqual([]);
  });
});

describe('Enterprise Server', () => {
  test('next works on the bundles, under /api/v3 and without dependencies or sub-issues', async () => {
    const { repo, cli, action } = await world({ variant: 'enterprise' });
    repo.addIssue({ labels: ['blocked'] });
    repo.addIssues(2);
    expect(await cli(['next'], { env: { GITHUB_GRAPHQL_URL: undefined } })).toMatchObject({
      code: 0,
      stdout: '2\n',
    });
    expect((await action()).outputs).toMatchObject({ claimed: 'true', issue: '3' });
  });

  test.each([
    ['issueDependenciesSummary', 1],
    ['subIssuesSummary', 2],
  ])('without %s, only that rule lapses', async (field, unguarded) => {
    const { repo, drain, probe } = stage({ issues: 0, variant: { missingIssueFields: [field] } });
    const [blocked, parent, fixed] = repo.addIssues(3);
    blocked.addBlocker(repo.addIssue({ labels: ['blocked'], parent }));
    repo.openPull({ head: 'fix', closes: fixed });
    expect((await probe(unguarded)).eligibility.value).toBe('eligible');
    expect(await drain()).toEqual([unguarded]);
  });
});
