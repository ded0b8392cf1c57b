import { expect, test } from 'vitest';
import { withdraw } from '../../../src/claims/operations/release.js';
import { contextFor } from '../../harness/in-process.js';
import { agent, commentOn, recordOf, runner, showing, stage, successorIn } from '../../harness/stage.js';
import { HARSH_LAG } from '../../simulator/settings.js';
import { inReview, PARKED, toReview } from './scenery.js';

test('a rework comes before a new issue, on the branch and in the conversation of its pull request', async () => {
  const { repo, pull, command } = await inReview({ issues: 2, head: 'agents-own-name' });
  pull.check('unit', 'failure');
  expect((await command('next', { 'dry-run': true })).json.issues).toEqual([1]);
  expect(showing(repo).state).toBe('review');
  const { json } = await command('next', { count: 2 });
  expect(json).toMatchObject({ issues: [1, 2], branch: 'agents-own-name', agentSessionId: 'talk' });
  expect(json).toMatchObject({ pullRequest: pull.number, rework: 'checks' });
  expect(commentOn(repo)).toContain('since pull request #3 has failed checks');
});

test("a continuation of a rework stays on the pull request's branch, whatever its flags say", async () => {
  const { sim, repo, pull } = await inReview({ head: 'fix' });
  pull.check('unit', 'failure');
  const flags = { continuations: 1, branch: 'elsewhere' };
  const first = runner(repo, undefined, { flags });
  await first.next();
  sim.advance({ minutes: 20 });
  repo.push('fix');
  expect(await first.finish()).toMatchObject({ decision: 'continue' });
  const { record } = await runner(repo, undefined, { run: successorIn(repo).begin(), flags }).nextClaim();
  expect(record).toMatchObject({ policy: { branch: 'fix' }, chain: { rework: { cause: 'checks' } } });
});

test('with max-reworks at 0, nothing is served and no request is spent', async () => {
  const { sim, pull, worker } = await inReview({ settings: '' });
  pull.check('unit', 'failure');
  sim.log.clear();
  expect(await worker().next()).toEqual([]);
  expect(JSON.stringify(sim.log.entries)).not.toMatch(/mergeable|statusCheckRollup/);
  expect(await worker({ 'max-reworks': 1 }).next()).toEqual([1]);
  expect(JSON.stringify(sim.log.entries)).toMatch(/statusCheckRollup/);
});

test('a conflict is found though GitHub has not looked yet, and is served once', async () => {
  const { repo, turn } = await inReview();
  expect(await turn()).toBeUndefined();
  repo.setFile('1.txt', 'theirs');
  expect(await turn()).toBe('conflict');
  repo.setFile('other.txt', 'more');
  expect(await turn()).toBeUndefined();
});

test('a request for changes is served once however the head moves, and a new one again', async () => {
  const { pull, turn } = await inReview();
  pull.review('changes_requested');
  expect([await turn({ pushes: true }), await turn()]).toEqual(['review', undefined]);
  pull.review('changes_requested');
  pull.check('unit', 'failure');
  expect([await turn(), await turn()]).toEqual(['review', undefined]);
});

test('a failure beyond the first hundred checks is found', async () => {
  const { pull, turn } = await inReview();
  for (let at = 0; at < 230; at++) pull.check(`job ${at}`, at === 220 ? 'timed_out' : 'success');
  expect(await turn()).toBe('checks');
});

test('rework keeps to the scope, and leaves an issue with a skip label alone', async () => {
  const { issue, pull, worker } = await inReview();
  pull.status('ci/jenkins', 'error');
  issue.label('area:api');
  expect(await worker().next({ scope: { labels: ['area:web'] } })).toEqual([]);
  issue.label('blocked');
  expect(await worker().next()).toEqual([]);
  issue.unlabel('blocked');
  expect(await worker().next({ scope: { labels: ['area:api'] } })).toEqual([1]);
});

