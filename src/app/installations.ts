import type { Probot } from 'probot';
import { Installation, type Work } from './installation.js';

/** The installations that the App has met, by a delivery or in GitHub's list. */
export class Installations {
  private readonly known = new Map<number, Installation>();

  constructor(
    private readonly app: Probot,
    private readonly work: Work,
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
