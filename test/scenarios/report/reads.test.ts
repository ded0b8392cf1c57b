import { expect, test } from 'vitest';
import { renewed } from '../../../src/protocol/record/transitions.js';
import { agent, refFor, stage } from '../../harness/stage.js';
import { busyWeek, longPast, scribe } from './busy-week.js';
import { delivers, fails } from './scenery.js';

/** $15 in all: an archived merge, a merge that no sweep has seen, and a failure. */
async function smallWeek(options = {}) {
  const made = stage({ issues: 3, ...options });
  const { repo, operator } = made;
  (await delivers(repo, 1, 1)).merge();
  await operator.sweep();
  expect(repo.refs(refFor(1))).toEqual([]);
  (await delivers(repo, 4, 2, { closes: undefined })).merge();
  await fails(repo, 10, 3);
  return made;
}
const SMALL_WEEK = { chains: 3, merged: 2, costUsd: 15 };

test('whichever read fails, there is an error or the whole sum', async () => {
  const reference = await smallWeek();
  reference.sim.log.clear();
  await reference.command('report', { since: '1d' });
  const requests = reference.sim.log.entries.length;
  const outcomes = new Set<string>();
  for (let nth = 1; nth <= requests; nth++) {
    const { sim, command } = await smallWeek();
    sim.faults.fail({ nth }, { status: 403 });
    const result = await command('report', { since: '1d' }).catch((error: Error) => error);
    if (result instanceof Error)
      expect(result.message).toMatch(/^There is no report, since \S+ could not be read/);
    else {
      expect(result.json, `request ${nth}`).toMatchObject({ ...SMALL_WEEK, complete: false });
      expect(result.shortfall.kind).toBe('failed');
    }
    outcomes.add(result instanceof Error ? 'error' : 'flagged');
  }
  expect(outcomes).toContain('error');
});

test.each([false, true])(
  'a token that cannot read pull requests gets no report (hidden: %s)',
  async (hides) => {
    const { repo, command } = await smallWeek({ variant: { hidesForbiddenLinks: hides } });
    const token = repo.actionsToken({ pull_requests: 'none' });
    await expect(command('report', {}, { token })).rejects.toThrow('pull-requests: read');
  },
);

test('a record that cannot be read is named, and fails the command', async () => {
  const { repo, command } = await smallWeek();
  repo.writeCommit(refFor(3), '{"v":3}');
  const { json, text, shortfall } = await command('report');
  expect(json).toMatchObject({ ...SMALL_WEEK, complete: false, gaps: [{ issue: 3 }] });
  expect(json.waiting).toContainEqual(expect.objectContaining({ command: 'issue-claims release 3 --force' }));
  expect(shortfall).toEqual({
    kind: 'failed',
    message: expect.stringMatching(/may be too low.*#3.*version 3/),
  });
  expect(text).toContain(shortfall.message);
});

test('a record that is released and archived during the report counts once', async () => {
  const { sim, repo, command } = await smallWeek();
  repo.issue(2).close();
  const listing = sim.faults.hold({ path: /archived-claims/ });
  const reporting = command('report');
  await listing.arrived;
  await agent(repo).sweep();
  expect(repo.refs(refFor(2))).toEqual([]);
  listing.release();
  expect((await reporting).json).toMatchObject(SMALL_WEEK);
});

test.each([
  ['gives up on heavy queries', { queryLimit: { most: 40, answer: 502 } }],
  ['hides records from GraphQL', { hidesCustomRefCommits: true }],
])('a server that %s gives the same sums', async (_, variant) => {
  const { sim, repo, command } = stage({ issues: 0 });
  const truth = await busyWeek(repo, 60);
  Object.assign(sim.variant, variant);
  expect((await command('report')).json).toMatchObject({ ...truth, complete: true });
});

test('what lies before the period costs no request', async () => {
  const requestsAfter = async (past: number) => {
    const { sim, repo, command } = stage({ issues: 0 });
    await longPast(repo, past);
    const { begin, write } = await scribe(repo);
    const key = { number: 'nightly' };
    const working = begin(key);
    for (let count = 0; count < past; count++) write(key, renewed(working, 'renew'));
    await agent(repo, working.session).release('nightly');
    sim.advance({ days: 8 });
    await fails(repo, 2, 'nightly');
    sim.log.clear();
    expect((await command('report')).json).toMatchObject({ chains: 1, costUsd: 2 });
    return sim.log.entries.length;
  };
  expect(await requestsAfter(600)).toBe(await requestsAfter(1));
});

test('a broken settings file does not hide what was spent', async () => {
  const { repo, command } = await smallWeek();
  repo.setFile('.github/claims.yml', 'max-active: lots');
  const { json, text } = await command('report');
  expect(json).toMatchObject(SMALL_WEEK);
  expect(text).toContain('max-active');
});
