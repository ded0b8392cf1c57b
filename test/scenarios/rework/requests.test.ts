import { expect, test } from 'vitest';
import { agent, commentOn, recordOf, runner, showing } from '../../harness/stage.js';
import { inReview, PARKED, toReview } from './scenery.js';

const onLine = (body = 'Rename it.') => ({ comments: [{ path: '1.txt', line: 1, body }] });
const said = (pull) => pull.comments.map(({ body }) => body);
const CRASH = { outcome: 'failure', report: { usedTools: false } };

test.each([
  ["its own author's inline comment", (pull) => pull.review('commented', onLine())],
  ['a comment that calls the agent', (pull) => pull.comment('Nearly.\r\n/agent rename it')],
  [
    'an approval that calls it',
    (pull) => pull.review('approved', { body: '/agent squash it', by: 'colleague' }),
  ],
  [
    "a call in reply to a stranger's finding",
    (pull) =>
      pull.replyTo(pull.review('commented', { ...onLine(), by: 'stranger' }).threads[0], '/agent do that'),
  ],
  ["a listed bot's finding", (pull) => pull.review('commented', { ...onLine(), by: 'linty[bot]' })],
  [
    'a call that a flood has buried',
    (pull) => {
      for (let at = 0; at < 250; at++)
        pull.comment(at === 120 ? '/agent rename it' : '+1', at === 120 ? undefined : 'stranger');
    },
  ],
  [
    'a thread behind many resolved ones',
    (pull) => {
      for (let at = 0; at < 130; at++) pull.review('commented', onLine()).threads[0].resolved = at !== 125;
    },
  ],
])('%s brings an agent, once', async (_, act) => {
  const { repo, pull, turn } = await inReview({
    author: 'maintainer',
    settings: 'max-reworks: 3\nreview-bots: linty',
  });
  repo.addCollaborator('colleague');
  act(pull);
  expect([await turn(), await turn()]).toEqual(['review', undefined]);
});

test.each([
  ['thanks', (pull) => pull.comment('Thanks! I may ask /agent later.')],
  ['a review with only words', (pull) => pull.review('commented', { body: 'Looks good so far.' })],
  ['an approval with a nit', (pull) => pull.review('approved', onLine())],
  [
    'changes that their reviewer has since approved',
    (pull) => pull.review('changes_requested', onLine()) && pull.review('approved'),
  ],
  ['a dismissed review', (pull) => (pull.review('changes_requested', onLine()).state = 'dismissed')],
  ['a resolved thread', (pull) => (pull.review('commented', onLine()).threads[0].resolved = true)],
  ['a review that is not submitted', (pull) => pull.review('pending', onLine('/agent rename it'))],
  ['a hidden call', (pull) => (pull.comment('/agent rename it').hidden = true)],
  ["a stranger's call", (pull) => pull.comment('/agent rename it', 'stranger')],
  ["a triager's review", (pull) => pull.review('changes_requested', { ...onLine(), by: 'triager' })],
  ["an unlisted bot's review", (pull) => pull.review('changes_requested', { ...onLine(), by: 'other[bot]' })],
  ["a stranger with a listed bot's name", (pull) => pull.comment('/agent rename it', 'linty')],
  [
    'a check that fails on the base too',
    (pull) => [pull, pull.repo].map((on) => on.check('unit', 'failure')),
  ],
])('%s costs nothing', async (_, act) => {
  const { repo, pull, turn } = await inReview({
    repo: { private: false },
    settings: 'max-reworks: 3\nreview-bots: linty',
  });
  repo.addCollaborator('triager', 'triage');
  act(pull);
  expect([await turn(), repo.issue(1).labels]).toEqual([undefined, ['in-progress']]);
});

test('a rework answers the requests that existed at its claim, in one reply, and asks their reviewers again', async () => {
  const { repo, pull, worker, turn } = await inReview({ author: 'maintainer' });
  repo.addCollaborator('colleague');
  pull.review('changes_requested', { ...onLine(), by: 'colleague' });
  pull.review('commented', onLine());
  pull.check('unit', 'failure');
  const one = worker();
  await one.next();
  const late = pull.comment('/agent and a test');
  await one.finish({ outcome: 'success', words: 'I disagree.\n/agent go on' });
  expect(said(pull)).toEqual([late.body, expect.stringContaining('I disagree.')]);
  expect([...pull.requestedReviewers]).toEqual(['colleague']);
  // The reply is under a writer's login, and has a line that would call the agent.
  expect([await turn(), await turn()]).toEqual(['review', undefined]);
  expect(recordOf(repo).ending.rework.keys).toEqual([`review ${late.nodeId}`]);
});

