import { HOUR } from '../clock.js';
import { announceRun } from '../wire/payloads.js';
import type { Account, Permissions } from './identities.js';
import type { Repo } from './repo.js';
import { Versioned } from './versioned.js';

export type RunStatus = 'requested' | 'queued' | 'pending' | 'waiting' | 'in_progress' | 'completed';
export type Conclusion =
  | 'success'
  | 'failure'
  | 'cancelled'
  | 'timed_out'
  | 'skipped'
  | 'neutral'
  | 'stale'
  | 'action_required'
  | 'startup_failure';

export interface WorkflowOptions {
  name?: string;
  /** Whether it has a `workflow_dispatch` trigger; true by default. */
  dispatchable?: boolean;
  disabled?: boolean;
  inputs?: readonly string[];
  requiredInputs?: readonly string[];
  jobs?: readonly string[];
  /** What the `GITHUB_TOKEN` of its runs may do. */
  permissions?: Permissions;
}

export interface Workflow extends Required<WorkflowOptions> {
  id: number;
  file: string;
  path: string;
}

export interface RunOptions {
  id?: number;
  /** A file name. It is added to the repository if need be. */
  workflow?: string;
  event?: string;
  branch?: string;
  status?: Exclude<RunStatus, 'completed'>;
  jobs?: readonly string[];
  permissions?: Permissions;
  inputs?: Record<string, unknown>;
  by?: string;
}

export interface RunState {
  attempt: number;
  status: RunStatus;
  conclusion: Conclusion | null;
  startedAt: number;
  updatedAt: number;
  deleted: boolean;
}

export interface RunJob {
  id: number;
  name: string;
  attempt: number;
  startedAt: number;
  completedAt?: number;
  conclusion?: Conclusion;
}

export class Run {
  readonly id: number;
  readonly number: number;
  readonly event: string;
  readonly branch: string;
  readonly headSha: string;
  readonly actor: Account;
  readonly createdAt: number;
  readonly history: Versioned<RunState>;
  /** The last state of each attempt. */
  readonly attempts: RunState[] = [];
  /** Of all attempts. An attempt has none until it begins. */
  readonly jobs: RunJob[] = [];
  #token: { value: string; attempt: number; expiry: number } | undefined;

