import { expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

const namesWith = (status: string, { json }) =>
  json.checks.filter((check) => check.status === status).map(({ name }) => name);

test('it passes on a sound repository, races two swaps, and leaves no ref', async () => {
  const { sim, repo, cli } = await world();
  const issue = repo.addIssue();
  repo.startRun();
  const refs = repo.refs();
  const { code, stdout } = await cli(['doctor']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^issue-claims \d.*\n(\[ok\] .*\n)+$/);
  expect(stdout).toMatch(/atomic swap[^]*read back[^]*delete/);
  expect(sim.log.writes.filter(({ graphql }) => graphql?.includes('updateRefs')).length).toBeGreaterThan(2);
  expect([repo.refs(), repo.issues.size, issue.events]).toEqual([refs, 1, []]);
});

test.each([
  ['issue lists', { graphql: 'milestones(' }],
  ['later pages', { graphql: 'page0Brief' }],
  ['detailed read', { graphql: 'issue0: issueOrPullRequest' }],
  ['events', { graphql: 'timelineItems(first' }],
  ['notices', { graphql: ' diff ' }],
  ['relations', { graphql: '...Ancestor' }],
  ['relations', { graphql: 'related0' }],
  ['work', { graphql: 'latestPullRequests' }],
  ['comparison', { path: '/compare/' }],
  ['activity', { path: '/activity' }],
  ['permissions', { path: /permission$/ }],
  ['runs and jobs', { path: '/jobs' }],
  ['runs and jobs', { path: '/actions/workflows/' }],
  ['history', { graphql: 'history(' }],
  ['archive list', { path: 'archived-claims' }],
])('the check "%s" alone fails if the server does not answer %j', async (check, match) => {
  const { sim, repo, command } = stage();
  repo.startRun();
  sim.faults.fail({ ...match, times: 'forever' });
  expect(namesWith('failed', await command('doctor'))).toEqual([check]);
});

test('a read that has nothing to be tried on is skipped, and does not pass', async () => {
  const skipped = namesWith('skipped', await stage({ issues: 0 }).command('doctor'));
  expect(skipped).toEqual([
    'later pages',
    'detailed read',
    'events',
    'notices',
    'relations',
    'runs and jobs',
  ]);
});

test.each([
  [{ contents: 'read' }, 'contents: write'],
  [{ issues: 'read' }, 'issues: write'],
  [{ pull_requests: 'none' }, 'pull-requests: read'],
  [{ actions: 'none' }, 'actions: read'],
] as const)('with %j it exits 1 and names %s', async (permissions, needed) => {
  const { repo, cli } = await world();
  const { code, stdout, stderr } = await cli(['doctor'], { token: repo.actionsToken(permissions) });
  expect(code).toBe(1);
  expect(stdout.match(/^\[FAIL\].*/gm)).toEqual([expect.stringContaining(`"${needed}"`)]);
  expect(stderr).toContain(needed);
  expect(repo.refs('refs/claims')).toEqual([]);
});

test('against a server that does not enforce the swap, the CLI exits 1 and the step is red', async () => {
  const { repo, cli, action } = await world({ variant: { ignoresBeforeOid: true } });
  const [terminal, step] = await Promise.all([cli(['doctor']), action({ command: 'doctor' })]);
  expect(terminal).toMatchObject({ code: 1, stderr: expect.stringContaining('does not enforce the swap') });
  expect(step).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^::error::.*does not enforce the swap/m),
    summary: expect.stringContaining('| atomic swap | failed |'),
  });
  expect(repo.refs('refs/claims')).toEqual([]);
});

test.each([
  { lag: 'harsh' },
  { lag: { refs: 5, jitter: true } },
  { variant: 'enterprise' },
  { variant: { hidesCustomRefCommits: true } },
  { variant: { vagueRefConflicts: true } },
] as const)('it raises no false alarm on a server with %j', async (options) => {
  const { sim, repo, command } = stage({ issues: 0, ...options });
  sim.catchUp();
  const result = await command('doctor');
  expect([namesWith('failed', result), namesWith('warning', result)]).toEqual([[], []]);
  expect(repo.refs('refs/claims')).toEqual([]);
});

test('it only warns, and still cleans up, where a swap cannot delete', async () => {
  const { repo, command } = stage({ issues: 0, variant: { refusesZeroOidDelete: true } });
  const result = await command('doctor');
  expect([result.json.ok, namesWith('warning', result)]).toEqual([true, ['delete']]);
  expect(repo.refs('refs/claims')).toEqual([]);
});

test.each([
  ['lable: wip', {}, 'settings'],
  ['continuations: 2', { actions: 'read' }, 'actions: write'],
  ['wake: missing.yml', {}, 'wake'],
  ['base: missing', {}, 'comparison'],
] as const)('with the settings %j it fails only that check', async (settings, permissions, check) => {
  const { repo, command } = stage({ issues: 0, settings });
  const result = await command('doctor', {}, { token: repo.actionsToken(permissions) });
  expect(namesWith('failed', result)).toEqual([check]);
  expect(repo.dispatches).toEqual([]);
});

test.each([
  [{ empty: true }, /empty.*first commit/],
  [{ archived: true }, /archived/],
  [{ hasIssues: false }, /issues.*(disabled|off)/i],
])('it names the cause in a repository that is %j', async (options, cause) => {
  const { command } = stage({ issues: 0, repo: options });
  const { checks } = (await command('doctor')).json;
  expect(checks.find(({ status }) => status !== 'ok')?.detail).toMatch(cause);
});

test('an outage during the race is not blamed on the swap', async () => {
  const { sim, command } = stage({ issues: 0 });
  sim.faults.fail({ graphql: 'updateRefs', times: 'forever' });
  const { shortfall } = await command('doctor');
  expect(shortfall.message).toContain('502');
  expect(shortfall.message).not.toContain('does not enforce');
});