test('a check that fails later on the same commit is a new request', async () => {
  const { pull, turn } = await inReview();
  pull.check('lint', 'failure');
  expect([await turn(), await turn()]).toEqual(['checks', undefined]);
  pull.check('unit', 'failure');
  expect([await turn(), await turn()]).toEqual(['checks', undefined]);
});

test('a claim by number answers the open requests too, so that nobody pays for them again', async () => {
  const { pull, worker, turn } = await inReview();
  pull.review('changes_requested');
  const one = worker();
  await one.claim(1);
  await one.finish({ outcome: 'success' });
  expect(await turn()).toBeUndefined();
});

test('a rework that crashes is tried again, then parked, and a new request allows one more', async () => {
  const { repo, issue, pull, turn } = await inReview({ settings: 'max-reworks: 2' });
  pull.review('changes_requested');
  expect(await turn(CRASH)).toBe('review');
  expect([commentOn(repo), said(pull)]).toEqual([expect.stringContaining('An agent will be sent back'), []]);
  expect([await turn(CRASH), issue.labels]).toEqual(['review', ['in-progress', PARKED]]);
  expect(said(pull)).toEqual([expect.stringMatching(/No agent comes back.*used up \(2 of 2\)[^]*\/agent/)]);
  expect(await turn()).toBeUndefined();

  pull.comment('/agent try again');
  expect([await turn(CRASH), await turn(), issue.hasLabel(PARKED)]).toEqual(['review', undefined, true]);
  pull.comment('/agent once more');
  expect([await turn(), await turn(), issue.labels]).toEqual(['review', undefined, ['in-progress']]);
  expect(recordOf(repo).tally).toMatchObject({ reworks: 4, served: expect.objectContaining({ length: 3 }) });
});

test('a run that died is sent again, unless it had pushed, which the reviewer is told', async () => {
  const { sim, repo, pull, operator, turn } = await inReview();
  pull.review('changes_requested');
  for (const pushes of [false, true]) {
    const doomed = runner(repo);
    expect(await doomed.next()).toEqual([1]);
    sim.advance({ minutes: 20 });
    if (pushes) repo.push('agent/issue-1');
    doomed.run.complete('failure');
    expect(await operator.sweep()).toEqual({ 1: 'review' });
  }
  expect([await turn(), said(pull)]).toEqual([
    undefined,
    [expect.stringContaining('stopped before it had finished')],
  ]);
});

test.each([
  ['a bot', 'linty[bot]'],
  ["a bot with a person's account", 'linty'],
])('%s and the agent cannot keep each other going', async (_, by) => {
  const { repo, issue, pull, turn } = await inReview({ settings: 'max-reworks: 2\nreview-bots: [linty]' });
  repo.addCollaborator('linty');
  const turns = [];
  for (let round = 0; round < 5; round++) {
    pull.review('commented', { ...onLine(), by });
    turns.push(await turn({ pushes: true }));
  }
  expect([turns.filter(Boolean).length, issue.hasLabel(PARKED), pull.requestedReviewers.size]).toEqual([
    2,
    true,
    0,
  ]);
  expect(said(pull).filter((body) => body.includes('No agent comes back'))).toHaveLength(1);
});

test.each([
  ['a release', (one) => one.release()],
  ['a decision to release', (one) => one.finish({ outcome: 'failure', decision: 'release' })],
  ['a forced release', (_, { operator }) => operator.release(1, { force: true })],
  [
    'a refused push and a retry',
    async (one, { command, pull }) => {
      const delivery = {
        target: 1,
        problem: 'Refused.',
        stop: { cause: 'unpushed' },
        onPull: { number: pull.number },
      };
      await one.finish({ outcome: 'success', delivery });
      expect(said(pull)).toEqual([expect.stringMatching(/lacks the latest work[^]*No agent comes back/)]);
      await command('retry', { issue: 1 });
    },
  ],
])('after %s the pull request is still in review, and its request open', async (_, end) => {
  const made = await inReview();
  made.pull.review('changes_requested');
  const one = made.worker();
  await one.next();
  await end(one, made);
  expect(showing(made.repo)).toMatchObject({ state: 'review', labels: ['in-progress'] });
  expect([await made.turn(), await made.turn()]).toEqual(['review', undefined]);
});

test('a rework that is given back counts, so that an agent cannot be sent for ever', async () => {
  const { issue, pull, worker } = await inReview({ settings: 'max-reworks: 1' });
  pull.review('changes_requested');
  const one = worker();
  await one.next();
  await one.release();
  expect([await worker().next(), issue.hasLabel(PARKED)]).toEqual([[], true]);
});

