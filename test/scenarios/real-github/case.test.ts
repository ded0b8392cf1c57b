import { describe, expect, test } from 'vitest';
import { LABEL, stage } from '../../harness/stage.js';

describe.each([false, true])('where the label filter ignores case: %s', (labelFilterIgnoresCase) => {
  /** The wanted issue is past the first page of the whole backlog, so only a filter finds it first. */
  function backlog(wanted, settings?) {
    const staged = stage({ issues: 101, settings, variant: { labelFilterIgnoresCase } });
    staged.repo.addIssue(wanted);
    return staged;
  }

  test.each([
    [{ labels: 'bug' }, { labels: ['Bug'] }],
    [{ labels: 'BUG, ui' }, { labels: ['bug', 'UI'] }],
    [{ labels: 'area:*' }, { labels: ['Area:Docs'] }],
    [{ milestone: 'v1' }, { labels: ['Milestone:V1'] }],
    [{ milestone: 'v1' }, { labels: ['Milestone: V1'] }],
    [{ milestone: 'v1' }, { milestone: 'V1' }],
    [{ 'priority-labels': 'p0, urgent' }, { labels: ['Urgent'] }],
  ])('next with %j finds %j', async (inputs, wanted) => {
    expect((await backlog(wanted).command('next', inputs)).json.issues).toEqual([102]);
  });

  test("the settings file's priorities are found too", async () => {
    const { command } = backlog({ labels: ['P0'] }, 'priority-labels: [p0]');
    expect((await command('next')).json.issues).toEqual([102]);
  });

  test('later pages keep the spelling', async () => {
    const { repo, command } = stage({ issues: 0, variant: { labelFilterIgnoresCase } });
    repo.addIssues(101, { labels: ['Bug', 'blocked'] });
    repo.addIssue({ labels: ['Bug'] });
    expect((await command('next', { labels: 'bug' })).json.issues).toEqual([102]);
  });

  test('a sweep finds a claim label that was applied by hand', async () => {
    expect(await backlog({ labels: [LABEL.toUpperCase()] }).operator.sweep()).toEqual({ 102: 'manual' });
  });
});
