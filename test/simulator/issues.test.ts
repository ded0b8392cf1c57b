import { expect, test } from 'vitest';
import { at, connect } from './connect.js';
import { COPILOT, OLD_ENTERPRISE_SERVER } from './index.js';

const one = { ...at, issue_number: 1 };

test('lists lag in membership and in fields, and single reads do not', async () => {
  const { sim, repo, github, select } = await connect({ lag: 'harsh' });
  const issue = repo.addIssue();
  sim.catchUp();
  issue.comment('hello');
  issue.close();
  repo.addIssue();
  const { data } = await select(
    'issues(first: 9, states: OPEN) { nodes { number state } } issue(number: 1) { state comments(last: 1) { totalCount } }',
  );
  expect(data.repository).toEqual({
    issues: { nodes: [{ number: 1, state: 'OPEN' }] },
    issue: { state: 'CLOSED', comments: { totalCount: 0 } },
  });
  expect((await github.issues.get(one)).data.comments).toBe(1);
  expect((await github.issues.listComments(one)).data).toEqual([]);
  sim.advance({ seconds: 20 });
  expect((await github.issues.listForRepo(at)).data).toMatchObject([{ number: 2 }]);
});

test('several labels mean AND in REST and OR in GraphQL, and REST lists pull requests', async () => {
  const { repo, github, select } = await connect();
  repo.addIssues(120, { labels: ['a/b'] });
  repo.addIssue({ labels: ['a/b', 'C'] });
  repo.openPull({ head: 'work', closes: 1 });
  expect((await github.issues.listForRepo({ ...at, labels: 'A/B,c' })).data).toHaveLength(1);
  expect(await github.paginate(github.issues.listForRepo, at)).toHaveLength(122);
  const page = async (after: string) =>
    (
      await select(
        `issues(first: 100, states: OPEN, labels: ["a/b", "c"], after: ${after}) { nodes { number } pageInfo { endCursor } }`,
      )
    ).data.repository.issues;
  const { pageInfo } = await page('null');
  repo.issue(100).close();
  expect((await page(`"${pageInfo.endCursor}"`)).nodes).toHaveLength(21);
  await github.issues.removeLabel({ ...one, name: 'a/b' });
  await expect(github.issues.removeLabel({ ...one, name: 'a/b' })).rejects.toMatchObject({ status: 404 });
  await expect(github.issues.createLabel({ ...at, name: 'c' })).rejects.toThrow('already_exists');
});

test('deleted and transferred issues', async () => {
  const { sim, repo, client, github, select } = await connect();
  repo.addIssue().transfer(sim.createRepo('acme/other'));
  repo.addIssue().delete();
  expect((await client(sim.personToken()).issues.get(one)).data.html_url).toContain('acme/other');
  await expect(github.issues.get(one)).rejects.toMatchObject({ status: 404 });
  await expect(github.issues.get({ ...at, issue_number: 2 })).rejects.toMatchObject({ status: 410 });
  expect((await select('x: issueOrPullRequest(number: 2) { __typename }')).errors).toMatchObject([
    { type: 'NOT_FOUND', path: ['repository', 'x'] },
  ]);
});

test('mutations run in order and fail alone, and a bot has two logins', async () => {
  const { sim, repo, run, github, graphql, select } = await connect();
  const issue = repo.addIssue();
  const tokens: unknown[] = [];
  sim.onLabelChange(({ token }) => tokens.push(token));
  issue.lock();
  const { errors } = await graphql(
    `
      mutation ($id: ID!, $label: ID!) {
        comment: addComment(input: { subjectId: $id, body: "hello" }) {
          commentEdge {
            node {
              id
            }
          }
        }
        addLabelsToLabelable(input: { labelableId: $id, labelIds: [$label] }) {
          clientMutationId
        }
      }
    `,
    { id: issue.nodeId, label: repo.addLabel('x').nodeId },
  );
  expect(errors).toMatchObject([{ type: 'FORBIDDEN', path: ['comment'] }]);
  expect(tokens).toEqual([run.token]);
  const { data } = await select(
    'issue(number: 1) { timelineItems(last: 1, itemTypes: [LABELED_EVENT]) { nodes { ... on LabeledEvent { actor { __typename login } label { name } } } } }',
  );
  expect(data.repository.issue.timelineItems.nodes).toEqual([
    { actor: { __typename: 'Bot', login: 'github-actions' }, label: { name: 'x' } },
  ]);
  expect((await graphql('{ viewer { login } }')).data.viewer.login).toBe('github-actions[bot]');
  await expect(github.users.getAuthenticated()).rejects.toMatchObject({ status: 403 });
});

