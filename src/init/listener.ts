/** The workflow that turns events into runs of the agents' workflows. */
import { PLACEHOLDER } from '../protocol/chain/footprint.js';
import { PARKED_LABEL, type Settings } from '../protocol/settings.js';
import type { AgentName } from '../runner/agents/registry.js';
import { STEP } from './generated.js';
import { agentFile, NOT_IN_FORKS, UNFORMATTED } from './templates.js';

export const LISTENER_PATH = '.github/workflows/claims-listener.yml';

/** A string in one of Actions' expressions. */
const literal = (text: string) => `'${text.replaceAll("'", "''")}'`;

const anyOf = (tests: string[]) => (tests.length > 1 ? `(${tests.join(' || ')})` : tests.join());

/** `labels` are those that select an issue. */
export function listenerWorkflow(agents: AgentName[], settings: Settings, labels: string[]): string {
  const [prefix = ''] = settings.branch.split(PLACEHOLDER);
  const hasLabel = (name: string) => `contains(github.event.issue.labels.*.name, ${literal(name)})`;
  const selects = labels.map((label) =>
    label.endsWith('*')
      ? `startsWith(github.event.label.name, ${literal(label.slice(0, -1))})`
      : `github.event.label.name == ${literal(label)}`,
  );
  const concerns = [settings.label, PARKED_LABEL, ...labels.filter((label) => !label.endsWith('*'))].map(
    hasLabel,
  );
  const bots = (settings['review-bots'] ?? []).map(
    (name) => `github.event.sender.login == ${literal(`${name}[bot]`)}`,
  );
  const trusted = (remark: string) =>
    anyOf([
      `github.event.sender.type != 'Bot' && (github.event.repository.private
            || contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.${remark}.author_association))`,
      ...bots,
    ]);
  return `# Starts an agent as soon as there may be work: a label, a request on a pull request, an answer or a freed place.
# It only reads the event. The agent's run decides from GitHub's own state whether there is work, and whose words count.
${UNFORMATTED}name: Claims listener
on: # zizmor: ignore[dangerous-triggers] it checks nothing out, runs no code of a branch, and has no secret
  issues: { types: [labeled, unlabeled, unassigned, closed, reopened] }
  issue_comment: { types: [created] }
  pull_request_review: { types: [submitted] }
  pull_request_target: { types: [closed] }
  status:
  workflow_run: { types: [completed], workflows: ['*'], branches: [${JSON.stringify(`${prefix.replace(/[+!]/g, '\\$&')}**`)}] }
permissions: {}
jobs:
  listen:
    # A job that is skipped is not billed. Comments of issue-claims end in a hidden marker.
    if: >-
      ${NOT_IN_FORKS} && (
        github.event.action == 'labeled' && ${anyOf(selects)}
        || github.event_name == 'issues' && github.event.action != 'labeled' && github.event.label.name != ${literal(settings.label)}
          && (${concerns.join('\n            || ')}
            || github.event.action == 'closed' && github.event.issue.issue_dependencies_summary.blocking > 0)
        || github.event_name == 'issue_comment' && !endsWith(github.event.comment.body, '-->')
          && (github.event.issue.pull_request && contains(github.event.comment.body, '/agent') || ${hasLabel(PARKED_LABEL)})
          && ${trusted('comment')}
        || startsWith(github.event.pull_request.head.ref, ${literal(prefix)})
          && github.event.pull_request.head.repo.full_name == github.repository
          && (github.event_name == 'pull_request_target'
            || (github.event.review.state != 'approved' || contains(github.event.review.body, '/agent'))
              && ${trusted('review')})
        || github.event_name == 'status' && (github.event.state == 'failure' || github.event.state == 'error')
          && contains(join(github.event.branches.*.name), ${literal(prefix)})
        || (github.event.workflow_run.conclusion == 'failure' || github.event.workflow_run.conclusion == 'timed_out')
          && github.event.workflow_run.head_repository.full_name == github.repository
          && github.event.workflow_run.name != github.workflow
      )
    # The group is the job's, so that an event which is passed over cannot cancel one that waits.
    concurrency: claims-listener
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions: { actions: write }
    steps:
${STEP}dispatch
        env:
          TOKEN: \${{ github.token }}
          REF: \${{ toJSON(github.event.repository.default_branch) }}
        run: |
          for workflow in ${agents.map(agentFile).join(' ')}; do
            curl --silent --show-error --fail-with-body --header "Authorization: Bearer $TOKEN" --data "{\\"ref\\":$REF}" \\
              "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/$workflow/dispatches" || failed=1
          done
          exit "\${failed:-0}"
`;
}
