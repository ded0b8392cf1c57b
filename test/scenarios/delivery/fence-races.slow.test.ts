import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import { agent, BRANCH, deliveryStage, MOMENTS, recordOf, takeAway } from './stage.js';

/** A push races a takeover, and often its own renewal. Odd races are decided at a chosen request, and even ones by the clock. */
async function twentyRaces(first: number) {
  const { sim, repo, worker, tip } = await deliveryStage({ seed: first + 1 });
  const holder = await worker('a');
  await holder.take();
  const movedUnder: string[] = [];
  sim.onRefChange(({ ref }) => ref === `refs/heads/${BRANCH}` && movedUnder.push(recordOf(repo).session));
  const moments = [...Object.values(MOMENTS), { graphql: 'updateRefs' }];
  let [wins, span] = [0, 0];
  for (let race = first; race < first + 20; race++) {
    repo.mostRefsInPush = race % 4 === 3 ? 1 : Infinity;
    const [before, head] = [tip(), await holder.clone.commit({ 'a.txt': String(race) })];
    const began = performance.now();
    const hold = race % 2 ? sim.faults.hold(moments[race % 5], { after: race % 3 === 0 }) : undefined;
    const pushing = holder.push().catch((error) => error);
    const atRandom = () => Promise.race([pushing, sleep(sim.random() * span * 1.2)]);
    const renewing = race % 7 < 3 && atRandom().then(() => holder.renew().catch(() => undefined));
    // The first push is left alone, to show how long one takes.
    await (race === first ? pushing : hold ? Promise.race([hold.arrived, pushing]) : atRandom());
    span ||= performance.now() - began;
    await agent(repo).release(1, { force: true });
    if (race % 3) await agent(repo, 'b').claim();
    hold?.release();
    const [result] = await Promise.all([pushing, renewing]);
    if (!(result instanceof Error)) wins++;
    else if (!(result instanceof HeldError)) throw result;
    expect([race, tip()]).toEqual([race, result instanceof Error ? before : head]);
    await takeAway(repo, 'a');
  }
  expect(movedUnder).toEqual(Array(wins).fill('a'));
  expect(wins).toBeGreaterThan(0);
  expect(wins).toBeLessThan(20);
  expect(repo.refs('refs/claim-uploads')).toEqual([]);
}

// A race mostly waits for one git process after another, so five repositories race at once.
test('in 100 races, the branch moves only while the claim is held', async () => {
  const results = await Promise.allSettled([0, 20, 40, 60, 80].map(twentyRaces));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}, 300_000);
