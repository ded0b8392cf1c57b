import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import { eventsOf } from '../../harness/stage.js';
import {
  agent,
  BRANCH,
  deliveryStage,
  filesOn,
  gitWithout,
  MOMENTS,
  PUSH,
  recordOf,
  takeAway,
} from './stage.js';

/** Takes the claim away at one moment of a command, and gives what came of it. */
async function robbed(moment, command: string[], env = () => ({})) {
  const made = await deliveryStage();
  const { clone, cli, ok } = await made.shell('a', { env: env(made) });
  await ok('claim', '1', '--checkout');
  const head = await clone.commit({ 'a.txt': 'a' });
  const hold = made.sim.faults.hold(moment);
  const running = cli(...command);
  await hold.arrived;
  await takeAway(made.repo);
  hold.release();
  const { code } = await running;
  const { repo, tip } = made;
  const kept = (await clone.head()) === head;
  return { code, moved: tip() !== undefined, pulls: repo.pulls.length, holder: recordOf(repo).session, kept };
}

const FENCED = { code: 4, moved: false, pulls: 0, holder: 'b', kept: true };

test.each(Object.entries(MOMENTS))(
  'a holder that is robbed %s exits 4, and the branch stays',
  async (_, moment) => {
    expect(await robbed(moment, ['push', '1'])).toEqual(FENCED);
    expect(await robbed(moment, ['finish', '1', '--deliver', '--outcome', 'success'])).toEqual(FENCED);
  },
);

test.each([
  ['--atomic', '--atomic'],
  ['the record', '*refs/claims/*'],
])('with %s taken out of the push, the same check finds the branch moved', async (_, pattern) => {
  const unfenced = ({ sandbox }) => gitWithout(sandbox, pattern);
  expect(await robbed(PUSH, ['push', '1'], unfenced)).toMatchObject({ moved: true });
});

test('a former holder that has put the label back on a stale read repairs that, and pushes nothing with the repair', async () => {
  const { sim, repo, worker, tip } = await deliveryStage();
  const holder = await worker('a');
  await holder.take();
  await holder.clone.commit({ 'a.txt': 'a' });
  const hold = sim.faults.hold({ path: '/git/ref/claims' }, { after: true });
  const pushing = holder.push();
  await hold.arrived;
  await agent(repo).release(1, { force: true });
  hold.release();
  await expect(pushing).rejects.toThrow(HeldError);
  expect([eventsOf(repo), tip()]).toEqual([['claim', 'release', 'repair'], undefined]);
});

test('a renewal during every git push delays it, and does not stop it', async () => {
  const { sim, repo, shell, tip } = await deliveryStage();
  const { clone, ok } = await shell('a');
  await ok('claim', '1', '--checkout');
  const head = await clone.commit({ 'a.txt': 'a' });
  sim.faults.add({ ...PUSH, times: 'forever' }, async (_, proceed) => {
    await agent(repo, 'a').renew();
    return proceed();
  });
  await ok('push', '1');
  expect(eventsOf(repo)).toEqual(['claim', 'renew', 'renew', 'renew', 'push']);
  expect([tip(), repo.refs('refs/claim-uploads')]).toEqual([head, []]);
});

test.each([
  ['is lost', (sim) => sim.faults.reset(PUSH, { after: true })],
  ['is a 502 after it took effect', (sim) => sim.faults.fail(PUSH, { after: true })],
  ['is a 502, twice', (sim) => sim.faults.fail({ ...PUSH, times: 2 })],
])('a push whose answer %s takes effect once', async (_, strike) => {
  const { sim, repo, worker, tip } = await deliveryStage({ lag: 'harsh' });
  const holder = await worker('a');
  await holder.take();
  const head = await holder.clone.commit({ 'a.txt': 'a' });
  strike(sim);
  await holder.push();
  expect([tip(), eventsOf(repo)]).toEqual([head, ['claim', 'push']]);
});

test('a push that landed just before a takeover says so, though its answer was lost', async () => {
  const { sim, repo, worker, tip } = await deliveryStage();
  const holder = await worker('a');
  await holder.take();
  const head = await holder.clone.commit({ 'a.txt': 'a' });
  const hold = sim.faults.hold(PUSH, { after: true });
  const pushing = holder.push();
  await hold.arrived;
  await takeAway(repo);
  hold.drop();
  expect([(await pushing).after, tip()]).toEqual([head, head]);
});

test('a claim that was swept away makes a delivery exit 4, and the edits stay', async () => {
  const { repo, shell, tip } = await deliveryStage();
  const { clone, cli, ok } = await shell('a');
  await ok('claim', '1', '--checkout');
  clone.write({ 'a.txt': 'a' });
  await agent(repo).release(1, { force: true });
  expect((await cli('finish', '1', '--deliver', '--outcome', 'success')).code).toBe(4);
  expect((await cli('finish', '--deliver', '--outcome', 'success')).code).toBe(4);
  expect([tip(), readFileSync(join(clone.folder, 'a.txt'), 'utf8')]).toEqual([undefined, 'a']);
});

test.each([
  ['before', 1, undefined],
  ['during', Infinity, PUSH],
  ['during the upload for', 1, { ...PUSH, nth: 2 }],
])(
  "a person's commit that lands %s a push is merged, even if the clone has fetched it",
  async (_, most, moment) => {
    const { sim, repo, worker } = await deliveryStage();
    const holder = await worker('a');
    await holder.take();
    await holder.clone.commit({ 'a.txt': 'a' });
    await holder.push();
    await holder.clone.commit({ 'a.txt': 'b' });
    repo.mostRefsInPush = most;
    const theirs = () => repo.push(BRANCH, { files: { 'theirs.txt': 't' } });
    if (moment) sim.faults.add(moment, (_, proceed) => (theirs(), proceed()));
    else theirs();
    await holder.clone.git('fetch');
    await holder.push();
    expect(filesOn(repo, BRANCH)).toMatchObject({ 'a.txt': 'b', 'theirs.txt': 't' });
  },
);

test('its own amend replaces the commit, but a return to the base or an unrelated branch erases nothing', async () => {
  const { repo, worker, tip } = await deliveryStage();
  const { clone, take, push } = await worker('a');
  await take();
  await clone.commit({ 'a.txt': 'a' });
  await push();
  await clone.git('commit', '--amend', '-m', 'Better');
  await push();
  expect(repo.history(`refs/heads/${BRANCH}`).map(({ message }) => message)).toEqual([
    'Better',
    expect.anything(),
  ]);
  const amended = tip();
  await clone.git('switch', '-c', 'other', 'main');
  await push();
  expect(tip()).toBe(amended);
  await clone.commit({ 'b.txt': 'b' });
  await push();
  expect(filesOn(repo, BRANCH)).toMatchObject({ 'a.txt': 'a', 'b.txt': 'b' });
});
