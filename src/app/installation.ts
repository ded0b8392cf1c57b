import type { Probot } from 'probot';
import * as z from 'zod/mini';
import type { Send } from '../github/wire.js';
import { Listing } from './listing.js';
import { logAbout, type AppLog } from './log.js';
import { Pace } from './pace.js';
import { RepoQueue, type Job } from './queue.js';
import { Rotation, type Sweepable } from './rotation.js';
import { sendAsInstallation } from './send-as.js';
import { WatchList } from './watch-list.js';

const repository = z.object({ full_name: z.string(), archived: z.optional(z.boolean()) });
const repositoryPage = z.pipe(
  z.object({ repositories: z.array(repository) }),
  z.transform(({ repositories }) => repositories),
);

/** Does one repository's job. It must not reject. */
export type Work = (job: Job, installation: Installation) => Promise<void>;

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
  private readonly listing: Listing<z.infer<typeof repository>>;

  constructor(app: Probot, id: number, work: Work) {
    const send = sendAsInstallation(app, id);
    this.send = async (request) => {
      const response = await send(request);
      this.pace.note(request, response);
      return response;
    };
    this.queue = new RepoQueue((job) => work(job, this));
    this.log = logAbout(app, `Installation ${id}`);
    this.listing = new Listing({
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
