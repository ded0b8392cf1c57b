import { data, Evaluator, Lexer, Parser } from '@actions/expressions';

/** Whether an `if` of a workflow holds, by GitHub's own evaluator. */
export function holds(condition: string, contexts: object): boolean {
  const { tokens } = new Lexer(`!!(${condition.replace(/^\$\{\{(.*)\}\}$/s, '$1')})`).lex();
  const expression = new Parser(tokens, Object.keys(contexts), []).parse();
  return (
    new Evaluator(expression, JSON.parse(JSON.stringify(contexts), data.reviver))
      .evaluate()
      .coerceString() === 'true'
  );
}

const REPO = 'acme/backlog';
const by = (login: string) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });
const association = (login: string) =>
  login === 'stranger' || login.endsWith('[bot]') ? 'NONE' : 'COLLABORATOR';
const issue = (labels: string[], more = {}) => ({
  number: 1,
  labels: labels.map((name) => ({ name })),
  ...more,
});
const pull = (ref: string, from = REPO) => ({ head: { ref, repo: { full_name: from } } });

/** An event's name, and the parts of its payload that a listener may go by. */
export type Event = [name: string, payload: object];

export const EVENTS = {
  issue: (action: string, labels: string[], label?: string): Event => [
    'issues',
    { action, issue: issue(labels), label: label && { name: label }, sender: by('maintainer') },
  ],
  comment: (body: string, { labels = [], onPull = false, login = 'maintainer' } = {}): Event => [
    'issue_comment',
    {
      action: 'created',
      issue: issue(labels, onPull && { pull_request: {} }),
      comment: { body, author_association: association(login) },
      sender: by(login),
    },
  ],
  review: (state: string, { branch = 'agent/issue-1', login = 'maintainer', from = REPO } = {}): Event => [
    'pull_request_review',
    {
      action: 'submitted',
      pull_request: pull(branch, from),
      review: { state, body: null, author_association: association(login) },
      sender: by(login),
    },
  ],
  closed: (branch = 'agent/issue-1'): Event => [
    'pull_request_target',
    { action: 'closed', pull_request: pull(branch) },
  ],
  status: (state: string, branch = 'agent/issue-1'): Event => [
    'status',
    { state, branches: [{ name: branch }] },
  ],
  run: (conclusion: string, name = 'CI'): Event => [
    'workflow_run',
    { action: 'completed', workflow_run: { name, conclusion, head_repository: { full_name: REPO } } },
  ],
};

/** Whether an event starts a workflow's only job. */
export function starts(workflow, [name, payload]: Event, repository = {}): boolean {
  const [job] = Object.values<{ if: string }>(workflow.jobs);
  const isHeard = name in workflow.on && (workflow.on[name]?.types?.includes(payload['action']) ?? true);
  const github = {
    event_name: name,
    repository: REPO,
    workflow: workflow.name,
    event: { ...payload, repository },
  };
  return isHeard && holds(job.if, { github, vars: {} });
}
