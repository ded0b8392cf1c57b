// Whose issues `next` takes: bots', outsiders', and those that are assigned.
import { expect, test } from 'vitest';
import { runner, stage } from '../../harness/stage.js';
import { COPILOT, type Issue } from '../../simulator/index.js';
import { offered } from './scenery.js';

const RENOVATE = { author: 'renovate[bot]', labels: ['dependencies'], milestone: '6' };
const open = () => stage({ issues: 0, repo: { private: false } });

test.each([
  ['github-actions', { author: 'github-actions[bot]' }, {}, true],
  ['Renovate', RENOVATE, {}, false],
  ['Renovate, labelled by another bot', { ...RENOVATE, triagedBy: 'triage[bot]' }, {}, false],
  ['Renovate, labelled by a collaborator', { ...RENOVATE, triagedBy: 'maintainer' }, {}, true],
  ['Renovate, under a --label that matches', RENOVATE, { labels: ['dependencies'] }, true],
  ['Renovate, under a --milestone that matches', RENOVATE, { milestone: '6' }, true],
  ['a stranger, under a --label that matches', { author: 'x', labels: ['bug'] }, { labels: ['bug'] }, false],
])('an issue by %s', async (_, options, scope, taken) => {
  const { repo } = open();
  repo.addIssue(options);
  expect(await offered(repo, scope)).toEqual(taken ? [1] : []);
});

test('a bot takes what it wrote itself, and what is assigned to it', async () => {
  const { sim, repo, unselectable, command } = open();
  const app = sim.createApp();
  const token = app.token(app.install(repo));
  const { login } = app.account;
  repo.addIssue({ author: login });
  repo.addIssue({ assignees: [login] });
  expect(await unselectable()).toEqual({ 1: ['bot'], 2: ['assigned'] });
  expect((await command('next', { count: 2 }, { token })).json.issues).toEqual([1, 2]);
});

test.each([
  [[COPILOT], []],
  [['github-actions[bot]'], [1]],
  [['github-actions[bot]', COPILOT], []],
  [['maintainer'], []],
])('a run is offered an issue that is assigned to %j: %j', async (assignees, expected) => {
  const { repo } = open();
  repo.addIssue({ assignees });
  expect(await runner(repo).next()).toEqual(expected);
});

const STEPS = {
  labelled: (issue: Issue) => issue.label('agent'),
  'given another label': (issue: Issue) => issue.label('accepted'),
  unlabelled: (issue: Issue) => issue.unlabel('agent'),
  milestoned: (issue: Issue) => issue.setMilestone('6'),
  'labelled by a bot': (issue: Issue) => issue.label('triage', 'triage[bot]'),
  questioned: (issue: Issue) => issue.label('question'),
  answered: (issue: Issue) => issue.unlabel('question'),
  rewritten: (issue: Issue) => issue.edit({ body: 'Another request.' }, 'stranger'),
  retitled: (issue: Issue) => issue.edit({ title: 'Another title' }, 'stranger'),
  'tidied by a maintainer': (issue: Issue) => issue.edit({ title: 'Clearer', body: 'Clearer.' }),
  'commented on': (issue: Issue) => issue.comment('Thank you.', 'stranger'),
};

test.each<[(keyof typeof STEPS)[], string | undefined]>([
  [[], 'outsider'],
  [['labelled'], undefined],
  [['milestoned'], 'outsider'],
  [['labelled by a bot'], 'outsider'],
  [['labelled', 'unlabelled'], 'outsider'],
  [['questioned', 'answered'], 'outsider'],
  [['rewritten', 'labelled'], undefined],
  [['labelled', 'rewritten'], 'edited'],
  [['labelled', 'retitled'], 'edited'],
  [['labelled', 'rewritten', 'milestoned'], 'edited'],
  [['labelled', 'tidied by a maintainer'], undefined],
  [['labelled', 'commented on'], undefined],
  [['labelled', 'rewritten', 'tidied by a maintainer'], 'edited'],
  [['labelled', 'rewritten', 'labelled by a bot'], 'edited'],
  [['labelled', 'rewritten', 'given another label'], 'edited'],
  [['labelled', 'rewritten', 'unlabelled', 'labelled'], undefined],
])("a stranger's issue that was %j is passed over as: %s", async (steps, code) => {
  const { sim, repo, unselectable } = open();
  const issue = repo.addIssue({ author: 'stranger', body: 'A request.' });
  for (const step of steps) {
    sim.advance({ minutes: 1 });
    STEPS[step](issue);
  }
  expect(await unselectable()).toEqual(code ? { 1: [code] } : {});
  expect(await offered(repo)).toEqual(code ? [] : [1]);
});

test('a collaborator may edit an issue of their own after it is labelled', async () => {
  const { sim, repo } = open();
  repo.addPrivateMember('teammate');
  const issue = repo.addIssue({ author: 'teammate', labels: ['bug'], triagedBy: 'maintainer' });
  sim.advance({ minutes: 1 });
  issue.edit({ body: 'More detail.' }, 'teammate');
  expect(await offered(repo)).toEqual([1]);
});
