import { SECOND } from '../clock.js';
import { Gap, invalid, notFound } from '../messages.js';
import { read, write } from '../state/access.js';
import type { Run, RunState, Workflow } from '../state/run.js';
import { type Answer, paginate, type RepoCall, repoRoute, requireString } from './route.js';
import { apiUrl, jobShape, runShape, type Shape, workflowShape } from './shapes.js';

const SEARCH_CAP = 1000;
const SEARCH_FILTERS = ['status', 'created', 'event', 'branch', 'actor', 'head_sha'];
const MAX_INPUTS = 25;

function runOf({ repo, params }: RepoCall): Run {
  const run = repo.runs.get(Number(params[0]));
  if (!run || run.history.current.deleted) throw notFound();
  return run;
}

function attemptOf(call: RepoCall): RunState {
  const state = runOf(call).attempts[Number(call.params[1]) - 1];
  if (!state) throw notFound();
  return state;
}

function workflowOf({ repo, params: [name] }: RepoCall): Workflow {
  const workflow = [...repo.workflows.values()].find(
    ({ id, file, path }) => name === file || name === path || name === String(id),
  );
  if (!workflow) throw notFound();
  return workflow;
}

/** The first and last millisecond that a `created` filter admits. */
function createdRange(filter: string | null): [number, number] {
  if (!filter) return [-Infinity, Infinity];
  const [, operator, from = '', to] = /^([<>]=?)?(.*?)(?:\.\.(.*))?$/.exec(filter) ?? [];
  const span = (date: string): [number, number] => {
    if (date === '*') return [-Infinity, Infinity];
    const start = Math.floor(Date.parse(date) / SECOND) * SECOND;
    if (Number.isNaN(start)) throw new Gap(`the run filter created=${filter}`);
    return [start, start + (date.includes('T') ? SECOND : 86_400 * SECOND) - 1];
  };
  const [start, end] = span(from);
  if (operator?.startsWith('>')) return [operator === '>' ? end + 1 : start, Infinity];
  if (operator) return [-Infinity, operator === '<' ? start - 1 : end];
  return [start, to === undefined ? end : span(to)[1]];
}

function listRuns(call: RepoCall, workflow?: Workflow): Answer {
  const { query, repo, sim } = call;
  const horizon = sim.horizon('runLists');
  const [earliest, latest] = createdRange(query.get('created'));
  const [status, event, branch, actor, sha] = ['status', 'event', 'branch', 'actor', 'head_sha'].map((name) =>
    query.get(name),
  );
  const found: [Run, RunState][] = [];
  for (const run of repo.runs.values()) {
    const state = run.history.asOf(horizon);
    if (!state || state.deleted || (workflow && run.workflow !== workflow)) continue;
    if (status && status !== state.status && status !== state.conclusion) continue;
    if (run.createdAt < earliest || run.createdAt > latest) continue;
    if ((event && event !== run.event) || (branch && branch !== run.branch)) continue;
    if ((actor && actor !== run.actor.login) || (sha && sha !== run.headSha)) continue;
    found.push([run, state]);
  }
  if (sim.variant.losesRunsByDate && query.has('created')) found.length = 0;
  found.reverse();
  const reachable = SEARCH_FILTERS.some((name) => query.has(name)) ? found.slice(0, SEARCH_CAP) : found;
  const workflow_runs = paginate(call, reachable).map(([run, state]) => runShape(run, state));
  return [200, { total_count: found.length, workflow_runs }];
}

function listJobs(call: RepoCall, attempt: number | undefined): Answer {
  const run = runOf(call);
  const jobs = run.jobs.filter((job) => attempt === undefined || job.attempt === attempt);
  return [200, { total_count: jobs.length, jobs: paginate(call, jobs).map((job) => jobShape(run, job)) }];
}

function checkInputs(workflow: Workflow, inputs: Record<string, unknown>): void {
  const names = Object.keys(inputs);
  if (names.length > MAX_INPUTS)
    throw invalid(`Invalid request.\n\nNo more than ${MAX_INPUTS} properties are allowed.`);
  const unexpected = names.filter(
    (name) => !workflow.inputs.includes(name) && !workflow.requiredInputs.includes(name),
  );
  if (unexpected.length) throw invalid(`Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  const absent = workflow.requiredInputs.find((name) => !names.includes(name));
  if (absent) throw invalid(`Required input '${absent}' not provided`);
}

function dispatch(call: RepoCall): Answer {
  const { repo, body, credential, request, sim } = call;
  const workflow = workflowOf(call);
  const ref = requireString(body, 'ref');
  const inputs = (body.inputs ?? {}) as Record<string, unknown>;
  if (workflow.disabled) throw invalid("Cannot trigger a 'workflow_dispatch' on a disabled workflow");
  if (repo.git.commits.has(ref) || ref === 'HEAD' || !repo.git.resolve(ref))
    throw invalid(`No ref found for: ${ref}`);
  if (!workflow.dispatchable) throw invalid("Workflow does not have 'workflow_dispatch' trigger");
  checkInputs(workflow, inputs);

  const branch = ref.replace(/^refs\/(heads|tags)\//, '');
  const by = credential.account.login;
  const run = repo.startRun({
    workflow: workflow.file,
    event: 'workflow_dispatch',
    status: 'queued',
    branch,
    inputs,
    by,
  });
  repo.dispatches.push({ workflow: workflow.file, ref, inputs, run, token: credential.token });

  const asked =
    body.return_run_details === true || (request.headers['x-github-api-version'] ?? '') >= '2026-03-10';
  if (!asked || sim.variant.dispatchReturnsNoRun) return [204];
  const details: Shape<'workflow-dispatch-response'> = {
    workflow_run_id: run.id,
    run_url: `${apiUrl(repo)}/actions/runs/${run.id}`,
    html_url: run.url,
  };
  return [200, details];
}

export const actionsRoutes = [
  repoRoute('GET /actions/runs', read('actions'), (call) => listRuns(call)),
  repoRoute('GET /actions/runs/{id}', read('actions'), (call) => [200, runShape(runOf(call))]),
  repoRoute('GET /actions/runs/{id}/attempts/{n}', read('actions'), (call) => [
    200,
    runShape(runOf(call), attemptOf(call)),
  ]),
  repoRoute('GET /actions/runs/{id}/attempts/{n}/jobs', read('actions'), (call) =>
    listJobs(call, attemptOf(call).attempt),
  ),
  repoRoute('GET /actions/runs/{id}/jobs', read('actions'), (call) =>
    listJobs(call, call.query.get('filter') === 'all' ? undefined : runOf(call).attempt),
  ),
  repoRoute('GET /actions/workflows/{file}', read('actions'), (call) => [
    200,
    workflowShape(workflowOf(call)),
  ]),
  repoRoute('GET /actions/workflows/{file}/runs', read('actions'), (call) =>
    listRuns(call, workflowOf(call)),
  ),
  repoRoute('POST /actions/workflows/{file}/dispatches', write('actions'), dispatch),
];
