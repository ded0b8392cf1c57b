import { backOff } from '../claims/backoff.js';
import type { Display, Seen, Thread } from '../claims/ports.js';
import { messageOf } from '../protocol/errors.js';
import { LAG } from '../protocol/label.js';
import { clip } from '../protocol/text.js';
import { denial, isDenied, TRIES, UnclearError, type GraphError } from './client.js';
import { Variables, type Graph } from './graph.js';
import type { Labels } from './labels.js';
import { isRateLimited } from './rate-limit.js';
import { ThreadFinder } from './thread.js';

const WRITE = { to: "write an issue's label", needs: 'issues: write', once: true };

interface Answer {
  add?: object | null;
  remove?: object | null;
  comment?: { commentEdge?: { node: { id: string } } } | null;
}

/** What has yet to be written. Each part drops out once it has succeeded. */
interface Pending {
  add: string[];
  remove: string[];
  comment?: string;
}

function mutation({ add, remove, comment: body }: Pending, { issueId, commentId, duplicates }: Thread) {
  const variables = new Variables();
  const field = (alias: string, name: string, input: object, selection = 'clientMutationId') => {
    const type = `${name.charAt(0).toUpperCase()}${name.slice(1)}Input!`;
    return `${alias}: ${name}(input: ${variables.of(type, input)}) { ${selection} }`;
  };
  const fields: string[] = [];
  if (add.length > 0)
    fields.push(field('add', 'addLabelsToLabelable', { labelableId: issueId, labelIds: add }));
  if (remove.length > 0)
    fields.push(field('remove', 'removeLabelsFromLabelable', { labelableId: issueId, labelIds: remove }));
  if (body !== undefined) {
    fields.push(
      commentId
        ? field('comment', 'updateIssueComment', { id: commentId, body })
        : field('comment', 'addComment', { subjectId: issueId, body }, 'commentEdge { node { id } }'),
      ...duplicates.map((id, at) => field(`twin${at}`, 'deleteIssueComment', { id })),
    );
  }
  return { query: `mutation(${String(variables)}) { ${fields.join(' ')} }`, variables: variables.values };
}

/** One write of an issue's labels and status comment, which share a mutation but fail apart. */
export class DisplayWriter {
  private readonly finder: ThreadFinder;
  private pending: Pending = { add: [], remove: [] };

  constructor(
    private readonly graph: Graph,
    private readonly number: number,
    private readonly seen: Seen,
    private thread: Thread,
  ) {
    this.finder = new ThreadFinder(graph, number, seen.entry);
  }

  async write(labels: Labels, { add, remove, comment }: Display): Promise<Thread> {
    const { client } = this.graph;
    const ids = (names: string[]) => Promise.all(names.map((name) => labels.idOf(name)));
    this.pending = { add: await ids(add), remove: await ids(remove), comment };
    const { entry } = this.seen;
    let recent = entry !== undefined && client.now() - entry.at <= 2 * LAG;

    for (let attempt = 1; ; attempt++) {
      await this.locate(recent);
      if (!this.labelsPending && this.pending.comment === undefined) return this.thread;
      try {
        await this.send();
        return this.thread;
      } catch (error) {
        if (!(error instanceof UnclearError) || attempt === TRIES) {
          if (this.labelsPending) throw error;
          this.skipComment(messageOf(error));
          return this.thread;
        }
      }
      // The comment may have been created after all.
      recent = true;
      await backOff(client.runtime, attempt - 1);
    }
  }

  private get labelsPending(): boolean {
    return this.pending.add.length + this.pending.remove.length > 0;
  }

  private async locate(recent: boolean): Promise<void> {
    if (this.pending.comment === undefined) return;
    try {
      this.thread = await this.finder.locate(this.thread, { recent });
    } catch (error) {
      this.skipComment(messageOf(error));
    }
  }

  private skipComment(cause: string): void {
    this.pending.comment = undefined;
    this.graph.client.report.warn(
      `The status comment on #${this.number} was not written; the claim does not depend on it. ${cause}`,
    );
  }

  /** Throws `UnclearError` if what is still pending is worth another try. */
  private async send(): Promise<void> {
    const { pending } = this;
    const { query, variables } = mutation(pending, this.thread);
    const { data, errors } = await this.graph.client.graphql<Answer>(query, variables, WRITE);
    const errorAt = (...aliases: string[]): GraphError | undefined =>
      errors.find(({ path }) => path === undefined || aliases.includes(String(path[0])));

    if (data?.add) pending.add = [];
    if (data?.remove) pending.remove = [];
    if (data?.comment) {
      pending.comment = undefined;
      this.thread = {
        ...this.thread,
        commentId: data.comment.commentEdge?.node.id ?? this.thread.commentId,
        duplicates: [],
      };
    }

    const labelError = this.labelsPending ? errorAt('add', 'remove') : undefined;
    if (labelError && isDenied(labelError)) throw denial(WRITE, labelError.message);
    const commentError = pending.comment === undefined ? undefined : errorAt('comment');
    if (commentError?.type === 'NOT_FOUND' && this.thread.commentId) {
      this.thread = { ...this.thread, commentId: undefined, duplicates: [] };
    } else if (commentError?.type !== undefined && !isRateLimited(commentError)) {
      this.skipComment(`GitHub said: ${clip(commentError.message, 300)}`);
    }
    if (this.labelsPending || pending.comment !== undefined) {
      throw new UnclearError(`GitHub said: ${clip((labelError ?? commentError)?.message ?? 'nothing', 300)}`);
    }
  }
}
