import { finish } from '../../claims/operations/finish.js';
import { renew } from '../../claims/operations/renew.js';
import { followedBy, unsuccessful } from '../../protocol/chain/agent-report.js';
import { HeldError, messageOf } from '../../protocol/errors.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { readLog } from '../agents/execution-file.js';
import { type EndedRun, NEVER_STARTED, recordRun } from '../chain/ending.js';
import { speakingOf, type Supervisor } from '../lease/gateway.js';
import { Lease } from '../lease/lease.js';
import { describeLockHolder, lockFolder } from '../processes/folder-lock.js';
import type { Worked } from './chain.js';
import { type LocalClone, Workplace } from './workplace.js';

/** Saves the work of a run whose end was never recorded, and records it, if its session still holds the claim. */
async function conclude(
  local: LocalClone,
  supervisor: Supervisor,
  place: Workplace,
  session: string,
): Promise<Worked[]> {
  const { target } = place;
  const caller = { session, chosen: true };
  // Only a swap can tell whether the claim is still the session's.
  const [claim] = await supervisor.gateway
    .call((context) => renew(context, { target, caller }), { hurry: supervisor.interruption.ever })
    .catch(noneIfHeld);
  if (!claim) return [];
  const logPath = local.folder.log(target, session);
  // If the chain has been continued since the note, that run's cost is recorded already.
  const run = place.note.run?.continuation === claim.record.chain.continuation ? place.note.run : undefined;
  const logged = run?.start === undefined ? undefined : await readLog(logPath, run.start);
  const report = logged ? followedBy(run?.report, logged.report) : run?.report;
  const { proposal, ...ending } = run?.ending ?? {};
  const ended: EndedRun = {
    ...NEVER_STARTED,
    ...(run && {
      outcome: proposal ? 'success' : 'cancelled',
      interrupted: !proposal,
      report: proposal ? report : unsuccessful(report),
      question: place.scratch.question(),
      words: proposal?.summary,
    }),
    deliver: (context, { success, signal }) =>
      place.deliver(context, { ...ending, caller, proposal: success ? proposal : undefined }, signal),
  };
  const worked: Worked = { target, session, logPath };
  const lease = new Lease(supervisor, claim, undefined);
  await recordRun(lease, ended, worked).finally(() => lease.close());
  return [worked];
}

function noneIfHeld(error: unknown): [] {
  if (error instanceof HeldError) return [];
  throw error;
}

/** A claim that is still held has its work pushed, and ends uncounted. The work of any other stays for this clone's next claim. */
async function recoverTarget(local: LocalClone, supervisor: Supervisor, target: Target): Promise<Worked[]> {
  const { interruption, log } = supervisor;
  const lock = await lockFolder(local.folder.lock(target), { signal: interruption.ever });
  if (!('mark' in lock)) {
    if (lock.pid === undefined)
      log.warn(
        `It is not recovered, since ${describeLockHolder(lock)} still runs in ${local.folder.workspace(target)}. End that first.`,
      );
    return [];
  }
  const place = new Workplace(local, target, lock, log);
  try {
    const { session } = place.note;
    const recovered = session === undefined ? [] : await conclude(local, supervisor, place, session);
    place.remember({ session: undefined, run: undefined });
    return recovered;
  } catch (error) {
    log.warn(`It could not be recovered. ${messageOf(error)}`);
    return [];
  } finally {
    await place.close();
  }
}

/** Gives back, uncounted, whatever a `work` had claimed when it was killed before it could make a note of it. */
async function recoverClaiming(
  { folder }: LocalClone,
  { gateway, interruption, log }: Supervisor,
  session: string,
): Promise<Worked[]> {
  const claiming = await folder.inheritClaiming(session);
  if (!claiming) return [];
  try {
    const input = { ...NEVER_STARTED, target: claiming.target, caller: { session, chosen: true } };
    const ended = await gateway
      .call((context) => finish(context, input), { hurry: interruption.ever })
      .catch(noneIfHeld);
    folder.endClaiming(session);
    return ended
      .filter(({ changed }) => changed)
      .map((finished) => ({
        target: finished.target,
        session,
        finished,
        logPath: folder.log(finished.target, session),
      }));
  } catch (error) {
    folder.endClaiming(session, { unsure: true });
    log.warn(`The claim that session ${session} may hold could not be recovered. ${messageOf(error)}`);
    return [];
  }
}

/** Sees to what a killed `work` has left in this clone. */
export async function recover(local: LocalClone, supervisor: Supervisor): Promise<Worked[]> {
  const { folder } = local;
  const chores = [
    ...folder.targets().map((target) => () => recoverTarget(local, speakingOf(supervisor, target), target)),
    ...folder.claimingSessions().map((session) => () => recoverClaiming(local, supervisor, session)),
  ];
  const recovered: Worked[] = [];
  for (const chore of chores) if (!supervisor.interruption.ever.aborted) recovered.push(...(await chore()));
  for (const { target, finished } of recovered)
    if (finished)
      supervisor.log.info(
        `${nameOf(target)}: Recovered from an earlier work: ${finished.decision} (${finished.why}).`,
      );
  return recovered;
}
