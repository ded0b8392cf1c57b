import type { Probot } from 'probot';
import * as z from 'zod/mini';
import type { Send } from '../github/wire.js';
import { CachedList } from './listing.js';
import { type AppLog, logAbout } from './log.js';
import { sendAsInstallation } from './octokit.js';
import { Pace } from './pace.js';
import { type RepoJob, RepoQueue } from './queue.js';
import { Rotation, type Sweepable } from './rotation.js';

/** About an hour of sweeps. More than one are needed in any case, since GitHub's lists of issues lag. */
const FULL_SWEEPS = 4;

/**
 * The repositories that are swept in full even if they have no live record. A stalled writer can add
 * its label after the record was archived, and only a full sweep finds such a label.
 */
export class WatchList {
  private readonly sweepsLeft = new Map<string, number>();

  /** Asks for the repository's next few sweeps to be full ones. */
  add(repo: string): void {
    this.sweepsLeft.set(repo.toLowerCase(), FULL_SWEEPS);
  }

  /** Whether a full sweep is still owed to the repository. If so, this counts it as given. */
  take(repo: string): boolean {
    const key = repo.toLowerCase();
    const left = this.sweepsLeft.get(key) ?? 0;
    if (left > 1) this.sweepsLeft.set(key, left - 1);
    else this.sweepsLeft.delete(key);
    return left > 0;
  }
}

const repository = z.object({ full_name: z.string(), archived: z.optional(z.boolean()) });
const repositoryPage = z.pipe(
  z.object({ repositories: z.array(repository) }),
  z.transform(({ repositories }) => repositories),
);

/** Does one repository's job. It must not reject. */
export type DoJob = (job: RepoJob, installation: Installation) => Promise<void>;

/**
 * All that the App keeps for one installation. GitHub gives each its own token and rate limit, and
 * each has its own queue here, so one that is limited, slow or failing makes no other wait.
 */
export class Installation implements Sweepable {
  readonly pace = new Pace();
  readonly watched = new WatchList();
  readonly rotation = new Rotation(this);
  readonly queue: RepoQueue;
  readonly log: AppLog;
  readonly send: Send;
  private readonly listing: CachedList<z.infer<typeof repository>>;

  constructor(app: Probot, id: number, work: DoJob) {
    const send = sendAsInstallation(app, id);
    this.send = async (request) => {
      const response = await send(request);
      this.pace.note(request, response);
      return response;
    };
    this.queue = new RepoQueue((job) => work(job, this));
    this.log = logAbout(app, `Installation ${id}`);
    this.listing = new CachedList({
      path: '/installation/repositories',
      page: repositoryPage,
      send: this.send,
      log: this.log,
    });
  }

  /** The names of the repositories to sweep. An archived one takes no writes, so it is left out. */
  async repositories(): Promise<string[]> {
    return (await this.listing.read()).filter(({ archived }) => !archived).map(({ full_name }) => full_name);
  }

  sweep(repo: string): Promise<void> {
    return this.queue.add(repo, (job) => (job.sweep = true));
  }
}

/** The installations that the App has met, by a delivery or in GitHub's list. */
export class Installations {
  private readonly known = new Map<number, Installation>();

  constructor(
    private readonly app: Probot,
    private readonly work: DoJob,
  ) {}

  get(id: number): Installation {
    const installation = this.known.get(id) ?? new Installation(this.app, id, this.work);
    this.known.set(id, installation);
    return installation;
  }

  /** Forgets the installations that are not among these, unless they have work in hand. */
  keepOnly(ids: number[]): void {
    const kept = new Set(ids);
    for (const [id, { queue }] of this.known) if (!kept.has(id) && queue.idle) this.known.delete(id);
  }

  /** Resolves once no installation has anything left to do. */
  async drained(): Promise<void> {
    const queues = () => [...this.known.values()].map(({ queue }) => queue);
    while (queues().some(({ idle }) => !idle)) await Promise.all(queues().map((queue) => queue.drained()));
  }
}
