import { describe, expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import {
  commentOn,
  historyOf,
  labelEvents,
  recordOf,
  runner,
  stage,
  successorIn,
} from '../../harness/stage.js';

describe('the successor', () => {
  test('takes its chain before an older, more urgent issue', async () => {
    const { repo, newcomer, successor } = stage({ issues: 2 });
    repo.setFile('.github/claims.yml', 'priority-labels: [urgent]');
    repo.issue(1).label('urgent');
    const first = newcomer();
    await first.claim(2);
    first.work(2);
    await first.finish({ outcome: 'timeout' }, 2);
    expect(await successor().nextClaim()).toMatchObject({ target: 2, record: { session: first.session } });
  });

  test('finds its chain behind a long backlog', async () => {
    const { newcomer, successor } = stage({ issues: 250 });
    const first = newcomer();
    await first.claim(250);
    await first.finish({ decision: 'continue' }, 250);
    expect((await successor().nextClaim()).target).toBe(250);
  });

  test('resumes by claiming the issue by number', async () => {
    const { handedOff, successor } = stage();
    const first = await handedOff();
    expect((await successor().claim()).record).toMatchObject({ session: first.session, event: 'resume' });
  });

  test('is the only run that can: a surplus one does an ordinary next', async () => {
    const { repo, handedOff, newcomer } = stage({ issues: 2 });
    const first = await handedOff();
    const surplus = newcomer(repo.startRun({ event: 'workflow_dispatch' }));
    await expect(surplus.claim()).rejects.toThrow(HeldError);
    expect((await surplus.nextClaim()).target).toBe(2);
    expect(surplus.session).not.toBe(first.session);
  });

  test('gives the claim back and moves on if the issue closed while it was queued', async () => {
    const { repo, handedOff, successor } = stage({ issues: 2 });
    await handedOff();
    repo.issue(1).close();
    expect((await successor().nextClaim()).target).toBe(2);
    expect(repo.issue(1).labels).toEqual([]);
  });

  test('that is re-run after the claim went to another gets nothing', async () => {
    const { repo, handedOff, claimed, successor, scheduledSweep } = stage();
    await handedOff();
    const late = successorIn(repo).complete('cancelled');
    await scheduledSweep();
    const holder = await claimed();
    expect(await successor(late.rerun()).nextClaim()).toBeUndefined();
    expect(recordOf(repo).session).toBe(holder.session);
  });

  test.each(['success', 'failure', 'startup_failure'])(
    'that ends with %s and never asked releases the claim',
    async (conclusion) => {
      const { repo, handedOff, scheduledSweep } = stage();
      await handedOff();
      successorIn(repo).complete(conclusion);
      expect(await scheduledSweep()).toMatchObject([{ kind: 'release' }]);
      expect(commentOn(repo)).toContain('without taking over');
      expect(repo.dispatches).toHaveLength(1);
    },
  );
});

describe.each([
  ['its default session', false],
  ['the session passed by name', true],
])('a late call with %s', (_, chosen) => {
  async function expectPowerless({ sim, repo }, late) {
    late.setSession({ chosen });
    const before = historyOf(repo);
    sim.log.clear();
    for (const ending of [{ outcome: 'max-turns' }, { outcome: 'success' }, { decision: 'release' }])
      expect(await late.finish(ending)).toMatchObject({ decision: 'continue', changed: false });
    await expect(late.release()).rejects.toThrow(HeldError);
    await expect(late.verify()).rejects.toThrow(HeldError);
    await expect(late.claim()).rejects.toThrow(HeldError);
    expect(await late.releaseAll()).toEqual([]);
    expect(sim.log.writes).toEqual([]);
    expect(historyOf(repo)).toEqual(before);
  }

  test('from the run that handed off changes nothing', async () => {
    const made = stage();
    await expectPowerless(made, await made.handedOff());
  });

  test('from two runs back changes nothing', async () => {
    const made = stage();
    const first = await made.handedOff();
    const second = made.successor();
    await second.next();
    await expectPowerless(made, first);
    second.work();
    await second.finish();
    await made.successor().next();
    await expectPowerless(made, first);
    await expectPowerless(made, second);
  });

  test('from a re-run of the run that handed off changes nothing', async () => {
    const made = stage();
    const first = await made.handedOff();
    const again = made.newcomer(first.run.complete('failure').rerun());
    again.setSession({ session: first.session });
    await expectPowerless(made, again);
  });

  test('from an earlier attempt changes nothing', async () => {
    const made = stage();
    const first = await made.working();
    const again = made.newcomer(first.run.complete('failure').rerun());
    again.setSession({ session: first.session });
    await again.next();
    await expectPowerless(made, first);
  });
});

test('a late finish after the chain has ended does not touch the next holder', async () => {
  const { repo, handedOff, successor, claimed } = stage();
  const first = await handedOff();
  const second = successor();
  await second.next();
  await second.finish({ outcome: 'failure' });
  expect(await first.finish()).toMatchObject({ decision: 'release', changed: false });
  const holder = await claimed();
  await expect(first.finish()).rejects.toThrow(HeldError);
  expect(recordOf(repo)).toMatchObject({ session: holder.session, tally: { failures: 1 } });
});

test('a re-run of a successor goes on with the chain, and uses no continuation', async () => {
  const { repo, handedOff, successor } = stage();
  await handedOff();
  const second = successor();
  await second.next();
  const again = runner(repo, undefined, { run: second.run.complete('failure').rerun() });
  expect((await again.nextClaim()).record).toMatchObject({ run: { attempt: 2 }, chain: { continuation: 1 } });
  expect(labelEvents(repo)).toEqual(['labeled']);
});

describe.each([
  ['names the new run', {}],
  ['names no run', { dispatchReturnsNoRun: true }],
])('matrix legs that share a session, where dispatch %s', (_, variant) => {
  /** One run selected two issues, and each chain has gone on in a run of its own. */
  async function siblings() {
    const made = stage({ issues: 3, variant });
    const selector = made.newcomer();
    await selector.next({ count: 2 });
    for (const issue of [1, 2]) {
      selector.work(issue);
      await selector.finish({ outcome: 'max-turns' }, issue);
    }
    selector.run.complete('failure');
    const heirs = made.repo.dispatches.map(({ run }) => made.successor(run));
    const claims = await Promise.all(heirs.map((heir) => heir.nextClaim()));
    const [one, two] = [1, 2].map((issue) => heirs[claims.findIndex(({ target }) => target === issue)]);
    return { ...made, selector, one, two };
  }

  test('each sibling run resumes one chain, and ends only that', async () => {
    const { repo, selector, one, two, scheduledSweep } = await siblings();
    expect([one.session, two.session]).toEqual([selector.session, selector.session]);
    await expect(one.release(2)).rejects.toThrow(HeldError);
    await expect(one.claim(2)).rejects.toThrow(HeldError);
    await one.finish({ outcome: 'failure' });
    one.run.complete('failure');
    expect(await scheduledSweep()).toMatchObject([{ kind: 'keep' }]);
    expect(labelEvents(repo, 1)).toEqual(['labeled', 'unlabeled']);
    expect(labelEvents(repo, 2)).toEqual(['labeled']);
  });

  test.each([
    ['release', 'the job that resumed', false],
    ['release', 'a later job that is passed the session', true],
    ['finish', 'the job that resumed', false],
    ['finish', 'a later job that is passed the session', true],
  ])("%s with no target, in %s, means its own run's claim", async (command, _, chosen) => {
    const { one, two } = await siblings();
    for (const [sibling, issue] of [
      [one, 1],
      [two, 2],
    ]) {
      sibling.setSession({ chosen });
      if (command === 'release') expect(await sibling.releaseAll()).toEqual([issue]);
      else expect(await sibling.finishAll({ decision: 'release' })).toMatchObject([{ target: issue }]);
    }
  });
});
