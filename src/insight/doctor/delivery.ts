import type { Context } from '../../claims/context.js';
import { ACTIONS_MAY_NOT_OPEN, ACTIONS_SETTING } from '../../protocol/chain/delivery.js';
import { branchFor, PLACEHOLDER } from '../../protocol/chain/footprint.js';
import { RefusedError, UsageError } from '../../protocol/errors.js';
import type { Entry } from '../../protocol/record/record.js';
import { refOf } from '../../protocol/record/storage.js';
import { blank } from '../../protocol/record/transitions.js';
import { ACTIONS_BOT, isLoginOf } from '../../protocol/view.js';
import { type Cargo, Fence } from '../../runner/delivery/fence.js';
import type { Pusher, ScratchClone } from '../../runner/delivery/workspace.js';
import { type Checklist, eventually, type Trial } from './checklist.js';

const FENCED_PUSH = 'fenced push';
export const OPENS_PULLS = 'pull requests from Actions';
const MESSAGE = 'Try the fenced push of issue-claims doctor [skip ci]';
const BODY = 'Opened by `issue-claims doctor --live`, which closes it again at once.';

/** Lends an empty clone of the repository, and removes it afterwards. It throws `UsageError` if git cannot be used. */
export type WithScratchClone = <T>(use: (clone: ScratchClone) => Promise<T>) => Promise<T>;

export const isActionsToken = async ({ board }: Context) =>
  isLoginOf(ACTIONS_BOT, (await board.repository()).viewer);

/** Whether `GITHUB_TOKEN` may open a delivery's pull request, as far as that shows without opening one. */
export async function readActionsSetting({ pulls }: Context): ReturnType<Trial> {
  const allowed = await pulls.actionsMayOpen();
  if (allowed === false) throw new Error(ACTIONS_MAY_NOT_OPEN);
  if (allowed) return 'GITHUB_TOKEN may open them';
  return {
    skipped: `delivery with GITHUB_TOKEN needs ${ACTIONS_SETTING}. Only an admin can read that; doctor --live in Actions tries it`,
  };
}

async function tryFence(context: Context, pusher: Pusher, key: string, branch: string): Promise<string> {
  const { ledger, board } = context;
  const { defaultHead } = await board.repository();
  const ref = refOf(key);
  const commitOn = (parent: string, file: string) =>
    pusher.commitOn(parent, { message: MESSAGE, at: context.now(), file });

  /** Gives the new record if the push won. It tries twice, since a first try may only find that it must upload. */
  const push = async (record: Entry, before: string | undefined, after: string) => {
    const cargo: Cargo = {
      pusher,
      outgoing: () => Promise.resolve({ branch, before, after }),
      rejected({ words }) {
        throw new RefusedError(
          `GitHub refused the push (${words}). Check the repository's rules for that branch.`,
        );
      },
    };
    const fence = new Fence(context, key, () => Promise.resolve(cargo));
    try {
      for (let tries = 0; tries < 2; tries++) {
        const entry = await fence.commit(blank('', 'doctor'), record);
        if ((await fence.swap([{ ref, before: record.oid, after: entry.oid }])) !== 'lost') return entry;
      }
      return undefined;
    } finally {
      await fence.close();
    }
  };

  const former = await ledger.commit(blank('', 'doctor'), undefined);
  await ledger.swap([{ ref, after: former.oid }]);
  const first = await commitOn(defaultHead, `${key}-1`);
  const current = await push(former, undefined, first);
  if (!current)
    throw new Error(`A push of the new branch ${branch} together with a record did not take effect.`);
  // The last push can win only if the stale one has moved nothing, and that proof does not depend on any read.
  const stale = await push(former, first, await commitOn(first, `${key}-2`));
  const last = await commitOn(first, `${key}-3`);
  const broken =
    'A push with an outdated record took effect, so a former holder could push. Do not rely on push here.';
  if (stale || !(await push(current, first, last))) throw new Error(broken);
  await eventually(context, async () => (await context.branches.head(branch)) === last, broken);
  return `${branch} moved together with a record, and stayed when the record was outdated`;
}

/** Proves the fenced push on a scratch branch. It gives the refs to delete, which also closes any pull request. */
export async function checkDelivery(
  context: Context,
  list: Checklist,
  { name, withClone }: { name: string; withClone: WithScratchClone },
): Promise<string[]> {
  const key = `${name}-push`;
  const { branch: template } = (await context.loadSettings()).settings;
  // A name like the claims' own meets the same rules. A template with no placeholder names a real branch.
  const branch = template.includes(PLACEHOLDER) ? branchFor(template, key) : key;
  await list.run(FENCED_PUSH, () =>
    withClone(({ pusher }) => tryFence(context, pusher, key, branch)).catch((error: unknown) => {
      if (error instanceof UsageError) return { skipped: error.message };
      throw error;
    }),
  );
  const open = async () => {
    const { defaultBranch: base } = await context.board.repository();
    const pull = await context.pulls.open({ branch, base, title: `issue-claims ${name}`, body: BODY });
    if (!pull) throw new Error(`GitHub shows no commits on ${branch}.`);
    return `opened #${pull.number}, which closes with its scratch branch`;
  };
  if (await isActionsToken(context))
    await list.run(OPENS_PULLS, list.given(FENCED_PUSH, open), { vital: false });
  return [refOf(key), `heads/${branch}`];
}
