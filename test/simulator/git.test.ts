import { expect, test } from 'vitest';
import { at, connect } from './connect.js';
import { ZERO_OID } from './index.js';

const REF = 'refs/claims/issues/1';
const SWAP = `mutation($repositoryId: ID!, $refUpdates: [RefUpdate!]!) {
  updateRefs(input: { repositoryId: $repositoryId, refUpdates: $refUpdates }) { clientMutationId } }`;

async function forked(options?: Parameters<typeof connect>[0]) {
  const context = await connect(options);
  const { repo, github, graphql } = context;
  const base = repo.writeCommit(REF, 'base');
  const child = async (message: string) =>
    (await github.git.createCommit({ ...at, message, tree: repo.head(REF)!.tree, parents: [base] })).data.sha;
  const swap = (beforeOid: string, afterOid: string, force = false) =>
    graphql(SWAP, { repositoryId: repo.nodeId, refUpdates: [{ name: REF, beforeOid, afterOid, force }] });
  return { ...context, base, child, swap, a: await child('a'), b: await child('b') };
}

test('trees get the IDs that git gives, and equal commits share one', async () => {
  const { github, child, a } = await forked();
  const file = (path: string) => ({ path, mode: '100644', type: 'blob', content: 'x\n' }) as const;
  const { data } = await github.git.createTree({ ...at, tree: [file('a/b'), file('a.txt')] });
  expect(data.sha).toBe('2e8b2d3df45eb210976edaa6db56c61411d73f69');
  expect(await child('a')).toBe(a);
  await expect(github.git.createCommit({ ...at, message: 'm', tree: '1'.repeat(40) })).rejects.toThrow(
    'Tree SHA does not exist',
  );
});

test('a ref is created once, under the rules of git', async () => {
  const { github, a } = await forked();
  const create = (ref: string) => github.git.createRef({ ...at, ref, sha: a });
  await expect(create(REF)).rejects.toThrow('Reference already exists');
  for (const ref of [
    `${REF}/x`,
    'refs/claims/issues',
    'refs/claims/a..b',
    'refs/claims/a.lock',
    'refs/claims',
  ]) {
    await expect(create(ref)).rejects.toMatchObject({ status: 422 });
  }
  await create(`${REF}2`);
  expect((await github.git.listMatchingRefs({ ...at, ref: 'claims/issues/1' })).data).toHaveLength(2);
});

test('REST lets a stale writer win, except on a branch', async () => {
  const { github, repo, a, b } = await forked();
  for (const ref of [REF, 'refs/heads/work']) repo.setRef(ref, a);
  const update = (ref: string) => github.git.updateRef({ ...at, ref, sha: b, force: false });
  expect((await update('claims/issues/1')).status).toBe(200);
  await expect(update('heads/work')).rejects.toThrow('not a fast forward');
});

test('updateRefs has one winner, and tells the loser nothing', async () => {
  const { sim, repo, swap, base, a, b } = await forked();
  expect((await swap(base, a)).errors).toBeUndefined();
  expect((await swap(base, b, true)).errors).toEqual([
    { message: expect.stringMatching(/^Something went wrong/) },
  ]);
  expect((await swap(a, b)).errors).toHaveLength(1);
  sim.variant.ignoresBeforeOid = true;
  expect((await swap(base, b)).errors).toBeUndefined();
  await swap(b, ZERO_OID);
  expect(repo.refs('refs/claims/')).toEqual([]);
});

test('GraphQL does not see custom refs', async () => {
  const { sim, select, base } = await forked();
  const fields = `ref(qualifiedName: "${REF}") { name } refs(refPrefix: "refs/claims/", first: 5) { totalCount }
    object(oid: "${base}") { ... on Commit { message history(first: 5) { nodes { oid } } } }`;
  expect((await select(fields)).data.repository).toEqual({
    ref: null,
    refs: { totalCount: 0 },
    object: { message: 'base', history: { nodes: [{ oid: base }] } },
  });
  sim.variant.hidesCustomRefCommits = true;
  expect((await select(fields)).data.repository.object).toBeNull();
});

