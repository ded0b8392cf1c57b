import type { Exclusion } from '../../protocol/backlog/eligibility.js';
import type { Scope } from '../../protocol/backlog/scope.js';
import { messageOf } from '../../protocol/errors.js';
import type { Limit } from '../../protocol/fleet/limits.js';
import { type Claimant, mayBeAwaited, mayBeOverlooked } from '../../protocol/holding/authority.js';
import { describeSettled } from '../../protocol/holding/settle.js';
import { isHeld, isVacant, type Rest } from '../../protocol/record/record.js';
import { overlooked } from '../../protocol/record/transitions.js';
import { isIssue } from '../../protocol/target.js';
import { type Claim, summariseUnknowns } from '../../protocol/view.js';
import { type Context, selectionTerms, validSettings, warning } from '../context.js';
import type { Head, Seen } from '../ports.js';
import { FactLoader } from '../read/fact-loader.js';
import { restOf } from '../read/pool.js';
import { Candidates, openBacklog } from '../select/candidates.js';
import { Reworks } from '../select/reworks.js';
import { Selection } from '../select/selection.js';
import { fromAnywhere } from '../waiting.js';
import { resume, waitingFor } from '../write/resume.js';
import { Room } from '../write/room.js';
import { settleHeads } from '../write/settle.js';
import { transact } from '../write/transact.js';
import { restOrRedeliver } from './redeliver.js';

/** Each of the chores that `next` does in passing touches at most this many claims. */
const CHORES_PER_CALL = 3;

export interface NextInput {
  caller: Claimant;
  scope: Scope;
  count: number;
  dryRun?: boolean;
  /** It claims nothing, but does all that needs no agent: it settles, parks and delivers. */
  peek?: boolean;
}

export interface NextResult {
  /** It is empty if there is no work. */
  numbers: number[];
  /** It is empty in a dry run, and for a peek. */
  claims: Claim[];
  /** Where it looked for new issues. */
  scope: Scope;
  /** How many issues it passed over on its way, by reason. */
  passedOver: Partial<Record<Exclusion['code'], number>>;
  /** The rest that kept the caller's pool from any new claim. */
  rest?: Rest;
  /** Why that rest has just begun: the pool's undelivered work was refused again. */
  refusal?: string;
  /** The limit that kept every new issue out. */
  limit?: Limit;
}

async function resumeInto(
  context: Context,
  selection: Selection,
  heads: Head[],
  input: NextInput,
): Promise<void> {
  const { caller, scope, dryRun, peek } = input;
  if (dryRun ?? peek) {
    for (const { target } of await waitingFor(context, caller, heads))
      if (isIssue(target) && !selection.full) selection.add(target);
    return;
  }
  for await (const claim of resume(context, caller, { heads, scope })) {
    selection.add(Number(claim.target), claim);
    if (selection.full) return;
  }
}

/** Settles a few claims of closed issues, so that their labels clear with no App and no sweep. */
async function settleClosed(context: Context, heads: Head[]): Promise<void> {
  if (heads.length === 0) return;
  const few = fromAnywhere(context.runtime, heads).slice(0, CHORES_PER_CALL);
  for (const settled of await settleHeads(context, few)) {
    const { text, attention } = describeSettled(settled);
    context.log[attention ? 'warn' : 'info'](text);
  }
}

/**
 * A run that asks again may be retrying a step whose answer was lost. What it was given before is marked,
 * so that if nobody ever turns up for it, it is not charged for work that never began.
 */
async function markOverlooked(context: Context, { taken, caller }: Selection): Promise<void> {
  const own = ({ entry }: Pick<Seen, 'entry'>) =>
    isHeld(entry) && mayBeOverlooked(entry.record, caller) ? entry : undefined;
  // A claim made a moment ago may show only by its label, or by a lost race.
  const unclear = caller.askedBefore ? [...taken.values()].filter(({ entry }) => isVacant(entry)) : [];
  const mark = (seen: Seen) => {
    const entry = own(seen);
    return { result: undefined, write: entry && overlooked(entry), quiet: true };
  };
  for (const { target } of [...[...taken.values()].filter(own), ...unclear.slice(-CHORES_PER_CALL)]) {
    await transact(context, target, mark);
  }
}

/** Takes chains that wait for the caller's run, then rework, then the oldest eligible issues of the highest priority. */
export async function next(context: Context, input: NextInput): Promise<NextResult> {
  const { log } = context;
  const [live, { batches, closed }] = await Promise.all([
    context.fleet.list(),
    openBacklog(context, input.scope),
  ]);
  const { heads } = live;
  const terms = await selectionTerms(context, input.scope);
  const facts = new FactLoader(context);
  const room = new Room(context, input);
  const selection = new Selection(context, {
    ...input,
    scope: terms.scope,
    settings: terms.settings,
    facts,
    room,
  });
  const candidates = new Candidates(context, { batches, heads, terms, facts });
  const everywhere = mayBeAwaited(input.caller);
  await candidates.load([
    ...(await context.fleet.signals()),
    ...(everywhere ? heads.map(({ oid }) => oid) : []),
  ]);
  const { run } = input.caller;
  const { rest, refusal } = input.dryRun
    ? { rest: await restOf(context, run), refusal: undefined }
    : await restOrRedeliver(context, run);

  const { numbers, claims, unknowns } = selection;
  try {
    await resumeInto(context, selection, everywhere ? heads : candidates.read, input);
    // A resting pool and a broken settings file both stop new claims, though not the resuming of chains.
    if (!selection.full && !rest) {
      await validSettings(context);
      await new Reworks(context, selection, { ...input, terms, room, known: candidates.recorded }).serve();
      await selection.fill(candidates);
    }
  } catch (error) {
    // Claims already made must reach the caller, or nobody would work on them.
    if (numbers.length === 0) throw error;
    log.warn(`Stopped after ${numbers.length} of ${input.count}. ${messageOf(error)}`);
  }

  if (!input.dryRun) {
    await markOverlooked(context, selection).catch(
      warning(context, "This run's earlier claims were not marked as unused."),
    );
    await settleClosed(
      context,
      heads.filter(({ target }) => isIssue(target) && closed.has(target)),
    ).catch(warning(context, 'Claims of closed issues were not settled.'));
  }

  const failure = summariseUnknowns([...unknowns]);
  if (failure && numbers.length === 0) throw new Error(failure);
  if (failure) log.warn(failure);
  const passedOver: NextResult['passedOver'] = {};
  for (const code of selection.passed.values()) passedOver[code] = (passedOver[code] ?? 0) + 1;
  return { numbers, claims, scope: terms.scope, passedOver, rest, refusal, limit: selection.limit };
}
