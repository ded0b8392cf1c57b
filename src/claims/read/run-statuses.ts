import type { Run } from '../../protocol/record/record.js';
import { sameName } from '../../protocol/text.js';
import type { RunStatus } from '../../protocol/view.js';
import type { Context } from '../context.js';
import { memo } from './batch.js';

/** With fewer runs than this in question, reading each costs no more than listing them. */
const RUNS_WORTH_A_LIST = 3;

/** One run can hold many claims, and is read once for all of them. */
const keyOf = ({ repo, id }: Run) => `${repo} ${id}`;

/** Reads the statuses of runs, from the list of runs in progress where that takes fewer requests. */
export class RunStatuses {
  private readonly running = new Map<number, RunStatus>();
  /** The runs that will be asked about, and that the pages read so far do not have. */
  private readonly expected = new Set<number>();
  readonly status = memo((run: Run) => this.read(run), keyOf);
  readonly jobs = memo((run: Run) => this.context.runs.jobs(run), keyOf);
  private listed = { pages: 0, pagesLeft: 1 };

  constructor(private readonly context: Context) {}

  expect(run: Run): void {
    if (this.isLocal(run) && !this.running.has(run.id)) this.expected.add(run.id);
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
