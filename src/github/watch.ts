import type { components } from '@octokit/openapi-types';
import type { Glimpse, Sign, Signs, Tagged, Watch } from '../claims/ports.js';
import { digest } from '../digest.js';
import { callsAgent } from '../protocol/chain/requests.js';
import type { Entry } from '../protocol/record/record.js';
import { LIVE_ROOT, refOf } from '../protocol/record/storage.js';
import type { Target } from '../protocol/target.js';
import { READ_RECORDS, type Commits } from './commits.js';
import type { Purpose } from './failures.js';
import { encodePath, repoPath, type Graph } from './graph.js';
import { unlessTagged } from './wire.js';

type Schemas = components['schemas'];

/** A comment brings these events about, and they give no work. */
const IDLE_EVENTS = ['mentioned', 'subscribed', 'referenced', 'comment_deleted'];

/** The parts of each answer that could mean work. A comment changes none of them. */
const MARKS = {
  issues: (newest: Schemas['issue'][]) =>
    newest.flatMap(({ number, body, pull_request: isPull }) =>
      isPull ? [] : digest(`${number} ${body ?? ''}`, 16),
    ),
  events: (events: Schemas['issue-event'][]) =>
    events.flatMap(({ id, event }) => (IDLE_EVENTS.includes(event) ? [] : String(id))),
  pull: ({ head, mergeable, review_comments: onLines }: Schemas['pull-request']) => [
    head.sha,
    `on lines ${onLines}`,
    ...(mergeable === false ? ['conflict'] : []),
  ],
  reviews: (reviews: Schemas['pull-request-review'][]) =>
    reviews.flatMap(({ id, state, body }) =>
      state === 'CHANGES_REQUESTED' || callsAgent(body) ? String(id) : [],
    ),
  checks: ({ check_runs: runs }: { check_runs: Schemas['check-run'][] }) =>
    runs.flatMap(({ id, conclusion }) => (conclusion && conclusion !== 'success' ? String(id) : [])),
  statuses: ({ statuses }: Schemas['combined-commit-status']) =>
    statuses.flatMap(({ id, state }) => (state === 'failure' || state === 'error' ? String(id) : [])),
};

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
    /** An answer has changed if it has a mark that the last one lacked. With no `marksOf`, its tag is its mark. */
    const differs = async (url: string, needs: string, marksOf?: (data: never) => string[]) => {
      const last = signs.get(url);
      // A refusal is not free, and what is gone or forbidden will stay so.
      if (last && last.tag === undefined) return false;
      const optional = sign.kind === 'run' || sign.kind === 'pull' ? [403, 404, 410] : [];
      const { status, headers, data } = await this.graph.client.rest<never>(
        { method: 'GET', path: url, headers: unlessTagged(last?.tag) },
        { to: `watch ${this.graph.repo}`, needs, accept: [304, ...optional] },
      );
      if (status === 304) return false;
      const isRead = status === 200;
      const marks = isRead && marksOf ? marksOf(data) : undefined;
      // A server that gives no tag is asked again each time.
      signs.set(url, { tag: isRead ? String(headers.etag ?? '"none"') : undefined, marks: marks ?? [] });
      return !last || !marks || marks.some((mark) => !last.marks.includes(mark));
    };
    const any = async (...looks: (() => Promise<boolean>)[]) => {
      let changed = false;
      for (const look of looks) changed = (await look()) || changed;
      return changed;
    };
    switch (sign.kind) {
      case 'claims':
        return differs(`${path}/git/matching-refs/${LIVE_ROOT}`, 'contents: read');
      case 'branches':
        return differs(`${path}/git/matching-refs/heads/`, 'contents: read');
      case 'issues':
        return any(
          () => differs(`${path}/issues?state=all&per_page=50`, 'issues: read', MARKS.issues),
          () => differs(`${path}/issues/events?per_page=30`, 'issues: read', MARKS.events),
        );
      case 'comments':
        return differs(
          `${path}/issues/comments?sort=updated&direction=desc&per_page=50`,
          'issues: read',
          (comments: Schemas['issue-comment'][]) =>
            comments.flatMap(({ id, issue_url: on, body = '' }) =>
              sign.matters(Number(on.split('/').at(-1)), body) ? String(id) : [],
            ),
        );
      case 'run':
        return differs(`${repoPath(sign.run.repo)}/actions/runs/${sign.run.id}`, 'actions: read');
      case 'pull': {
        const pull = `${path}/pulls/${sign.number}`;
        const moved = await differs(pull, 'pull-requests: read', MARKS.pull);
        const [head] = signs.get(pull)?.marks ?? [];
        if (head === undefined) return moved;
        const commit = `${path}/commits/${encodePath(head)}`;
        const others = await any(
          () => differs(`${pull}/reviews?per_page=100`, 'pull-requests: read', MARKS.reviews),
          () => differs(`${commit}/check-runs?per_page=100`, 'checks: read', MARKS.checks),
          () => differs(`${commit}/status`, 'statuses: read', MARKS.statuses),
        );
        return moved || others;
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