test('a new ref reads as absent, and a moved one as it was', async () => {
  const { sim, github, swap, base, a } = await forked({ lag: 'harsh' });
  const read = async () => (await github.git.getRef({ ...at, ref: 'claims/issues/1' })).data.object.sha;
  await expect(read()).rejects.toMatchObject({ status: 404 });
  sim.advance({ seconds: 2 });
  await swap(base, a);
  expect(await read()).toBe(base);
  sim.catchUp();
  expect(await read()).toBe(a);
});

test('a merge of the default branch counts as a commit ahead, until a rebase', async () => {
  const { repo, github, select } = await connect();
  repo.push('agent/issue-1', { commits: 2 });
  repo.setFile('.github/claims.yml', 'label: x');
  repo.mergeInto('agent/issue-1');
  const compare = async () =>
    (await github.repos.compareCommitsWithBasehead({ ...at, basehead: 'main...agent/issue-1' })).data;
  expect((await compare()).commits.map(({ parents }) => parents.length)).toEqual([1, 1, 2]);
  repo.rebase('agent/issue-1');
  expect(await compare()).toMatchObject({ ahead_by: 2, behind_by: 0 });
  const { data } = await select('object(expression: "HEAD:.github/claims.yml") { ... on Blob { text } }');
  expect(data.repository.object.text).toBe('label: x');
});

test('history pages through merges, from the tip at which it began', async () => {
  const { repo, select } = await connect();
  repo.push('topic', { commits: 4 });
  repo.push('main', { commits: 3 });
  repo.mergeInto('main', 'topic');
  const expected = repo.history('refs/heads/main').map(({ sha }) => ({ oid: sha }));
  const found = [];
  for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage; repo.push('main')) {
    const { data } = await select(`object(expression: "main") { ... on Commit {
      history(first: 3, after: ${JSON.stringify(page.endCursor)}) { nodes { oid } pageInfo { hasNextPage endCursor } } } }`);
    found.push(...data.repository.object.history.nodes);
    page = data.repository.object.history.pageInfo;
  }
  expect(found).toEqual(expected);
});

test('any base can be compared, in REST and in GraphQL', async () => {
  const { repo, github, select } = await connect();
  const start = repo.push('release/1');
  const tip = repo.push('topic', { from: 'release/1' });
  repo.push('release/1', { commits: 2 });
  const rest = async (base: string) =>
    (await github.repos.compareCommitsWithBasehead({ ...at, basehead: `${base}...topic` })).data;
  expect(await rest('release/1')).toMatchObject({ status: 'diverged', ahead_by: 1, behind_by: 2 });
  expect(await rest(start)).toMatchObject({ status: 'ahead', ahead_by: 1, behind_by: 0 });
  const { data, errors } =
    await select(`ref(qualifiedName: "release/1") { gone: compare(headRef: "gone") { status }
    compare(headRef: "topic") { status aheadBy behindBy commits(last: 9) { nodes { oid } } } }`);
  expect(data.repository.ref.compare).toEqual({
    status: 'DIVERGED',
    aheadBy: 1,
    behindBy: 2,
    commits: { nodes: [{ oid: tip }] },
  });
  expect(errors).toMatchObject([{ type: 'NOT_FOUND', path: ['repository', 'ref', 'gone'] }]);
});

test("activity is dated by GitHub's clock, whatever the commits say", async () => {
  const { sim, repo, github } = await connect();
  repo.push('topic');
  sim.advance({ hours: 1 });
  repo.push('topic', { authoredAt: 0, committedAt: Date.UTC(2040, 0), by: 'ada' });
  expect(repo.head('refs/heads/topic')).toMatchObject({
    author: { date: 0 },
    committer: { date: Date.UTC(2040, 0) },
  });
  repo.push('main');
  repo.rebase('topic');
  repo.openPull({ head: 'topic' }).merge({ deleteBranch: true });
  const list = (ref: string) =>
    github.paginate('GET /repos/{owner}/{repo}/activity', { ...at, ref, per_page: 3 });
  expect(await list('topic')).toMatchObject([
    { activity_type: 'branch_deletion', after: ZERO_OID },
    { activity_type: 'force_push' },
    { activity_type: 'push', timestamp: '2026-12-01T10:00:00Z', actor: { login: 'ada' } },
    { activity_type: 'branch_creation', before: ZERO_OID },
  ]);
  expect((await list('refs/heads/main'))[0]?.activity_type).toBe('pr_merge');
});
