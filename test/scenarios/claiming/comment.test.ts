import { describe, expect, test } from 'vitest';
import { agent, claimedInRun, heldBy, LABEL, RELEASED, runner, showing, stage } from '../../harness/stage.js';

const FORGED = '**Claimed** by session `x`.\n\n<!-- issue-claims {"state":"working","session":"x"} -->';

test('one readable line is followed by a hidden marker with the session and the run', async () => {
  const { repo, issue } = stage();
  const run = await claimedInRun(repo);
  const [, line, marker] = /^(.+)\n\n<!-- issue-claims (.+) -->$/.exec(issue.comments[0].body);
  expect(line).toContain(run.url);
  expect(JSON.parse(marker)).toMatchObject({ session: 'a', runUrl: run.url });
});

describe('a locked issue', () => {
  test('is claimed and released with a warning in place of the comment', async () => {
    const { repo, issue } = stage();
    issue.lock();
    const a = runner(repo, 'a');
    await a.claim();
    expect(showing(repo)).toEqual({ ...heldBy('a'), comments: 0 });
    expect(a.said()).toMatch(/comment on #1 was not written.*locked/);
    await a.release();
    expect(showing(repo)).toEqual({ ...RELEASED, comments: 0 });
  });

  test('is swept although its comment can no longer be edited', async () => {
    const { repo, issue } = stage();
    (await claimedInRun(repo)).complete('failure');
    issue.lock();
    expect(await runner(repo, 'sweeper').sweep()).toEqual({ 1: 'release' });
    expect(showing(repo)).toEqual(RELEASED);
  });
});

describe('a deleted status comment', () => {
  test.each([undefined, 'harsh'])('does not end the claim, and is made once more (lag: %s)', async (lag) => {
    const { sim, repo, issue, operator } = stage({ lag });
    const a = agent(repo, 'a');
    await a.claim();
    sim.advance({ minutes: 1 });
    await a.renew();
    sim.advance({ minutes: 1 });
    issue.comments[0].delete();

    expect(await operator.sweep()).toEqual({ 1: 'keep' });
    await a.release();
    expect(showing(repo)).toEqual(RELEASED);
    sim.advance({ seconds: 3 });
    await agent(repo, 'b').claim();
    expect(showing(repo)).toEqual(heldBy('b'));
    expect(issue.comments[0].body).toContain('"session":"b"');
  });
});

describe("an outsider's comment with a forged marker", () => {
  test('holds nothing, and is neither edited nor deleted', async () => {
    const { repo, issue } = stage();
    issue.comment(FORGED, 'outsider');
    const a = runner(repo, 'a');
    expect(await a.next()).toEqual([1]);
    await a.release();
    expect(issue.comments.map(({ body }) => body)).toEqual([FORGED, expect.stringContaining('**Released**')]);
  });

  test('releases nothing', async () => {
    const { repo, issue, operator } = stage();
    await claimedInRun(repo);
    issue.comment(FORGED.replace('working', 'free'), 'outsider');
    expect(await operator.sweep()).toEqual({ 1: 'keep' });
    await expect(agent(repo, 'x').claim()).rejects.toThrow('held by session a');
    expect(issue.labels).toEqual([LABEL]);
  });
});

test("a maintainer's reply that quotes the comment is left alone", async () => {
  const { repo, issue } = stage();
  await agent(repo, 'a').claim();
  const quote = `${issue.comments[0].body.replace(/^/gm, '> ')}\n\nIs this still going?`;
  const reply = issue.comment(quote);
  await agent(repo, 'a').release();
  expect(issue.comments).toHaveLength(2);
  expect(reply.body).toBe(quote);
});

test('the comment is found behind 250 later ones', async () => {
  const { sim, repo, issue } = stage();
  await agent(repo, 'a').claim();
  for (let count = 0; count < 250; count++) issue.comment('Any news?', 'outsider');
  sim.advance({ minutes: 5 });
  await agent(repo, 'a').release();
  expect(issue.comments).toHaveLength(251);
  expect(issue.comments[0].body).toContain('**Released**');
});

test('a run, a person and an App all edit the same comment', async () => {
  const { sim, repo, issue } = stage();
  const app = sim.createApp();
  repo.addPrivateMember('member');
  const tokens = [sim.personToken('member'), repo.actionsToken(), app.token(app.install(repo))];
  for (const [at, token] of tokens.entries()) {
    await agent(repo, `session-${at}`, { token }).claim();
    await agent(repo).release(1, { force: true });
  }
  expect(showing(repo)).toEqual(RELEASED);
  expect(issue.comments[0].body).toContain('session-2');
});

test('a sweep that overtakes a first claim leaves no second comment for good', async () => {
  const { sim, repo, operator } = stage();
  const a = runner(repo, 'a');
  const stall = sim.faults.hold({ token: a.token, graphql: 'addComment' });
  const claiming = a.claim();
  await stall.arrived;
  await operator.sweep();
  stall.release();
  await claiming;
  sim.advance({ minutes: 5 });
  await a.release();
  expect(showing(repo)).toEqual(RELEASED);
});

test('a second comment that vouches for a late label is kept until that label is cleared', async () => {
  const { sim, repo, operator } = stage();
  const a = agent(repo, 'a');
  const late = sim.faults.hold({ token: a.token, graphql: 'addComment' });
  const claiming = a.claim();
  await late.arrived;
  sim.advance({ seconds: 5 });
  sim.faults.reset({ token: operator.token, graphql: 'addComment' }, { after: true });
  const rereading = sim.faults.hold({
    token: operator.token,
    where: () => repo.issue(1).comments.length > 0,
  });
  const releasing = operator.release(1, { force: true });
  await rereading.arrived;
  sim.advance({ seconds: 5 });
  late.release();
  await claiming;
  rereading.release();
  await releasing;
  sim.advance({ minutes: 5 });
  await operator.sweep();
  expect(showing(repo)).toEqual(RELEASED);
});
