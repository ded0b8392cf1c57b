import { isByPerson, isOwnWords } from '../../protocol/chain/question.js';
import type { Remark } from '../../protocol/chain/requests.js';
import { sameName } from '../../protocol/text.js';
import type { Author } from '../../protocol/view.js';
import type { Board } from '../ports.js';
import { memo } from '../waiting.js';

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
  private readonly known = new Set<string>();
  private listed: Promise<Set<string>> | undefined;
  private readonly ask: (login: string) => Promise<boolean>;

  constructor(private readonly board: Board) {
    this.ask = memo((login) => {
      this.asked.add(login);
      return board.canWrite(login);
    });
  }

  readonly has = async (login: string): Promise<boolean> =>
    this.known.has(login) || (await this.isListed(login)) || this.ask(login);

  /** Takes note of writers whom another connection has just looked up. */
  know(logins: string[]): void {
    for (const login of logins) this.known.add(login);
  }

  /** Whether this is one more seeming stranger, after many have been looked up at a request each. */
  async isDear({ login, insider }: Author): Promise<boolean> {
    return (
      !insider && this.asked.size >= ASKED_FREELY && !this.asked.has(login) && !(await this.isListed(login))
    );
  }

  private async isListed(login: string): Promise<boolean> {
    // A token that may not list collaborators can still ask about each.
    if (this.asked.size >= ASKED_BEFORE_LISTING) this.listed ??= this.board.writers().catch(() => new Set());
    return (await this.listed)?.has(login.toLowerCase()) ?? false;
  }
}

export const isAmong = (logins: string[], { author }: Remark) =>
  logins.some((login) => sameName(login, author?.login ?? ''));

/**
 * Picks the remarks by people who can write, and by these `bots`, and keeps their order. Each author may cost a request, so insiders
 * are asked about first, and after many strangers the rest are left out, which `incomplete` then says.
 */
export async function byCollaborators(
  writers: Writers,
  remarks: Remark[],
  bots: string[] = [],
): Promise<{ remarks: Remark[]; incomplete: boolean }> {
  const authors = remarks
    .filter(isByPerson)
    .flatMap(({ author }) => author ?? [])
    .reverse()
    .sort((a, b) => Number(b.insider) - Number(a.insider));
  const writing = new Set<string | undefined>();
  let incomplete = false;
  for (const author of authors) {
    if (await writers.isDear(author)) incomplete = true;
    else if (author.owner || (await writers.has(author.login))) writing.add(author.login);
  }
  const isTrusted = (remark: Remark) =>
    remark.author?.bot ? isAmong(bots, remark) : writing.has(remark.author?.login);
  return { remarks: remarks.filter((remark) => isOwnWords(remark) && isTrusted(remark)), incomplete };
}