test('a missing permission is named', async () => {
  const { sim, repo, client, select } = await connect();
  repo.addIssue();
  const weak = client(repo.actionsToken({ actions: 'none', pull_requests: 'none' }));
  await expect(weak.actions.listWorkflowRunsForRepo(at)).rejects.toMatchObject({
    status: 403,
    response: { headers: { 'x-accepted-github-permissions': 'actions=read' } },
  });
  const { errors } = await select(
    'issue(number: 1) { closedByPullRequestsReferences(first: 1) { totalCount } }',
    weak,
  );
  expect(errors).toMatchObject([
    { type: 'FORBIDDEN', path: ['repository', 'issue', 'closedByPullRequestsReferences'] },
  ]);
  await expect(client(sim.personToken('outsider')).repos.get(at)).rejects.toMatchObject({ status: 404 });
  await expect(client('wrong').repos.get(at)).rejects.toMatchObject({ status: 401 });
});

test('queries are priced and bounded, and what the simulator lacks is loud', async () => {
  const { sim, graphql, select } = await connect();
  const { data } = await graphql(
    '{ rateLimit { cost } repository(owner: "acme", name: "backlog") { issues(first: 100) { nodes { labels(first: 9) { totalCount } assignees(first: 9) { totalCount } } } } }',
  );
  expect(data.rateLimit.cost).toBe(2);
  const typeOf = async (fields: string) => (await select(fields)).errors[0].type;
  expect(await typeOf('issues { nodes { id } }')).toBe('MISSING_PAGINATION_BOUNDARIES');
  expect(await typeOf('issues(first: 101) { nodes { id } }')).toBe('EXCESSIVE_PAGINATION');
  expect(
    await typeOf(
      'issues(first: 100) { nodes { blockedBy(first: 100) { nodes { labels(first: 100) { totalCount } } } } }',
    ),
  ).toBe('MAX_NODE_LIMIT_EXCEEDED');
  await expect(select('issues(first: 1) { nodes { bodyHTML } }')).rejects.toMatchObject({ status: 501 });
  expect(sim.gaps).toEqual([expect.stringContaining('Issue.bodyHTML')]);
});

test('an old Enterprise Server has its own paths, fewer fields and a silent dispatch', async () => {
  const { origin, run, client } = await connect({ variant: OLD_ENTERPRISE_SERVER });
  const github = client(run.token, `${origin}/api/v3`);
  await expect(
    github.graphql(
      '{ repository(owner: "acme", name: "backlog") { issue(number: 1) { subIssuesSummary { total } } } }',
    ),
  ).rejects.toMatchObject({
    errors: [
      {
        message: "Field 'subIssuesSummary' doesn't exist on type 'Issue'",
        extensions: { code: 'undefinedField' },
      },
    ],
  });
  const dispatch = { ...at, workflow_id: 'agent.yml', ref: 'main', return_run_details: true };
  expect((await github.actions.createWorkflowDispatch(dispatch)).status).toBe(204);
});

test('a comment keeps its original and its latest edits, with their editors', async () => {
  const { sim, repo, github, graphql } = await connect();
  const comment = repo.addIssue().comment('first', 'ada');
  const query = `query ($ids: [ID!]!) { nodes(ids: $ids) { ... on IssueComment { updatedAt lastEditedAt
    editor { login } userContentEdits(first: 100) { nodes { diff editor { login } } } } } }`;
  const read = async () => (await graphql(query, { ids: [comment.nodeId] })).data.nodes[0];
  const unedited = await read();
  expect(unedited).toMatchObject({ editor: null, lastEditedAt: null, userContentEdits: { nodes: [] } });
  sim.advance({ minutes: 1 });
  comment.edit('first');
  expect(await read()).toEqual(unedited);

  for (let edit = 1; edit < 120; edit++) comment.edit(`edit ${edit}`);
  await github.issues.updateComment({ ...at, comment_id: comment.id, body: 'last' });
  const { editor, lastEditedAt, userContentEdits } = await read();
  expect([editor.login, lastEditedAt]).toEqual(['github-actions', '2026-12-01T09:01:00Z']);
  expect(userContentEdits.nodes).toHaveLength(100);
  expect(userContentEdits.nodes[0].diff).toBe('last');
  expect(userContentEdits.nodes[99]).toEqual({ diff: 'first', editor: { login: 'ada' } });

  expect(await graphql(query, { ids: ['IC_0', comment.nodeId] })).toMatchObject({
    data: { nodes: [null, { lastEditedAt }] },
    errors: [{ type: 'NOT_FOUND', path: ['nodes', 0] }],
  });
});

