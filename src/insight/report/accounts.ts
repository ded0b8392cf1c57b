import type { Context } from '../../claims/context.js';
import type { Head } from '../../claims/ports.js';
import { footprintRequest, pickFootprint } from '../../claims/read/fact-loader.js';
import { waitUntil } from '../../claims/waiting.js';
import { USUAL_REF_LAG } from '../../protocol/lag.js';
import { type Entry, isVacant } from '../../protocol/record/record.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import { isKnown, type Pull, type View } from '../../protocol/view.js';
import { chainsIn, type PastChain } from '../../protocol/record/chains.js';
import type { Account, Subject } from './figures.js';
import { isFarEnough, mayHaveOtherPull, resultsOf } from './results.js';

/** Something about a target that a report cannot tell. */
export interface Gap extends Subject {
  /** Whole sentences, which name the target. */
  problem: string;
}

/** One record, with its chains from as far back as a report needs. */
interface History extends View {
  chains: PastChain[];
  problem?: string;
}

/** The records that are held or have been written since `from`, live or archived. */
async function headsSince(context: Context, from: number): Promise<Head[]> {
  const { ledger } = context;
  const { heads } = await ledger.list();
  const listedAt = context.now();
  const entries = await ledger.entries(heads.map(({ oid }) => oid));
  const live = heads.filter(({ oid }) => {
    const entry = entries.get(oid);
    return !isVacant(entry) || (entry?.at ?? Infinity) >= from;
  });
  // A record that a sweep has just moved must not be missing from both lists, so the archive is listed later.
  await waitUntil(context, listedAt + USUAL_REF_LAG);
  const archived = await ledger.archivedBetween(from, context.now());
  return [...new Map([...live, ...archived].map((head) => [head.oid, head])).values()];
}

function problemIn(entries: Entry[], from: number): string | undefined {
  const recent = entries.filter((entry) => entry.at >= from || entry === entries.at(-1));
  return recent.flatMap(({ record }) => (record.state === 'unreadable' ? record.problem : []))[0];
}

async function historiesSince(context: Context, from: number): Promise<History[]> {
  const heads = await headsSince(context, from);
  const requests = heads.map((head) => ({
    ...head,
    isFarEnough: (entry: Entry) => isFarEnough(head.target, entry, from),
  }));
  const histories = new Map<string, History>();
  const current = new Set(heads.map(({ oid }) => oid));
  for await (const [{ target, oid }, entries] of context.past.histories(requests)) {
    const problem = problemIn(entries, from);
    histories.set(oid, { target, entry: entries.at(-1), chains: chainsIn(entries), problem });
    // A record that was released and archived between the two lists is in both, and the later has it all.
    for (const earlier of entries.slice(0, -1)) current.delete(earlier.oid);
    context.log.progress(`Reading the histories of ${context.repo}, ${histories.size} of ${heads.length}`);
  }
  return [...current].flatMap((oid) => histories.get(oid) ?? []);
}

async function withIssues({ board }: Context, histories: History[]): Promise<History[]> {
  const numbers = new Set(histories.map(({ target }) => target).filter(isIssue));
  const { issues } = await board.read({ issues: [...numbers], oids: [] });
  return histories.map((history) => {
    const found = isIssue(history.target) ? issues.get(history.target) : undefined;
    if (typeof found !== 'object') return history;
    const failure = 'failed' in found ? found : isKnown(found.pulls) ? undefined : found.pulls;
    if (failure) throw new Error(`${nameOf(history.target)} could not be read. ${failure.failed}`);
    return { ...history, issue: 'failed' in found ? undefined : found };
  });
}

/** Each record's pull requests as they stand now, which no sweep may have recorded yet. */
async function pullsOf(context: Context, histories: History[]): Promise<Map<History, Pull[]>> {
  const linkedTo = ({ issue }: History) => (isKnown(issue?.pulls) ? issue.pulls : []);
  const namedIn = ({ chains }: History) => chains.flatMap(({ pull }) => pull ?? []);
  const known = new Map(histories.flatMap(linkedTo).map((pull) => [pull.number, pull]));
  const unlinked = [...new Set(histories.flatMap(namedIn))].filter((number) => !known.has(number));
  for (const pull of await context.past.pulls(unlinked)) known.set(pull.number, pull);
  const pulls = new Map(
    histories.map((history) => [
      history,
      [
        ...namedIn(history).flatMap((number) => known.get(number) ?? []),
        ...linkedTo(history).filter(({ fork }) => !fork),
      ],
    ]),
  );

  // The whole search for a target's pull requests is dear, so it is made only where it could change a result.
  const unsure = [...pulls].filter(([{ chains }, found]) => {
    const last = chains.at(-1);
    const settled = found.some(({ number, state }) => number === last?.pull && state !== 'closed');
    return last !== undefined && mayHaveOtherPull(last) && !settled;
  });
  const { branch: template } = (await context.loadSettings()).settings;
  const offered = await context.branches.footprints(
    unsure.map(([history]) => footprintRequest(history, template)),
  );
  for (const [at, [history, found]] of unsure.entries())
    found.push(...(await pickFootprint(context, history, offered[at] ?? { branches: [], pulls: [] })).pulls);
  return pulls;
}

/** What came of every chain that has a part in the time since `from`. It throws if any read fails. */
export async function readAccounts(
  context: Context,
  repo: string,
  from: number,
): Promise<{ accounts: Account[]; gaps: Gap[] }> {
  const histories = await withIssues(context, await historiesSince(context, from));
  const subjectOf = ({ target, issue }: History) => ({ repo, target, title: issue?.title });
  return {
    accounts: [...(await pullsOf(context, histories))].map(([history, pulls]) => ({
      ...subjectOf(history),
      ...resultsOf(history.target, history.chains, pulls),
    })),
    gaps: histories.flatMap(({ problem, ...history }) =>
      problem === undefined
        ? []
        : [
            {
              ...subjectOf(history),
              problem: `The sums may be too low, because of a write to ${nameOf(history.target)}: ${problem}.`,
            },
          ],
    ),
  };
}
