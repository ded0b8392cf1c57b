import { expect, test } from 'vitest';
import { agent, recordOf, runner, stage } from '../../harness/stage.js';

async function reserved() {
  const made = stage();
  const reviewer = runner(made.repo, 'shared');
  await reviewer.reserve();
  return { ...made, reviewer };
}

test('work started at a terminal outlives the run that reserved it', async () => {
  const { repo, reviewer, scheduledSweep } = await reserved();
  await agent(repo, 'shared').start();
  reviewer.run.complete('success');
  expect(await scheduledSweep()).toMatchObject([{ kind: 'keep' }]);
});

test('a late finish from the run that reserved leaves the run that started alone', async () => {
  const { repo, reviewer } = await reserved();
  const worker = runner(repo, 'shared');
  await worker.start();
  expect(await reviewer.finish({ outcome: 'success' })).toMatchObject({ changed: false });
  expect(recordOf(repo)).toMatchObject({ state: 'working', run: { id: worker.run.id } });
});

test("another run of the session can neither verify nor finish while the holder's run lives", async () => {
  const { repo, claimed } = stage();
  const other = runner(repo, (await claimed()).session);
  await expect(other.verify()).rejects.toThrow('is in progress');
  await expect(other.finish({ outcome: 'skipped' })).rejects.toThrow('is in progress');
  expect(recordOf(repo).state).toBe('working');
});

test("once the holder's run has ended, a verify from another binds the claim to that one", async () => {
  const { repo, claimed, scheduledSweep } = stage();
  const holder = await claimed();
  holder.run.complete('failure');
  const other = runner(repo, holder.session);
  await other.verify();
  expect(await scheduledSweep()).toMatchObject([
    { kind: 'keep', why: expect.stringContaining(String(other.run.id)) },
  ]);
});