test('a renamed label keeps its ID, and past events show the new name', async () => {
  const { repo, select } = await connect();
  repo.addIssue({ labels: ['old'] });
  const label = { id: repo.findLabel('old')!.nodeId, name: 'New' };
  repo.renameLabel('old', 'New');
  const { data } =
    await select(`label(name: "old") { id } issue(number: 1) { labels(first: 1) { nodes { id name } }
    timelineItems(last: 9, itemTypes: LABELED_EVENT) { nodes { ... on LabeledEvent { label { id name } } } } }`);
  expect(data.repository).toEqual({
    label: null,
    issue: { labels: { nodes: [label] }, timelineItems: { nodes: [{ label }] } },
  });
});

test('a new title leaves an event, and only a new body counts as an edit', async () => {
  const { repo, select } = await connect();
  const issue = repo.addIssue({ title: 'a', body: 'old', author: 'renovate[bot]' });
  const read = async () =>
    (
      await select(`issue(number: 1) { author { __typename login } editor { login } userContentEdits(first: 9) { nodes { diff } }
        timelineItems(last: 9, itemTypes: RENAMED_TITLE_EVENT) { nodes { ... on RenamedTitleEvent { previousTitle currentTitle } } } }`)
    ).data.repository.issue;
  issue.edit({ title: 'b' }, 'ada');
  expect(await read()).toEqual({
    author: { __typename: 'Bot', login: 'renovate' },
    editor: null,
    userContentEdits: { nodes: [] },
    timelineItems: { nodes: [{ previousTitle: 'a', currentTitle: 'b' }] },
  });
  issue.edit({ body: 'new' }, 'ada');
  expect(await read()).toMatchObject({
    editor: { login: 'ada' },
    userContentEdits: { nodes: [{ diff: 'new' }, { diff: 'old' }] },
  });
});

test('ancestors cross repositories, as far as the token can see', async () => {
  const { sim, repo, graphql, select } = await connect();
  const root = sim.createRepo('acme/secret').addIssue();
  repo.addIssue({ parent: sim.createRepo('acme/open', { private: false }).addIssue({ parent: root }) });
  const { data } = await select('issue(number: 1) { parent { repository { name } parent { number } } }');
  expect(data.repository.issue.parent).toEqual({ repository: { name: 'open' }, parent: null });
  expect(
    await graphql(`
      {
        a: repository(owner: "acme", name: "open") {
          issue(number: 1) {
            state
          }
        }
        b: repository(owner: "acme", name: "secret") {
          issue(number: 1) {
            state
          }
        }
      }
    `),
  ).toMatchObject({
    data: { a: { issue: { state: 'OPEN' } }, b: null },
    errors: [{ type: 'NOT_FOUND', path: ['b'] }],
  });
});

test('Copilot is an assigned actor, and in GraphQL no assignee', async () => {
  const { repo, github, select } = await connect();
  repo.addIssue({ assignees: [COPILOT] });
  const { data } = await select(
    'issue(number: 1) { assignees(first: 9) { totalCount } assignedActors(first: 9) { nodes { ... on Bot { login } } } }',
  );
  expect(data.repository.issue).toEqual({
    assignees: { totalCount: 0 },
    assignedActors: { nodes: [{ login: 'copilot-swe-agent' }] },
  });
  expect((await github.issues.get(one)).data.assignees).toMatchObject([{ login: 'Copilot', type: 'Bot' }]);
});
