import * as z from 'zod/mini';
import type { NewPull, Pulls } from '../claims/ports.js';
import { poll } from '../claims/waiting.js';
import { ACTIONS_MAY_NOT_OPEN, closingLine } from '../protocol/chain/delivery.js';
import { saysItCloses } from '../protocol/chain/footprint.js';
import { DeniedError, RefusedError } from '../protocol/errors.js';
import { LAG, shownBy } from '../protocol/lag.js';
import { clip } from '../protocol/text.js';
import type { Pull } from '../protocol/view.js';
import { refusal, unclear, wordsOf } from './failures.js';
import type { Graph } from './graph.js';
import { count, dateTime, flag, parse, text } from './shapes.js';
import type { Response } from './wire.js';

const OPEN = { to: 'open a pull request', needs: 'pull-requests: write' };
const FORBIDDEN_TO_ACTIONS = /not permitted to create/i;

const restPull = z.object({
  number: count,
  draft: z.optional(flag),
  body: z.nullable(text),
  created_at: dateTime,
  head: z.object({ ref: text, sha: text }),
  base: z.object({ ref: text }),
});
const problems = z.object({
  errors: z.array(z.object({ message: z.optional(text), field: z.optional(text) })),
});

function pullOf({ number, draft = false, head, created_at: created }: z.infer<typeof restPull>): Pull {
  const createdAt = Date.parse(created);
  return { number, state: 'open', draft, branch: head.ref, head: head.sha, fork: false, createdAt };
}

/** A 422 says only "Validation Failed" at its top. */
function detailOf(response: Response): string {
  const [first] = problems.safeParse(response.data).data?.errors ?? [];
  return clip(first?.message ?? (first?.field ? `invalid ${first.field}` : wordsOf(response)), 300);
}

export class RepoPulls implements Pulls {
  constructor(private readonly graph: Graph) {}

  /** GitHub allows one open pull request between two branches, so a request whose answer was lost can be sent again. */
  async open(pull: NewPull): Promise<Pull | undefined> {
    const { client, path } = this.graph;
    const { branch: head, ...rest } = pull;
    const send = () =>
      client.rest(
        { method: 'POST', path: `${path}/pulls`, body: { head, ...rest } },
        { ...OPEN, accept: [403, 422] },
      );
    // The branch has only just been pushed, and may not show yet.
    const response = await poll(client, send, (one, began) =>
      one.status === 422 && /^invalid head|^no commits/i.test(detailOf(one))
        ? shownBy('refs', began)
        : undefined,
    );
    if (response.status < 300) return pullOf(parse(restPull, response.data, { purpose: OPEN, path: [] }));
    const words = detailOf(response);
    if (FORBIDDEN_TO_ACTIONS.test(words)) throw new DeniedError(ACTIONS_MAY_NOT_OPEN);
    if (response.status === 403) throw refusal(OPEN, response);
    if (/^no commits/i.test(words)) return undefined;
    if (/already exists/i.test(words)) return this.find(pull);
    throw new RefusedError(`Could not ${OPEN.to} from ${head} into ${pull.base} (${words}).`);
  }

  async link(pull: number, issue: number): Promise<void> {
    const { client, repo } = this.graph;
    const path = `${this.graph.path}/pulls/${pull}`;
    const purpose = { ...OPEN, to: `make pull request #${pull} close #${issue}` };
    const { data } = await client.rest({ method: 'GET', path }, purpose);
    const body = parse(restPull, data, { purpose, path: [] }).body ?? '';
    if (saysItCloses(body, repo, issue)) return;
    // It goes first, since an unclosed code block or comment would hide it at the end.
    const linked = `${closingLine(issue)}\n\n${body}`.trimEnd();
    await client.rest({ method: 'PATCH', path, body: { body: linked } }, purpose);
  }

  async actionsMayOpen(): Promise<boolean | undefined> {
    const { client, path } = this.graph;
    const { status, data } = await client.rest<{ can_approve_pull_request_reviews?: boolean }>(
      { method: 'GET', path: `${path}/actions/permissions/workflow` },
      { to: 'read the settings of Actions', needs: 'administration: read', accept: [403, 404] },
    );
    if (status < 300) return data.can_approve_pull_request_reviews;
    // No pull request can go from a branch to itself, but GitHub may name the setting before it says so.
    const { defaultBranch: base } = await this.graph.repository();
    const response = await client.rest(
      { method: 'POST', path: `${path}/pulls`, body: { head: base, base, title: 'issue-claims doctor' } },
      { ...OPEN, accept: [403, 404, 422] },
    );
    return FORBIDDEN_TO_ACTIONS.test(wordsOf(response)) ? false : undefined;
  }

  private async find({ branch, base }: NewPull): Promise<Pull> {
    const { client, path, repo } = this.graph;
    const head = encodeURIComponent(`${repo.split('/')[0] ?? ''}:${branch}`);
    const read = async () => {
      const { data } = await client.rest({ method: 'GET', path: `${path}/pulls?head=${head}` }, OPEN);
      return parse(z.array(restPull), data, { purpose: OPEN, path: [] }).find((one) => one.base.ref === base);
    };
    const found = await poll(client, read, (one, began) => (one ? undefined : began + 2 * LAG.pulls));
    if (!found) throw unclear(OPEN, `GitHub says that ${branch} has one, but does not show it`);
    return pullOf(found);
  }
}
