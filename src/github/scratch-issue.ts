import type { components } from '@octokit/openapi-types';
import type { Access } from '../claims/ports/access.js';
import { poll } from '../claims/waiting.js';
import { UnclearError } from '../protocol/errors.js';
import { MINUTE } from '../protocol/time.js';
import type { Graph } from './graph.js';

type RestIssue = components['schemas']['issue'];

/** The request is never repeated, since that could open two. If its answer is lost, the issue is sought among the newest. */
export async function openIssue(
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

export async function closeIssue({ client, path }: Graph, number: number, labels: string[]): Promise<void> {
  await client.rest(
    {
      method: 'PATCH',
      path: `${path}/issues/${number}`,
      body: { state: 'closed', state_reason: 'not_planned', labels },
    },
    { to: `close #${number}`, needs: 'issues: write' },
  );
}
