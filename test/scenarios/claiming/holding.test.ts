import { describe, expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import {
  agent,
  claimedInRun,
  eventsOf,
  heldBy,
  LABEL,
  recordOf,
  RELEASED,
  runner,
  showing,
  stage,
} from '../../harness/stage.js';

describe('repeats', () => {
  test('a second claim by the holder succeeds, and swaps again', async () => {
    const { repo } = stage();
    await agent(repo, 'a').claim();
    await agent(repo, 'a').claim();
    expect(eventsOf(repo)).toEqual(['claim', 'claim']);
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  test('a second release, or one of an issue never claimed, writes nothing', async () => {
    const { sim, repo } = stage({ issues: 2 });
    const a = agent(repo, 'a');
    await a.claim();
    expect(await a.release()).toBe(true);
    sim.log.clear();
    expect([await a.release(1), await a.release(2)]).toEqual([false, false]);
    expect(sim.log.writes).toEqual([]);
  });

  test('one session cannot hold an issue from two live runs', async () => {
    const { repo } = stage();
    const first = await claimedInRun(repo);
    await expect(runner(repo, 'a').claim()).rejects.toThrow(first.url);
  });
});

describe('renew', () => {
  test('leaves the comment alone, and puts a missing label back', async () => {
    const { sim, repo, issue } = stage();
    const a = agent(repo, 'a');
    await a.claim();
    sim.advance({ minutes: 5 });
    const before = issue.comments[0].history.current;
    await a.renew();
    expect(issue.comments[0].history.current).toBe(before);
    issue.unlabel(LABEL, 'labeler[bot]');
    await a.renew();
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  test('fails once the claim was swept, and once another holds it', async () => {
    const { sim, repo, operator } = stage();
    const a = agent(repo, 'a');
    await a.claim();
    sim.advance({ hours: 3 });
    await operator.sweep();
    await expect(a.renew()).rejects.toThrow(/#1 is not claimed .*past the window/);
    await agent(repo, 'b').claim();
    await expect(a.renew()).rejects.toThrow(/held by session b/);
  });

  test('beats a sweep that had already decided to release', async () => {
    const { sim, repo, operator } = stage();
    const a = agent(repo, 'a');
    await a.claim();
    sim.advance({ hours: 3 });
    const stall = sim.faults.hold({ token: operator.token, write: true });
    const sweeping = operator.sweep();
    await stall.arrived;
    await a.renew();
    sim.advance({ minutes: 20 });
    stall.release();
    expect(await sweeping).toEqual({ 1: 'keep' });
    expect(showing(repo)).toEqual(heldBy('a'));
    expect(repo.issue(1).comments[0].body).toContain('**Claimed**');
  });
});

describe('release with no session', () => {
  test('is refused while the run lives, at any age, and works once it has ended', async () => {
    const { sim, repo, operator } = stage();
    const run = await claimedInRun(repo);
    sim.advance({ hours: 9 });
    await expect(operator.release()).rejects.toThrow(HeldError);
    run.complete('failure');
    expect(await operator.release()).toBe(true);
    expect(recordOf(repo, 1).tally.failures).toBe(0);
  });

  test('fails when the run cannot be read', async () => {
    const { repo } = stage();
    (await claimedInRun(repo)).complete('failure');
    const blind = agent(repo, undefined, { token: repo.actionsToken({ actions: 'none' }) });
    await expect(blind.release()).rejects.toThrow('actions: read');
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  test('clears a label applied by hand, which a session may not', async () => {
    const { sim, repo, issue, operator } = stage();
    issue.label(LABEL);
    sim.advance({ minutes: 5 });
    await expect(agent(repo, 'a').release()).rejects.toThrow(/by hand/);
    expect(await operator.release()).toBe(true);
    expect(showing(repo)).toEqual(RELEASED);
  });
});

test('claim and release leave the other labels alone, even one added meanwhile', async () => {
  const { sim, repo, issue } = stage();
  issue.label('bug');
  const a = agent(repo, 'a');
  await a.claim();
  const stall = sim.faults.hold({ write: true });
  const releasing = a.release();
  await stall.arrived;
  issue.label('urgent');
  stall.release();
  await releasing;
  expect(issue.labels).toEqual(['bug', 'urgent']);
});

test("a label that differs only in case is taken for the claim's", async () => {
  const { repo, issue } = stage();
  repo.addLabel('In-Progress');
  await agent(repo, 'a').claim();
  expect(issue.labels).toEqual(['In-Progress']);
  await agent(repo, 'a').release();
  expect(showing(repo)).toEqual(RELEASED);
});

describe('re-runs', () => {
  async function rerun() {
    const made = stage({ issues: 2 });
    // A token that outlives the attempt, as a personal one in a secret does.
    const earlier = runner(made.repo, 'a', { token: made.sim.personToken() });
    await earlier.claim(2);
    made.sim.advance({ minutes: 20 });
    earlier.run.complete('failure').rerun();
    return { ...made, earlier, later: runner(made.repo, 'b', { run: earlier.run }) };
  }

  test("next in a later attempt takes the earlier attempt's issue before an older one", async () => {
    const { repo, later } = await rerun();
    expect(await later.next()).toEqual([2]);
    expect(showing(repo, 2)).toEqual(heldBy('b'));
    expect(repo.issue(2).events.map(({ type }) => type)).toEqual(['labeled']);
  });

  test('the earlier attempt can no longer act on a claim that was taken over', async () => {
    const { repo, earlier, later } = await rerun();
    await later.claim(2);
    for (const act of [earlier.release, earlier.renew, earlier.claim])
      await expect(act(2)).rejects.toThrow(HeldError);
    expect(showing(repo, 2)).toEqual(heldBy('b'));
  });

  test('a later attempt that never asks for the claim gives it back when it ends', async () => {
    const { earlier, operator } = await rerun();
    expect(await operator.sweep()).toEqual({ 2: 'keep' });
    earlier.run.complete('failure');
    expect(await operator.sweep()).toEqual({ 2: 'release' });
  });
});