test.each([
  ['an outage', { outcome: 'outage' }],
  ['an interruption', { outcome: 'cancelled', interrupted: true }],
  ['an agent that never started', { outcome: 'skipped' }],
])('a rework is not used up by %s', async (_, ending) => {
  const { sim, repo, pull, turn } = await inReview({ settings: 'max-reworks: 1' });
  pull.check('unit', 'failure');
  expect(await turn(ending)).toBe('checks');
  expect(showing(repo).state).toBe('review');
  sim.advance({ hours: 1 });
  expect([await turn(), await turn()]).toEqual(['checks', undefined]);
});

test('a rework whose claim could not be told to its worker goes back to review', async () => {
  const { repo, pull, worker, turn } = await inReview({ settings: 'max-reworks: 1' });
  pull.check('unit', 'failure');
  await withdraw(contextFor(repo), { claims: [await worker().nextClaim()] });
  expect(showing(repo).state).toBe('review');
  expect(await turn()).toBe('checks');
});

test('a rework that a pause stops is not used up, and is not served during the pause', async () => {
  const { repo, pull, worker, command, turn } = await inReview({ settings: 'max-reworks: 1' });
  pull.check('unit', 'failure');
  const one = worker();
  await one.next();
  await command('pause');
  expect(await one.finish({ decision: 'continue' })).toMatchObject({ decision: 'review' });
  expect(await turn()).toBeUndefined();
  await command('resume');
  expect(await turn()).toBe('checks');
  expect(recordOf(repo).tally.reworks).toBe(1);
});

test.each(['retry', 'removing the label'])('at the limit the issue is parked, until %s', async (how) => {
  const { repo, issue, pull, worker, command, turn } = await inReview({ settings: 'max-reworks: 1' });
  pull.review('changes_requested');
  expect([await turn({ pushes: true }), await turn()]).toEqual(['review', undefined]);
  expect(issue.labels).not.toContain(PARKED);
  pull.check('unit', 'failure');
  expect(await Promise.all([worker().next(), worker().next()])).toEqual([[], []]);
  expect(showing(repo)).toMatchObject({ state: 'review', labels: ['in-progress', PARKED] });
  expect(commentOn(repo)).toContain('max-reworks is used up (1 of 1): remove');
  expect((await command('status')).text).toContain('issue-claims retry 1');
  if (how === 'retry') await command('retry', { issue: 1 });
  else issue.unlabel(PARKED);
  expect([await turn(), await turn()]).toEqual(['checks', undefined]);
});

test('max-review does not stop rework, but max-active does', async () => {
  const { repo, pull, worker } = await inReview({ issues: 2, settings: 'max-reworks: 1\nmax-active: 1' });
  const other = worker();
  await other.claim(2);
  pull.check('unit', 'failure');
  expect(await worker().next()).toEqual([]);
  await other.release(2);
  repo.setFile('.github/claims.yml', 'max-reworks: 1\nmax-review: 1');
  expect(await worker().next({ count: 2 })).toContain(1);
});

test('a rework that issue-budget forbids parks the issue', async () => {
  const { issue, pull, turn } = await inReview({ settings: 'max-reworks: 3\nissue-budget: 1' });
  pull.check('unit', 'failure');
  expect(await turn()).toBeUndefined();
  expect(issue.labels).toContain(PARKED);
});

test.each([
  ['checks', /"checks: read"/],
  ['statuses', /"statuses: read"/],
  ['actions', /"actions: read"/],
])('a token without %s never takes the checks for green', async (scope, named) => {
  const { repo, pull } = await inReview();
  pull.check('unit', 'success');
  pull.status('deploy', 'success');
  const limited = agent(repo, 'a', { token: repo.actionsToken({ [scope]: 'none' }) });
  await expect(limited.next()).rejects.toThrow(named);
  const { number } = repo.addIssue();
  expect(await limited.next()).toEqual([number]);
  expect(limited.said()).toMatch(named);
  pull.review('changes_requested');
  expect(await limited.next()).toEqual([1]);
});

