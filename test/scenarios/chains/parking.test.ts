import { describe, expect, test } from 'vitest';
import { claim } from '../../../src/claims/claim.js';
import { release } from '../../../src/claims/release.js';
import { executionFile, FORMS, init, result, says } from '../../agents/messages.js';
import { callerIn, contextFor } from '../../harness/in-process.js';
import { world } from '../../harness/world.js';
import { backlog } from './backlog.js';
import { commentOn, recordOf } from './ledger.js';

const PARKED = 'needs:human';
const FAILURE = { outcome: 'failure', report: { usedTools: true } } as const;
const FALSE_START = { outcome: 'failure', report: { usedTools: false } } as const;

describe('on the bundles', () => {
  /** Ends three chains on the oldest issue with this execution file. Gives what the fourth `next` takes. */
  async function threeChains(content?: string) {
    const { sim, repo, action } = await world();
    repo.addIssues(2);
    for (let chain = 0; chain < 3; chain++) {
      const { job, outputs } = await action({ command: 'next' });
      expect(outputs.issue).toBe('1');
      sim.advance({ minutes: 10 });
      await action(
        { command: 'finish', outcome: 'failure', 'execution-file': executionFile(content) },
        { job },
      );
      job.run.complete('failure');
    }
    return { repo, fourth: (await action({ command: 'next' })).outputs.issue };
  }

  test('an issue that fails three chains is parked, and next moves on', async () => {
    const { repo, fourth } = await threeChains();
    expect(repo.issue(1).labels).toEqual([PARKED]);
    expect(commentOn(repo)).toContain('Parked after 3');
    expect(fourth).toBe('2');
  });

  test('an outage of false starts parks nothing, and the rest of the backlog gets its turn', async () => {
    const outage = [init(), says('API Error: 529'), result({ subtype: 'success', num_turns: 1 })];
    const { repo, fourth } = await threeChains(FORMS.array(outage));
    expect(repo.issue(1).labels).toEqual([]);
    expect(commentOn(repo)).toContain('Cooling down');
    expect(fourth).toBe('2');
  });
});

async function endChains({ sim, claimed }, ...endings) {
  for (const ending of endings) {
    const agent = await claimed();
    await agent.finish(ending);
    sim.advance({ minutes: 1 });
  }
}

describe('parking', () => {
  test('removing the label gives the issue a full count again', async () => {
    const stage = backlog({ flags: { 'max-failures': 2 } });
    const issue = stage.repo.issue(1);
    await endChains(stage, FAILURE, FAILURE);
    expect(issue.labels).toEqual([PARKED]);
    issue.unlabel(PARKED);
    await stage.sweep();
    const agent = stage.start();
    await agent.next();
    await agent.finish(FAILURE);
    expect(issue.labels).toEqual([]);
    await endChains(stage, FAILURE);
    expect(issue.labels).toEqual([PARKED]);
  });

  test('holds when skip-labels does not list the label', async () => {
    const stage = backlog({ flags: { 'max-failures': 1, 'skip-labels': 'wontfix' } });
    await endChains(stage, FAILURE);
    expect(await stage.start().next()).toBeUndefined();
  });

  test('false starts between failures neither count nor reset the count', async () => {
    const stage = backlog();
    await endChains(stage, FAILURE, FALSE_START, FAILURE, FALSE_START);
    expect(stage.repo.issue(1).labels).toEqual([]);
    await endChains(stage, FAILURE);
    expect(stage.repo.issue(1).labels).toEqual([PARKED]);
  });

  test.each([
    ['cancelled', 6, [PARKED]],
    ['success', 6, [PARKED]],
    ['failure', 6, [PARKED]],
    ['failure', 4, []],
  ])(
    'a run that ends %s after %i minutes, with no finish, leaves %j',
    async (conclusion, minutes, labels) => {
      const { sim, repo, claimed, sweep } = backlog({ flags: { 'max-failures': 1 } });
      const agent = await claimed();
      sim.advance({ minutes });
      agent.run.complete(conclusion);
      // It is the end of the run that counts, not the time at which someone looks.
      sim.advance({ hours: 1 });
      await sweep();
      expect(repo.issue(1).labels).toEqual(labels);
    },
  );

  test('a release from outside the run does not count, and one from inside does', async () => {
    const { repo, working } = backlog({ flags: { 'max-failures': 1 } });
    await release(contextFor(repo), 1, { caller: callerIn((await working()).session) });
    expect(repo.issue(1).labels).toEqual([]);
    await (await working()).release();
    expect(repo.issue(1).labels).toEqual([PARKED]);
  });

  test('a reservation does not count', async () => {
    const { sim, repo, start, sweep } = backlog({ flags: { 'max-failures': 1 } });
    const agent = start();
    await claim(agent.context(), 1, agent.caller, 'reserved');
    sim.advance({ minutes: 30 });
    agent.run.complete('failure');
    expect(await sweep()).toMatchObject([{ kind: 'release' }]);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('two settlers of one failure count it once', async () => {
    const { repo, working, sweep } = backlog({ flags: { 'max-failures': 2 } });
    (await working()).run.complete('failure');
    await Promise.all([sweep(), sweep()]);
    expect(recordOf(repo).tally.failures).toBe(1);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('a finish that dies between the labels and the swap still ends parked', async () => {
    const { sim, repo, working, sweep, start } = backlog({ flags: { 'max-failures': 1 } });
    const agent = await working();
    const death = sim.faults.hold({ graphql: 'updateRefs' });
    void agent.finish(FAILURE);
    await death.arrived;
    agent.run.complete('failure');
    await sweep();
    expect(repo.issue(1).labels).toEqual([PARKED]);
    expect(recordOf(repo)).toMatchObject({ state: 'free', tally: { failures: 1, parked: true } });
    expect(await start().next()).toBeUndefined();
  });
});

describe('the cool-down', () => {
  test('starts at the third false start, lasts an hour, and starts again at the fourth', async () => {
    const stage = backlog();
    const { sim, repo, start } = stage;
    await endChains(stage, FALSE_START, FALSE_START);
    for (let round = 0; round < 2; round++) {
      const agent = start();
      expect((await agent.next()).target).toBe(1);
      await agent.finish(FALSE_START);
      sim.advance({ minutes: 59 });
      expect(await start().next()).toBeUndefined();
      sim.advance({ minutes: 2 });
    }
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('needs false starts in a row', async () => {
    const stage = backlog();
    await endChains(stage, FALSE_START, FALSE_START, FAILURE, FALSE_START);
    expect((await stage.start().next()).target).toBe(1);
  });
});
