import { describe, expect, test } from 'vitest';
import { agent, claimedInRun, heldBy, recordOf, RELEASED, showing, UNTOUCHED } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

/** Three issues, of which the local session `a` holds those named. */
async function holding(...numbers) {
  const made = await world();
  made.repo.addIssues(3);
  for (const number of numbers) await agent(made.repo, 'a').claim(number);
  return made;
}

describe('renew', () => {
  test("restarts the window of all the session's claims", async () => {
    const { sim, repo, cli } = await holding(1, 2);
    sim.advance({ minutes: 110 });
    expect(await cli(['renew', '--session', 'a'])).toMatchObject({
      code: 0,
      stdout: 'renewed #1\nrenewed #2\n',
    });
    sim.advance({ minutes: 110 });
    expect(await agent(repo).sweep()).toEqual({ 1: 'keep', 2: 'keep' });
    sim.advance({ minutes: 15 });
    expect(await agent(repo).sweep()).toEqual({ 1: 'release', 2: 'release' });
  });

  test('exits 4 for a session that holds nothing, and 2 with no session', async () => {
    const { cli } = await holding(1);
    const [stranger, nobody] = await Promise.all([cli(['renew', '--session', 'b']), cli(['renew', '1'])]);
    expect(stranger).toMatchObject({ code: 4, stderr: expect.stringContaining('holds nothing') });
    expect(nobody).toMatchObject({ code: 2, stderr: expect.stringContaining('--session') });
  });
});

describe('release', () => {
  test("--session gives back all that session's claims, and no other", async () => {
    const { repo, cli } = await holding(1, 3);
    await agent(repo, 'b').claim(2);
    expect(await cli(['release', '--session', 'a'])).toMatchObject({
      code: 0,
      stdout: 'released #1\nreleased #3\n',
    });
    expect([1, 2, 3].map((number) => showing(repo, number))).toEqual([RELEASED, heldBy('b'), RELEASED]);
  });

  test('with no session is refused while the holder is provably alive, and works after', async () => {
    const { sim, repo, cli } = await holding(1);
    sim.advance({ minutes: 10 });
    expect(await cli(['release', '1'])).toMatchObject({ code: 4, stdout: '' });
    sim.advance({ minutes: 6 });
    expect(await cli(['release', '1'])).toMatchObject({ code: 0, stdout: 'released #1\n' });
    expect(showing(repo)).toEqual(RELEASED);
  });

  test('--force and --reason reach the history and the comment', async () => {
    const { repo, cli } = await holding();
    await claimedInRun(repo);
    expect(await cli(['release', '1', '--force', '--reason', 'wrong issue'])).toMatchObject({ code: 0 });
    expect(recordOf(repo, 1)).toMatchObject({ forced: true, note: 'wrong issue', by: 'maintainer' });
    expect(repo.issue(1).comments[0].body).toMatch(/by force.*wrong issue/);
  });
});

test('next --count takes that many of the oldest, or as many as there are', async () => {
  const { repo, cli, action } = await holding();
  repo.addIssues(2);
  const { outputs } = await action({ command: 'next', count: 3 });
  expect(outputs).toMatchObject({ claimed: 'true', issue: '1', issues: '[1,2,3]' });
  expect(await cli(['next', '--count', '3', '--session', 'b'])).toMatchObject({ code: 0, stdout: '4\n5\n' });
  expect([3, 4].map((number) => showing(repo, number))).toEqual([heldBy(outputs.session), heldBy('b')]);
});

test('next --dry-run names the issue and writes nothing', async () => {
  const { repo, cli } = await holding(1);
  expect(await cli(['next', '--dry-run'])).toMatchObject({ code: 0, stdout: '2\n' });
  expect(showing(repo, 2)).toEqual(UNTOUCHED);
});

test("finish in a later step ends the job's claim, and a re-run takes over an earlier attempt's", async () => {
  const { sim, repo, action } = await holding();
  const first = await action({ command: 'claim', issue: 2 });
  sim.advance({ minutes: 20 });
  const run = first.job.run.complete('failure').rerun();

  const { outputs, job } = await action({ command: 'next' }, { run });
  expect(outputs.issue).toBe('2');
  expect(recordOf(repo, 2).run).toMatchObject({ id: run.id, attempt: 2 });

  const finished = await action({ command: 'finish', outcome: 'failure' }, { job });
  expect(finished).toMatchObject({ code: 0, outputs: { decision: 'release', released: '[2]' } });
  expect(showing(repo, 2)).toEqual(RELEASED);
});

describe('sweep', () => {
  test('--dry-run says what it would release and writes nothing; sweep-claims then does it', async () => {
    const { sim, repo, cli } = await holding(1);
    sim.advance({ hours: 3 });
    sim.log.clear();
    expect(await cli(['sweep', '--dry-run'])).toMatchObject({ code: 0, stdout: 'would release #1\n' });
    expect(sim.log.writes).toEqual([]);
    expect(await cli(['sweep-claims'])).toMatchObject({ code: 0, stdout: 'released #1\n' });
    expect(showing(repo)).toEqual(RELEASED);
  });

  test('--older-than moves the window, but not down to the cap, and never ends a live run', async () => {
    const { sim, repo, cli } = await holding(1);
    await claimedInRun(repo, 2, 'b');
    sim.advance({ minutes: 100 });
    expect(await cli(['sweep', '--older-than', '1'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('session-cap'),
    });
    expect(await cli(['sweep', '--older-than', '1.5'])).toMatchObject({ code: 0, stdout: 'released #1\n' });
    expect(showing(repo, 2)).toEqual(heldBy('b'));
  });
});
