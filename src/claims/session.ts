import { questionIn } from '../protocol/chain/question.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { bindingFor, type Caller, type Claimant, isMeant } from '../protocol/holding/authority.js';
import { shownBy, USUAL_REF_LAG } from '../protocol/lag.js';
import { type HeldRecord, isActive, isHeld, readable, type Run } from '../protocol/record/record.js';
import { compareTargets, nameOf, type Target } from '../protocol/target.js';
import { type HeldView, required } from '../protocol/view.js';
import type { Context } from './context.js';
import type { Head } from './ports.js';
import type { FactLoader } from './read/fact-loader.js';
import { poll } from './waiting.js';

export interface HeldHead extends Head {
  record: HeldRecord;
}

/** The held records among these heads, in the order of their targets. */
export async function heldAmong({ ledger }: Context, heads: Head[]): Promise<HeldHead[]> {
  const entries = await ledger.entries(heads.map(({ oid }) => oid));
  return heads
    .flatMap((head) => {
      const entry = entries.get(head.oid);
      return isHeld(entry) ? [{ ...head, record: entry.record }] : [];
    })
    .sort((a, b) => compareTargets(a.target, b.target));
}

/**
 * Every claim of a session, for a command that names no target. The list can lack a claim that was just
 * made, and nothing in it shows that. So this always waits for the usual lag, and for the longest if none
 * of the claims that it finds is one that the command `acts` on.
 */
export async function claimsOfSession(
  context: Context,
  session: string,
  acts: (record: HeldRecord) => boolean,
): Promise<HeldHead[]> {
  const read = async () => {
    context.fleet.forget();
    const { heads } = await context.fleet.list();
    return (await heldAmong(context, heads)).filter(({ record }) => record.session === session);
  };
  await context.runtime.sleep(USUAL_REF_LAG);
  return poll(
    context,
    read,
    (found, began) =>
      found.some(({ record }) => acts(record)) ? undefined : shownBy('refs', began) - USUAL_REF_LAG,
    USUAL_REF_LAG,
  );
}

/** The claims that the caller is at work on, which a command with no target means, and the session's other claims. */
export async function claimsAtWork(
  context: Context,
  caller: Claimant,
): Promise<{ active: HeldHead[]; others: HeldHead[] }> {
  const meant = (record: HeldRecord) => isActive(record) && isMeant(record, caller);
  const all = await claimsOfSession(context, caller.session, meant);
  return {
    active: all.filter(({ record }) => meant(record)),
    others: all.filter(({ record }) => !meant(record)),
  };
}

/** The claims that the caller is at work on. Throws `HeldError` if there is none. */
export async function requireAtWork(context: Context, caller: Claimant): Promise<HeldHead[]> {
  const { active } = await claimsAtWork(context, caller);
  if (active.length > 0) return active;
  throw new HeldError(
    `Session ${caller.session} holds nothing in ${context.repo}. Check the session, or claim again.`,
  );
}

/** The targets that a session has given up by asking, and whose run has yet to say what it cost. */
export async function unbilledOf(context: Context, { session }: Claimant): Promise<Target[]> {
  return [...(await context.fleet.records())].flatMap(([target, entry]) => {
    const question = questionIn(readable(entry));
    return question?.session === session && question.unbilled ? [target] : [];
  });
}

/** Acts on every target even if one fails. It then says what was done, and throws the first failure. */
export async function forEachTarget<T>(
  { log }: Context,
  targets: Target[],
  verb: string,
  act: (target: Target) => Promise<T>,
): Promise<T[]> {
  const results = new Map<Target, T>();
  const failures: unknown[] = [];
  for (const target of targets) {
    try {
      results.set(target, await act(target));
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length === 0) return [...results.values()];
  for (const target of results.keys()) log.info(`${verb} ${nameOf(target)}`);
  for (const other of failures.slice(1)) log.warn(messageOf(other));
  throw failures[0];
}

/** The run that the caller's claim is bound to from now on. Throws if another live run holds this session's claim. */
export async function boundRun(
  context: Context,
  seen: HeldView,
  facts: FactLoader,
  caller: Caller,
): Promise<Run | undefined> {
  const binding = await required(seen, bindingFor(seen, caller, facts, context.now()));
  if (binding.kind === 'denied') throw await facts.refusal(seen, caller, binding.evidence);
  return binding.run;
}
