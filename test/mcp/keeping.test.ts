import { expect, test } from 'vitest';
import { claim } from '../../src/claims/operations/claim.js';
import { KeptClaims } from '../../src/mcp/kept-claims.js';
import { supervisedProof } from '../../src/runner/lease/terms.js';
import { agent } from '../harness/agent.js';
import { callerIn, won } from '../harness/in-process.js';
import { recordOf } from '../harness/inspect.js';
import { VirtualWorld } from '../runner/virtual.js';

/** #1, kept in virtual time for an agent that has just called. */
async function kept() {
  const world = new VirtualWorld();
  const computer = world.computer();
  const { gateway, interruption } = computer;
  const claims = new KeptClaims({ gateway, interruption, log: { info() {}, warn() {}, progress() {} } });
  const caller = { ...callerIn('agent'), proofFor: supervisedProof };
  const during = async <T>(work: Promise<T>) => (await Promise.all([work, world.pass({ minutes: 1 })]))[0];
  const taking = gateway.call((context) => claim(context, { target: 1, caller }), {
    hurry: interruption.ever,
  });
  claims.add(won(await during(taking)), undefined);
  const operator = agent(world.repo, undefined);
  return {
    world,
    computer,
    claims,
    operator,
    calls: () => during(claims.heard()).then(() => claims.news().join('\n')),
    hours: (hours: number) => world.pass({ minutes: hours * 60 }),
    async afterSweep() {
      await operator.sweep();
      return recordOf(world.repo).state;
    },
  };
}

test('a claim is renewed past its session-cap, until 8 hours after the last call', async () => {
  const { hours, calls, afterSweep, claims } = await kept();
  await hours(5);
  expect(await calls()).toBe('');
  await hours(8.5);
  expect(await afterSweep()).toBe('working');
  await hours(1.6);
  expect(await afterSweep()).toBe('free');
  expect(await calls()).toContain('Stop work on #1');
  expect({ targets: claims.targets, news: claims.news() }).toEqual({ targets: [], news: [] });
});

test('a call after a long silence keeps a claim that nobody has taken', async () => {
  const { hours, calls, afterSweep } = await kept();
  await hours(11);
  expect(await calls()).toBe('');
  await hours(3);
  expect(await afterSweep()).toBe('working');
});

test('the agent is told that its claim is at risk for as long as GitHub is out of reach', async () => {
  const { hours, calls, computer, afterSweep } = await kept();
  computer.offline = true;
  await hours(2.2);
  expect(await calls()).toContain('could not be renewed');
  computer.offline = false;
  await hours(0.1);
  expect(await calls()).toBe('');
  expect(await afterSweep()).toBe('working');
});

test('the agent is told that its issue is closed, and that its claim was taken away', async () => {
  const { hours, calls, world, operator } = await kept();
  world.repo.issue(1).close();
  await hours(0.1);
  expect(await calls()).toContain('#1 is closed');
  await operator.release(1, { force: true });
  await hours(0.1);
  expect(await calls()).toContain('no longer yours');
});

test('the agent is told that its issue has been given a skip label', async () => {
  const { hours, calls, world } = await kept();
  world.repo.issue(1).label('blocked');
  await hours(0.1);
  expect(await calls()).toMatch(/#1 .*the label blocked\. Stop work/);
});
