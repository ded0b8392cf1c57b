import type { components } from '@octokit/openapi-types';
import type { Runs } from '../claims/ports.js';
import type { Outcome } from '../protocol/chain/agent-report.js';
import { DeniedError, RefusedError } from '../protocol/errors.js';
import type { Chain, HandoffRecord, Run, Workflow } from '../protocol/record/record.js';
import { sameName } from '../protocol/text.js';
import type { JobsStatus, RunStatus } from '../protocol/view.js';
import { wordsOf, type Purpose } from './failures.js';
import { encodePath, repoPath, type Graph } from './graph.js';
import { restPages } from './rest-pages.js';
import { PAGE } from './wire.js';

/** GitHub ends a filtered list of runs after this many, whatever total it reports. */
const LIST_LIMIT = 1000;

type RestRun = components['schemas']['workflow-run'];
type RestJob = components['schemas']['job'];
type Dispatched = Pick<HandoffRecord, 'workflow' | 'dispatchedAt'> & { chain: Pick<Chain, 'pastRuns'> };
type RunList = { total_count: number; workflow_runs: RestRun[] };

const OUTCOME_OF: Record<string, Outcome> = {
  success: 'success',
  cancelled: 'cancelled',
  timed_out: 'timeout',
  skipped: 'skipped',
  stale: 'skipped',
  startup_failure: 'skipped',
  action_required: 'skipped',
};

function outcomeOf(conclusion: string | null): Outcome {
  return OUTCOME_OF[conclusion ?? ''] ?? 'failure';
}

function statusOf(run: RestRun): RunStatus {
  const attempt = run.run_attempt ?? 1;
  if (run.status === 'completed') {
    return {
      state: 'completed',
      attempt,
      outcome: outcomeOf(run.conclusion),
      endedAt: Date.parse(run.updated_at),
    };
  }
  const startedAt = Date.parse(run.run_started_at ?? run.created_at);
  return { state: run.status === 'in_progress' ? 'running' : 'waiting', attempt, startedAt };
}

function readRuns(repo: string): Purpose {
  return { to: `read the runs of ${repo}`, needs: 'actions: read' };
}

export function workflowPath({ repo, file }: Workflow): string {
  return `${repoPath(repo)}/actions/workflows/${encodePath(file)}`;
}

export class ActionsRuns implements Runs {
  constructor(
    private readonly graph: Graph,
    /** Whether to refuse dispatches in other repositories. */
    private readonly confined: boolean,
  ) {}

  async status({ repo, id }: Run): Promise<RunStatus> {
    const run = await this.unlessDeleted<RestRun>(repo, `${repoPath(repo)}/actions/runs/${id}`);
    return run ? statusOf(run) : { state: 'deleted' };
  }

  async jobs({ repo, id }: Run): Promise<JobsStatus> {
    const list = { path: `${repoPath(repo)}/actions/runs/${id}/jobs`, query: { filter: 'latest' } };
    const all: RestJob[] = [];
    for await (const jobs of restPages<RestJob>(this.graph.client, list, readRuns(repo))) {
      if (jobs.some((job) => job.status !== 'completed' || job.completed_at === null))
        return { ended: false };
      all.push(...jobs);
    }
    if (all.length === 0) return { ended: false };
    const outcomes = all.map(({ conclusion }) => outcomeOf(conclusion));
    const outcome = (['failure', 'timeout', 'cancelled', 'success'] as const).find((one) =>
      outcomes.includes(one),
    );
    const endedAt = Math.max(...all.map((job) => Date.parse(job.completed_at ?? '')));
    return { ended: true, outcome: outcome ?? 'skipped', endedAt };
  }

