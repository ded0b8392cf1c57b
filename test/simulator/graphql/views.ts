import { allows, authorize, read } from '../state/access.js';
import { type Account, COPILOT } from '../state/identities.js';
import { type Issue, type IssueView, viewAll } from '../state/issue.js';
import type { Stamp } from '../state/versioned.js';
import { type Context, typed } from './resolver.js';

/** As an author or actor, a bot loses the `[bot]` that REST and `viewer` show. Copilot has another name. */
export function actor({ type, login }: Account) {
  return { __typename: type, login: login === COPILOT ? 'copilot-swe-agent' : login.replace(/\[bot\]$/, '') };
}

export const issueOrPull = (view: IssueView) => typed(view.issue.pull ? 'PullRequest' : 'Issue', view);

export const needToRead = (issue: Issue) => read(issue.pull ? 'pull_requests' : 'issues');

/** Related issues and pull requests can be in other repositories. Those that the token cannot read are left out. */
export function readableViews(
  issues: readonly Issue[],
  horizon: Stamp,
  { credential }: Context,
): IssueView[] {
  return viewAll(
    issues.filter((issue) => allows(credential, issue.repo, needToRead(issue))),
    horizon,
  );
}

/** Throws if the token may not follow a link into this scope, unless the server hides such links in silence. */
export function authorizeLinks(
  { repo }: Issue,
  scope: 'issues' | 'pull_requests',
  { sim, credential }: Context,
): void {
  if (!sim.variant.hidesForbiddenLinks) authorize(credential, repo, read(scope));
}
