import { branchesWithoutPull, mergedPull, openPulls } from '../chain/pulls.js';
import { isHandedBack, tallyOf } from '../chain/tally.js';
import type { Facts } from '../facts.js';
import { freeRecord, type FreeRecord } from '../record/record.js';
import type { Footprint, Pull, View } from '../view.js';

/** What has been done already for a target that nobody holds. `next` and the probe both go by this. */
export interface PastWork {
  /** The pull requests that are under way. */
  inFlight: Pull[];
  /** The pull request that has merged since the issue was last reopened or retried. */
  merged?: number;
  /** The branch on which a successful chain left commits, and from which no pull request has been opened. */
  unharvested?: string;
}

/** The free record, unless a person has since handed the issue back, which wipes what it says. */
function lastWord(view: View): FreeRecord | undefined {
  return isHandedBack(view) ? undefined : freeRecord(view.entry);
}

/** The merge that the record tells of. It stands, with no further read, for as long as the issue has never been reopened. */
export function recordedMerge(view: View, footprint?: Footprint): number | undefined {
  const merged = lastWord(view)?.merged;
  const stands = footprint ? (footprint.reopenedAt ?? 0) < (merged?.at ?? 0) : view.issue?.reopened === false;
  return stands ? merged?.pull : undefined;
}

/** Whether a pull request is under way. The draft of a chain that stopped short is not, nor is that of one that asked: they wait for the next chain. */
export function isInFlight({ entry }: View, pull: Pull): boolean {
  const { draft, ending } = freeRecord(entry) ?? {};
  const askers =
    ending?.question && !pull.fork && (pull.number === ending.pull || pull.branch === ending.branch);
  return !askers && !(pull.draft && pull.number === draft);
}

export async function pastWork(view: View, facts: Facts): Promise<PastWork> {
  const footprint = await facts.footprint(view);
  const inFlight = openPulls(footprint.pulls).filter((pull) => isInFlight(view, pull));
  const merged = mergedPull(footprint, tallyOf(view).retriedAt)?.number ?? recordedMerge(view, footprint);
  const past: PastWork = { inFlight, merged };
  const { unharvested, emptySuccess, ending } = lastWord(view) ?? {};
  if (merged !== undefined || inFlight.length > 0) return past;
  if (unharvested) {
    const waits = branchesWithoutPull(footprint, unharvested.after).some(
      ({ name }) => name === unharvested.branch,
    );
    return { ...past, unharvested: waits ? unharvested.branch : undefined };
  }
  // A push made just before the chain ended may not have shown when it was released.
  if (!emptySuccess || branchesWithoutPull(footprint, ending?.endedAt).length === 0) return past;
  return { ...past, unharvested: await facts.unharvested(view) };
}
