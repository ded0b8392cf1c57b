import { violation } from '../state/push-rules.js';
import { timestamp } from '../clock.js';
import { invalid, notFound, Refusal } from '../messages.js';
import { authorize, type Need, write } from '../state/access.js';
import { checkCommentChange, checkNewComment } from '../state/comment.js';
import { isRefName, ZERO_OID } from '../state/git-objects.js';
import type { Issue } from '../state/issue.js';
import { PullRequest } from '../state/pull-request.js';
import type { Repo } from '../state/repo.js';
import { PRESENT } from '../state/versioned.js';
import { checkOid } from './git.js';
import { commentView } from './issues.js';
import { type Args, type Context, type Fields, findNode, plain, rejectUnsupported } from './resolver.js';
import { issueOrPull } from './views.js';

interface RefUpdate {
  name: string;
  afterOid: string;
  beforeOid?: string | null;
  force?: boolean;
}

/** Each field counts by itself, so a document can be cut off halfway, and nothing says for how long. */
function admit({ sim, credential }: Context, repo: Repo, need: Need, createsContent = false): void {
  authorize(credential, repo, need);
  if (sim.rateLimits.admitWrite(credential, createsContent)) throw invalid('was submitted too quickly');
}

function isAllowed(repo: Repo, { name, afterOid, beforeOid, force }: RefUpdate): boolean {
  const { git, sim } = repo;
  const current = git.ref(name);
  const { ignoresBeforeOid, refusesZeroOidDelete } = sim.variant;
  if (git.isEmpty || !isRefName(name)) return false;
  if (beforeOid && !ignoresBeforeOid && beforeOid !== (current ?? ZERO_OID)) return false;
  if (afterOid === ZERO_OID) return !refusesZeroOidDelete && current !== undefined;
  if (!git.commits.has(afterOid) || violation(repo, name, afterOid)) return false;
  if (!current) return !git.collides(name);
  // A server that does not compare must let a stale writer win, or the fast-forward rule would hide it.
  return !!force || ignoresBeforeOid || git.reaches(afterOid, current);
}

function updateRefs(input: Args, context: Context): object {
  const { repo } = findNode(context, input.repositoryId, 'Repository');
  admit(context, repo, write('contents'));
  const updates: RefUpdate[] = input.refUpdates;
  for (const { afterOid, beforeOid } of updates) [afterOid, beforeOid ?? ZERO_OID].forEach(checkOid);
  const distinct = new Set(updates.map(({ name }) => name)).size === updates.length;
  const allowed = updates.filter((update) => isAllowed(repo, update));
  const refused = !distinct || allowed.length < updates.length;
  for (const { name, afterOid } of refused && !context.sim.variant.splitsRefUpdates ? [] : allowed)
    repo.git.setRef(name, afterOid === ZERO_OID ? undefined : afterOid, context.credential);
  if (refused) {
    // A lost race is indistinguishable from a fault of the server.
    const when = timestamp(context.sim.now());
    throw new Refusal(
      200,
      `Something went wrong while executing your query on ${when}. Please include \`0000:0000\` when reporting this issue.`,
    );
  }
  return {};
}

function issueFor(id: string, role: 'read' | 'triage', context: Context, createsContent = false): Issue {
  const { issue, repo } = findNode(context, id, 'Issue');
  admit(context, repo, write(issue.pull ? 'pull_requests' : 'issues', role), createsContent);
  return issue;
}

function relabel(verb: 'label' | 'unlabel', input: Args, context: Context): object {
  rejectUnsupported(input, ['labels'], 'addLabelsToLabelable');
  const issue = issueFor(input.labelableId, 'triage', context);
  const names = ((input.labelIds ?? []) as string[]).map((id) => {
    const { label, repo } = findNode(context, id, 'Label');
    if (repo !== issue.repo) throw notFound(`Could not resolve to a node with the global id of '${id}'`);
    return label.name;
  });
  for (const name of names) issue[verb](name, context.credential);
  return { labelable: issueOrPull(issue.view(PRESENT)!) };
}

function addComment({ subjectId, body }: Args, context: Context): object {
  const issue = issueFor(subjectId, 'read', context, true);
  checkNewComment(context.credential, issue, body);
  const node = commentView(issue.comment(body, context.credential));
  return { commentEdge: { node, cursor: '' }, subject: issueOrPull(issue.view(PRESENT)!) };
}

/** Without a body, deletes the comment. */
function changeComment({ id, body }: Args, context: Context): object {
  const { comment, repo } = findNode(context, id, 'IssueComment');
  admit(context, repo, write('issues', 'read'));
  checkCommentChange(context.credential, comment, body);
  if (body === undefined) comment.delete();
  else comment.edit(body, context.credential);
  return { issueComment: commentView(comment) };
}

/** It needs `contents: write` too, which opening a pull request does not. */
function markReady({ pullRequestId }: Args, context: Context): object {
  const { issue, repo } = findNode(context, pullRequestId, 'Issue');
  authorize(context.credential, repo, write('contents'));
  admit(context, repo, write('pull_requests'));
  if (!(issue instanceof PullRequest))
    throw notFound(`Could not resolve to a PullRequest with the id '${pullRequestId}'`);
  issue.markReady(context.credential);
  return {};
}

function mutation(apply: (input: Args, context: Context) => object): Fields<unknown>[string] {
  return (_, { input }, context) => ({ ...apply(input, context), clientMutationId: input.clientMutationId });
}

export const mutationTypes = {
  Mutation: {
    updateRefs: mutation(updateRefs),
    addLabelsToLabelable: mutation((input, context) => relabel('label', input, context)),
    removeLabelsFromLabelable: mutation((input, context) => relabel('unlabel', input, context)),
    addComment: mutation(addComment),
    markPullRequestReadyForReview: mutation(markReady),
    updateIssueComment: mutation(changeComment),
    deleteIssueComment: mutation(changeComment),
  },
  MarkPullRequestReadyForReviewPayload: plain('clientMutationId'),
  UpdateRefsPayload: plain('clientMutationId'),
  AddLabelsToLabelablePayload: plain('clientMutationId', 'labelable'),
  RemoveLabelsFromLabelablePayload: plain('clientMutationId', 'labelable'),
  AddCommentPayload: plain('clientMutationId', 'commentEdge', 'subject'),
  UpdateIssueCommentPayload: plain('clientMutationId', 'issueComment'),
  DeleteIssueCommentPayload: plain('clientMutationId'),
};
