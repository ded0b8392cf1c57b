import { expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

async function claimed() {
  const board = stage({ issues: 0 });
  const issue = board.repo.addIssue();
  const mine = { issue: 1, session: 'a' };
  await board.command('claim', mine);
  board.sim.advance({ minutes: 1 });
  return { ...board, issue, verify: () => board.command('verify', mine) };
}

test('it prints nothing while the claim is yours, and exits 4 once a rival pull request opens', async () => {
  const { repo, cli } = await world();
  const issue = repo.addIssue();
  const env = { CLAIM_SESSION: 'a' };
  await cli(['claim', '1'], { env });
  expect(await cli(['verify', '1'], { env })).toMatchObject({ code: 0, stdout: '' });
  repo.openPull({ head: 'other-fix', closes: issue, author: 'colleague' });
  expect(await cli(['verify', '1'], { env })).toMatchObject({
    code: 4,
    stderr: expect.stringMatching(/#2, from other-fix.*Do not push/),
  });
});

test.each([
  ['its own pull request', ({ repo }) => repo.openPull({ head: 'agent/issue-1', closes: 1 })],
  ["a fork's pull request", ({ repo }) => repo.openPull({ head: 'fix', closes: 1, fork: true })],
  ['a closed pull request', ({ repo }) => repo.openPull({ head: 'fix', closes: 1 }).close()],
  ['a quiet spell past the window that nobody settled', ({ sim }) => sim.advance({ hours: 3 })],
])('it passes despite %s, and counts as a sign of life', async (_, happen) => {
  const board = await claimed();
  happen(board);
  expect((await board.verify()).json.verified).toBe(true);
  expect(await board.verdict(1)).toBe('CLAIMED');
});

test.each([
  ['closed', ({ issue }) => issue.close()],
  ['deleted', ({ issue }) => issue.delete()],
  ['not claimed', ({ command }) => command('release', { issue: 1, force: true })],
  ['held by session b', ({ sim, command }) => (sim.advance({ hours: 3 }), command('next', { session: 'b' }))],
])('it refuses when the issue is %s', async (cause, happen) => {
  const board = await claimed();
  await happen(board);
  const attempt = board.verify();
  await expect(attempt).rejects.toThrow(HeldError);
  await expect(attempt).rejects.toThrow(`#1 is ${cause}`);
});

test('a stale read of the record does not pass it', async () => {
  const { sim, command, verify } = await claimed();
  await command('release', { issue: 1, force: true });
  await command('claim', { issue: 1, session: 'b' });
  sim.lag.refs = 5;
  await expect(verify()).rejects.toThrow(/held by session b/);
});

test('it fails, without calling the claim lost, when pull requests cannot be read', async () => {
  const { repo, command } = await claimed();
  repo.openPull({ head: 'other-fix', closes: 1 });
  const attempt = command(
    'verify',
    { issue: 1, session: 'a' },
    { token: repo.actionsToken({ pull_requests: 'none' }) },
  );
  await expect(attempt).rejects.toThrow('pull-requests: read');
  await expect(attempt).rejects.not.toThrow(HeldError);
});
