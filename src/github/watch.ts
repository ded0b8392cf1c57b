import type { components } from '@octokit/openapi-types';
import type { Glimpse, Sign, Signs, Tagged, Watch } from '../claims/ports.js';
import type { Entry } from '../protocol/record/record.js';
import { LIVE_ROOT, refOf } from '../protocol/record/storage.js';
import type { Target } from '../protocol/target.js';
import { READ_RECORDS, type Commits } from './commits.js';
import type { Purpose } from './failures.js';
import { encodePath, repoPath, type Graph } from './graph.js';
import { unlessTagged } from './wire.js';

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

  async changed(sign: Sign, signs: Signs): Promise<boolean> {
    const { path } = this.graph;
    const differs = async (url: string, needs: string) => {
      const last = signs.get(url);
      // A refusal is not free, and what is gone or forbidden will stay so.
      if (last && last.tag === undefined) return false;
      const headers = unlessTagged(last?.tag);
      const optional = sign.kind === 'run' || sign.kind === 'pull' ? [403, 404, 410] : [];
      const answer = await this.graph.client.rest<Partial<Schemas['pull-request']> | undefined>(
        { method: 'GET', path: url, headers },
        { to: `watch ${this.graph.repo}`, needs, accept: [304, ...optional] },
      );
      if (answer.status === 304) return false;
      // A server that gives no tag is taken to have changed each time.
      const tag = answer.status === 200 ? String(answer.headers.etag ?? '"none"') : undefined;
      signs.set(url, { tag, value: answer.data?.head?.sha });
      return true;
    };
    switch (sign.kind) {
      case 'claims':
        return differs(`${path}/git/matching-refs/${LIVE_ROOT}`, 'contents: read');
      case 'branches':
        return differs(`${path}/git/matching-refs/heads/`, 'contents: read');
      case 'issues':
        // Dates are whole seconds, so the latest change need not be the first in the list.
        return differs(`${path}/issues?state=all&sort=updated&per_page=10`, 'issues: read');
      case 'run':
        return differs(`${repoPath(sign.run.repo)}/actions/runs/${sign.run.id}`, 'actions: read');
      case 'pull': {
        const pull = `${path}/pulls/${sign.number}`;
        const moved = await differs(pull, 'pull-requests: read');
        const head = signs.get(pull)?.value;
        if (head === undefined) return moved;
        const commit = `${path}/commits/${encodePath(head)}`;
        const checks = await differs(`${commit}/check-runs?per_page=100`, 'checks: read');
        return (await differs(`${commit}/status`, 'statuses: read')) || checks || moved;
      }
    }
  }

  private async get(path: string, tag: string | undefined, purpose: Purpose) {
    const { status, headers, data } = await this.graph.client.rest(
      {
        method: 'GET',
        path: `${this.graph.path}/${path}`,
        headers: unlessTagged(tag),
      },
      { ...purpose, accept: [304, 404, 410] },
    );
    return { status, data, tag: typeof headers.etag === 'string' ? headers.etag : undefined };
  }
}
