import type { components } from '@octokit/openapi-types';
import * as z from 'zod/mini';
import type { Display, Seen, Thread } from '../claims/ports.js';
import { retrying } from '../claims/waiting.js';
import { messageOf, UnclearError } from '../protocol/errors.js';
import { shownBy } from '../protocol/lag.js';
import { PARKED_LABEL } from '../protocol/settings.js';
import { clip } from '../protocol/text.js';
import { denial, isDenied, isRateLimited } from './failures.js';
import { each, effect, field, mutationCall, type Variables } from './fields.js';
import type { Graph } from './graph.js';
import { text } from './shapes.js';
import { ThreadFinder } from './thread.js';
import type { GraphError } from './wire.js';

type Label = components['schemas']['label'];

const CREATE = { to: 'create a label', needs: 'issues: write' };

/** Keeps the node IDs of labels, which mutations need. Most come with the read of an issue, and cost no request. */
export class Labels {
  private readonly ids = new Map<string, string>();
  /** Whether every label of the repository has been seen. */
  complete = false;

  constructor(private readonly graph: Graph) {}

  learn(labels: { name: string; id: string }[]): void {
    for (const { name, id } of labels) this.ids.set(name.toLowerCase(), id);
  }

  /** Gives the label's ID, and creates the label if it is missing. */
  async idOf(name: string): Promise<string> {
    const id =
      this.ids.get(name.toLowerCase()) ??
      (this.complete ? undefined : await this.find(name)) ??
      (await this.create(name));
    this.learn([{ name, id }]);
    return id;
  }

  async create(name: string): Promise<string> {
    const { client, path } = this.graph;
    const look =
      name === PARKED_LABEL
        ? { color: 'd93f0b', description: 'Agents skip this issue until a person removes the label' }
        : { color: 'fbca04', description: 'An agent has claimed this issue' };
    const { status, data } = await client.rest<Label>(
      { method: 'POST', path: `${path}/labels`, body: { name, ...look } },
      { ...CREATE, accept: [422] },
    );
    // 422 usually means that another writer has just created it.
    const id = status === 422 ? await this.find(name) : data.node_id;
    if (id === undefined)
      throw new Error(`GitHub does not accept "${name}" as a label. Choose another name.`);
    return id;
  }

  private async find(name: string): Promise<string | undefined> {
    const { client, path } = this.graph;
    const { status, data } = await client.rest<Label>(
      { method: 'GET', path: `${path}/labels/${encodeURIComponent(name)}` },
      { to: 'read a label', needs: 'issues: read', accept: [404] },
    );
    return status === 404 ? undefined : data.node_id;
  }
}

const WRITE = { to: "write an issue's label", needs: 'issues: write', once: true };

/** What has yet to be written, with labels by their IDs. Each part drops out once it has succeeded, but the comment not before the labels. */
type Pending = Display;

const ADDED_FIELDS = 'commentEdge { node { id } }';
const addedComment = z.nullable(z.object({ commentEdge: z.object({ node: z.object({ id: text }) }) }));

function selectWrites(variables: Variables, { add, remove, comment, keepsTwins }: Pending, thread: Thread) {
  const body = comment?.();
  const { issueId, commentId, duplicates } = thread;
  const relabel = (name: string, labelIds: string[]) =>
    labelIds.length > 0 ? effect(variables, name, { labelableId: issueId, labelIds }) : undefined;
  const commenting = body !== undefined;
  return {
    add: relabel('addLabelsToLabelable', add),
    remove: relabel('removeLabelsFromLabelable', remove),
    edit:
      commenting && commentId ? effect(variables, 'updateIssueComment', { id: commentId, body }) : undefined,
    post:
      commenting && !commentId
        ? field(
            `${mutationCall(variables, 'addComment', { subjectId: issueId, body })} { ${ADDED_FIELDS} }`,
            addedComment,
          )
        : undefined,
    duplicate: each(commenting && !keepsTwins ? duplicates : [], (id) =>
      effect(variables, 'deleteIssueComment', { id }),
    ),
  };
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

  async write(labels: Labels, { add, remove, ...rest }: Display): Promise<Thread> {
    const { client } = this.graph;
    const ids = (names: string[]) => Promise.all(names.map((name) => labels.idOf(name)));
    this.pending = { add: await ids(add), remove: await ids(remove), ...rest };
    const { entry } = this.seen;
    const recent =
      entry !== undefined && this.thread.readAt <= shownBy('comments', shownBy('refs', entry.at));
    try {
      await retrying(client.runtime, async (failures) => {
        // An unclear write may have created the comment, so the next try must wait for the list to catch up.
        await this.locate(recent || failures > 0);
        if (this.labelsPending || this.pending.comment !== undefined) await this.send();
      });
    } catch (error) {
      if (this.labelsPending) throw error;
      this.skipComment(messageOf(error));
    }
    return this.thread;
  }

  private get labelsPending(): boolean {
    return this.pending.add.length + this.pending.remove.length > 0;
  }

  private async locate(recent: boolean): Promise<void> {
    if (this.pending.comment === undefined) return;
    try {
      this.thread = await this.finder.locate(this.thread, { recent });
    } catch (error) {
      // A label must come with a comment, even at the risk of a second one, which the next write deletes.
      if (!this.labelsPending) this.skipComment(messageOf(error));
    }
  }

  private skipComment(cause: string): void {
    this.pending.comment = undefined;
    this.graph.client.log.warn(
      `The status comment on #${this.number} was not written; the claim does not depend on it. ${cause}`,
    );
  }

  /** Throws `UnclearError` if what is still pending is worth another try. */
  private async send(): Promise<void> {
    const { pending } = this;
    const { data, errors } = await this.graph.run('mutation', {
      select: (variables) => selectWrites(variables, pending, this.thread),
      purpose: WRITE,
    });
    const errorAt = (...aliases: string[]): GraphError | undefined =>
      errors.find(({ path }) => path === undefined || aliases.includes(String(path[0])));

    if (data?.add) pending.add = [];
    if (data?.remove) pending.remove = [];
    if (data?.edit ?? data?.post) {
      if (!this.labelsPending) pending.comment = undefined;
      this.thread = {
        ...this.thread,
        commentId: data.post?.commentEdge.node.id ?? this.thread.commentId,
        duplicates: [],
      };
    }

    const labelError = this.labelsPending ? errorAt('add', 'remove') : undefined;
    if (labelError && isDenied(labelError)) throw denial(WRITE, labelError.message);
    const commentError = pending.comment === undefined ? undefined : errorAt('edit', 'post');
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
