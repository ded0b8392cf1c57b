import { messageOf } from '../../protocol/errors.js';
import { shownBy } from '../../protocol/lag.js';
import type { Entry } from '../../protocol/record.js';
import { SETTINGS_PATH } from '../../protocol/settings.js';
import { refOf } from '../../protocol/refs.js';
import { blank } from '../../protocol/transitions.js';
import { validSettings, type Context } from '../context.js';
import { observe } from '../read/observe.js';
import { poll } from '../waiting.js';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

class Checklist {
  readonly checks: Check[] = [];

  /** A trial gives what it found, or throws the cause. */
  async run(name: string, trial: () => Promise<string>, { vital = true } = {}): Promise<boolean> {
    const check = await trial().then(
      (detail): Check => ({ name, status: 'ok', detail }),
      (error: unknown): Check => ({ name, status: vital ? 'failed' : 'warning', detail: messageOf(error) }),
    );
    this.checks.push(check);
    return check.status === 'ok';
  }
}

async function readBack(connect: () => Context, key: string, written: Entry): Promise<string> {
  // A new connection has no cache, so the record really comes from the server.
  const context = connect();
  const read = async () => {
    const { entry } = await observe(context, key);
    const listed = (await context.ledger.list()).heads.some(({ target }) => target === key);
    return listed && entry?.oid === written.oid ? entry.record : undefined;
  };
  const record = await poll(context, read, (found, began) => (found ? undefined : shownBy('refs', began)));
  if (!record)
    throw new Error(
      'The scratch record did not read back as written. This server cannot hold claims safely.',
    );
  if (record.state === 'unreadable') throw new Error(`It came back damaged: ${record.problem}.`);
  return 'the scratch record is listed, and reads as it was written';
}

/** The scratch record is a free key, so one that a killed doctor leaves behind holds nothing and is swept. */
async function checkLedger(connect: () => Context, list: Checklist): Promise<void> {
  const { ledger, access, runtime } = connect();
  const key = `doctor-${runtime.nonce()}`;
  const ref = refOf(key);
  const write = async (before: Entry | undefined) => {
    const entry = await ledger.commit(blank('', 'doctor'), before);
    return (await ledger.swap([{ ref, before: before?.oid, after: entry.oid }])) === 'lost'
      ? undefined
      : entry;
  };
  const unsafe = (what: string) =>
    new Error(
      `${what}, so this server does not enforce the swap and two agents could hold one issue. Do not use issue-claims on it.`,
    );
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
  if (list.checks.at(-1)?.status === 'ok') await list.run('read back', () => readBack(connect, key, last));

  const drop = async () => {
    try {
      if ((await ledger.swap([{ ref, before: last.oid }])) === 'lost') throw new Error('It had moved.');
      return 'deleted the scratch ref';
    } catch (error) {
      await access.discard(key);
      throw new Error(
        `The scratch ref is deleted, but not the way the sweep archives, so spent records may pile up. ${messageOf(error)}`,
        { cause: error },
      );
    }
  };
  await list.run('delete', drop, { vital: false });
}

/** Proves on the user's own repository what the product relies on. */
export async function doctor(connect: () => Context): Promise<Check[]> {
  const context = connect();
  const { board, branches, runs, access } = context;
  const list = new Checklist();
  const saying = (detail: string, trial: () => Promise<unknown>) => () => trial().then(() => detail);

  const reached = await list.run(
    'repository',
    async () => `${context.repo}, as ${(await board.repository()).viewer}`,
  );
  if (!reached) return list.checks;
  const { settingsFile, defaultBranch, hasIssues } = await board.repository();
  if (!hasIssues) {
    const detail =
      "issues are turned off, so only keys can be claimed. Turn them on in the repository's settings.";
    list.checks.push({ name: 'issues', status: 'warning', detail });
  }
  const { label, wake, continuations } = (await context.loadSettings()).settings;

  const source = settingsFile
    ? `${settingsFile.path} is valid`
    : `no ${SETTINGS_PATH}, so the defaults apply`;
  await list.run(
    'settings',
    saying(source, () => validSettings(context)),
  );
  await list.run(
    'issues: write',
    saying(`the label ${label} exists and labels can be written`, () => access.writeLabel(label)),
  );
  await list.run(
    'pull-requests: read',
    saying('pull requests can be read', () => branches.work([{ target: 'doctor', branch: defaultBranch }])),
  );
  await list.run(
    'actions: read',
    saying('runs can be listed', () => runs.running(1)),
  );
  if (wake !== undefined || continuations) {
    await list.run(
      'actions: write',
      saying('workflows can be dispatched', () => access.dispatch()),
    );
  }
  if (wake !== undefined)
    await list.run(
      'wake',
      saying(`${wake} exists`, () => access.findWorkflow(wake)),
    );
  await checkLedger(connect, list);
  return list.checks;
}
