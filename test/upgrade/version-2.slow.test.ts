import { expect, test } from 'vitest';
import { decodeRecord } from '../../src/protocol/record/storage.js';
import { branchOf, recordOf } from '../harness/stage.js';
import { world } from '../harness/world.js';
import { oldBundles, VERSION_2 } from './old-bundles.js';

const oldIn = oldBundles(VERSION_2);

/** The released bundles leave #1 in review, #2 with a question, #3 archived, #4 after an outage, #5 at work, and a pause. */
async function leftByTheRelease() {
  const made = await world({ manualClock: true });
  const { sim, repo } = made;
  repo.addIssues(6);
  const by =
    ({ cli }) =>
    async (line: string, ...rest: string[]) => {
      const { code, stdout, stderr } = await cli([...line.split(' '), ...rest, '--json']);
      expect([0, 3], stderr).toContain(code);
      return JSON.parse(stdout);
    };
  const old = by(oldIn(made));
  for (const issue of [1, 2, 3, 4, 5]) await old(`claim ${issue} --session s${issue} --pool p${issue}`);
  sim.advance({ minutes: 20 });
  const pulls = [1, 3].map((issue) => repo.openPull({ head: branchOf(issue), closes: issue }));
  for (const issue of [1, 3])
    await old(
      `finish ${issue} --session s${issue} --outcome success --cost ${issue} --agent-session-id talk`,
    );
  await old('ask 2 --session s2 --question', 'Which API?');
  pulls[1].merge();
  sim.advance({ minutes: 1 });
  await old('sweep');
  await old('finish 4 --session s4 --outcome outage');
  await old('pause --reason dear');
  return { ...made, old, today: by(made), pull: pulls[0] };
}

test('every record that the release wrote opens whole, and shows as it did', async () => {
  const { repo, old, today } = await leftByTheRelease();
  const refs = [...repo.refs('refs/claims/'), ...repo.refs('refs/archived-claims/')];
  expect(refs.join()).toMatch(/pause.*pools\/p4.*archived-claims\/issues\/3@/);
  for (const { message } of refs.flatMap((ref) => repo.history(ref))) {
    const { v, nonce, ...stored } = JSON.parse(message);
    expect([v, decodeRecord(message, 0)]).toEqual([2, stored]);
  }
  // `evidence` is a sentence for people, and is not stored.
  const facts = (shown) => JSON.stringify(shown, (key, value) => (key === 'evidence' ? undefined : value));
  for (const line of ['status', ...[1, 2, 3, 4, 5].map((issue) => `status ${issue}`)])
    expect(JSON.parse(facts(await today(line)))).toEqual(JSON.parse(facts(await old(line))));
  // The two reports are made a moment apart.
  const { since, until, ...figures } = await old('report');
  expect(await today('report')).toMatchObject(figures);
});

test('its pause, its rest, its question, its review and its archive all go on', async () => {
  const { sim, repo, today, pull } = await leftByTheRelease();
  expect((await today('next')).limit.why).toContain('dear');
  expect((await today('next --pool p4')).resting.pool).toBe('p4');
  expect(await today('resume')).toMatchObject({ wasPaused: true, woken: ['p4'] });

  repo.issue(2).comment('The second.');
  sim.advance({ minutes: 1 });
  expect((await today('next')).issue).toBe(2);
  expect(recordOf(repo, 2).chain.question.text).toBe('Which API?');

  pull.check('test', 'failure');
  sim.advance({ minutes: 1 });
  expect(await today('next --max-reworks 1 --pool p1')).toMatchObject({
    issue: 1,
    rework: 'checks',
    agentSessionId: 'talk',
  });

  repo.issue(3).reopen();
  await today('claim 3');
  expect(recordOf(repo, 3).total.usd).toBe(3);
});
