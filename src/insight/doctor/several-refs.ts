import type { Context } from '../../claims/context.js';
import type { Entry } from '../../protocol/record/record.js';
import { poolRef, refOf, type RefUpdate } from '../../protocol/record/refs.js';
import { blank } from '../../protocol/record/transitions.js';
import { eventually } from './checklist.js';

const ROLES = ['moved', 'created', 'deleted', 'compared'] as const;

/** The refs that `trySeveralRefs` writes. Their records are free and name no rest, so they hold nobody up. */
export function scratchRefs(name: string): string[] {
  return [...ROLES.map((role) => refOf(`${name}-${role}`)), poolRef(name)];
}

/** Proves that a swap of several refs is all or nothing, which the archive and the pools rely on. */
export async function trySeveralRefs(
  context: Context,
  name: string,
  { canDelete }: { canDelete: boolean },
): Promise<string> {
  const { ledger } = context;
  const ref = (role: (typeof ROLES)[number]) => refOf(`${name}-${role}`);
  const pool = poolRef(name);
  const commit = (parent?: Entry) => ledger.commit(blank('', 'doctor'), parent);
  const loses = async (updates: RefUpdate[]) => (await ledger.swap(updates)) === 'lost';

  const first = await commit();
  const second = await commit(first);
  const created = await loses([
    { ref: ref('moved'), after: first.oid },
    { ref: ref('deleted'), after: first.oid },
    { ref: ref('compared'), after: second.oid },
    { ref: pool, after: second.oid, unconditional: true },
  ]);
  if (created) throw new Error('A swap that only creates new refs lost.');

  // The pool's ref moves sideways, to a commit that does not descend from its own.
  const updates = (after: Entry, compared: Entry): RefUpdate[] => [
    { ref: ref('moved'), before: first.oid, after: after.oid },
    { ref: ref('created'), after: after.oid },
    ...(canDelete ? [{ ref: ref('deleted'), before: first.oid }] : []),
    { ref: pool, after: after.oid, unconditional: true },
    { ref: ref('compared'), before: compared.oid, after: after.oid },
  ];
  const last = await commit(first);
  // The second swap can win only if the first has changed nothing, and that proof does not depend on any read.
  if (!(await loses(updates(await commit(first), first))) || (await loses(updates(last, second)))) {
    throw new Error(
      'A swap with one stale comparison took effect, in whole or in part, so archiving could lose a record. Do not use issue-claims on this server.',
    );
  }
  const shows = async () => {
    const { heads, pointers } = await ledger.list();
    const oids = new Map([...heads.map(({ target, oid }) => [refOf(target), oid] as const), ...pointers]);
    return updates(last, second).every((update) => oids.get(update.ref) === update.after);
  };
  await eventually(context, shows, 'A swap of several refs won, but the refs do not show all of it.');
  return `one stale comparison stopped a move, a creation${canDelete ? ', a deletion' : ''} and an unconditional move; without it, all took effect`;
}
