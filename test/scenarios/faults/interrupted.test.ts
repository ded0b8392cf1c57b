import { describe, expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import { agent, recordOf, runner, stage } from '../../harness/stage.js';

describe('a claim that is lost during ask', () => {
  test.each([
    ['is forced free', (repo) => agent(repo).release(1, { force: true })],
    [
      'is taken by another',
      (repo) =>
        agent(repo)
          .release(1, { force: true })
          .then(() => agent(repo, 'b').claim()),
    ],
  ])('and %s leaves no question, whichever request it comes after', async (_, takeAway) => {
    for (let nth = 1; ; nth++) {
      const { sim, repo, issue } = stage();
      const holder = runner(repo, 'a');
      await holder.claim();
      const hold = sim.faults.hold({ token: holder.token, nth }, { after: true });
      const asking = holder.ask('Which API?').catch((error) => error);
      await hold.arrived;
      if (recordOf(repo).asked) return expect(nth).toBeGreaterThan(5);
      await takeAway(repo);
      hold.release();
      expect(await asking).toBeInstanceOf(HeldError);
      expect(issue.comments.map(({ body }) => body).join()).not.toMatch(/Which API|Parked/);
      expect(issue.labels).not.toContain('needs:human');
    }
  });
});

describe('a successor that meets an outage of GitHub', () => {
  async function meeting(seconds: number) {
    const made = stage();
    const { sim, handedOff, successor } = made;
    (await handedOff()).run.complete('success');
    const next = successor();
    const until = sim.now() + seconds * 1000;
    sim.faults.fail({ token: next.token, times: 'forever', where: () => sim.now() < until });
    return { ...made, next };
  }

  test.each([4, 10])('rides out %i seconds of it', async (seconds) => {
    expect(await (await meeting(seconds)).next.next()).toEqual([1]);
  });

  test('fails after a longer one, and the chain is not counted', async () => {
    const { next, repo, operator } = await meeting(600);
    await expect(next.next()).rejects.toThrow('502');
    next.run.complete('failure');
    expect(await operator.sweep()).toEqual({ 1: 'release' });
    expect(recordOf(repo)).toMatchObject({ ending: { count: 'uncounted' }, tally: { failures: 0 } });
  });
});
