import * as z from 'zod/mini';
import type { Discussion, Feedback } from '../claims/ports.js';
import { poll, retrying } from '../claims/waiting.js';
import { remarksAfter } from '../protocol/chain/question.js';
import type { PullFeedback, Remark } from '../protocol/chain/requests.js';
import { RefusedError, UnclearError } from '../protocol/errors.js';
import { shownBy } from '../protocol/lag.js';
import type { Question } from '../protocol/record/record.js';
import { clip, sameName } from '../protocol/text.js';
import { isChecksDenied, readChecksOn, readJobLog, tryChecks } from './checks.js';
import { eventsOf, TIMELINE_FRAGMENT, timelineNode } from './events.js';
import { mutationFailure } from './failures.js';
import { effect, field, mutationCall, ofEither, type Variables } from './fields.js';
import type { Graph, Has } from './graph.js';
import {
  briefIssueNode,
  briefIssueOf,
  issueFragments,
  REMARK_FIELDS,
  remarkNode,
  remarkOf,
} from './issue-fields.js';
import { feedbackFragment, feedbackNode, feedbackOf, readClosed, readFeedback } from './pull-feedback.js';
import { dateTime, flag, maybeText, nodes, nodesOf, text } from './shapes.js';
import { ThreadFinder } from './thread.js';

const READ = { to: "read an issue's comments", needs: 'issues: read' };
const POST = { to: 'post a comment', needs: 'issues: write', once: true };
const QUESTIONS_AT_ONCE = 50;
/** A question is nearly always among this many of its issue's last comments. */
const FIRST_LOOK = 10;
/** The most comments that are read for a brief, at a request for each hundred. */
const DISCUSSED = 1000;

const selectComments = (page: string) =>
  `comments(${page}) { pageInfo { hasPreviousPage startCursor } nodes { ${REMARK_FIELDS} } }`;
const commentPage = z.object({
  pageInfo: z.object({ hasPreviousPage: flag, startCursor: maybeText }),
  nodes: nodes(remarkNode),
});
type CommentPage = z.infer<typeof commentPage>;
const commented = z.nullable(z.object({ comments: commentPage }));
const withEvents = z.object({ ...briefIssueNode.shape, ...timelineNode.shape });
const discussed = z.nullable(
  z.extend(withEvents, { comments: commentPage, above: z.optional(z.nullable(withEvents)) }),
);
const discussedFragment = (has: Has) =>
  `Issue { ...Brief ...Timeline ${selectComments('last: 100')} ${has('parent') ? 'above: parent { ...Brief ...Timeline }' : ''} }`;

const reviewed = z.nullable(feedbackNode);
const added = z.nullable(
  z.object({ commentEdge: z.object({ node: z.object({ id: text, createdAt: dateTime }) }) }),
);

function selectPage(variables: Variables, number: number, size: number, before?: string | null) {
  const page = `last: ${size}, before: ${variables.of('String', before)}`;
  return ofEither(selectComments(page), commented)(variables, number);
}

export class Discussions implements Feedback {
  constructor(private readonly graph: Graph) {}

  pulls(numbers: number[]): Promise<PullFeedback[]> {
    return readFeedback(this.graph, numbers);
  }

  checksOn(branch: string) {
    return readChecksOn(this.graph, branch);
  }

  jobLog(job: number) {
    return readJobLog(this.graph, job);
  }

  tryChecks(): Promise<void> {
    return tryChecks(this.graph);
  }

  closedBy(pull: number): Promise<number[]> {
    return readClosed(this.graph, pull);
  }

  async discussion(
    number: number,
    { pull, question }: { pull?: number; question?: Question },
  ): Promise<Discussion | undefined> {
    const { data, errors } = await this.graph.query({
      select: (variables) => ({
        issue: field(`issue(number: ${variables.of('Int!', number)}) { ...Discussed }`, discussed),
        pullRequest:
          pull === undefined
            ? undefined
            : field(`pullRequest(number: ${variables.of('Int!', pull)}) { ...Feedback }`, reviewed),
      }),
      fragments: (has) => ({
        Discussed: discussedFragment(has),
        ...issueFragments(has),
        ...TIMELINE_FRAGMENT,
        ...feedbackFragment(true),
      }),
      tolerate: isChecksDenied,
      purpose: READ,
    });
    const { issue, pullRequest } = data;
    if (!issue) return undefined;
    const { above } = issue;
    const isHere = sameName(above?.repository.nameWithOwner ?? '', issue.repository.nameWithOwner);
    return {
      issue: briefIssueOf(issue),
      events: eventsOf(issue),
      parent: above && isHere ? { issue: briefIssueOf(above), events: eventsOf(above) } : undefined,
      ...(await this.backTo(question, number, issue.comments, DISCUSSED)),
      pull: pullRequest ? await feedbackOf(this.graph, pullRequest, errors, true) : undefined,
    };
  }

