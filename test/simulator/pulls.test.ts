import { expect, test } from 'vitest';
import { connect } from './connect.js';

const LINKS = `issue(number: 1) { state
  links: closedByPullRequestsReferences(first: 9) { nodes { number state isDraft } }
  mentions: timelineItems(last: 9, itemTypes: CROSS_REFERENCED_EVENT) { nodes { ... on CrossReferencedEvent {
    willCloseTarget isCrossRepository source { __typename ... on PullRequest { number state } } } } } }`;

async function withIssue(options?: Parameters<typeof connect>[0]) {
  const context = await connect(options);
  const issue = context.repo.addIssue();
  const read = async () => {
    const { state, links, mentions } = (await context.select(LINKS)).data.repository.issue;
    return { state, links: links.nodes, mentions: mentions.nodes };
  };
  const pullFields = async (number: number, fields: string) =>
    (await context.select(`pullRequest(number: ${number}) { ${fields} }`)).data.repository.pullRequest;
  return { ...context, issue, read, pullFields };
}

test('a new link lags even in a read of one issue, and its later changes do not', async () => {
  const { sim, repo, read } = await withIssue({ lag: 'harsh' });
  const pull = repo.openPull({ head: 'fix', closes: 1, draft: true });
  expect(await read()).toMatchObject({ links: [], mentions: [] });
  sim.advance({ seconds: 12 });
  expect(await read()).toMatchObject({ links: [{ isDraft: true }], mentions: [{ willCloseTarget: true }] });
  pull.markReady();
  pull.merge();
  expect(await read()).toMatchObject({
    state: 'CLOSED',
    links: [{ state: 'MERGED', isDraft: false }],
    mentions: [{ willCloseTarget: false, source: { state: 'MERGED' } }],
  });
});

test('into another base, a keyword only mentions, a link by hand shows, and neither closes', async () => {
  const { repo, read } = await withIssue();
  const pull = repo.openPull({ head: 'fix', base: 'develop', closes: 1 });
  expect(await read()).toMatchObject({ links: [], mentions: [{ willCloseTarget: false }] });
  pull.link(1);
  pull.merge();
  expect(await read()).toMatchObject({ state: 'OPEN', links: [{ state: 'MERGED' }] });
});

test('links follow the body, and cross-references stay', async () => {
  const { sim, repo, read, pullFields } = await withIssue();
  const pull = repo.openPull({ head: 'fix', body: 'Write `fixes #1`.' });
  expect(await read()).toMatchObject({ links: [], mentions: [] });
  pull.edit({ body: 'Fixes: #1' });
  expect(await pullFields(2, 'closingIssuesReferences(first: 9) { nodes { number } }')).toEqual({
    closingIssuesReferences: { nodes: [{ number: 1 }] },
  });
  pull.edit({ body: '' });
  for (const isPrivate of [true, false]) {
    sim.createRepo(`acme/${isPrivate}`, { private: isPrivate }).addIssue().comment('See acme/backlog#1.');
  }
  expect(await read()).toMatchObject({
    links: [],
    mentions: [
      { isCrossRepository: false, willCloseTarget: false },
      { isCrossRepository: true, source: { __typename: 'Issue' } },
    ],
  });
});

test('a squashed branch stays ahead, and the head of a closed pull request no longer moves', async () => {
  const { repo, pullFields } = await withIssue();
  const pull = repo.openPull({ head: 'fix' });
  const headRefOid = repo.push('fix');
  pull.merge({ squash: true });
  const fields = 'headRefOid mergedAt baseRef { compare(headRef: "fix") { aheadBy behindBy } }';
  repo.push('fix');
  expect(await pullFields(2, fields)).toEqual({
    headRefOid,
    mergedAt: '2026-12-01T09:00:00Z',
    baseRef: { compare: { aheadBy: 3, behindBy: 1 } },
  });
  const second = repo.openPull({ head: 'fix' });
  repo.deleteBranch('fix');
  expect(second.state).toBe('closed');
  expect(await pullFields(2, 'headRefOid headRef { name }')).toEqual({ headRefOid, headRef: null });
});

test('a private fork is hidden, and one merge makes a stranger a contributor', async () => {
  const { repo, pullFields } = await withIssue();
  const pull = repo.openPull({ head: 'fix', fork: true });
  const fields = 'author { login } authorAssociation isCrossRepository headRepository { nameWithOwner }';
  expect(await pullFields(2, fields)).toEqual({
    author: { login: 'outsider' },
    authorAssociation: 'FIRST_TIME_CONTRIBUTOR',
    isCrossRepository: true,
    headRepository: null,
  });
  pull.merge();
  pull.headRepo.private = false;
  expect(await pullFields(2, fields)).toMatchObject({
    authorAssociation: 'CONTRIBUTOR',
    headRepository: { nameWithOwner: 'outsider/backlog' },
  });
});

test('a server may hide links from a token without the permission, and say nothing', async () => {
  const { repo, client, select } = await withIssue({ variant: { hidesForbiddenLinks: true } });
  repo.openPull({ head: 'fix', closes: 1 });
  expect(await select(LINKS, client(repo.actionsToken({ pull_requests: 'none' })))).toEqual({
    data: { repository: { issue: { state: 'OPEN', links: { nodes: [] }, mentions: { nodes: [] } } } },
  });
});
