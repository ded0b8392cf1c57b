import { expect, test } from 'vitest';
import { exclusionsOf } from '../../src/protocol/backlog/eligibility.js';
import { PARKED_LABEL, resolveSettings } from '../../src/protocol/settings.js';
import {
  BOT,
  BRANCH,
  FAILED,
  free,
  merged,
  PERSON,
  pull,
  PUSHED,
  T0,
  UNKNOWN,
  view,
  work,
  withFacts,
} from './builders.js';

const TERMS = { settings: resolveSettings({}), viewer: 'github-actions[bot]', repo: 'acme/backlog', now: T0 };
const NO_WORK = { work: work() };
const MERGED = free({ merged: { pull: 2, at: T0 } });
const PARKED = free({ tally: { parked: true, failures: 3 } });
const OUTSIDER = { login: 'eve', bot: false, owner: false, insider: false };
const draft = pull({ draft: true });
const fresh = (changes) => view(undefined, changes);
const skipping = (...labels) => ({ settings: resolveSettings({ 'skip-labels': labels }) });
const naming = (list, open) => ({
  dependencies: {
    blockers: [],
    tasks: [],
    ancestors: [],
    [list]: [{ repo: TERMS.repo, number: 2, open, isPull: false }],
  },
});

/** Each row has the facts that the rule asks for, and no others. */
test.each([
  ['nothing special', view(), NO_WORK, []],
  ['a checklist', fresh({ body: '- [ ] write the tests' }), NO_WORK, []],
  ['a closing', fresh({ open: false }), {}, ['closed']],
  ...['blocked', 'Blocked: api', PARKED_LABEL, 'wontfix', 'duplicate', 'invalid', 'question'].map((label) => [
    `the label ${label}`,
    fresh({ labels: [label] }),
    {},
    ['skip-label'],
  ]),
  ['a label that only begins like one', fresh({ labels: ['questionnaire'] }), NO_WORK, []],
  ['a label that the settings do not skip', fresh({ labels: ['question'] }), NO_WORK, [], skipping('hold')],
  ['a blocker by relation', fresh({ openBlockers: 1 }), {}, ['blocked']],
  ['a blocker in its body', fresh({ body: 'Depends on #2' }), naming('blockers', true), ['blocked']],
  ['a closed one', fresh({ body: 'Depends on #2' }), { ...naming('blockers', false), ...NO_WORK }, []],
  ['a task list', fresh({ body: '- [ ] #2' }), naming('tasks', true), ['task-list']],
  ['sub-issues', fresh({ subIssues: 1 }), {}, ['sub-issues']],
  ['a person assigned', fresh({ assignees: [BOT, PERSON] }), {}, ['assigned']],
  ['Copilot assigned', fresh({ assignees: [{ login: 'Copilot', bot: true }] }), {}, ['assigned']],
  ['the calling bot assigned', fresh({ assignees: [BOT], assigned: true }), NO_WORK, []],
  ['an assignee who was not read', fresh({ assignees: undefined, assigned: true }), {}, ['assigned']],
  ['a linked pull request', fresh({ pulls: [pull()] }), {}, ['pull-request']],
  ['an unlinked one', view(), { work: work({ pulls: [pull()] }) }, ['pull-request']],
  ["a stranger's linked one", fresh({ pulls: [pull({ fork: true })] }), NO_WORK, []],
  [
    'links that could not be read',
    fresh({ pulls: FAILED }),
    { work: work({ pulls: [pull()] }) },
    ['pull-request'],
  ],
  [
    'a draft that a chain left',
    view(free({ draft: 2 }), { pulls: [draft] }),
    { work: work({ pulls: [draft] }) },
    [],
  ],
  ['parking', view(PARKED, { labels: [PARKED_LABEL] }), {}, ['parked']],
  ['parking, whatever is skipped', view(PARKED, { labels: [PARKED_LABEL] }), {}, ['parked'], skipping()],
  ['its parking label taken off', view(PARKED), NO_WORK, []],
  ['a cool-down', view(free({ tally: { coolUntil: T0 + 1 } })), {}, ['cooling']],
  ['a cool-down that is over', view(free({ tally: { coolUntil: T0 } })), NO_WORK, []],
  ['a recorded merge', view(MERGED), {}, ['merged']],
  ['an unrecorded one', view(), { work: work({ pulls: [merged()] }) }, ['merged']],
  ['a reopening since', view(MERGED, { reopened: true }), { work: work({ reopenedAt: T0 + 1 }) }, []],
  [
    'a reopening before',
    view(MERGED, { reopened: true }),
    { work: work({ reopenedAt: T0 - 1 }) },
    ['merged'],
  ],
  [
    'unharvested work',
    view(free({ unharvested: { branch: BRANCH, after: T0 } })),
    { work: PUSHED.work },
    ['unharvested'],
  ],
  [
    "an outsider's body, which is not read",
    fresh({ author: OUTSIDER, body: 'Depends on #2' }),
    { writes: [] },
    ['outsider'],
  ],
  ['a bot for an author', fresh({ author: { ...OUTSIDER, bot: true } }), {}, ['bot']],
  [
    'several obstacles',
    fresh({ labels: ['wontfix'], subIssues: 2, assignees: [PERSON] }),
    {},
    ['skip-label', 'sub-issues', 'assigned'],
  ],
])('an issue with %s', async (_, seen, facts, codes, terms = {}) => {
  const having = (values) =>
    withFacts(values, (known) => exclusionsOf(seen, known, { ...TERMS, scope: { labels: [] }, ...terms }));
  const exclusions = await having(facts);
  expect(exclusions.map(({ code }) => code)).toEqual(codes);
  expect(exclusions.map(({ why }) => why).join()).not.toMatch(/undefined|NaN/);
  for (const fact of Object.keys(facts)) {
    expect(await having({ ...facts, [fact]: undefined })).toEqual({ kind: 'need', fact });
    expect(await having({ ...facts, [fact]: FAILED })).toEqual(UNKNOWN);
  }
});
