import {
  issueShape,
  labelShape,
  repoShape,
  runShape,
  type Shape,
  userShape,
  workflowShape,
} from '../rest/shapes.js';
import type { Comment } from '../state/comment.js';
import type { Account, Scope } from '../state/identities.js';
import type { Issue } from '../state/issue.js';
import type { Label, Repo } from '../state/repo.js';
import type { Run } from '../state/run.js';
import { PRESENT } from '../state/versioned.js';
import type { Delivery } from './outbox.js';

const SCOPES = {
  workflow_run: 'actions',
  issues: 'issues',
  issue_comment: 'issues',
  pull_request: 'pull_requests',
} satisfies Record<Delivery['name'], Scope>;

/** Queues a delivery for each installed App that subscribes to the event and may read its subject. */
function announce(
  repo: Repo,
  name: Delivery['name'],
  action: string,
  sender: Account,
  subject: () => object,
): void {
  for (const { id, app, suspended } of repo.installations) {
    const granted = app.permissions[SCOPES[name]] ?? 'none';
    if (suspended || granted === 'none' || app.options.events?.includes(name) === false) continue;
    const payload = {
      action,
      ...subject(),
      repository: repoShape(repo),
      sender: userShape(sender),
      installation: { id },
    };
    repo.sim.webhooks.enqueue({ id: `delivery-${repo.sim.nextId()}`, name, action, payload, app });
  }
}

export function announceRun(run: Run, action: 'requested' | 'in_progress' | 'completed'): void {
  announce(run.repo, 'workflow_run', action, run.actor, () => ({
    workflow_run: runShape(run),
    workflow: workflowShape(run.workflow),
  }));
}

export function announceIssue(issue: Issue, action: string, sender: Account, label?: Label): void {
  announce(issue.repo, issue.pull ? 'pull_request' : 'issues', action, sender, () => ({
    ...(issue.pull
      ? { number: issue.number, pull_request: pullShape(issue) }
      : { issue: issueShape({ issue, state: issue.current, horizon: PRESENT }) }),
    ...(label && { label: labelShape(label) }),
  }));
}

export function announceComment({ issue, author, id, nodeId, body }: Comment): void {
  announce(issue.repo, 'issue_comment', 'created', author, () => ({
    issue: issueShape({ issue, state: issue.current, horizon: PRESENT }),
    comment: { id, node_id: nodeId, body, user: userShape(author) },
  }));
}

function pullShape({ id, nodeId, number, url, repo, pull, current, author }: Issue): Shape<'pull-request'> {
  const { head, base, fork } = pull!;
  const home = { id: repo.id, full_name: repo.fullName };
  return {
    id,
    node_id: nodeId,
    number,
    html_url: url,
    title: current.title,
    body: current.body || null,
    state: current.state,
    merged: current.merged,
    draft: current.draft,
    user: userShape(author),
    head: { ref: head, sha: current.headOid, repo: fork ? { id: fork.id, full_name: fork.fullName } : home },
    base: { ref: base, repo: home },
  };
}