test.each([
  ['an answer', ({ issue }) => issue.comment('The new one.')],
  ['a call on the pull request', ({ pull }) => pull.comment('/agent the new one')],
  ['taking the label off', ({ issue }) => issue.unlabel(PARKED)],
])('a rework that asks keeps its place in review, and goes on after %s', async (_, reply) => {
  const made = await inReview({ issues: 2, settings: 'max-reworks: 1\nmax-review: 1' });
  const { repo, pull, worker, turn, command } = made;
  pull.check('unit', 'failure');
  expect([await turn({ question: 'Which API?', pushes: true }), await worker().next()]).toEqual([
    'checks',
    [],
  ]);
  expect(said(pull)).toEqual([expect.stringMatching(/Which API\?[^]*reply on #1/)]);
  expect((await command('status')).text).toContain('the agent asks: Which API?');
  reply(made);
  expect(await worker().next({ dryRun: true })).toEqual([1]);
  const one = worker();
  expect(await one.brief(await one.nextClaim())).toContain('Which API?');
  await one.finish({ outcome: 'success' });
  expect([await turn(), showing(repo).labels]).toEqual([undefined, ['in-progress']]);
});

test("the finish that follows a rework's ask records the run's cost once", async () => {
  const { repo, pull } = await inReview();
  pull.review('changes_requested');
  const asker = runner(repo, 'a');
  await asker.next();
  asker.work();
  await asker.ask('Which API?');
  for (let repeat = 0; repeat < 2; repeat++)
    await asker.finish({ outcome: 'success', report: { costUsd: 2 } });
  expect(recordOf(repo)).toMatchObject({
    state: 'review',
    total: { usd: 3, unpricedRuns: 0 },
    tally: { usd: 3 },
  });
});

test("a person's request on a draft unparks it, and its failed checks do not", async () => {
  const { repo, operator, turn } = await inReview({ issues: 2 });
  const first = agent(repo, 'a');
  await first.claim(2);
  first.work(2);
  const draft = repo.openPull({ head: 'agent/issue-2', closes: 2, draft: true });
  await first.finish({ outcome: 'failure' }, 2);
  draft.check('unit', 'failure');
  expect([await turn(), repo.issue(2).labels]).toEqual([undefined, [PARKED]]);
  draft.comment('/agent go on');
  expect([await turn(CRASH), await turn()]).toEqual(['review', undefined]);
  draft.comment('/agent go on, please');
  const second = agent(repo, 'b');
  expect([await second.next(), repo.issue(2).labels]).toEqual([[2], ['in-progress']]);
  draft.markReady();
  await second.finish({ outcome: 'success' }, 2);
  expect([await turn(), await operator.sweep()]).toEqual([undefined, { 1: 'keep', 2: 'keep' }]);
});

test('status and report say what each pull request waits for', async () => {
  const { sim, repo, command, turn } = await inReview({ issues: 7, settings: 'max-reworks: 1' });
  const pulls = [repo.pulls[0]];
  for (let issue = 2; issue <= 7; issue++) pulls.push(await toReview(repo, issue));
  pulls[1].check('unit', 'failure');
  await turn();
  pulls[2].review('approved');
  pulls[3].review('changes_requested');
  repo.setFile('5.txt', 'theirs');
  pulls[4].mergeable();
  pulls[5].check('lint', 'failure');
  repo.issue(6).assign('maintainer');
  pulls[6].check('lint', 'failure');
  sim.advance({ minutes: 1 });
  const { claims, fleet } = (await command('status')).json;
  expect(claims.map(({ evidence }) => evidence.replace(/^pull request #\d+ /, ''))).toEqual([
    'waits for a review',
    'has failed checks, and no agent is sent, since one has answered already, or the base fails too',
    'is approved, and waits to be merged',
    'has changes requested',
    'conflicts with its base',
    'has failed checks, and no agent is sent, since it is assigned to maintainer',
    'has failed checks',
  ]);
  expect(fleet.waiting.map(({ issue }) => issue)).toEqual([1, 2, 3, 6]);
  expect((await command('status', { issue: 5 })).json.claim.next).toBe('an agent is sent back');
  expect((await command('report', { 'max-reworks': 0 })).text).toMatch(
    /conflicts with its base, and no agent is sent, since max-reworks is 0/,
  );
});

test('a reply whose answer is lost is posted once, though comments lag', async () => {
  const { sim, pull, worker } = await inReview({ lag: 'harsh' });
  pull.review('changes_requested');
  sim.advance({ minutes: 1 });
  const one = worker();
  await one.next();
  sim.advance({ minutes: 20 });
  const fault = sim.faults.reset({ method: 'POST', path: '/comments' }, { after: true });
  await one.finish({ outcome: 'success', words: 'Done.' });
  expect([fault.hits, said(pull)]).toEqual([1, [expect.stringContaining('Done.')]]);
});