  async after(questions: { issue: number; question: Question }[]): Promise<Remark[][]> {
    const lastPages = await this.graph.forEach(questions, {
      alias: 'issue',
      most: QUESTIONS_AT_ONCE,
      select: (variables, { issue }) => selectPage(variables, issue, FIRST_LOOK),
      purpose: READ,
    });
    const found: Remark[][] = [];
    for (const [{ issue, question }, node] of lastPages)
      found.push(remarksAfter(question, (await this.backTo(question, issue, node?.comments)).comments));
    return found;
  }

  async catchUp(issue: number): Promise<void> {
    await new ThreadFinder(this.graph, issue, undefined).caughtUp();
  }

  postNew(number: number, body: string): Promise<unknown> {
    const { client, path } = this.graph;
    return client
      .rest({ method: 'POST', path: `${path}/issues/${number}/comments`, body: { body } }, POST)
      .catch((error: unknown) => {
        if (error instanceof UnclearError) return this.postOnce(number, body, { isSent: true });
        throw error;
      });
  }

  async postOnce(number: number, body: string, { isSent = false } = {}) {
    const { viewer } = await this.graph.repository();
    const { client } = this.graph;
    const look = () => new ThreadFinder(this.graph, number, undefined).posted(viewer, body);
    return retrying(client.runtime, async () => {
      // An earlier attempt, even one by another process, may have posted it and not heard so. A list that still shows
      // a deleted comment looks complete without the new one, so after an attempt of our own the lag is waited out.
      const { issueId, found } = await poll(client, look, (one, began) =>
        isSent && !one.found ? shownBy('comments', began) : undefined,
      );
      isSent = true;
      return found ?? this.post(issueId, body);
    });
  }

  async deleteComment(id: string): Promise<void> {
    const purpose = { to: 'delete a comment', needs: 'issues: write' };
    const { errors } = await this.graph.run('mutation', {
      select: (variables) => ({ deleted: effect(variables, 'deleteIssueComment', { id }) }),
      purpose,
    });
    const error = errors.find(({ type }) => type !== 'NOT_FOUND');
    if (error) throw new RefusedError(`Could not ${purpose.to} (${clip(error.message, 300)}).`);
  }

  private async post(subjectId: string, body: string): Promise<Pick<Remark, 'id' | 'at'>> {
    const { data, errors } = await this.graph.run('mutation', {
      select: (variables) => ({
        post: field(
          `${mutationCall(variables, 'addComment', { subjectId, body })} { commentEdge { node { id createdAt } } }`,
          added,
        ),
      }),
      purpose: POST,
    });
    const comment = data?.post?.commentEdge.node;
    if (comment) return { id: comment.id, at: Date.parse(comment.createdAt) };
    throw mutationFailure(POST, errors[0] ?? { message: 'no data' });
  }

  private async page(issue: number, before?: string | null): Promise<CommentPage | undefined> {
    const { data } = await this.graph.query({
      select: (variables) => ({ issue: selectPage(variables, issue, 100, before) }),
      purpose: READ,
    });
    return data.issue?.comments;
  }

  /** Reads earlier pages until it has every comment that follows the question, so that no flood of comments buries a reply, and `least` in all. */
  private async backTo(
    question: Question | undefined,
    issue: number,
    last: CommentPage | undefined,
    least = 0,
  ) {
    const comments: Remark[] = [];
    const visited = new Set<string | null | undefined>([null]);
    for (let page = last; ;) {
      comments.unshift(...nodesOf(page).map(remarkOf));
      const { hasPreviousPage: hasEarlier = false, startCursor } = page?.pageInfo ?? {};
      const reached = !question || comments.some(({ id, at }) => id === question.comment || at < question.at);
      if ((reached && comments.length >= least) || !hasEarlier || visited.has(startCursor))
        return { comments, hasEarlier };
      visited.add(startCursor);
      page = await this.page(issue, startCursor);
    }
  }
}
