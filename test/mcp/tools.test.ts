import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cloneOf, filesOn } from '../harness/clone.js';
import { recordOf } from '../harness/inspect.js';
import { world } from '../harness/world.js';
import { connect } from './client.js';

const says = (text: string | RegExp, isError = false) => ({ text: expect.stringMatching(text), isError });

test('an agent takes an issue to a pull request', async () => {
  const here = await world();
  const issue = here.repo.addIssue({ title: 'Fix the door', body: 'It squeaks.' });
  const clone = await cloneOf(here);
  const { client, call } = await connect(here, { cwd: clone.folder });
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join(' ')).toBe('next claim status push ask finish release');
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint)).toMatchObject([{ name: 'status' }]);

  const taken = await call('next', { checkout: true });
  expect(taken).toMatchObject({ ...says(/claimed #1[^]*Fix the door[^]*It squeaks/), json: { issue: 1 } });
  expect(taken.json.message).toBe(taken.text);
  expect(await call('status')).toMatchObject(says(/#1 +working/));

  await clone.commit({ oil: 'a drop' });
  expect(await call('push')).toMatchObject(says('pushed #1 to agent/issue-1'));
  clone.write({ rag: 'left over' });
  expect(await call('finish', { deliver: true })).toMatchObject(says('The pull request is #2'));
  expect(filesOn(here.repo, 'agent/issue-1')).toMatchObject({ oil: 'a drop', rag: 'left over' });

  await client.close();
  expect(recordOf(here.repo)).toMatchObject({ state: 'review', session: taken.json.session });
  expect(issue.labels).toEqual(['in-progress']);
});

test('one session holds an issue and a key, and must say which it gives back', async () => {
  const here = await world();
  const issue = here.repo.addIssue();
  const { call } = await connect(here);
  const { session } = (await call('claim', { issue: ' #1' })).json;
  expect((await call('claim', { key: 'Tidy' })).json).toMatchObject({ key: 'tidy', session });
  expect(await call('claim', { issue: 1 })).toMatchObject(says('held it already'));
  expect(await call('release')).toMatchObject(says(/#1.*Say which/, true));

  expect(await call('release', { issue: 1, reason: 'Too hard' })).toMatchObject(says('released #1'));
  expect(issue.labels).toEqual([]);
  expect(await call('finish', { outcome: 'failure' })).toMatchObject({ json: { key: 'tidy' } });
  expect(await call('push')).toMatchObject(says('You hold no claim', true));
});

test('a held issue and an empty backlog are ordinary answers', async () => {
  const here = await world();
  const issue = here.repo.addIssue({ labels: ['bug'] });
  const [first, second] = await Promise.all([connect(here), connect(here)]);
  expect(await first.call('next', { labels: ['bug', 'docs'] })).toMatchObject(says('Nothing to work on'));
  await first.call('next', { labels: 'BUG' });

  expect(await second.call('claim', { issue: 1 })).toMatchObject(says(/is held by[^]*Call next/));
  expect(await second.call('next')).toMatchObject(says('Tell the user'));
  expect(await second.call('release', { issue: 1 })).toMatchObject(says(/is held by[^]*Stop work/));
  await second.client.close();
  expect(issue.labels).toContain('in-progress');
});

test('bad arguments claim nothing, and the server goes on', async () => {
  const here = await world();
  const issue = here.repo.addIssue();
  const { call } = await connect(here);
  expect(await call('next', { milstone: '6' })).toMatchObject(says('milstone', true));
  expect(await call('release', { issue: 1, force: true })).toMatchObject(says('force', true));
  expect(await call('claim')).toMatchObject(says('needs a target', true));
  expect(await call('claim', { issue: 'one' })).toMatchObject(says('is not one issue', true));
  expect(await call('claim', { issue: 99 })).toMatchObject(says('does not exist', true));
  expect(issue.labels).toEqual([]);
  expect(await call('claim', { issue: 1, key: '' })).toMatchObject(says('claimed #1'));
});

test.each([
  ['GITHUB_TOKEN', 'No token was found'],
  ['GITHUB_REPOSITORY', 'No repository is named'],
])('with no %s it starts, and each call says what is missing', async (name, message) => {
  const here = await world();
  const { call } = await connect(here, { env: { [name]: undefined } });
  expect(await call('next')).toMatchObject(says(message, true));
  expect(await call('status')).toMatchObject(says(message, true));
});

test('a claim that a supervisor made for the agent is left to the supervisor', async () => {
  const here = await world();
  const [given, other] = here.repo.addIssues(2);
  await here.cli(['claim', '1', '--session', 'run']);
  const { client, call } = await connect(here, { env: { CLAIM_SESSION: 'run', CLAIM_ISSUE: '1' } });
  for (const name of ['next', 'finish', 'release'])
    expect(await call(name)).toMatchObject(says('You were started on #1'));
  expect(await call('claim', { issue: 1 })).toMatchObject(says('You were started on #1'));
  await client.close();
  expect([given.labels, other.labels]).toEqual([['in-progress'], []]);
});

test('a limit is an ordinary answer, which does not send the agent to another issue', async () => {
  const here = await world();
  here.repo.addIssues(2);
  here.repo.setFile('.github/claims.yml', 'max-active: 1');
  const { call } = await connect(here);
  await call('next');
  expect(await call('next')).toMatchObject(says(/max-active[^]*Start no new issue/));
  expect(await call('claim', { issue: 2 })).toMatchObject(says(/max-active[^]*Start no new issue/));
});

test('a question ends the claim, and the next claim brings its answer', async () => {
  const here = await world();
  const issue = here.repo.addIssue();
  const { call } = await connect(here);
  await call('next');
  expect(await call('ask', { question: 'Which oil?' })).toMatchObject(says('asked on #1'));
  expect(issue.labels).toEqual(['needs:human']);
  expect(await call('release')).toMatchObject(says('You hold no claim', true));

  here.sim.advance({ minutes: 5 });
  issue.comment('Linseed.', 'maintainer');
  here.sim.catchUp();
  expect(await call('next')).toMatchObject(says(/Which oil[^]*Linseed/));
});

test('under a supervisor, a question needs no token', async () => {
  const here = await world();
  const CLAIM_ASK_FILE = join(here.sandbox.folder(), 'question');
  const { call } = await connect(here, { env: { CLAIM_ASK_FILE, GITHUB_TOKEN: undefined } });
  expect(await call('ask', { question: 'Which oil?' })).toMatchObject(says('will be posted'));
  expect(readFileSync(CLAIM_ASK_FILE, 'utf8')).toContain('Which oil?');
});

test('finish gives the pull request its words, and publishes no file from before the agent', async () => {
  const here = await world();
  here.repo.addIssue();
  const clone = await cloneOf(here);
  clone.write({ 'diary.md': 'Private.' });
  const { call } = await connect(here, { cwd: clone.folder });
  await call('next', { checkout: true });
  clone.write({ oil: 'a drop' });
  expect(await call('finish', { deliver: true, 'summary-file': 'diary.md' })).toMatchObject(
    says('not written in this run', true),
  );
  await call('finish', { deliver: true, title: 'fix: oil it', summary: 'It is quiet.' });
  expect(here.repo.pulls[0].current).toMatchObject({
    title: 'fix: oil it',
    body: expect.stringMatching(/^It is quiet/),
  });
});

test('under work, finish only leaves word', async () => {
  const here = await world();
  const CLAIM_FINISH_FILE = join(here.sandbox.folder(), 'finish');
  const { call } = await connect(here, { env: { CLAIM_FINISH_FILE, GITHUB_TOKEN: undefined } });
  expect(await call('finish', { title: 'Oil it' })).toMatchObject(says('noted'));
  expect(JSON.parse(readFileSync(CLAIM_FINISH_FILE, 'utf8'))).toEqual({ isDone: true, title: 'Oil it' });
});
