import { describe, expect, test } from 'vitest';
import { agent, branchOf, heldBy, recordOf, RELEASED, runner, showing, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

test.each([2, 10])(
  'a bare finish acts on the claim just made, not on the review (refs lag %i s)',
  async (refs) => {
    const { sim, repo } = stage({ issues: 2, lag: { refs } });
    const a = agent(repo, 'a');
    await a.claim(1);
    repo.openPull({ head: branchOf(1), closes: 1 });
    await a.finish({ outcome: 'success' });
    sim.advance({ minutes: 5 });
    await a.claim(2);
    expect(await a.finishAll({ outcome: 'failure' })).toMatchObject([{ target: 2, decision: 'release' }]);
    expect([showing(repo, 1), showing(repo, 2)]).toEqual([heldBy('a', 'review'), RELEASED]);
  },
);

test.each(['taking it over too', 'claiming it'])(
  'next --count 2 reports the #1 that it took over, when it fails on #2 in %s',
  async (how) => {
    const { sim, repo } = stage({ issues: 2 });
    const first = runner(repo, 'a');
    await first.next({ count: how === 'claiming it' ? 1 : 2 });
    const second = runner(repo, undefined, { run: first.run.complete('failure').rerun() });
    sim.faults.fail({ where: ({ body }) => /issue-2/.test(body?.message ?? ''), times: 'forever' });
    expect(await second.next({ count: 2 })).toEqual([1]);
    expect(second.said()).toContain('Stopped after 1 of 2');
  },
);

describe('a step that is retried after the output of next was lost', () => {
  async function retried(lag) {
    const made = await world({ lag });
    made.repo.addIssues(2);
    made.sim.advance({ minutes: 5 });
    const job = made.job();
    const taken = [await made.cli(['next'], { job }), await made.cli(['next'], { job })];
    expect(taken.map(({ stdout }) => stdout)).toEqual(['1\n', '2\n']);
    made.sim.advance({ minutes: 20 });
    return { ...made, job };
  }

  test.each([undefined, 'harsh', { refs: 10 }])('does not charge the first issue (lag: %j)', async (lag) => {
    const { repo, job, cli } = await retried(lag);
    job.run.complete('failure');
    await cli(['sweep']);
    expect(recordOf(repo, 1)).toMatchObject({ state: 'free', tally: { failures: 0, falseStarts: 0 } });
    expect(recordOf(repo, 2).tally.failures).toBe(1);
  });

  test.each(['renew', 'finish'])('charges it after all once %s has named it', async (command) => {
    const { repo, job, cli } = await retried();
    await cli([command, '1'], { job });
    job.run.complete('failure');
    await cli(['sweep']);
    expect(recordOf(repo, 1).tally.failures).toBe(1);
  });
});

describe.each([false, true])(
  'a run that asks the moment it is dispatched, with refs 10 s behind (jitter: %s)',
  (jitter) => {
    const lag = { refs: 10, jitter };

    test('resumes the chain', async () => {
      const { handedOff, successor } = stage({ issues: 2, lag });
      const { session } = await handedOff();
      expect(await successor().nextClaim()).toMatchObject({
        target: 1,
        record: { session, event: 'resume' },
      });
    });

    test('finds the issue that it was woken for', async () => {
      const { repo, working, successor } = stage({ lag, flags: { wake: 'wake.yml' } });
      repo.addWorkflow('wake.yml');
      await (await working()).finish({ outcome: 'failure' });
      expect(await successor().next()).toEqual([1]);
    });
  },
);