test('doctor tries the permissions of rework only if it is on', async () => {
  const { repo, command } = stage();
  const failed = async (inputs) => {
    const { json } = await command('doctor', inputs, { token: repo.actionsToken({ checks: 'none' }) });
    return JSON.stringify(json).includes('\\"checks: read\\"');
  };
  expect([await failed({}), await failed({ 'max-reworks': 1 })]).toEqual([false, true]);
});

test('looking for rework in 30 reviews takes 4 requests', async () => {
  const { sim, repo } = stage({ issues: 30 });
  for (let issue = 1; issue <= 30; issue++) (await toReview(repo, issue)).mergeable();
  sim.advance({ minutes: 1 });
  const cost = async (allowed: number) => {
    sim.log.clear();
    expect(await agent(repo, 'a', { flags: { 'max-reworks': allowed } }).next()).toEqual([]);
    return sim.log.entries.length;
  };
  expect((await cost(1)) - (await cost(0))).toBeLessThanOrEqual(4);
});

test("a pull request's number cannot be claimed, and the error names its issue", async () => {
  const { repo, pull, worker } = await inReview({ issues: 2 });
  await expect(worker().claim(pull.number)).rejects.toThrow(/It is for #1\. .*issue-claims claim 1$/);
  const linked = repo.openPull({ head: 'other', closes: 2 });
  await expect(worker().claim(linked.number)).rejects.toThrow(/It is for #2\./);
});

function withOutsider(settings: string) {
  const made = stage({ issues: 0, settings, repo: { private: false } });
  const issue = made.repo.addIssue({ author: 'stranger', labels: ['bug'], triagedBy: 'maintainer' });
  const edit = () => {
    made.sim.advance({ minutes: 1 });
    issue.edit({ body: 'Something else.' }, 'stranger');
    made.sim.advance({ minutes: 1 });
  };
  return { ...made, issue, edit };
}

test("an outsider's edit stops rework until the issue is let in again", async () => {
  const { repo, issue, edit } = withOutsider('max-reworks: 1');
  (await toReview(repo)).check('unit', 'failure');
  edit();
  expect(await agent(repo, 'a').next()).toEqual([]);
  issue.unlabel('agent');
  issue.label('agent');
  expect(await agent(repo, 'a').next()).toEqual([1]);
});

test("an outsider's edit stops a continuation, uncounted", async () => {
  const { repo, working, edit } = withOutsider('');
  const holder = await working();
  edit();
  expect(await holder.finish()).toMatchObject({ decision: 'release' });
  expect(recordOf(repo).ending).toMatchObject({ cause: 'edited', count: 'uncounted' });
});

test("an outsider's edit during a handoff turns the successor away", async () => {
  const { repo, handedOff, successor, edit } = withOutsider('');
  await handedOff();
  edit();
  const late = successor();
  await expect(late.claim()).rejects.toThrow(/edited since it was let in/);
  expect(await late.next()).toEqual([]);
  expect(recordOf(repo).ending).toMatchObject({ cause: 'edited' });
});

test.each([1, 2, 3, 4, 5])('under lag that jitters, each head is served once (seed %i)', async (seed) => {
  const lag = { ...HARSH_LAG, jitter: true };
  const { sim, repo, pull, worker } = await inReview({ seed, lag });
  for (let head = 0; head < 3; head++) {
    repo.push('agent/issue-1');
    pull.check('unit', 'failure');
    sim.advance({ minutes: 1 });
    const workers = [worker(), worker(), worker()];
    const taken = await Promise.all(workers.map((one) => one.next()));
    expect(taken.flat()).toEqual([1]);
    await workers[taken.findIndex(({ length }) => length > 0)].finish({ outcome: 'success' });
    expect(await worker().next()).toEqual([]);
  }
});
