import { expect, test } from 'vitest';
import { claim } from '../../../src/claims/claim.js';
import { start } from '../../../src/claims/start.js';
import { callerIn, contextFor } from '../../harness/in-process.js';
import { Agent, backlog } from './backlog.js';
import { recordOf } from './ledger.js';

/** A job of another run that was passed the session. */
function passed(repo, session) {
  const agent = new Agent(repo, repo.startRun());
  agent.caller = callerIn(session, agent.run);
  return agent;
}

async function reserved() {
  const stage = backlog();
  const reviewer = passed(stage.repo, 'shared');
  await claim(reviewer.context(), 1, reviewer.caller, 'reserved');
  return { ...stage, reviewer };
}

test('work started at a terminal outlives the run that reserved it', async () => {
  const { repo, reviewer, sweep } = await reserved();
  await start(contextFor(repo), 1, callerIn('shared'));
  reviewer.run.complete('success');
  expect(await sweep()).toMatchObject([{ kind: 'keep' }]);
});

test('a late finish from the run that reserved leaves the run that started alone', async () => {
  const { repo, reviewer } = await reserved();
  const worker = passed(repo, 'shared');
  await start(worker.context(), 1, worker.caller);
  expect(await reviewer.finish({ outcome: 'success' })).toMatchObject({ changed: false });
  expect(recordOf(repo)).toMatchObject({ state: 'working', run: { id: worker.run.id } });
});

test("another run of the session can neither verify nor finish while the holder's run lives", async () => {
  const { repo, claimed } = backlog();
  const other = passed(repo, (await claimed()).session);
  await expect(other.verify()).rejects.toThrow('is in progress');
  await expect(other.finish({ outcome: 'skipped' })).rejects.toThrow('is in progress');
  expect(recordOf(repo).state).toBe('working');
});

test("once the holder's run has ended, a verify from another binds the claim to that one", async () => {
  const { repo, claimed, sweep } = backlog();
  const holder = await claimed();
  holder.run.complete('failure');
  const other = passed(repo, holder.session);
  await other.verify();
  expect(await sweep()).toMatchObject([{ kind: 'keep', why: expect.stringContaining(String(other.run.id)) }]);
});