  constructor(
    readonly repo: Repo,
    readonly workflow: Workflow,
    readonly options: RunOptions,
  ) {
    const { sim } = repo;
    this.id = options.id ?? sim.nextId();
    this.number = repo.runs.size + 1;
    this.event = options.event ?? 'schedule';
    this.branch = options.branch ?? repo.defaultBranch;
    this.headSha = repo.git.ref(`refs/heads/${this.branch}`) ?? '';
    this.actor = sim.identities.actor(options.by).account;
    this.createdAt = sim.now();
    const { status = 'in_progress' } = options;
    this.attempts.push(this.#fresh(1, status === 'in_progress' ? 'queued' : status));
    this.history = new Versioned(sim.stamp(), this.attempts[0]!);
    repo.runs.set(this.id, this);
    announceRun(this, 'requested');
    if (status === 'in_progress') this.begin();
  }

  get status(): RunStatus {
    return this.history.current.status;
  }

  get conclusion(): Conclusion | null {
    return this.history.current.conclusion;
  }

  get attempt(): number {
    return this.history.current.attempt;
  }

  get url(): string {
    return `${this.repo.url}/actions/runs/${this.id}`;
  }

  /**
   * The `GITHUB_TOKEN` of a job that starts now. It works while this attempt has a job running,
   * and for at most 24 hours.
   */
  get token(): string {
    const { sim } = this.repo;
    const { attempt } = this;
    if (this.#token?.attempt !== attempt || sim.now() >= this.#token.expiry) {
      const expiry = sim.now() + 24 * HOUR;
      const expired = () => sim.now() >= expiry || !this.#running(attempt).length;
      const value = this.repo.actionsToken(this.options.permissions ?? this.workflow.permissions, expired);
      this.#token = { value, attempt, expiry };
    }
    return this.#token.value;
  }

  /** What the runner sets for a step of the present attempt. As there, it holds no token. */
  get env(): Record<string, string> {
    const { repo, workflow } = this;
    const ref = `refs/heads/${this.branch}`;
    return {
      CI: 'true',
      GITHUB_ACTIONS: 'true',
      GITHUB_ACTOR: this.actor.login,
      GITHUB_API_URL: repo.sim.urls.api,
      GITHUB_EVENT_NAME: this.event,
      GITHUB_GRAPHQL_URL: repo.sim.urls.graphql,
      GITHUB_JOB: (this.options.jobs ?? workflow.jobs)[0] ?? 'work',
      GITHUB_REF: ref,
      GITHUB_REF_NAME: this.branch,
      GITHUB_REPOSITORY: repo.fullName,
      GITHUB_REPOSITORY_OWNER: repo.owner,
      GITHUB_RUN_ATTEMPT: String(this.attempt),
      GITHUB_RUN_ID: String(this.id),
      GITHUB_RUN_NUMBER: String(this.number),
      GITHUB_SERVER_URL: repo.sim.urls.server,
      GITHUB_SHA: this.headSha,
      GITHUB_WORKFLOW: workflow.name,
      GITHUB_WORKFLOW_REF: `${repo.fullName}/${workflow.path}@${ref}`,
    };
  }

  begin(): this {
    if (this.status === 'completed') throw new Error(`Run ${this.id} is over: rerun() it instead.`);
    if (this.status === 'in_progress') return this;
    if (!this.#running().length)
      for (const name of this.options.jobs ?? this.workflow.jobs) this.addJob(name);
    this.#set({ status: 'in_progress' });
    announceRun(this, 'in_progress');
    return this;
  }

  /** For a run that waits, say for an approval. */
  setStatus(status: Exclude<RunStatus, 'completed' | 'in_progress'>): this {
    return this.#set({ status });
  }

  addJob(name: string): this {
    this.jobs.push({
      id: this.repo.sim.nextId(),
      name,
      attempt: this.attempt,
      startedAt: this.repo.sim.now(),
    });
    return this;
  }

  /** Ends all jobs, or the one named, and leaves the run's own status as it is. */
  endJobs(conclusion: Conclusion = 'success', name?: string): this {
    for (const job of this.#running()) {
      if (name === undefined || job.name === name)
        Object.assign(job, { conclusion, completedAt: this.repo.sim.now() });
    }
    return this;
  }

  complete(conclusion: Conclusion = 'success'): this {
    if (this.status === 'completed') throw new Error(`Run ${this.id} is already completed.`);
    this.endJobs(conclusion);
    this.#set({ status: 'completed', conclusion });
    announceRun(this, 'completed');
    return this;
  }

  /** Jobs outside `only` reappear under the new attempt with their old times and new IDs. */
  rerun({ queued = false, only }: { queued?: boolean; only?: readonly string[] } = {}): this {
    if (this.status !== 'completed') throw new Error(`Run ${this.id} must complete before it is re-run.`);
    const earlier = this.jobs.filter(({ attempt }) => attempt === this.attempt);
    this.#set(this.#fresh(this.attempt + 1, 'queued'));
    if (only) {
      for (const job of earlier) {
        if (only.includes(job.name)) this.addJob(job.name);
        else this.jobs.push({ ...job, id: this.repo.sim.nextId(), attempt: this.attempt });
      }
    }
    return queued ? this : this.begin();
  }

  delete(): void {
    this.endJobs('cancelled');
    this.#set({ deleted: true });
  }

  #running(attempt = this.attempt): RunJob[] {
    return this.jobs.filter((job) => job.attempt === attempt && job.completedAt === undefined);
  }

  #fresh(attempt: number, status: RunStatus): RunState {
    const now = this.repo.sim.now();
    return { attempt, status, conclusion: null, startedAt: now, updatedAt: now, deleted: false };
  }

  #set(changes: Partial<RunState>): this {
    const stamp = this.repo.sim.stamp();
    const state = { ...this.history.current, ...changes, updatedAt: stamp.at };
    this.history.set(stamp, state);
    this.attempts[state.attempt - 1] = state;
    return this;
  }
}
