import { describe, expect, test } from 'vitest';
import { agent, dieAfter, eventsOf, heldBy, RELEASED, runner, showing, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

const CASES = [
  { command: 'claim', when: 'on a fresh issue', past: [], after: heldBy('a') },
  { command: 'claim', when: 'after a release', past: ['claim', 'release'], after: heldBy('a') },
  { command: 'release', when: 'of a first claim', past: ['claim'], after: RELEASED },
  { command: 'release', when: 'after a release', past: ['claim', 'release', 'claim'], after: RELEASED },
];

describe.each(CASES)('each request of $command $when', ({ command, past, after }) => {
  /** A repository of its own for each try, so that creating the label and the tree is broken too. */
  async function prepare(sim, name, holder = runner) {
    const repo = sim.createRepo(`acme/${name}`);
    repo.addIssue();
    sim.catchUp();
    const a = holder(repo, 'a');
    for (const step of past) await a[step]();
    return { repo, a };
  }

  /** One prepared repository for each request that a clean run makes. */
  async function tries(sim, perform, holder = runner) {
    const clean = await prepare(sim, 'clean', holder);
    sim.advance({ minutes: 5 });
    sim.log.clear();
    await perform(clean.a);
    expect(showing(clean.repo)).toEqual(after);
    const { length } = sim.log.entries;
    const all = [];
    for (let nth = 1; nth <= length; nth++) {
      const one = await prepare(sim, `request-${nth}`, holder);
      all.push({ ...one, match: { token: one.a.token, nth } });
    }
    sim.advance({ minutes: 5 });
    return all;
  }

  function expectDoneOnce(repo) {
    expect(showing(repo), repo.name).toEqual(after);
    expect(eventsOf(repo), repo.name).toEqual([...past, command]);
  }

  async function expectClaimable(repo) {
    expect(showing(repo), repo.name).toMatchObject({
      state: expect.stringMatching(/none|free/),
      labels: [],
    });
    expect(await agent(repo, 'b').next(), repo.name).toEqual([1]);
    expect(showing(repo), repo.name).toEqual(heldBy('b'));
  }

  describe('on the bundle', () => {
    async function onBundle() {
      const { sim, cli, startApp } = await world();
      const perform = ({ run }) => cli([command, '1', '--session', 'a'], { run });
      return { sim, startApp, perform, all: await tries(sim, perform) };
    }

    test('may lose its answer: the command still succeeds, with one comment', async () => {
      const { sim, perform, all } = await onBundle();
      await Promise.all(
        all.map(async ({ repo, a, match }) => {
          const fault = sim.faults.reset(match, { after: true });
          expect(await perform(a), repo.name).toMatchObject({ code: 0, stderr: '' });
          expect(fault.hits).toBe(1);
          expectDoneOnce(repo);
        }),
      );
    });

    test('may be the last before a kill: a sweep leaves the issue claimable', async () => {
      const { sim, startApp, perform, all } = await onBundle();
      await Promise.all(
        all.map(async ({ a, match }) => {
          const death = sim.faults.hold(match, { after: true });
          const running = perform(a);
          await death.arrived;
          running.kill('SIGKILL');
          expect((await running).signal).toBe('SIGKILL');
          a.run.complete('cancelled');
        }),
      );
      // The App's first sweep covers all these repositories in one process.
      const app = await startApp();
      for (const { repo } of all) {
        await app.waitFor(`${repo.fullName}: swept`);
        await expectClaimable(repo);
      }
    });
  });

  describe('with lagging reads', () => {
    const perform = (a) => a[command]();

    test.each([
      ['a reset before it takes effect', (faults, match) => faults.reset(match)],
      ['a reset after', (faults, match) => faults.reset(match, { after: true })],
      ['a 502 after', (faults, match) => faults.fail(match, { after: true })],
      ['a rate limit', (faults, match) => faults.rateLimit(match, { seconds: 60 })],
    ])('survives %s', async (_, strike) => {
      const { sim } = stage({ lag: 'harsh' });
      for (const { repo, a, match } of await tries(sim, perform)) {
        const fault = strike(sim.faults, match);
        await perform(a);
        expect(fault.hits).toBe(1);
        expectDoneOnce(repo);
      }
    });

    test("may be a local session's last: a sweep past the window leaves the issue claimable", async () => {
      const { sim } = stage({ lag: 'harsh' });
      for (const { repo, a, match } of await tries(sim, perform, agent)) {
        await dieAfter(repo, a, command, match);
        sim.advance({ minutes: 125 });
        await agent(repo).sweep();
        await expectClaimable(repo);
      }
    });

    test('may begin an outage: the command fails, and a repeat finishes it', async () => {
      const { sim } = stage({ lag: 'harsh' });
      for (const { repo, a, match } of await tries(sim, perform)) {
        const outage = sim.faults.fail({ ...match, times: 'forever' });
        await expect(perform(a), repo.name).rejects.toThrow('502');
        outage.remove();
        await perform(a);
        expect(showing(repo), repo.name).toEqual(after);
      }
    });
  });
});
