import { expect, test } from 'vitest';
import { agent, LABEL, recordOf, showing, stage, UNTOUCHED } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

function expectNothingLeft(sim) {
  for (const repo of sim.repos.values()) {
    for (const { number } of repo.issues.values()) {
      // A claim that could not be labelled is undone, which leaves a free record.
      const undone = recordOf(repo, number)?.event === 'undo';
      expect(showing(repo, number)).toEqual({ ...UNTOUCHED, ...(undone && { state: 'free' }) });
    }
  }
}

const without = (permissions) => (repo) => ({ token: repo.actionsToken(permissions) });

/** The cause, how it comes about, and the words that must name it. */
const CAUSES = [
  ['a wrong token', () => ({ token: 'ghp_revoked' }), /token is wrong or has expired/],
  ['no contents: write', without({ contents: 'read' }), /contents: write/],
  ['no issues: write', without({ issues: 'read' }), /issues: write/],
  ['a closed issue', (repo) => repo.issue(1).close(), /#1 is closed/],
  ['a deleted issue', (repo) => repo.issue(1).delete(), /#1 was deleted/],
  [
    'a transferred issue',
    (repo) => void repo.issue(1).transfer(repo.sim.createRepo('acme/elsewhere')),
    /#1 .*was transferred/,
  ],
  [
    "a pull request's number",
    (repo) => ({ number: repo.openPull({ head: 'topic' }).number }),
    /#2 is a pull request/,
  ],
];

test.each(CAUSES)('%s: the CLI and the Action name it and leave nothing', async (_, arrange, words) => {
  const { sim, repo, cli, action } = await world();
  repo.addIssue();
  const { number = 1, token } = arrange(repo) ?? {};

  expect(await cli(['claim', String(number)], { token })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(words),
  });
  expect(await action({ command: 'claim', issue: number }, { token })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(words),
    outputs: { claimed: 'false' },
  });
  expectNothingLeft(sim);
});

test('a missing token is named before any request', async () => {
  const { sim, sandbox, cli, action } = await world();
  // An empty PATH keeps a `gh` on this machine from being asked.
  const local = await cli(['claim', '1'], { token: null, env: { PATH: sandbox.folder() } });
  expect(local).toMatchObject({ code: 1, stderr: expect.stringContaining('GITHUB_TOKEN') });
  const step = await action({ command: 'next' }, { token: null });
  expect(step).toMatchObject({ code: 1, stdout: expect.stringContaining('token is empty') });
  expect(sim.log.entries).toEqual([]);
});

test('an unknown flag is named before any request', async () => {
  const { sim, cli } = await world();
  expect(await cli(['next', '--milstone', '6'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--milstone'),
  });
  expect(sim.log.entries).toEqual([]);
});

test.each([
  [{ contents: 'none' }, /contents: read/],
  [{ contents: 'read' }, /contents: write/],
  [{ issues: 'none' }, /issues: read/],
  [{ issues: 'read' }, /issues: write/],
])('claim and next with %o name the permission, even if the label exists', async (permissions, words) => {
  const { sim, repo } = stage({ issues: 3 });
  repo.addLabel(LABEL);
  const limited = agent(repo, 'a', without(permissions)(repo));
  await expect(limited.claim()).rejects.toThrow(words);
  await expect(limited.next()).rejects.toThrow(words);
  expectNothingLeft(sim);
});

test('a number that no issue has is named', async () => {
  const { sim, repo } = stage();
  await expect(agent(repo, 'a').claim(7)).rejects.toThrow('#7 does not exist in acme/backlog');
  expectNothingLeft(sim);
});

test('a claim that cannot be labelled puts back the free record that it replaced', async () => {
  const { sim, repo, issue } = stage();
  await agent(repo, 'a').claim();
  await agent(repo, 'a').release();
  sim.advance({ minutes: 5 });
  await expect(agent(repo, 'b', without({ issues: 'read' })(repo)).claim()).rejects.toThrow(/undone/);
  expect(showing(repo)).toMatchObject({ state: 'free', labels: [] });
  expect(issue.comments[0].body).toContain('**Released**');
});
