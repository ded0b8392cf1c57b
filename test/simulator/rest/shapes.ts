import type { components } from '@octokit/openapi-types';
import { timestamp } from '../clock.js';
import type { Comment, CommentState } from '../state/comment.js';
import type { Commit, Signature } from '../state/git-objects.js';
import type { Account } from '../state/identities.js';
import { countOpen, type IssueView } from '../state/issue.js';
import type { Label, Repo } from '../state/repo.js';
import type { Run, RunJob, RunState, Workflow } from '../state/run.js';

type Some<T> = T extends (infer Item)[]
  ? Some<Item>[]
  : T extends object
    ? { [K in keyof T]?: Some<T[K]> }
    : T;

/** Some of the fields of one of GitHub's published schemas. */
export type Shape<Name extends keyof components['schemas']> = Some<components['schemas'][Name]>;

export const apiUrl = (repo: Repo) => `${repo.sim.urls.api}/repos/${repo.fullName}`;
const optionalTime = (time: number | undefined) => (time === undefined ? null : timestamp(time));

export function userShape({ id, login, type }: Account): Shape<'simple-user'> {
  return { id, login, type };
}

export function repoShape(repo: Repo) {
  return {
    id: repo.id,
    node_id: repo.nodeId,
    name: repo.name,
    full_name: repo.fullName,
    owner: { login: repo.owner, type: 'Organization' },
    private: repo.private,
    archived: repo.archived,
    disabled: false,
    has_issues: repo.hasIssues,
    default_branch: repo.defaultBranch,
    html_url: repo.url,
    url: apiUrl(repo),
  } satisfies Shape<'full-repository'>;
}

export function labelShape({ id, nodeId, name, color, description }: Label): Shape<'label'> {
  return { id, node_id: nodeId, name, color, description, default: false };
}

export function issueShape({ issue, state, horizon }: IssueView): Shape<'issue'> {
  const { repo, number } = issue;
  const missing = repo.sim.variant.missingIssueFields;
  const shape: Shape<'issue'> = {
    id: issue.id,
    node_id: issue.nodeId,
    number,
    title: state.title,
    body: state.body || null,
    state: state.state,
    state_reason: state.stateReason,
    locked: state.locked,
    user: userShape(issue.author),
    author_association: repo.associationOf(issue.author, !!issue.pull),
    labels: state.labels.map(labelShape),
    assignees: state.assignees.map(userShape),
    milestone: state.milestone ? { number: state.milestone.number, title: state.milestone.title } : null,
    comments: issue.commentsAsOf(horizon).length,
    created_at: timestamp(issue.createdAt),
    updated_at: timestamp(state.updatedAt),
    closed_at: optionalTime(state.closedAt),
    html_url: issue.url,
    url: `${apiUrl(repo)}/issues/${number}`,
    repository_url: apiUrl(repo),
  };
  if (issue.pull) {
    const merged_at = state.merged ? optionalTime(state.closedAt) : null;
    shape.draft = state.draft;
    shape.pull_request = { html_url: issue.url, url: `${apiUrl(repo)}/pulls/${number}`, merged_at };
    return shape;
  }
  if (!missing.includes('issueDependenciesSummary')) {
    const [blockers, blocked] = [countOpen(state.blockedBy, horizon), countOpen(issue.blocking, horizon)];
    shape.issue_dependencies_summary = {
      blocked_by: blockers.open,
      total_blocked_by: blockers.total,
      blocking: blocked.open,
      total_blocking: blocked.total,
    };
  }
  if (!missing.includes('subIssuesSummary')) {
    const { open, total } = countOpen(state.subIssues, horizon);
    const completed = total - open;
    shape.sub_issues_summary = {
      total,
      completed,
      percent_completed: total && Math.floor((100 * completed) / total),
    };
  }
  return shape;
}

export function commentShape(
  comment: Comment,
  state: CommentState = comment.history.current,
): Shape<'issue-comment'> {
  return {
    id: comment.id,
    node_id: comment.nodeId,
    body: state.revision.body,
    user: userShape(comment.author),
    author_association: comment.issue.repo.associationOf(comment.author),
    created_at: timestamp(comment.createdAt),
    updated_at: timestamp(state.revision.at),
    issue_url: `${apiUrl(comment.issue.repo)}/issues/${comment.issue.number}`,
    html_url: `${comment.issue.url}#issuecomment-${comment.id}`,
  };
}

export function refShape(repo: Repo, ref: string, sha: string): Shape<'git-ref'> {
  const git = `${apiUrl(repo)}/git`;
  return { ref, url: `${git}/${ref}`, object: { type: 'commit', sha, url: `${git}/commits/${sha}` } };
}

const signatureShape = ({ name, email, date }: Signature) => ({ name, email, date: timestamp(date) });

export function gitCommitShape(commit: Commit) {
  return {
    sha: commit.sha,
    message: commit.message,
    tree: { sha: commit.tree },
    parents: commit.parents.map((sha) => ({ sha })),
    author: signatureShape(commit.author),
    committer: signatureShape(commit.committer),
  } satisfies Shape<'git-commit'>;
}

export function commitShape(commit: Commit): Shape<'commit'> {
  const { sha, parents, ...inner } = gitCommitShape(commit);
  return { sha, parents, commit: inner };
}

export function workflowShape({ id, name, path, disabled }: Workflow): Shape<'workflow'> {
  return { id, name, path, state: disabled ? 'disabled_manually' : 'active' };
}

export function runShape(run: Run, state: RunState = run.history.current): Shape<'workflow-run'> {
  const { repo, workflow } = run;
  const repository = { id: repo.id, name: repo.name, full_name: repo.fullName };
  return {
    id: run.id,
    name: workflow.name,
    path: workflow.path,
    workflow_id: workflow.id,
    run_number: run.number,
    run_attempt: state.attempt,
    event: run.event,
    status: state.status,
    conclusion: state.conclusion,
    head_branch: run.branch,
    head_sha: run.headSha,
    actor: userShape(run.actor),
    created_at: timestamp(run.createdAt),
    run_started_at: timestamp(state.startedAt),
    updated_at: timestamp(state.updatedAt),
    html_url: run.url,
    url: `${apiUrl(repo)}/actions/runs/${run.id}`,
    repository,
    head_repository: repository,
  };
}

export function jobShape(run: Run, job: RunJob): Shape<'job'> {
  const { conclusion = null } = job;
  return {
    id: job.id,
    run_id: run.id,
    run_attempt: job.attempt,
    name: job.name,
    status: conclusion ? 'completed' : 'in_progress',
    // Only runs have these two conclusions.
    conclusion: conclusion === 'stale' || conclusion === 'startup_failure' ? 'failure' : conclusion,
    created_at: timestamp(job.startedAt),
    started_at: timestamp(job.startedAt),
    completed_at: optionalTime(job.completedAt),
  };
}
