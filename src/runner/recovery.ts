import { renew } from '../claims/operations/renew.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { nameOf, type Target } from '../protocol/target.js';
import { readExecutionFile } from './agents/execution-file.js';
import { take } from './chain.js';
import { finishSurely, type RunEnding } from './finishing.js';
import { describeOccupant, lockFolder } from './folder-lock.js';
import { logAbout, type Setting, type Supervision } from './supervision.js';
import type { Worked } from './work-chain.js';
import { Workplace, type Site } from './workplace.js';

/** The claim of a killed `work`, if its session still holds it. Only a swap can tell, so this renews it. */
async function retake(setting: Setting, target: Target, session: string): Promise<Supervision | undefined> {
  const caller = { session, chosen: true };
  try {
    const renewal = await take(setting, undefined, async (context) => ({
      claims: await renew(context, { target, caller }),
    }));
    return renewal.claim;
  } catch (error) {
    if (error instanceof HeldError) return undefined;
    throw error;
  }
}

/** Saves the work of a run whose end was never recorded, and records it. */
async function conclude(site: Site, place: Workplace, claim: Supervision): Promise<Worked> {
  const { target, caller, held, log } = claim;
  const logPath = site.folder.log(target, caller.session);
  // If the chain has been continued since the note, that run's cost is recorded already.
  const run = place.note.run?.continuation === held.record.chain.continuation ? place.note.run : undefined;
  const file = run && (await readExecutionFile(logPath, { start: run.start }).catch(() => undefined));
  const ending: RunEnding = {
    outcome: run?.succeeded ? 'success' : run ? 'cancelled' : 'skipped',
    interrupted: !run?.succeeded,
    report: file?.report,
    question: run && place.question.read(),
  };
  const finished = await finishSurely(claim, {
    ending: () => ending,
    save: (context, current, signal) => place.save(context, claim, current, signal),
  });
  if (finished) log.info(`Recovered from an earlier work: ${finished.decision} (${finished.why}).`);
  return { target, session: caller.session, finished, delivery: place.delivery, logPath };
}

/**
 * Sees to what a killed `work` has left in this clone. A claim that it still holds has its work pushed, and ends
 * uncounted. The work of any other stays in its worktree, for this clone's next claim on that target.
 */
export async function recover(site: Site, shared: Setting): Promise<Worked[]> {
  const recovered: Worked[] = [];
  for (const target of site.folder.targets()) {
    const setting = { ...shared, log: logAbout(shared.log, nameOf(target)) };
    const { interruption, log } = setting;
    if (interruption.ever.aborted) break;
    const lock = await lockFolder(site.folder.lock(target), { signal: interruption.ever });
    if (!('mark' in lock)) {
      if (lock.pid === undefined)
        log.warn(
          `It is not recovered, since ${describeOccupant(lock)} still runs in ${site.folder.worktree(target)}. End that first.`,
        );
      continue;
    }
    const place = new Workplace(site, target, lock, log);
    try {
      const { session } = place.note;
      const claim = session === undefined ? undefined : await retake(setting, target, session);
      if (claim) recovered.push(await conclude(site, place, claim));
      place.remember({ session: undefined, run: undefined });
    } catch (error) {
      log.warn(`It could not be recovered. ${messageOf(error)}`);
    } finally {
      await place.close();
    }
  }
  return recovered;
}