  async running(page: number): Promise<{ runs: Map<number, RunStatus>; pagesLeft: number }> {
    const { repo, path } = this.graph;
    const query = `status=in_progress&exclude_pull_requests=true&per_page=${PAGE}&page=${page}`;
    const { data } = await this.get<RunList>(repo, `${path}/actions/runs?${query}`);
    return {
      runs: new Map(
        data.workflow_runs
          .filter((run) => run.status !== 'completed')
          .map((run) => [Number(run.id), statusOf(run)]),
      ),
      pagesLeft: Math.ceil(Math.min(data.total_count, LIST_LIMIT) / PAGE) - page,
    };
  }

  async hasRunSince({ workflow, dispatchedAt, chain }: Dispatched): Promise<boolean> {
    // The list comes newest first. Its `created` filter is not used, since that sometimes finds nothing.
    const list = await this.unlessDeleted<RunList>(
      workflow.repo,
      `${workflowPath(workflow)}/runs?per_page=10`,
    );
    const isNewer = ({ id, created_at: at }: RestRun) =>
      Date.parse(at) >= dispatchedAt && !chain.pastRuns.includes(Number(id));
    return list?.workflow_runs.some(isNewer) ?? false;
  }

  async dispatch(workflow: Workflow): Promise<Run | undefined> {
    const { repo, file } = workflow;
    const local = sameName(repo, this.graph.repo);
    if (this.confined && !local) {
      throw new DeniedError(
        `The App starts workflows only in the claim's own repository, not in ${repo}. Call finish in the run.`,
      );
    }
    const ref =
      workflow.ref ??
      (local ? (await this.graph.repository()).defaultBranch : await this.defaultBranch(repo));
    const post = (body: object) =>
      this.graph.client.rest<{ workflow_run_id?: number; html_url?: string }>(
        { method: 'POST', path: `${workflowPath(workflow)}/dispatches`, body },
        { to: `dispatch ${file}`, needs: 'actions: write', once: true, accept: [422] },
      );
    let response = await post({ ref, return_run_details: true });
    if (response.status === 422 && wordsOf(response).includes('return_run_details'))
      response = await post({ ref });
    if (response.status === 422) {
      throw new RefusedError(
        `Could not dispatch ${file} on ${ref} (422 ${wordsOf(response)}). It must be enabled, and have a workflow_dispatch trigger with no required inputs.`,
      );
    }
    const { workflow_run_id: id, html_url: url = '' } = response.status === 204 ? {} : response.data;
    return id === undefined ? undefined : { repo, id, attempt: 1, url };
  }

  /** Sends each read that is about one run, for the repository's latest. It gives that run's ID, if there is one. */
  async tryLatest(): Promise<number | undefined> {
    const { repo, path } = this.graph;
    const [latest] = (await this.get<RunList>(repo, `${path}/actions/runs?per_page=1`)).data.workflow_runs;
    if (!latest) return undefined;
    const run = { repo, id: Number(latest.id), attempt: 1, url: latest.html_url };
    await this.status(run);
    await this.jobs(run);
    const workflow = { repo, file: String(latest.workflow_id) };
    await this.hasRunSince({ workflow, dispatchedAt: 0, chain: { pastRuns: [] } });
    return run.id;
  }

  private get<T>(repo: string, path: string, accept?: number[]) {
    return this.graph.client.rest<T>({ method: 'GET', path }, { ...readRuns(repo), accept });
  }

  /** GitHub also answers 404 to a token that may not look. So a 404 means deleted only if the token can list runs there. */
  private async unlessDeleted<T>(repo: string, path: string): Promise<T | undefined> {
    const { status, data } = await this.get<T>(repo, path, [404]);
    if (status !== 404) return data;
    await this.get(repo, `${repoPath(repo)}/actions/runs?per_page=1`);
    return undefined;
  }

  private async defaultBranch(repo: string): Promise<string> {
    const purpose = { to: `read ${repo}`, needs: 'metadata: read' };
    return (
      await this.graph.client.rest<{ default_branch: string }>(
        { method: 'GET', path: repoPath(repo) },
        purpose,
      )
    ).data.default_branch;
  }
}
