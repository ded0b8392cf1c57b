import * as z from 'zod/mini';
import type { NewPull, Pulls } from '../claims/ports.js';
import { poll } from '../claims/waiting.js';
import { ACTIONS_MAY_NOT_OPEN, DELIVERY_TOKEN_NEEDS } from '../protocol/chain/delivery.js';
import { saysItCloses } from '../protocol/chain/footprint.js';
import { closingLine, DRAFT_MARK, isDraft, MAX_TITLE, type PullText } from '../protocol/chain/proposal.js';
import { DeniedError, RefusedError } from '../protocol/errors.js';
import { LAG, shownBy } from '../protocol/lag.js';
import { clip } from '../protocol/text.js';
import type { Pull } from '../protocol/view.js';
import { mutationFailure, type Purpose, refusal, unclear, wordsOf } from './failures.js';
import { effect, field } from './fields.js';
import type { Graph } from './graph.js';
import { count, dateTime, flag, maybeText, parse, text } from './shapes.js';
import type { Response } from './wire.js';

const OPEN = { to: 'open a pull request', needs: 'pull-requests: write' };
const FORBIDDEN_TO_ACTIONS = /not permitted to create/i;

const restPull = z.object({
  number: count,
  node_id: z.optional(text),
  title: text,
  draft: z.optional(flag),
  body: z.nullable(text),
  created_at: dateTime,
  head: z.object({ ref: text, sha: text }),
  base: z.object({ ref: text }),
});
const problems = z.object({
  errors: z.array(z.object({ message: z.optional(text), field: z.optional(text) })),
});

const defaults = z.nullable(
  z.object({ isPrivate: flag, pullRequestTemplates: z.nullable(z.array(z.object({ body: maybeText }))) }),
);

function pullOf({ number, title, draft, head, created_at: created }: z.infer<typeof restPull>): Pull {
  return {
    number,
    state: 'open',
    draft: isDraft(draft, title),
    branch: head.ref,
    head: head.sha,
    fork: false,
    createdAt: Date.parse(created),
  };
}

/** A 422 says only "Validation Failed" at its top. */
function detailOf(response: Response): string {
  const [first] = problems.safeParse(response.data).data?.errors ?? [];
  return clip(first?.message ?? (first?.field ? `invalid ${first.field}` : wordsOf(response)), 300);
}

export class RepoPulls implements Pulls {
  constructor(
    private readonly graph: Graph,
    /** Whoever opens a pull request, or makes it ready, decides whether its checks start. */
    private readonly author: Graph,
  ) {}

  /** GitHub allows one open pull request between two branches, so a request whose answer was lost can be sent again. */
  async open(pull: NewPull): Promise<Pull | undefined> {
    const { client, path } = this.author;
    const { branch: head, base, title, body } = pull;
    const send = () =>
      client.rest(
        {
          method: 'POST',
          path: `${path}/pulls`,
          body: { head, base, title, body, ...(pull.isDraft && { draft: true }) },
        },
        { ...OPEN, accept: [401, 403, 404, 422] },
      );
    // The branch has only just been pushed, and may not show yet.
    const response = await poll(client, send, (one, began) =>
      one.status === 422 && /^invalid head|^no commits/i.test(detailOf(one))
        ? shownBy('refs', began)
        : undefined,
    );
    if (response.status < 300)
      return { ...pullOf(parse(restPull, response.data, { purpose: OPEN, path: [] })), isNew: true };
    const words = detailOf(response);
    if (FORBIDDEN_TO_ACTIONS.test(words)) throw new DeniedError(ACTIONS_MAY_NOT_OPEN);
    if (pull.isDraft && /draft/i.test(words))
      return this.open({ ...pull, title: clip(DRAFT_MARK + title, MAX_TITLE), isDraft: false });
    if (response.status !== 422 && this.author !== this.graph)
      throw new DeniedError(`Could not ${OPEN.to} (${response.status} ${words}). ${DELIVERY_TOKEN_NEEDS}`);
    if (response.status !== 422) throw refusal(OPEN, response);
    if (/^no commits/i.test(words)) return undefined;
    if (/already exists/i.test(words)) return this.find(pull);
    throw new RefusedError(`Could not ${OPEN.to} from ${head} into ${base} (${words}).`);
  }

  async read(pull: number) {
    const purpose = { to: `read pull request #${pull}`, needs: 'pull-requests: read' };
    const path = `${this.graph.path}/pulls/${pull}`;
    const { data } = await this.graph.client.rest({ method: 'GET', path }, purpose);
    const { node_id: id, body, draft } = parse(restPull, data, { purpose, path: [] });
    return { body: body ?? '', draftId: draft ? id : undefined };
  }

  async makeReady(pull: number, text: PullText, pullRequestId?: string): Promise<void> {
    const purpose = {
      to: `make pull request #${pull} ready`,
      needs: 'contents: write and pull-requests: write',
    };
    await this.edit(pull, text, purpose);
    if (pullRequestId === undefined) return;
    const { errors } = await this.author.run('mutation', {
      select: (variables) => ({
        ready: effect(variables, 'markPullRequestReadyForReview', { pullRequestId }),
      }),
      purpose,
    });
    if (errors[0]) throw mutationFailure(purpose, errors[0]);
  }

  async link(pull: number, issue: number): Promise<void> {
    const { body } = await this.read(pull);
    if (saysItCloses(body, this.graph.repo, issue)) return;
    // It goes first, since an unclosed code block or comment would hide it at the end.
    const linked = `${closingLine(issue)}\n\n${body}`.trimEnd();
    await this.edit(pull, { body: linked }, { ...OPEN, to: `make pull request #${pull} close #${issue}` });
  }

  async askToReview(pull: number, reviewers: string[]): Promise<void> {
    await this.graph.client.rest(
      { method: 'POST', path: `${this.graph.path}/pulls/${pull}/requested_reviewers`, body: { reviewers } },
      { ...OPEN, to: `request a review of pull request #${pull}` },
    );
  }

  async ownersTemplate(): Promise<string | undefined> {
    const [owner] = this.graph.repo.split('/');
    const { data } = await this.graph.run('query', {
      select: (variables) => ({
        defaults: field(
          `repository(owner: ${variables.of('String!', owner)}, name: ".github") { isPrivate pullRequestTemplates { body } }`,
          defaults,
        ),
      }),
      purpose: { to: "read the owner's template for pull requests", needs: 'contents: read' },
    });
    // GitHub takes defaults only from a public repository.
    return data?.defaults?.isPrivate
      ? undefined
      : (data?.defaults?.pullRequestTemplates?.[0]?.body ?? undefined);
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

  private async edit(pull: number, body: Partial<PullText>, purpose: Purpose): Promise<void> {
    await this.graph.client.rest(
      { method: 'PATCH', path: `${this.graph.path}/pulls/${pull}`, body },
      purpose,
    );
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
