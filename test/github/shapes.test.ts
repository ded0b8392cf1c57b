import { expect, test } from 'vitest';
import { contextFor } from '../harness/in-process.js';
import { agent, eventsOf, heldBy, stage, showing } from '../harness/stage.js';

/** Lets requests take effect, and changes their answers on the way back. */
function damage(sim, match, change) {
  return sim.faults.add({ graphql: '', times: 'forever', ...match }, (_, proceed) => {
    const response = proceed();
    const body = JSON.parse(response.body);
    change(body);
    return { ...response, body: JSON.stringify(body) };
  });
}

const readIssue = ({ board }) => board.read({ issues: [1], oids: [] });
const readDetail = ({ board }) => board.read({ issues: [], oids: [], detailed: { target: 1 } });
const listIssues = ({ board }) => board.list([{}]);

test.each([
  ['repository.issue0', undefined, readIssue],
  ['repository.issue0.state', 'AJAR', readIssue],
  ['repository.issue0.createdAt', 'yesterday', readIssue],
  ['repository.issue0.labels.nodes', undefined, readIssue],
  ['repository.issue0.issueDependenciesSummary', undefined, readIssue],
  ['repository.detailed.comments', null, readDetail],
  ['repository.page0', null, listIssues],
  ['repository.page0.nodes.0.number', '1', listIssues],
  ['repository.ref', undefined, ({ branches }) => branches.head('agent/issue-1')],
  ['repository.work0Refs', undefined, ({ branches }) => branches.footprints([{ target: 1 }])],
  ['repository.commit0', undefined, ({ ledger }) => ledger.entries(['a'.repeat(40)])],
  ['repository.settings', undefined, ({ board }) => board.repository()],
  ['repository', undefined, readIssue],
])('%s as %s is an error that names the field and a remedy', async (path, value, read) => {
  const { sim, repo } = stage();
  const keys = path.split('.');
  const last = keys.pop();
  damage(sim, {}, ({ data }) => (keys.reduce((parent, key) => parent[key], data)[last] = value));
  await expect(read(contextFor(repo))).rejects.toThrow(`no valid field "${path}"). Try again`);
});

test('a further page without a cursor is an error, not the end of the list', async () => {
  const { sim, repo } = stage();
  damage(sim, {}, ({ data }) => (data.repository.page0.pageInfo = { hasNextPage: true, endCursor: null }));
  await expect(listIssues(contextFor(repo))).rejects.toThrow('page0.pageInfo.endCursor');
});

test.each([
  [{}, 'field "data"'],
  [{ data: [] }, 'field "data"'],
  [{ errors: 'none' }, 'field "errors"'],
  [[], 'body'],
])('the envelope %j is an error', async (body, field) => {
  const { sim, repo } = stage();
  sim.faults.fail({ graphql: '', times: 'forever' }, { status: 200, body });
  await expect(readIssue(contextFor(repo))).rejects.toThrow(`no valid ${field}`);
});

test('a swap with a wrong-shaped answer is confirmed by a read, and not repeated', async () => {
  const { sim, repo } = stage();
  await agent(repo, 'a').claim();
  const fault = damage(sim, { graphql: 'updateRefs' }, ({ data }) => (data.updateRefs = 'done'));
  await agent(repo, 'a').release();
  expect(fault.hits).toBe(1);
  expect(eventsOf(repo)).toHaveLength(2);
});

test('a new comment with a wrong-shaped answer is found, and not posted twice', async () => {
  const { sim, repo } = stage();
  const fault = damage(sim, { graphql: 'addComment' }, ({ data }) => (data.post = {}));
  await agent(repo, 'a').claim();
  expect(fault.hits).toBe(1);
  expect(showing(repo)).toEqual(heldBy('a'));
});
