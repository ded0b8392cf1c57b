import type { components } from '@octokit/openapi-types';
import type { Glimpse, Tagged, Watch } from '../claims/ports.js';
import type { Entry } from '../protocol/record.js';
import { refOf } from '../protocol/refs.js';
import type { Target } from '../protocol/target.js';
import { READ_RECORDS, type Commits } from './commits.js';
import type { Purpose } from './failures.js';
import { encodePath, type Graph } from './graph.js';

type Schemas = components['schemas'];

/** Conditional REST reads. An answer of 304 spends nothing of the hourly limit. */
export class ConditionalWatch implements Watch {
  constructor(
    private readonly graph: Graph,
    private readonly commits: Commits,
  ) {}

  async record(target: Target, last?: Tagged<Entry | undefined>): Promise<Tagged<Entry | undefined>> {
    const path = `git/ref/${encodePath(refOf(target))}`;
    const { status, tag, data } = await this.get(path, last?.tag, READ_RECORDS);
    if (last && status === 304) return last;
    if (status !== 200) return { value: undefined };
    const { sha } = (data as Schemas['git-ref']).object;
    return { tag, value: sha === last?.value?.oid ? last.value : await this.commits.one(sha) };
  }

  async issue(number: number, last?: Tagged<Glimpse>): Promise<Tagged<Glimpse>> {
    const purpose = { to: `read #${number}`, needs: 'issues: read' };
    const { status, tag, data } = await this.get(`issues/${number}`, last?.tag, purpose);
    if (last && status === 304) return last;
    if (status !== 200) return { value: { open: false, labels: [] } };
    const issue = data as Schemas['issue'];
    // GitHub redirects the read of a transferred issue, so the answer may be about another repository's.
    const here = issue.url.toLowerCase().endsWith(`${this.graph.path}/issues/${number}`.toLowerCase());
    const value = {
      open: here && issue.state === 'open',
      closedAt: issue.closed_at ? Date.parse(issue.closed_at) : undefined,
      labels: issue.labels.map((label) => (typeof label === 'string' ? label : (label.name ?? ''))),
    };
    return { tag, value };
  }

  private async get(path: string, tag: string | undefined, purpose: Purpose) {
    const { status, headers, data } = await this.graph.client.rest(
      {
        method: 'GET',
        path: `${this.graph.path}/${path}`,
        headers: tag === undefined ? undefined : { 'if-none-match': tag },
      },
      { ...purpose, accept: [304, 404, 410] },
    );
    return { status, data, tag: typeof headers.etag === 'string' ? headers.etag : undefined };
  }
}
