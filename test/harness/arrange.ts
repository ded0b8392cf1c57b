import { encodeRecord } from '../../src/protocol/record/storage.js';
import { blank } from '../../src/protocol/record/transitions.js';
import type { Repo } from '../simulator/index.js';
import { runner, type Agent } from './agent.js';
import { callerIn } from './in-process.js';
import { branchOf, LABEL, recordOf, refFor } from './inspect.js';

/** Claims an issue from a new run, and gives the run. */
export async function claimedInRun(repo: Repo, number = 1, session = 'a') {
  const holder = runner(repo, session);
  await holder.claim(number);
  return holder.run;
}

/** Live claims on issues 1 to `count`, each in a run of its own. For speed, all are copies of the first. */
export async function copyClaims(repo: Repo, count: number) {
  const runs = [await claimedInRun(repo)];
  const record = recordOf(repo, 1);
  for (let number = 2; number <= count; number++) {
    const run = repo.startRun();
    const { session, run: bound } = callerIn(`session-${number}`, run);
    const policy = { ...record.policy, branch: branchOf(number) };
    repo.writeCommit(refFor(number), JSON.stringify({ ...record, session, run: bound, policy }));
    repo.issue(number).label(LABEL, 'github-actions[bot]');
    runs.push(run);
  }
  repo.sim.advance({ minutes: 10 });
  return runs;
}

/** Lets a command run up to and including one request. Without its token, it can do no more than a dead process. */
export async function dieAfter(repo: Repo, victim: Agent, command, match) {
  const last = repo.sim.faults.hold({ ...match, token: victim.token }, { after: true });
  const running = victim[command]().catch(() => undefined);
  await last.arrived;
  repo.sim.identities.revoke(victim.token);
  last.drop();
  await running;
}

/** Frees the record and nothing else, so that the label on the issue becomes a leftover. */
export function freeRecordOnly(repo: Repo, issue = 1) {
  repo.writeCommit(refFor(issue), encodeRecord(blank(LABEL, 'release'), '0'));
}
