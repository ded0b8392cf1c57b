import { forbidden, invalid } from '../messages.js';
import { hasRole } from './access.js';
import type { Account, By, Credential } from './identities.js';
import type { Issue } from './issue.js';
import { original, revise, type Revision } from './revisions.js';
import { Versioned } from './versioned.js';

const MAX_BYTES = 262_144;
const MAX_COMMENTS = 2500;

export interface CommentState {
  revision: Revision;
  deleted: boolean;
}

export class Comment {
  readonly id: number;
  readonly nodeId: string;
  readonly createdAt: number;
  readonly history: Versioned<CommentState>;
  /** A moderator has hidden it. */
  hidden = false;

  constructor(
    readonly issue: Issue,
    readonly author: Account,
    body: string,
  ) {
    const { sim } = issue.repo;
    this.id = sim.nextId();
    this.nodeId = `IC_${this.id}`;
    this.createdAt = sim.now();
    this.history = new Versioned<CommentState>(sim.stamp(), {
      revision: original(body, this.createdAt, author),
      deleted: false,
    });
    sim.nodes.set(this.nodeId, { type: 'IssueComment', repo: issue.repo, comment: this });
  }

  get body(): string {
    return this.history.current.revision.body;
  }

  /** An edit that leaves the body as it was leaves no trace. */
  edit(body: string, by?: By): void {
    if (body === this.body) return;
    const { sim } = this.issue.repo;
    const revision = revise(this.history.current.revision, body, sim.now(), sim.identities.actor(by).account);
    this.history.set(sim.stamp(), { revision, deleted: false });
    this.issue.mention(body, by);
  }

  delete(): void {
    const { sim } = this.issue.repo;
    this.history.set(sim.stamp(), { ...this.history.current, deleted: true });
    sim.nodes.delete(this.nodeId);
  }
}

function checkBody(body: string): void {
  const reject = (message: string) =>
    invalid(message, [{ resource: 'IssueComment', code: 'unprocessable', field: 'data', message }]);
  if (!body.trim()) throw reject('Body cannot be blank');
  // The message and the real cutoff disagree on GitHub too.
  if (Buffer.byteLength(body) > MAX_BYTES) throw reject('Body is too long (maximum is 65536 characters)');
}

function checkLock({ kind, account }: Credential, issue: Issue, verb: string): void {
  const writer = kind === 'person' && hasRole(issue.repo, account.login, 'write');
  if (issue.current.locked && !writer) throw forbidden(`Unable to ${verb} comment because issue is locked.`);
}

export function checkNewComment(credential: Credential, issue: Issue, body: string): void {
  checkLock(credential, issue, 'create');
  if (issue.allComments.length >= MAX_COMMENTS && issue.comments.length >= MAX_COMMENTS) {
    throw forbidden(`Commenting is disabled on issues with more than ${MAX_COMMENTS} comments`);
  }
  checkBody(body);
}

/** Without a body, checks a deletion. Anyone with write access may change anyone's comment. */
export function checkCommentChange(credential: Credential, { issue, author }: Comment, body?: string): void {
  const { kind, account } = credential;
  if (kind === 'person' && account !== author && !hasRole(issue.repo, account.login, 'write')) {
    throw forbidden(`${account.login} does not have the correct permissions.`);
  }
  if (body === undefined) return;
  checkLock(credential, issue, 'update');
  checkBody(body);
}
