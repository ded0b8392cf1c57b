import { expect, test } from 'vitest';
import { admission } from '../../src/protocol/backlog/admission.js';
import { resolveSettings } from '../../src/protocol/settings.js';
import { EVENTS_READ } from '../../src/protocol/view.js';
import { BOT, FAILED, issue, LABEL, labeled, PERSON, T0, UNKNOWN, withFacts } from './builders.js';

const EVE = { login: 'eve', bot: false };
const RENOVATE = { login: 'renovate', bot: true };
const by = (actor, changes = {}) => issue({ author: { ...actor, owner: false, insider: false }, ...changes });
const bug = (actor = EVE) => by(actor, { labels: ['bug'] });
const letIn = (at = T0, actor = PERSON, label = 'bug') => labeled(at, actor, label);
const edited = (at, actor = EVE) => ({ type: 'edited', at, actor });
const milestoned = { type: 'milestoned', at: T0, actor: PERSON };
const claims = Array.from({ length: EVENTS_READ }, () => labeled(T0 + 9, BOT));
const outside = (...events) => ({ events, authorWrites: false });

/** Each row has the facts that the rule asks for, and no others. */
test.each([
  ['the owner', issue({ labels: ['bug'] }), {}, 'admitted'],
  ['a writer', by(EVE), { authorWrites: true }, 'admitted'],
  [
    'a writer who has edited it',
    bug(),
    { events: [letIn(), edited(T0 + 1)], authorWrites: true },
    'admitted',
  ],
  ['an outsider', by(EVE), { authorWrites: false }, 'outsider'],
  [
    'a member who may only read',
    issue({ author: { ...EVE, owner: false, insider: true } }),
    { authorWrites: false },
    'outsider',
  ],
  ['a deleted account', issue({ author: undefined }), {}, 'outsider'],
  ['an outsider, labelled by a collaborator', bug(), { events: [letIn()] }, 'admitted'],
  ['an outsider, given a milestone', by(EVE, { milestone: 'v1' }), { events: [milestoned] }, 'admitted'],
  ['an outsider, whose milestone is gone', bug(), outside(milestoned), 'outsider'],
  ['an outsider, whose label is gone', bug(), outside(letIn(T0, PERSON, 'ready')), 'outsider'],
  ['an outsider, labelled by a form', bug(), outside(letIn(T0, EVE)), 'outsider'],
  ['an outsider, labelled by a bot', bug(), outside(letIn(T0, BOT)), 'outsider'],
  ['an outsider, with the claim label', by(EVE, { labels: [LABEL] }), outside(labeled(T0)), 'outsider'],
  [
    'an outsider, refused by a label that is not skipped',
    by(EVE, { labels: ['wontfix'] }),
    outside(letIn(T0, PERSON, 'wontfix')),
    'outsider',
    { settings: resolveSettings({ 'skip-labels': [] }) },
  ],
  ['an outsider, in the scope', bug(), outside(letIn(T0, EVE)), 'outsider', { scope: { labels: ['bug'] } }],
  ['an outsider, edited before it was let in', bug(), { events: [edited(T0 - 1), letIn()] }, 'admitted'],
  ['an outsider, edited in the same second', bug(), outside(edited(T0), letIn()), 'edited'],
  ['an outsider, edited after', bug(), outside(letIn(), edited(T0 + 1)), 'edited'],
  ['an outsider, edited by a collaborator', bug(), { events: [letIn(), edited(T0 + 1, PERSON)] }, 'admitted'],
  ['an outsider, let in again', bug(), { events: [letIn(), edited(T0 + 1), letIn(T0 + 2)] }, 'admitted'],
  [
    'an outsider, let in long ago',
    bug(),
    { ...outside(...claims), allEvents: [letIn(), ...claims] },
    'admitted',
  ],
  [
    'an outsider, edited long ago',
    bug(),
    { ...outside(...claims), allEvents: [letIn(), edited(T0 + 1), ...claims] },
    'edited',
  ],
  ['a workflow', bug(BOT), {}, 'admitted'],
  ['the calling bot', bug(RENOVATE), {}, 'admitted', { viewer: 'renovate[bot]' }],
  ['a bot named like the caller', by(RENOVATE), {}, 'bot', { viewer: 'renovate' }],
  ['another bot', by(RENOVATE), {}, 'bot', { scope: { labels: [] } }],
  ['a bot that labels its own', bug(RENOVATE), { events: [letIn(T0, RENOVATE)] }, 'bot'],
  ['a bot, let in and edited', bug(RENOVATE), { events: [letIn(), edited(T0 + 1, RENOVATE)] }, 'admitted'],
  ['a bot, asked for by label', bug(RENOVATE), {}, 'admitted', { scope: { labels: ['bug'] } }],
  [
    'a bot, asked for by milestone',
    by(RENOVATE, { milestone: 'v1' }),
    {},
    'admitted',
    { scope: { labels: [], milestone: 'v1' } },
  ],
])('an issue by %s', async (_, written, facts, kind, terms = {}) => {
  const having = (values) =>
    withFacts(values, (known) =>
      admission({ target: 1, issue: written }, known, {
        settings: resolveSettings({}),
        viewer: 'ada',
        ...terms,
      }),
    );
  expect((await having(facts)).kind).toBe(kind);
  for (const fact of Object.keys(facts)) {
    expect(await having({ ...facts, [fact]: undefined })).toEqual({ kind: 'need', fact });
    expect(await having({ ...facts, [fact]: FAILED })).toEqual(UNKNOWN);
  }
});
