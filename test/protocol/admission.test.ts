import { expect, test } from 'vitest';
import { admission } from '../../src/protocol/backlog/admission.js';
import { resolveSettings } from '../../src/protocol/settings.js';
import { EVENTS_READ } from '../../src/protocol/view.js';
import { BOT, FAILED, issue, LABEL, labeled, PERSON, T0, UNKNOWN, withFacts } from './builders.js';

const EVE = { login: 'eve', bot: false };
const RENOVATE = { login: 'renovate', bot: true };
const by = (actor, changes = {}) => issue({ author: { ...actor, owner: false, insider: false }, ...changes });
const TRIAGER = { login: 'tri', bot: false };
const bug = (actor = EVE) => by(actor, { labels: ['bug'] });
const chosen = by(EVE, { labels: ['Agent'] });
const letIn = (at = T0, actor = PERSON, label = 'Agent') => labeled(at, actor, label);
const edited = (at, actor = EVE) => ({ type: 'edited', at, actor });
const milestoned = { type: 'milestoned', at: T0, actor: PERSON };
const claims = Array.from({ length: EVENTS_READ }, () => labeled(T0 + 9, BOT));
const writes = [PERSON.login];
const after = (...events) => ({ events, writes });
const asBug = letIn(T0, PERSON, 'bug');
const V1 = { scope: { labels: [], milestone: 'v1' } };
const NAMED = { naming: { at: T0 + 5 } };
const eventBy = (actor) => ({ naming: { at: T0, by: actor } });

/** Each row has the facts that the rule asks for, and no others. */
test.each([
  ['the owner', issue({ labels: ['bug'] }), {}, 'admitted'],
  ['a writer', by(EVE), { writes: ['eve'] }, 'admitted'],
  [
    'a writer who has edited it',
    chosen,
    { events: [letIn(), edited(T0 + 1)], writes: [...writes, 'eve'] },
    'admitted',
  ],
  ['an outsider', by(EVE), { writes }, 'outsider'],
  [
    'a member who may only read',
    issue({ author: { ...EVE, owner: false, insider: true } }),
    { writes },
    'outsider',
  ],
  ['a deleted account', issue({ author: undefined }), {}, 'outsider'],
  ['an outsider, chosen by a writer', chosen, after(letIn()), 'admitted'],
  ['an outsider, chosen by a triager', chosen, after(letIn(T0, TRIAGER)), 'outsider'],
  [
    'an outsider, whose label a triager has put back',
    chosen,
    after(letIn(), letIn(T0 + 1, TRIAGER)),
    'outsider',
  ],
  ['an outsider, labelled by a form', chosen, after(letIn(T0, EVE)), 'outsider'],
  ['an outsider, labelled by a bot', chosen, after(letIn(T0, BOT)), 'outsider'],
  ['an outsider, with a label that does not select it', bug(), { writes }, 'outsider'],
  ['an outsider, with the claim label', by(EVE, { labels: [LABEL] }), { writes }, 'outsider'],
  [
    'an outsider, with a label that is asked for',
    bug(),
    after(asBug),
    'admitted',
    { scope: { labels: ['b*'] } },
  ],
  [
    'an outsider, with a label of the setting',
    bug(),
    after(asBug),
    'admitted',
    { settings: resolveSettings({ labels: ['bug'] }) },
  ],
  [
    'an outsider, in the scope by a form',
    bug(),
    after(letIn(T0, EVE, 'bug')),
    'outsider',
    { scope: { labels: ['bug'] } },
  ],
  [
    'an outsider, in the milestone that is asked for',
    by(EVE, { milestone: 'v1' }),
    after(milestoned),
    'admitted',
    V1,
  ],
  [
    'an outsider, with the label of that milestone',
    by(EVE, { labels: ['milestone: v1'] }),
    after(letIn(T0, PERSON, 'milestone: v1')),
    'admitted',
    V1,
  ],
  ['an outsider, in a milestone that is not asked for', by(EVE, { milestone: 'v1' }), { writes }, 'outsider'],
  ['an outsider, edited before it was let in', chosen, after(edited(T0 - 1), letIn()), 'admitted'],
  ['an outsider, edited in the same second', chosen, after(edited(T0), letIn()), 'edited'],
  ['an outsider, edited after', chosen, after(letIn(), edited(T0 + 1)), 'edited'],
  ['an outsider, edited by a bot', chosen, after(letIn(), edited(T0 + 1, BOT)), 'edited'],
  ['an outsider, edited by a deleted account', chosen, after(letIn(), edited(T0 + 1, null)), 'edited'],
  ['an outsider, edited by a writer', chosen, after(letIn(), edited(T0 + 1, PERSON)), 'admitted'],
  ['an outsider, let in again', chosen, after(letIn(), edited(T0 + 1), letIn(T0 + 2)), 'admitted'],
  [
    'an outsider, let in long ago',
    chosen,
    { ...after(...claims), allEvents: [letIn(), ...claims] },
    'admitted',
  ],
  [
    'an outsider, edited long ago',
    chosen,
    { ...after(...claims), allEvents: [letIn(), edited(T0 + 1), ...claims] },
    'edited',
  ],
  ['an outsider, named', bug(), {}, 'admitted', NAMED],
  ['an outsider, named, and edited after its label', chosen, after(letIn(), edited(T0 + 1)), 'edited', NAMED],
  ["an outsider, named by a writer's event", bug(), after(), 'admitted', eventBy(PERSON)],
  ["an outsider, edited after a writer's event", bug(), after(edited(T0 + 5)), 'edited', eventBy(PERSON)],
  ["an outsider, named by a triager's event", bug(), after(), 'outsider', eventBy(TRIAGER)],
  ['an outsider, named by its own event', bug(), after(), 'outsider', eventBy(EVE)],
  ['a workflow', bug(BOT), {}, 'admitted'],
  ['the calling bot', bug(RENOVATE), {}, 'admitted', { viewer: 'renovate[bot]' }],
  ['a bot named like the caller', by(RENOVATE), {}, 'bot', { viewer: 'renovate' }],
  ['another bot', by(RENOVATE), {}, 'bot'],
  ['a bot, named', by(RENOVATE), {}, 'admitted', NAMED],
  ['a bot that labels its own', bug(RENOVATE), { events: [letIn(T0, RENOVATE, 'bug')] }, 'bot'],
  ['a bot, let in and edited', bug(RENOVATE), { events: [asBug, edited(T0 + 1, RENOVATE)] }, 'admitted'],
  ['a bot, given a milestone', by(RENOVATE, { milestone: 'v1' }), { events: [milestoned] }, 'admitted'],
  ['a bot, asked for by label', bug(RENOVATE), {}, 'admitted', { scope: { labels: ['bug'] } }],
  ['a bot, asked for by milestone', by(RENOVATE, { milestone: 'v1' }), {}, 'admitted', V1],
])('an issue by %s', async (_, written, facts, kind, terms = {}) => {
  const having = (values) =>
    withFacts(values, (known) =>
      admission({ target: 1, issue: written }, known, {
        settings: resolveSettings({}),
        viewer: 'ada',
        scope: { labels: [] },
        ...terms,
      }),
    );
  expect((await having(facts)).kind).toBe(kind);
  for (const fact of Object.keys(facts)) {
    expect(await having({ ...facts, [fact]: undefined })).toEqual({ kind: 'need', fact });
    expect(await having({ ...facts, [fact]: FAILED })).toEqual(UNKNOWN);
  }
});
