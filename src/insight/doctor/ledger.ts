import type { Context } from '../../claims/context.js';
import { observe } from '../../claims/read/observe.js';
import { messageOf } from '../../protocol/errors.js';
import type { Entry } from '../../protocol/record/record.js';
import { refOf } from '../../protocol/record/refs.js';
import { blank } from '../../protocol/record/transitions.js';
import { eventually, saying, type Checklist } from './checklist.js';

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
