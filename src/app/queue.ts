import pLimit from 'p-limit';
import type { Changes } from '../claims/operations/settle-changes.js';

/** One installation's repositories worked on at once. Each has one request or two in flight, far below GitHub's limit of 100. */
const CONCURRENCY = 16;
/** Past this many waiting changes, a repository is swept instead, which bounds the memory that a burst takes. */
const MAX_CHANGES = 500;

/** All that is waiting to be done in one repository. */
export interface RepoJob extends Changes {
  repo: string;
  sweep: boolean;
}

/** Runs one job at a time in each repository. What arrives meanwhile merges into that repository's next job. */
export class RepoQueue {
  private readonly limit = pLimit(CONCURRENCY);
  private readonly waiting = new Map<string, RepoJob>();
  private readonly workers = new Map<string, Promise<void>>();

  /** `work` must not reject. */
  constructor(private readonly work: (job: RepoJob) => Promise<void>) {}

  /** Resolves once the repository has nothing left to do. */
  add(repo: string, amend: (job: RepoJob) => void): Promise<void> {
    const key = repo.toLowerCase();
    const job = this.waiting.get(key) ?? {
      repo,
      endedRuns: new Set(),
      changedIssues: new Set(),
      pullClosed: false,
      sweep: false,
    };
    this.waiting.set(key, job);
    amend(job);
    if (job.endedRuns.size + job.changedIssues.size > MAX_CHANGES) {
      Object.assign(job, { sweep: true, endedRuns: new Set(), changedIssues: new Set() });
    }
    const worker = this.workers.get(key) ?? this.serve(key);
    this.workers.set(key, worker);
    return worker;
  }

  get idle(): boolean {
    return this.workers.size === 0;
  }

  async drained(): Promise<void> {
    while (!this.idle) await Promise.all(this.workers.values());
  }

  private async serve(key: string): Promise<void> {
    while (this.waiting.has(key)) {
      await this.limit(() => {
        const job = this.waiting.get(key);
        this.waiting.delete(key);
        return job && this.work(job);
      });
    }
    this.workers.delete(key);
  }
}
