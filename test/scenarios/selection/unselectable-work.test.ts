import { expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import { bringAbout } from '../board/claim-states.js';

test('each issue gets one line with its reason, in a terminal and in the job summary', async () => {
  const { repo, cli, action } = await world();
  const states = ['live', 'parked', 'cooling', 'unharvested', 'unclaimed'] as const;
  await bringAbout(states.map((state) => [repo.addIssue(), state]));
  repo.addIssue({ author: 'outsider', title: 'Please add this' });

  const { code, stdout } = await cli(['unselectable-work']);
  expect(code).toBe(0);
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^#1 .*session-1.*actions\/runs\/\d+/),
    expect.stringMatching(/^#2 .*parked.*remove needs:human/),
    expect.stringMatching(/^#3 .*cooling down.*until \d{4}-/),
    expect.stringMatching(/^#4 .*DONE-UNHARVESTED.*agent\/issue-4/),
    expect.stringMatching(/^#6 Please add this.*outsider.*the label agent/),
  ]);
  const step = await action({ command: 'unselectable-work' });
  expect(step.code).toBe(0);
  expect(step.summary.match(/^\| #\d+/gm)).toEqual(['| #1', '| #2', '| #3', '| #4', '| #6']);
});

test.each(['in-progress', 'blocked'])(
  '%s is called neglected only once the window has passed',
  async (label) => {
    const { sim, repo, command } = stage({ issues: 0, settings: 'session-cap: 2h' });
    const issue = repo.addIssue({ createdAt: sim.now() - 30 * 86_400_000 });
    const neglected = async () => (await command('unselectable-work')).json.issues[0].reasons[0].neglected;
    issue.label(label);
    sim.advance({ minutes: 239 });
    expect(await neglected()).toBeUndefined();
    sim.advance({ minutes: 2 });
    expect(await neglected()).toBe(true);
    issue.unlabel(label);
    issue.label(label);
    expect(await neglected()).toBeUndefined();
  },
);

test.each([{ milestone: '6' }, { labels: ['Milestone:6'] }])(
  'an issue outside every milestone is listed only once another has %j',
  async (membership) => {
    const { repo, unselectable } = stage({ issues: 0 });
    repo.addIssue();
    expect(await unselectable()).toEqual({});
    repo.addIssue(membership);
    expect(await unselectable()).toEqual({ 1: ['no-milestone'] });
  },
);

test('it gives every reason, keeps to the scope, and leaves out closed issues and pull requests', async () => {
  const { repo, unselectable } = stage({ issues: 0 });
  repo.addIssue({ labels: ['bug', 'blocked'], assignees: ['maintainer'] });
  repo.addIssue({ labels: ['blocked'] });
  repo.addIssue({ labels: ['bug', 'blocked'] }).close();
  repo.openPull({ head: 'fix' }).label('bug');
  expect(await unselectable({ labels: 'bug' })).toEqual({ 1: ['skip-label', 'assigned'] });
});

test('it reads past the first pages', async () => {
  const { repo, unselectable } = stage({ issues: 0 });
  repo.addIssues(250);
  repo.addIssue({ labels: ['blocked'] });
  expect(await unselectable()).toEqual({ 251: ['skip-label'] });
});

test('a failed read is listed as unknown, and fails the command', async () => {
  const { sim, repo, command } = stage({ issues: 0 });
  await bringAbout([[repo.addIssue(), 'dead']]);
  repo.addIssue({ labels: ['blocked'] });
  sim.faults.fail({ path: '/actions/runs', times: 'forever' });
  const { json, shortfall } = await command('unselectable-work');
  expect(json.issues.map(({ reasons }) => reasons[0].code)).toEqual(['unknown', 'skip-label']);
  expect(shortfall).toMatchObject({ kind: 'failed', message: expect.stringContaining('incomplete') });
});
