import { describe, expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import {
  agent,
  claimedInRun,
  copyClaims,
  eventsOf,
  heldBy,
  RELEASED,
  runner,
  showing,
  stage,
  UNTOUCHED,
} from '../../harness/stage.js';
import { world } from '../../harness/world.js';

test('Check, then act: of two workers that read #1 as free, one holds it and the other gets #2', async () => {
  const { sim, repo } = stage({ issues: 2, lag: 'harsh' });
  const slow = runner(repo, 'slow');
  const stall = sim.faults.hold({ token: slow.token, write: true });
  const choosing = slow.next();
  await stall.arrived;
  expect(await runner(repo, 'quick').next()).toEqual([1]);
  stall.release();
  expect(await choosing).toEqual([2]);
  expect([showing(repo, 1), showing(repo, 2)]).toEqual([heldBy('quick'), heldBy('slow')]);
});

describe('Stale list', () => {
  test('next does not claim an issue that the list still shows open', async () => {
    const { repo, issue } = stage({ issues: 2, lag: 'harsh' });
    issue.close();
    expect(await agent(repo, 'a').next({ count: 2 })).toEqual([2]);
    expect(showing(repo)).toEqual(UNTOUCHED);
  });

  test('next finds an issue that the list still shows claimed', async () => {
    const { sim, repo } = stage({ lag: 'harsh' });
    await agent(repo, 'a').claim();
    sim.advance({ minutes: 10 });
    await agent(repo, 'a').release();
    expect(await agent(repo, 'b').next()).toEqual([1]);
  });
});

describe('Stale read', () => {
  test('a new ref that reads as 404 leaves one holder, and the winner knows it', async () => {
    const { sim, repo } = stage({ lag: 'harsh' });
    const lost = sim.faults.reset({ method: 'POST', path: '/git/refs' }, { after: true });
    await agent(repo, 'a').claim();
    expect(lost.hits).toBe(1);
    expect(
      sim.log.entries.filter(({ path, status }) => path.includes('/git/ref/') && status === 404).length,
    ).toBeGreaterThan(1);
    await expect(agent(repo, 'b').claim()).rejects.toThrow(HeldError);
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  test('a rival that reads 404 just after the claim is refused', async () => {
    const { repo } = stage({ lag: 'harsh' });
    await agent(repo, 'a').claim();
    await expect(agent(repo, 'b').claim()).rejects.toThrow(HeldError);
    expect(showing(repo)).toEqual(heldBy('a'));
  });

  test.each(['claim', 'renew', 'release'])("the holder's %s works right after its claim", async (command) => {
    const { repo } = stage({ lag: 'harsh' });
    await agent(repo, 'a').claim();
    await agent(repo, 'a')[command]();
    expect(eventsOf(repo)).toEqual(['claim', command]);
    expect(showing(repo)).toEqual(command === 'release' ? RELEASED : heldBy('a'));
  });

  test("a session's claims are found right after they were made", async () => {
    const { repo } = stage({ lag: 'harsh' });
    const a = agent(repo, 'a');
    await a.claim();
    expect(await a.releaseAll()).toEqual([1]);
  });

  test('a claim right after a release is not refused in the name of the old holder', async () => {
    const { sim, repo } = stage({ lag: 'harsh' });
    await agent(repo, 'a').claim();
    sim.advance({ minutes: 5 });
    await agent(repo, 'a').release();
    await agent(repo, 'b').claim();
    expect(showing(repo)).toEqual(heldBy('b'));
  });
});

test('Error read as free: with claims answering 502, all exit 1 and nothing is written', async () => {
  const { sim, repo, cli } = await world();
  repo.addIssues(2);
  (await claimedInRun(repo)).complete('failure');
  sim.faults.fail({ method: 'GET', path: /git\/(matching-refs|ref)\/claims/, times: 'forever' });
  sim.log.clear();

  const commands = [['claim', '2'], ['next'], ['sweep'], ['release', '1']];
  for (const result of await Promise.all(commands.map((args) => cli(args))))
    expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('502') });
  expect(sim.log.writes).toEqual([]);
});

test.each([
  ['a read', { write: false }, false],
  ['a swap that took effect', { graphql: 'updateRefs' }, true],
  ['a new comment that took effect', { graphql: 'addComment' }, true],
])('Dropped connection: after a reset on %s, commands succeed once', async (_, match, after) => {
  const { sim, repo } = stage({ lag: 'harsh' });
  const fault = sim.faults.reset(match, { after });
  await agent(repo, 'a').claim();
  await agent(repo, 'a').release();
  expect(fault.hits).toBe(1);
  expect(eventsOf(repo)).toEqual(['claim', 'release']);
  expect(showing(repo)).toEqual(RELEASED);
});

test('Invisible run: a run that the token cannot see is unknown, kept and reported', async () => {
  const { sim, repo, token, cli } = await world();
  repo.addIssue();
  const run = sim.createRepo('acme/agents').startRun();
  await runner(repo, 'a', { run, token }).claim();
  run.complete('failure');
  sim.advance({ days: 3 });
  expect(await cli(['sweep'], { run: repo.startRun() })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/#1 .*acme\/agents/),
  });
  expect(showing(repo)).toEqual(heldBy('a'));
});

test("Own identity: everything works with an App's token, which may not GET /user", async () => {
  const { sim, repo, cli, installApp } = await world();
  repo.addIssue();
  const app = installApp();
  const token = app.token(app.install(repo));
  const user = await sim.fetch(`${sim.urls.api}/user`, { headers: { authorization: `token ${token}` } });
  expect(user.status).toBe(403);

  const a = agent(repo, 'a', { token });
  expect(await cli(['next', '--session', 'a'], { token })).toMatchObject({ code: 0, stdout: '1\n' });
  await a.renew();
  expect(await a.sweep()).toEqual({ 1: 'keep' });
  await a.release();
  expect(showing(repo)).toEqual(RELEASED);
});

test('Truncated scan: the dead claim is found behind 349 live ones, by sweep and by next', async () => {
  const { repo, operator } = stage({ issues: 350 });
  const runs = await copyClaims(repo, 350);
  runs.at(-1).complete('failure');
  expect(await agent(repo, 'b').next({ dryRun: true })).toEqual([350]);
  const swept = Object.entries(await operator.sweep());
  expect(swept).toHaveLength(350);
  expect(swept.filter(([, kind]) => kind !== 'keep')).toEqual([['350', 'release']]);
});

describe('Rate limit', () => {
  test.each([
    ['403 with retry-after', { status: 403 }],
    ['429 with retry-after', { status: 429 }],
    ['GraphQL 200 with errors', { kind: 'graphql' }],
  ])('%s is waited out within a bound, else exits 1 with the reset time', async (_, form) => {
    const { sim, repo, cli } = await world({ manualClock: true, start: Date.UTC(2026, 11, 1, 9) });
    repo.addIssue();
    sim.faults.rateLimit({}, { ...form, seconds: 1800 });
    expect(await cli(['claim', '1'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/rate limit.*2026-12-01.09:30/),
    });
    expect(showing(repo)).toEqual(UNTOUCHED);

    sim.faults.rateLimit({}, { ...form, seconds: 120 });
    const before = sim.now();
    await agent(repo, 'a').claim();
    expect(sim.now() - before).toBeGreaterThanOrEqual(120_000);
    expect(showing(repo)).toEqual(heldBy('a'));
  });
});
