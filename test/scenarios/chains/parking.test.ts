import { describe, expect, test } from 'vitest';
import { executionFile, FORMS, init, result, says } from '../../agents/messages.js';
import { agent, commentOn, recordOf, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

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
    const worker = await claimed();
    await worker.finish(ending);
    sim.advance({ minutes: 1 });
  }
}

describe('parking', () => {
  test('removing the label gives the issue a full count again', async () => {
    const made = stage({ flags: { 'max-failures': 2 } });
    const issue = made.repo.issue(1);
    await endChains(made, FAILURE, FAILURE);
    expect(issue.labels).toEqual([PARKED]);
    issue.unlabel(PARKED);
    await made.scheduledSweep();
    const worker = made.newcomer();
    await worker.next();
    await worker.finish(FAILURE);
    expect(issue.labels).toEqual([]);
    await endChains(made, FAILURE);
    expect(issue.labels).toEqual([PARKED]);
  });

  test('holds when skip-labels does not list the label', async () => {
    const made = stage({ flags: { 'max-failures': 1, 'skip-labels': 'wontfix' } });
    await endChains(made, FAILURE);
    expect(await made.newcomer().nextClaim()).toBeUndefined();
  });

  test('false starts between failures neither count nor reset the count', async () => {
    const made = stage();
    await endChains(made, FAILURE, FALSE_START, FAILURE, FALSE_START);
    expect(made.repo.issue(1).labels).toEqual([]);
    await endChains(made, FAILURE);
    expect(made.repo.issue(1).labels).toEqual([PARKED]);
  });

  test.each([
    ['cancelled', 6, [PARKED]],
    ['success', 6, [PARKED]],
    ['failure', 6, [PARKED]],
    ['failure', 4, []],
  ])(
    'a run that ends %s after %i minutes, with no finish, leaves %j',
    async (conclusion, minutes, labels) => {
      const { sim, repo, claimed, scheduledSweep } = stage({ flags: { 'max-failures': 1 } });
      const worker = await claimed();
      sim.advance({ minutes });
      worker.run.complete(conclusion);
      // It is the end of the run that counts, not the time at which someone looks.
      sim.advance({ hours: 1 });
      await scheduledSweep();
      expect(repo.issue(1).labels).toEqual(labels);
    },
  );

  test('a release from outside the run does not count, and one from inside does', async () => {
    const { repo, working } = stage({ flags: { 'max-failures': 1 } });
    await agent(repo, (await working()).session).release();
    expect(repo.issue(1).labels).toEqual([]);
    await (await working()).release();
    expect(repo.issue(1).labels).toEqual([PARKED]);
  });

  test('a reservation does not count', async () => {
    const { sim, repo, newcomer, scheduledSweep } = stage({ flags: { 'max-failures': 1 } });
    const worker = newcomer();
    await worker.reserve();
    sim.advance({ minutes: 30 });
    worker.run.complete('failure');
    expect(await scheduledSweep()).toMatchObject([{ kind: 'release' }]);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('two settlers of one failure count it once', async () => {
    const { repo, working, scheduledSweep } = stage({ flags: { 'max-failures': 2 } });
    (await working()).run.complete('failure');
    await Promise.all([scheduledSweep(), scheduledSweep()]);
    expect(recordOf(repo).tally.failures).toBe(1);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('a finish that dies between the labels and the swap still ends parked', async () => {
    const { sim, repo, working, scheduledSweep, newcomer } = stage({ flags: { 'max-failures': 1 } });
    const worker = await working();
    const death = sim.faults.hold({ graphql: 'updateRefs' });
    void worker.finish(FAILURE);
    await death.arrived;
    worker.run.complete('failure');
    await scheduledSweep();
    expect(repo.issue(1).labels).toEqual([PARKED]);
    expect(recordOf(repo)).toMatchObject({ state: 'free', tally: { parked: true } });
    expect(await newcomer().nextClaim()).toBeUndefined();
  });
});

describe('the cool-down', () => {
  test('starts at the third false start, lasts an hour, and starts again at the fourth', async () => {
    const made = stage();
    const { sim, repo, newcomer } = made;
    await endChains(made, FALSE_START, FALSE_START);
    for (let round = 0; round < 2; round++) {
      const worker = newcomer();
      expect((await worker.nextClaim()).target).toBe(1);
      await worker.finish(FALSE_START);
      sim.advance({ minutes: 59 });
      expect(await newcomer().nextClaim()).toBeUndefined();
      sim.advance({ minutes: 2 });
    }
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('needs false starts in a row', async () => {
    const made = stage();
    await endChains(made, FALSE_START, FALSE_START, FAILURE, FALSE_START);
    expect((await made.newcomer().nextClaim()).target).toBe(1);
  });
});
