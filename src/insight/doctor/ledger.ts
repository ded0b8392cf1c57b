import type { Context } from '../../claims/context.js';
import { observe } from '../../claims/read/observe.js';
import { messageOf } from '../../protocol/errors.js';
import type { Entry } from '../../protocol/record/record.js';
import { poolRef, refOf, type RefUpdate } from '../../protocol/record/storage.js';
import { blank } from '../../protocol/record/transitions.js';
import { type Checklist, eventually, saying } from './checklist.js';

/** The error for a server on which two writers can both win. */
export function unsafe(what: string): Error {
  return new Error(
    `${what}, so this server does not enforce the swap and two agents could hold one issue. Do not use issue-claims on it.`,
  );
}

async function readBack(context: Context, key: string, written: Entry): Promise<string> {
  const read = async () => {
    const { entry } = await observe(context, key);
    const listed = (await context.ledger.list()).heads.some(({ target }) => target === key);
    return listed && entry?.oid === written.oid && entry.record;
  };
  const record = await eventually(
    context,
    read,
    'The scratch record did not read back as written. This server cannot hold claims safely.',
  );
  if (record.state === 'unreadable') throw new Error(`It came back damaged: ${record.problem}.`);
  return 'the scratch record is listed, and reads as it was written';
}

async function readHistory({ ledger }: Context, written: Entry[]): Promise<string> {
  const oids = written.map(({ oid }) => oid);
  await ledger.entries(oids);
  const history = await ledger.history(oids.at(-1) ?? '');
  if (history.map(({ oid }) => oid).join() !== oids.join())
    throw new Error("The scratch record's history is not what was written.");
  return 'the scratch record has both of its writes';
}

/** The scratch record is a free key, so one that a killed doctor leaves behind holds nothing and is swept. */
export async function checkLedger(connect: () => Context, list: Checklist): Promise<void> {
  const { ledger, access, runtime } = connect();
  const key = `doctor-${runtime.nonce()}`;
  const ref = refOf(key);
  const write = async (before: Entry | undefined) => {
    const entry = await ledger.commit(blank('', 'doctor'), before);
    return (await ledger.swap([{ ref, before: before?.oid, after: entry.oid }])) === 'lost'
      ? undefined
      : entry;
  };
  const state: { latest?: Entry } = {};

  await list.run('contents: write', async () => {
    state.latest = await write(undefined);
    if (!state.latest) throw new Error(`refs/${ref} exists already. Run doctor again.`);
    return `created refs/${ref}`;
  });
  const first = state.latest;
  if (!first) return;

  await list.run('atomic swap', async () => {
    const winners = (await Promise.all([write(first), write(first)])).filter((entry) => entry !== undefined);
    state.latest = winners[0] ?? first;
    if (winners.length !== 1) throw unsafe(`${winners.length} of 2 racing swaps won`);
    if (await write(first)) throw unsafe('A swap from an outdated commit won');
    if (await write(undefined)) throw unsafe('A ref was created twice');
    return 'one of two racing swaps won, and a stale swap and a second create lost';
  });
  const last = state.latest ?? first;
  // A new connection has no cache, so the records really come from the server.
  await list.run(
    'read back',
    list.given('atomic swap', () => readBack(connect(), key, last)),
  );
  await list.run(
    'history',
    list.given('atomic swap', () => readHistory(connect(), [first, last])),
  );
  await list.run(
    'archive list',
    saying('the archive can be listed', () => ledger.archived(key)),
  );

  const drop = async () => {
    try {
      if ((await ledger.swap([{ ref, before: last.oid }])) === 'lost') throw new Error('It had moved.');
      return 'deleted the scratch ref';
    } catch (error) {
      await access.discard(ref);
      throw new Error(
        `The scratch ref is deleted, but not the way the sweep archives, so spent records may pile up. ${messageOf(error)}`,
        { cause: error },
      );
    }
  };
  await list.run('delete', drop, { vital: false });
}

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
