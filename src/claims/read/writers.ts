import type { Context } from '../context.js';
import { memo } from './batch.js';

/** Past this many authors, the list of collaborators is read, which answers for most who can write. */
const ASKED_BEFORE_LISTING = 5;
/** Past this many, a command that can should leave the rest until it has found no other work. */
const ASKED_FREELY = 25;

/**
 * Finds out who has write permission. An author's association does not settle that: a member may only read,
 * and a private member looks like a stranger. Nor does a miss in the list, which omits those who write through a team.
 */
export class Writers {
  private readonly asked = new Set<string>();
  private listed: Promise<Set<string>> | undefined;
  private readonly ask: (login: string) => Promise<boolean>;

  constructor(private readonly context: Context) {
    this.ask = memo((login) => {
      this.asked.add(login);
      return context.board.canWrite(login);
    });
  }

  readonly has = async (login: string): Promise<boolean> => (await this.isListed(login)) || this.ask(login);

  /** Whether an answer would take yet another request, after many. */
  async isDear(login: string): Promise<boolean> {
    return this.asked.size >= ASKED_FREELY && !this.asked.has(login) && !(await this.isListed(login));
  }

  private async isListed(login: string): Promise<boolean> {
    // A token that may not list collaborators can still ask about each.
    if (this.asked.size >= ASKED_BEFORE_LISTING)
      this.listed ??= this.context.board.writers().catch(() => new Set());
    return (await this.listed)?.has(login.toLowerCase()) ?? false;
  }
}
