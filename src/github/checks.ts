/** The checks of a commit, and the logs of their jobs. */
import * as z from 'zod/mini';
import type { PullCheck } from '../protocol/chain/requests.js';
import { DeniedError } from '../protocol/errors.js';
import { clip } from '../protocol/text.js';
import type { Failed } from '../protocol/view.js';
import { denial, isDenied } from './failures.js';
import { field } from './fields.js';
import type { Graph } from './graph.js';
import { connection, dateTime, maybeText, nodesOf, ofType, PAGE_INFO, paged, text } from './shapes.js';
import type { GraphError } from './wire.js';

/** The base's newest commit may have no checks, or none that have ended. */
const BASE_COMMITS = 3;

const RESULTS: Partial<Record<string, PullCheck['result']>> = {
  ...{ FAILURE: 'failed', TIMED_OUT: 'failed', STARTUP_FAILURE: 'failed', ERROR: 'failed' },
  SUCCESS: 'passed',
};

/** With `details` it has what each check says of itself, which can be long. */
export const selectChecks = (page: string, details = false) =>
  `statusCheckRollup { contexts(${page}) { ${PAGE_INFO} nodes {
  __typename
  ... on CheckRun { startedAt name conclusion detailsUrl ${details ? 'title summary' : ''}
    checkSuite { workflowRun { event workflow { name } } } }
  ... on StatusContext { context state targetUrl summary: description } } } }`;
const checkNode = z.discriminatedUnion('__typename', [
  z.object({
    __typename: z.literal('CheckRun'),
    startedAt: z.nullable(dateTime),
    name: text,
    conclusion: maybeText,
    detailsUrl: maybeText,
    title: z.nullish(text),
    summary: z.nullish(text),
    checkSuite: z.object({
      workflowRun: z.nullable(z.object({ event: text, workflow: z.object({ name: text }) })),
    }),
  }),
  z.object({
    __typename: z.literal('StatusContext'),
    context: text,
    state: text,
    targetUrl: maybeText,
    summary: maybeText,
  }),
]);
export const rollup = { statusCheckRollup: z.nullable(z.object({ contexts: paged(checkNode) })) };

/** A token that may not read checks can still see a conflict and a review. */
export function isChecksDenied(error: GraphError): boolean {
  return isDenied(error) && error.path?.includes('statusCheckRollup') === true;
}

/** GitHub puts null in place of each check that it refuses, and does not say which kind it was. */
export function refusedChecks({ path, message }: GraphError, of: string): Failed {
  const to = `read the checks of ${of}`;
  if (path?.includes('workflowRun'))
    return { failed: denial({ to, needs: 'actions: read' }, message).message };
  return {
    failed: `Could not ${to} (${clip(message, 300)}). The token needs the permissions "checks: read" and "statuses: read" on that repository. A person's fine-grained token cannot be given the first, so use the job's own or an App's.`,
  };
}

export function checkOf(node: z.infer<typeof checkNode>): PullCheck {
  if (node.__typename === 'StatusContext') {
    const { context: name, state, summary, targetUrl } = node;
    return { name, result: RESULTS[state], summary: summary ?? undefined, url: targetUrl ?? undefined };
  }
  const run = node.checkSuite.workflowRun;
  // A job has the ID of its check run, which has outgrown the field that GraphQL has for it.
  const job = /(?:\/job|(?<!\/actions)\/runs)\/(\d+)/.exec(node.detailsUrl ?? '')?.[1];
  return {
    name: node.name,
    workflow: run?.workflow.name,
    event: run?.event,
    job: run && job ? Number(job) : undefined,
    startedAt: node.startedAt === null ? undefined : Date.parse(node.startedAt),
    result: RESULTS[node.conclusion ?? ''],
    summary: [node.title, node.summary].filter(Boolean).join('\n'),
    url: node.detailsUrl ?? undefined,
  };
}

const history = z.nullable(z.object({ target: ofType('Commit', { history: connection(z.object(rollup)) }) }));

export async function readChecksOn(graph: Graph, branch: string): Promise<PullCheck[][]> {
  const { data, errors } = await graph.query({
    select: (variables) => ({
      ref: field(
        `ref(qualifiedName: ${variables.of('String!', `refs/heads/${branch}`)}) { target { __typename
          ... on Commit { history(first: ${BASE_COMMITS}) { nodes { ${selectChecks('first: 100')} } } } } }`,
        history,
      ),
    }),
    tolerate: isChecksDenied,
    purpose: { to: `read the checks of ${branch}`, needs: 'contents: read' },
  });
  const refused = errors.find(isChecksDenied);
  if (refused) throw new DeniedError(refusedChecks(refused, branch).failed);
  return nodesOf(data.ref?.target?.history).map((commit) =>
    nodesOf(commit.statusCheckRollup?.contexts).map(checkOf),
  );
}

/** GitHub answers with an address on another host, which is valid for a minute and must not be given the token. */
export async function* readJobLog({ client, path }: Graph, job: number): AsyncGenerator<string> {
  const { headers } = await client.rest(
    { method: 'GET', path: `${path}/actions/jobs/${job}/logs`, redirect: 'manual' },
    { to: `read the log of job ${job}`, needs: 'actions: read', accept: [302] },
  );
  yield* client.download(String(headers.location));
}

/** Asks REST, which refuses plainly. GraphQL refuses only the checks that there are. */
export async function tryChecks(graph: Graph): Promise<void> {
  const { defaultHead } = await graph.repository();
  for (const [list, kind] of Object.entries({ 'check-runs': 'checks', statuses: 'statuses' })) {
    await graph.client.rest(
      { method: 'GET', path: `${graph.path}/commits/${defaultHead}/${list}?per_page=1` },
      { to: `read ${kind}`, needs: `${kind}: read` },
    );
  }
}
