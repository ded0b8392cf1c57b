import { describe, expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import { bringAbout } from '../board/claim-states.js';

const DAY = 86_400_000;
const settings = 'priority-labels: [urgent, soon]';

describe('order', () => {
  test('is by age and not by number, as after a transfer', async () => {
    const { sim, repo, drain } = stage({ issues: 0 });
    for (const days of [1, 3, 2]) repo.addIssue({ createdAt: sim.now() - days * DAY });
    expect(await drain()).toEqual([2, 3, 1]);
  });

  test('puts priorities first, even from the third page', async () => {
    const { repo, command } = stage({ issues: 0, settings });
    repo.addIssues(230);
    for (const labels of [['Soon'], ['URGENT'], ['soon', 'urgent']]) repo.addIssue({ labels });
    expect((await command('next', { count: 5 })).json.issues).toEqual([232, 233, 231, 1, 2]);
  });

  test('reads a priority to its last page before it turns to the next', async () => {
    const { repo, command } = stage({ issues: 0, settings });
    repo.addIssue();
    repo.addIssue({ labels: ['soon'] });
    repo.addIssues(110, { labels: ['urgent', 'blocked'] });
    const last = repo.addIssue({ labels: ['urgent'] });
    expect((await command('next', { count: 9 })).json.issues).toEqual([last.number, 2, 1]);
  });

  test('interleaves both kinds of milestone by age across pages, each issue once', async () => {
    const { sim, repo, command } = stage({ issues: 0, settings });
    const kinds = [
      { labels: ['milestone:6'] },
      { milestone: '6' },
      { labels: ['milestone:6'], milestone: '6' },
    ];
    const members = Array.from({ length: 240 }, (_, at) =>
      repo.addIssue({ ...kinds[at % 3], createdAt: sim.now() - at * 60_000 }),
    );
    repo.addIssue({ labels: ['urgent'] });
    members[0].label('soon');
    const [newest, ...others] = members.map(({ number }) => number);
    const { json } = await command('next', { milestone: 6, count: 256, 'dry-run': true });
    expect(json.issues).toEqual([newest, ...others.reverse()]);
  });

  test('holds for a crowd: those who lose a race stay with the highest priority', async () => {
    const { repo, command } = stage({ issues: 0, settings });
    repo.addIssues(20);
    const urgent = repo.addIssues(4, { labels: ['urgent'] }).map(({ number }) => number);
    const results = await Promise.all(urgent.map(() => command('next')));
    expect(results.map(({ json }) => json.issue).sort()).toEqual(urgent);
  });

  test('follows the flag over the file', async () => {
    const { repo, drain } = stage({ issues: 0, settings });
    for (const label of ['urgent', 'soon', 'bug']) repo.addIssue({ labels: [label] });
    expect(await drain({ 'priority-labels': 'bug, soon' })).toEqual([3, 2, 1]);
  });
});

describe('scope', () => {
  test.each([
    ['6', '60'],
    ['v1.0 Beta', 'v1.0 Beta 2'],
    ['Q1, "late" $v0 {x}', 'Q1'],
  ])('the milestone %s matches whole and in any case, and not %s', async (title, neighbour) => {
    const { repo, drain } = stage({ issues: 0 });
    repo.addIssue({ milestone: neighbour, labels: [`milestone:${neighbour}`] });
    repo.addIssue({ labels: [`Milestone:${title}`] });
    repo.addIssue({ milestone: title });
    repo.addIssue({ labels: [title] });
    expect(await drain({ milestone: ` ${title.toUpperCase()} ` })).toEqual([2, 3]);
  });

  test('a milestone label may have a space after its colon', async () => {
    const { repo, drain } = stage({ issues: 0 });
    repo.addIssue({ labels: ['milestone: 6'] });
    expect(await drain({ milestone: 6 })).toEqual([1]);
  });

  test('a milestone is found among more than a page of titles that contain its own', async () => {
    const { repo, drain } = stage({ issues: 0 });
    for (let sprint = 100; sprint < 205; sprint++) repo.addMilestone(`Sprint ${sprint}`);
    repo.addIssue({ milestone: '1' });
    expect(await drain({ milestone: 1 })).toEqual([1]);
  });

  test('an issue needs every label, and the milestone too', async () => {
    const { repo, drain } = stage({ issues: 0 });
    repo.addIssue({ labels: ['bug'], milestone: '6' });
    repo.addIssue({ labels: ['good first issue'], milestone: '6' });
    repo.addIssue({ labels: ['Bug', 'Good First Issue'] });
    repo.addIssue({ labels: ['Bug', 'Good First Issue'], milestone: '6' });
    expect(await drain({ labels: 'bug,\r\n good first issue ,', milestone: 6 })).toEqual([4]);
    expect(await drain({ labels: 'bug, good first issue' })).toEqual([3]);
  });
});

test('a dry run says what next would take, and writes nothing even where claims are dead', async () => {
  const { sim, repo, cli, action } = await world();
  const states = ['live', 'dead', 'leftover', 'dead, about to continue', 'unclaimed', 'stale'] as const;
  await bringAbout(states.map((state) => [repo.addIssue(), state]));
  repo.issue(6).close();
  sim.log.clear();

  expect(await cli(['next', '--dry-run', '--count', '9'])).toMatchObject({ code: 0, stdout: '2\n3\n5\n' });
  const step = await action({ 'dry-run': true });
  expect(step.outputs).toMatchObject({ claimed: 'false', issue: '2' });
  expect(step.env).toEqual({});
  expect(sim.log.writes).toEqual([]);
});
