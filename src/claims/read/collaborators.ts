import type { Remark } from '../../protocol/chain/feedback.js';
import { isByPerson } from '../../protocol/chain/question.js';
import type { Writers } from './writers.js';

/**
 * Picks the remarks by people who can write, and keeps their order. Each author may cost a request, so insiders
 * are asked about first, and after many strangers the rest are left out, which `incomplete` then says.
 */
export async function byCollaborators(
  writers: Writers,
  remarks: Remark[],
): Promise<{ remarks: Remark[]; incomplete: boolean }> {
  const people = remarks.filter(isByPerson);
  const authors = people
    .flatMap(({ author }) => author ?? [])
    .reverse()
    .sort((a, b) => Number(b.insider) - Number(a.insider));
  const writing = new Set<string | undefined>();
  let incomplete = false;
  for (const { login, owner, insider } of authors) {
    if (!insider && (await writers.isDear(login))) incomplete = true;
    else if (owner || (await writers.has(login))) writing.add(login);
  }
  return { remarks: people.filter(({ author }) => writing.has(author?.login)), incomplete };
}
