import type { Run } from '../../protocol/record/record.js';
import { sameName } from '../../protocol/text.js';
import type { JobsStatus, RunStatus } from '../../protocol/view.js';
import type { Context } from '../context.js';

/** With fewer runs than this in question, reading each costs no more than listing them. */
const RUNS_WORTH_A_LIST = 3;

/** One run can hold many claims, and is read once for all of them. */
function once<T>(read: Map<string, Promise<T>>, { repo, id }: Run, ask: () => Promise<T>): Promise<T> {
  const answer = read.get(`${repo} ${id}`) ?? ask();
  read.set(`${repo} ${id}`, answer);
  return answer;
}

/** Reads the statuses of runs, from the list of runs in progress where that takes fewer requests. */
export class RunStatuses {
  private readonly running = new Map<number, RunStatus>();
  /** The runs that will be asked about, and that the pages read so far do not have. */
  private readonly expected = new Set<number>();
  private readonly statuses = new Map<string, Promise<RunStatus>>();
  private readonly jobsRead = new Map<string, Promise<JobsStatus>>();
  private listed = { pages: 0, pagesLeft: 1 };

  constructor(private readonly context: Context) {}

  expect(run: Run): void {
    if (this.isLocal(run) && !this.running.has(run.id)) this.expected.add(run.id);
  }

  status(run: Run): Promise<RunStatus> {
    return once(this.statuses, run, () => this.read(run));
  }

  jobs(run: Run): Promise<JobsStatus> {
    return once(this.jobsRead, run, () => this.context.runs.jobs(run));
  }

  /** A list can show that a run lives, but never that it has ended: a run that it lacks is read by itself. */
  private async read(run: Run): Promise<RunStatus> {
    const { runs } = this.context;
    if (!this.isLocal(run)) return runs.status(run);
    while (!this.running.has(run.id) && this.worthListing) {
      const pages = this.listed.pages + 1;
      const page = await runs.running(pages).catch(() => ({ runs: [], pagesLeft: 0 }));
      this.listed = { pages, pagesLeft: page.pagesLeft };
      for (const [id, status] of page.runs) {
        this.running.set(id, status);
        this.expected.delete(id);
      }
    }
    this.expected.delete(run.id);
    return this.running.get(run.id) ?? runs.status(run);
  }

  private get worthListing(): boolean {
    const { pagesLeft } = this.listed;
    return pagesLeft > 0 && this.expected.size >= Math.max(RUNS_WORTH_A_LIST, pagesLeft);
  }

  private isLocal(run: Run): boolean {
    return sameName(run.repo, this.context.repo);
  }
}
