import { expect, test } from 'vitest';
import { agent, claimedInRun, LABEL, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import { OLD_ENTERPRISE_SERVER } from '../../simulator/index.js';

const LIVE = { live: true };
const troubles = ({ json }) =>
  Object.fromEntries(
    json.checks
      .filter(({ status }) => ['failed', 'warning'].includes(status))
      .map(({ name, status }) => [name, status]),
  );

/** All that a live doctor could leave behind. */
const remains = (repo) => ({
  open: [...repo.issues.values()].filter(({ state }) => state === 'open').map(({ number }) => number),
  refs: repo.refs().filter((ref) => !ref.startsWith('refs/heads/')),
  labels: [...repo.labels.keys()].filter((name) => name.startsWith('doctor')),
});
const NOTHING = { open: [], refs: [], labels: [] };

test('the Action and the CLI report every assumption, and no secret', async () => {
  const { repo, token, cli, action } = await world({ variant: 'enterprise', skipPauses: true });
  repo.addIssue();
  repo.setFile('.github/claims.yml', 'check: test -f .github/claims.yml');
  const step = await action({ command: 'doctor', live: true });
  expect(step).toMatchObject({
    code: 0,
    summary: expect.stringMatching(/GITHUB.?_TOKEN[^]*\| archive \| ok \|/),
  });
  expect(step.stdout).toMatch(/^issue-claims \d.* on GitHub Enterprise Server 3.19.0; GITHUB_TOKEN$/m);
  expect(step.stdout).not.toMatch(/\[(skip|warn|FAIL)\]/);
  const { stdout } = await cli(['doctor', '--live', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    environment: { token: expect.stringContaining('person') },
  });
  expect(stdout + step.stdout + step.summary).not.toMatch(new RegExp(`${token}|${step.job.token}`));
  expect(remains(repo)).toEqual({ ...NOTHING, open: [1] });
});

test.each([
  {},
  { lag: 'harsh' },
  { lag: { refs: 5, issueLists: 8, commentLists: 15, jitter: true } },
  { limits: { everyWriteIsContent: true } },
  { variant: { hidesCustomRefCommits: true, vagueRefConflicts: true, labelFilterIgnoresCase: true } },
  { variant: { queryLimit: { most: 60, answer: 502 } } },
])('it passes, and leaves only a closed issue, with %j', async (options) => {
  const { repo, command } = stage({ issues: 0, ...options });
  const result = await command('doctor', LIVE);
  expect(troubles(result)).toEqual({});
  expect(result.text).toContain('[ok]   archive:');
  expect([remains(repo), repo.issue(1).labels]).toEqual([NOTHING, []]);
});

test('it says how long the lists lagged', async () => {
  const { text } = await stage({ issues: 0, lag: 'harsh' }).command('doctor', LIVE);
  expect(text).toMatch(/comment list: it lagged by \d+ s to \d+ s/);
});

test.each([
  [{ variant: { ignoresBeforeOid: true } }, { 'atomic swap': 'failed', 'several refs': 'failed' }],
  [{ variant: { splitsRefUpdates: true } }, { 'several refs': 'failed' }],
  [{ variant: { forgetsEdits: true } }, { 'edit history': 'failed' }],
  [{ variant: { refusesZeroOidDelete: true } }, { delete: 'warning', archive: 'warning' }],
  [{ variant: OLD_ENTERPRISE_SERVER }, { 'issue fields': 'warning' }],
  [{ lag: { issueLists: 35 } }, { 'label filter': 'warning' }],
  [{ lag: { issueLists: 600 } }, { 'label filter': 'failed' }],
])('with %j it reports %j, and cleans up', async (options, expected) => {
  const { repo, command } = stage(options);
  expect(troubles(await command('doctor', LIVE))).toEqual(expected);
  expect(remains(repo)).toEqual({ ...NOTHING, open: [1] });
});

test.each([
  ['the label', { graphql: 'addLabelsToLabelable' }],
  ['the release', { graphql: 'removeLabelsFromLabelable' }],
  ['every swap', { graphql: 'updateRefs' }],
  ["the issue's record", { where: ({ body }) => body?.ref === 'refs/claims/issues/1' }],
])('when %s cannot be written, it fails and still closes the issue', async (_, match) => {
  const { sim, repo, command } = stage({ issues: 0 });
  sim.faults.fail({ ...match, times: 'forever' });
  expect((await command('doctor', LIVE)).json.ok).toBe(false);
  expect([repo.issues.size, remains(repo)]).toEqual([1, NOTHING]);
});

test('an issue whose opening got no answer is found, and is not opened twice', async () => {
  const { sim, repo, command } = stage({ issues: 0, lag: 'harsh' });
  sim.faults.reset({ method: 'POST', path: /\/issues$/ }, { after: true });
  expect(troubles(await command('doctor', LIVE))).toEqual({});
  expect([repo.issues.size, remains(repo)]).toEqual([1, NOTHING]);
});

test('without the permission to write, it opens no issue', async () => {
  const { repo, command } = stage({ issues: 0 });
  const result = await command('doctor', LIVE, { token: repo.actionsToken({ contents: 'read' }) });
  expect([troubles(result), repo.issues.size]).toEqual([{ 'contents: write': 'failed' }, 0]);
});

test('it touches no other issue or claim, and wakes no workflow', async () => {
  const { repo, command } = stage({ issues: 2, settings: 'wake: agent.yml\ncontinuations: 2' });
  (await claimedInRun(repo)).complete('failure');
  const others = () =>
    [1, 2].map((number) => [repo.issue(number).events.length, repo.head(`refs/claims/issues/${number}`)]);
  const before = others();
  expect(troubles(await command('doctor', LIVE))).toEqual({});
  expect([others(), repo.dispatches, repo.issue(1).labels]).toEqual([before, [], [LABEL]]);
});

test.each([
  ['before its claim', { method: 'POST', path: /\/issues$/ }, { after: true }],
  ['while it is held', { method: 'PATCH' }, {}],
  ['after its release', { graphql: 'removeLabelsFromLabelable' }, { after: true }],
])('%s, next passes the scratch issue over and a sweep does no harm', async (_, match, when) => {
  const { sim, repo, command } = stage({ issues: 0, settings: 'skip-labels: [later]' });
  const pause = sim.faults.hold(match, when);
  const running = command('doctor', LIVE);
  await pause.arrived;
  await agent(repo).sweep();
  expect(await agent(repo, 'a').next()).toEqual([]);
  expect(await agent(repo, 'a', { flags: { label: 'wip', 'skip-labels': 'needs:human' } }).next()).toEqual(
    [],
  );
  pause.release();
  expect(troubles(await running)).toEqual({});
});
