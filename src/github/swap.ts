import type { Carrier, SwapAnswer as Answer, SwapResult } from '../claims/ports.js';
import { poll } from '../claims/waiting.js';
import { UnclearError } from '../protocol/errors.js';
import { LAG, USUAL_REF_LAG } from '../protocol/lag.js';
import type { Entry } from '../protocol/record/record.js';
import { LIVE_ROOT, type RefUpdate } from '../protocol/record/storage.js';
import { clip } from '../protocol/text.js';
import { SECOND } from '../protocol/time.js';
import { WRITE_RECORD, type Commits } from './commits.js';
import { denial, isDenied, wordsOf } from './failures.js';
import { effect } from './fields.js';
import type { Graph } from './graph.js';

/** How long a swap whose outcome is unclear is tried. That outlasts a stale read with time to spare. */
const PATIENCE = 3 * LAG.refs;
const CROWD_SPREAD = 10 * SECOND;
const LONGEST_WALK = 100;
const NO_OID = '0'.repeat(40);

const WRITE = { ...WRITE_RECORD, once: true };

interface Store {
  graph: Graph;
  commits: Commits;
  /** Where live refs stand. The answer may be stale. */
  read(refs: string[]): Promise<(string | undefined)[]>;
}

async function updateRefs({ graph, commits }: Store, updates: RefUpdate[]): Promise<Answer> {
  const { id: repositoryId } = await graph.repository();
  const refUpdates: object[] = [];
  for (const { ref, before, after, unconditional } of updates) {
    if (unconditional) {
      refUpdates.push({ name: `refs/${ref}`, afterOid: after, force: true });
      continue;
    }
    // `force` only lifts the fast-forward rule. The comparison with `beforeOid` is made all the same.
    const force =
      before !== undefined && (after === undefined || (await commits.one(after)).parent !== before);
    refUpdates.push({ name: `refs/${ref}`, beforeOid: before ?? NO_OID, afterOid: after ?? NO_OID, force });
  }
  const { data, errors } = await graph.run('mutation', {
    select: (variables) => ({ updateRefs: effect(variables, 'updateRefs', { repositoryId, refUpdates }) }),
    purpose: WRITE,
  });
  const [error] = errors;
  if (error && isDenied(error)) throw denial(WRITE, error.message);
  // A lost swap gets the same "Something went wrong" as a real failure.
  return !error && data?.updateRefs
    ? { won: true }
    : { won: false, words: clip(error?.message ?? 'no data', 300) };
}

async function createRef({ client, path }: Graph, ref: string, sha: string): Promise<Answer> {
  const request = { method: 'POST', path: `${path}/git/refs`, body: { ref: `refs/${ref}`, sha } } as const;
  const response = await client.rest(request, { ...WRITE, accept: [409, 422] });
  const words = wordsOf(response);
  return response.status < 300 ? { won: true } : { won: false, exists: /already exists/i.test(words), words };
}

/**
 * REST's ref update and delete do not compare outside `refs/heads/`, so they are never used. Its create does,
 * and unlike `updateRefs` it says plainly that it lost, which saves each loser of a race for a new issue two reads.
 */
async function send(store: Store, updates: RefUpdate[]): Promise<Answer> {
  const [only, another] = updates;
  try {
    return await (only?.after !== undefined && only.before === undefined && !only.unconditional && !another
      ? createRef(store.graph, only.ref, only.after)
      : updateRefs(store, updates));
  } catch (error) {
    if (error instanceof UnclearError) return { won: false, words: error.message };
    throw error;
  }
}

/** What one ref's history says of a swap. It is undefined if the ref shows nothing newer, as in a stale read. */
async function judge(
  commits: Commits,
  { before, after, pointer }: RefUpdate,
  head: string | undefined,
): Promise<SwapResult | undefined> {
  if (head === after) return 'won';
  const since = before === undefined ? 0 : (await commits.one(before)).at;
  if (pointer) {
    // A pointer that stands at a later commit has been moved by another, and one at an earlier commit is a stale read.
    const moved = head !== undefined && head !== before && (await commits.one(head)).at >= since;
    return moved ? 'lost' : undefined;
  }
  const isFree = head !== undefined && (await commits.one(head)).record.state === 'free';
  let oid = head;
  for (let steps = 0; steps < LONGEST_WALK && oid !== undefined && oid !== before; steps++) {
    const { parent, at }: Entry = await commits.one(oid);
    if (oid === after) return 'overtaken';
    // A free record where none was expected may be a stale read of one that has just been archived.
    if (parent === before) return before === undefined && isFree ? undefined : 'lost';
    if (at < since) break;
    oid = parent;
  }
  return undefined;
}

/** Makes all the updates or none. After an unclear answer it reads the live refs among them, and tries again if they do not tell. */
export async function swapRefs(store: Store, updates: RefUpdate[], carrier?: Carrier): Promise<SwapResult> {
  const live = updates.filter(({ ref, unconditional }) => ref.startsWith(LIVE_ROOT) && !unconditional);
  const { runtime } = store.graph.client;
  let tries = 0;
  const attempt = async (): Promise<SwapResult | { words: string; moved: boolean }> => {
    const answer = await (carrier?.() ?? send(store, updates));
    if (answer.won) return 'won';
    // On a later try, the ref that exists may be this writer's own.
    if ((tries++ === 0 && answer.exists) || answer.lost) return 'lost';
    // A whole fleet can lose the race for a place at once. They look again one after another, when the winners show.
    if (tries === 1 && live.some(({ pointer }) => pointer))
      await runtime.sleep(USUAL_REF_LAG + runtime.random() * CROWD_SPREAD);
    const heads = await store.read(live.map(({ ref }) => ref));
    if (heads.length > 1) await store.commits.many(heads.filter((head) => head !== undefined));
    const verdicts: (SwapResult | undefined)[] = [];
    for (const [at, update] of live.entries()) verdicts.push(await judge(store.commits, update, heads[at]));
    // A commit of this writer's own proves the whole swap. A deleted ref does not, since anyone may have deleted it.
    const proof = verdicts.find(
      (verdict, at) => verdict !== undefined && verdict !== 'lost' && live[at]?.after !== undefined,
    );
    if (proof) return proof;
    if (verdicts.includes('lost')) return 'lost';
    if (verdicts.length > 0 && !verdicts.includes(undefined)) return 'won';
    return { words: answer.words, moved: live.some(({ before }, at) => heads[at] !== before) };
  };
  const last = await poll(store.graph.client, attempt, (result, began) =>
    typeof result === 'string' ? undefined : began + PATIENCE,
  );
  if (typeof last === 'string') return last;
  // For this long a ref has shown neither what was expected nor anything that descends from it, so it was archived.
  if (last.moved) return 'lost';
  throw new UnclearError(
    `Could not tell whether refs/${updates[0]?.ref ?? ''} was written (${last.words}). Try again: a repeat is harmless.`,
  );
}
