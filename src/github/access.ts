import type { components } from '@octokit/openapi-types';
import * as z from 'zod/mini';
import type { Access, Server } from '../claims/ports.js';
import { poll } from '../claims/waiting.js';
import { UnclearError } from '../protocol/errors.js';
import { MINUTE } from '../protocol/time.js';
import { field } from './fields.js';
import { encodePath, type Graph } from './graph.js';
import type { Labels } from './display.js';
import { ActionsRuns, workflowPath } from './runs.js';
import { PAGE_INFO, pageInfo } from './shapes.js';
import { readNotices, ThreadFinder } from './thread.js';

async function describeServer({ client, repo, path }: Graph): Promise<Server> {
  const { headers, data } = await client.rest<components['schemas']['full-repository']>(
    { method: 'GET', path },
    { to: `read ${repo}`, needs: 'metadata: read' },
  );
  const { hostname } = new URL(data.html_url);
  const version = headers['x-github-enterprise-version'];
  let product = version === undefined ? 'an unknown server' : `GitHub Enterprise Server ${version}`;
  if (hostname === 'github.com') product = hostname;
  if (hostname.endsWith('.ghe.com')) product = 'GitHub Enterprise Cloud on ghe.com';
  return { product, scoped: 'x-oauth-scopes' in headers, private: data.private, archived: data.archived };
}

export function accessTrials(graph: Graph, labels: Labels): Access {
  const { client, repo, path } = graph;
  return {
    server: () => describeServer(graph),
    lackingFields: () => [...graph.lacking],
    async laterPage() {
      const first = `issues(first: 1, states: [OPEN], orderBy: { field: CREATED_AT, direction: ASC }) { ${PAGE_INFO} }`;
      const { data } = await graph.query({
        select: () => ({ issues: field(first, z.object({ pageInfo })) }),
        purpose: { to: 'list issues', needs: 'issues: read' },
      });
      const after = data.issues.pageInfo.endCursor;
      return after === null ? undefined : { after };
    },
    async rulesOn(branch) {
      // A plan with no rulesets refuses the read.
      const { status, data } = await client.rest<{ type: string }[]>(
        { method: 'GET', path: `${path}/rules/branches/${encodePath(branch)}?per_page=100` },
        { to: `read the rules of ${branch}`, needs: 'metadata: read', accept: [403, 404] },
      );
      return status === 200 ? [...new Set(data.map(({ type }) => type))] : [];
    },
    async readPulls() {
      await client.rest(
        { method: 'GET', path: `${path}/pulls?per_page=1` },
        { to: 'read pull requests', needs: 'pull-requests: read' },
      );
    },
    async readNotices(number) {
      const found = await new ThreadFinder(graph, number, undefined).caughtUp();
      // With no status comment to ask about, the issue's own ID gets the same query sent, and finds nothing.
      const thread = { ...found, commentId: found.commentId ?? found.issueId, unconfirmed: {} };
      await readNotices(graph, { number, entry: undefined, at: 0, thread });
    },
    readRun: () => new ActionsRuns(graph, true).tryLatest(),
    async writeLabel(name) {
      await labels.create(name);
    },
    async deleteLabel(name) {
      await client.rest(
        { method: 'DELETE', path: `${path}/labels/${encodeURIComponent(name)}` },
        { to: `delete the label ${name}`, needs: 'issues: write', accept: [404] },
      );
    },
    openIssue: (issue) => openIssue(graph, issue),
    closeIssue: (number, kept) => closeIssue(graph, number, kept),
    async dispatch() {
      // GitHub checks the permission before it looks for the workflow, and this one does not exist.
      const file = `doctor-${client.runtime.nonce()}.yml`;
      await client.rest(
        { method: 'POST', path: `${workflowPath({ repo, file })}/dispatches`, body: { ref: 'none' } },
        { to: 'dispatch workflows', needs: 'actions: write', accept: [404, 422] },
      );
    },
    async findWorkflow(file) {
      await client.rest(
        { method: 'GET', path: workflowPath({ repo, file }) },
        { to: `find ${file}`, needs: 'actions: read' },
      );
    },
    async discard(ref) {
      await client.rest(
        { method: 'DELETE', path: `${path}/git/refs/${encodePath(ref)}` },
        { to: `delete refs/${ref}`, needs: 'contents: write', accept: [404, 422] },
      );
    },
  };
}

type RestIssue = components['schemas']['issue'];

/** The request is never repeated, since that could open two. If its answer is lost, the issue is sought among the newest. */
async function openIssue(
  { client, path }: Graph,
  issue: Parameters<Access['openIssue']>[0],
): ReturnType<Access['openIssue']> {
  const purpose = { to: 'open an issue', needs: 'issues: write' };
  const find = async () => {
    const { data } = await client.rest<RestIssue[]>(
      { method: 'GET', path: `${path}/issues?per_page=100` },
      purpose,
    );
    return data.find(({ title }) => title === issue.title);
  };
  const { number, labels } = await client
    .rest<RestIssue>({ method: 'POST', path: `${path}/issues`, body: issue }, { ...purpose, once: true })
    .then(
      ({ data }) => data,
      async (error: unknown) => {
        if (!(error instanceof UnclearError)) throw error;
        const found = await poll(client, find, (one, began) => (one ? undefined : began + MINUTE));
        if (!found) throw error;
        return found;
      },
    );
  return { number, labels: labels.map((label) => (typeof label === 'string' ? label : (label.name ?? ''))) };
}

async function closeIssue({ client, path }: Graph, number: number, labels: string[]): Promise<void> {
  await client.rest(
    {
      method: 'PATCH',
      path: `${path}/issues/${number}`,
      body: { state: 'closed', state_reason: 'not_planned', labels },
    },
    { to: `close #${number}`, needs: 'issues: write' },
  );
}
