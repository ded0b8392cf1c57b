import { describe, expect, test } from 'vitest';
import {
  combined,
  labelChange,
  labelDueBy,
  labelState,
  recordDueBy,
  relabelled,
  wasLabelledSince,
} from '../../src/protocol/holding/labels.js';
import { shownBy } from '../../src/protocol/lag.js';
import { PARKED_LABEL } from '../../src/protocol/settings.js';
import { MINUTE, SECOND } from '../../src/protocol/time.js';
import {
  BOT,
  FAILED,
  free,
  held,
  issue,
  keyView,
  LABEL,
  labeled,
  NO_COMMENT,
  noticeOf,
  notices,
  PERSON,
  T0,
  UNKNOWN,
  unlabeled,
  view,
  withFacts,
} from './builders.js';

const LATER = T0 + MINUTE;
const change = (add = [], remove = []) => ({ add, remove });
const labelled = (record?, changes = {}) => view(record, { labels: [LABEL], ...changes });
const bare = (record?) => view(record, { labels: [] });

describe('the state of the label', () => {
  const ours = (event) => ({ events: [event], notices: notices(noticeOf(event)) });
  const theirs = (event) => ({ events: [event], notices: notices() });
  const wip = labeled(T0, PERSON, 'wip');
  const renamed = (record) => view(record, { labels: ['wip'] });

  test.each([
    ['no label', view(), {}, 'absent'],
    ['a key', keyView(held()), {}, 'absent'],
    ["a claim's", view(held()), {}, 'held'],
    ["a claim's, in other letters", view(held(), { labels: ['In-Progress'] }), {}, 'held'],
    ['a claim that lost it', bare(held()), {}, 'absent'],
    ['no record', labelled(), {}, 'manual'],
    [
      'ours, on a closed issue whose record is archived',
      labelled(undefined, { open: false }),
      ours(labeled(T0)),
      'leftover',
    ],
    ['ours, on a reopened one', labelled(undefined, { reopened: true }), ours(labeled(T0)), 'leftover'],
    ["a person's, on a reopened one", labelled(undefined, { reopened: true }), theirs(labeled(T0)), 'manual'],
    ['written by this very transaction', { ...labelled(), ownWrites: change([LABEL]) }, {}, 'leftover'],
    ['older than the release', labelled(free()), { events: [labeled(T0 - SECOND)] }, 'leftover'],
    ["a bot's, in the second of the release", labelled(free()), { events: [labeled(T0, BOT)] }, 'leftover'],
    ["a person's, in the second of the release", labelled(free()), theirs(labeled(T0)), 'manual'],
    [
      'between the release and a repair',
      labelled(free({ since: T0 - MINUTE })),
      theirs(labeled(T0 - SECOND)),
      'manual',
    ],
    ['ours, after the release', labelled(free()), ours(labeled(LATER)), 'leftover'],
    ["another bot's, after the release", labelled(free()), theirs(labeled(LATER, BOT)), 'manual'],
    [
      'late, on an issue with no comment',
      labelled(free()),
      { events: [labeled(LATER, BOT)], notices: NO_COMMENT },
      'manual',
    ],
    [
      'too new for its event to show',
      labelled(free()),
      { events: [labeled(T0 - MINUTE), unlabeled(T0)] },
      'manual',
    ],
    ["a claim's, after the setting changed", view(held()), {}, 'held', 'wip'],
    [
      'a leftover, after the setting changed',
      labelled(free()),
      { events: [labeled(T0 - SECOND)] },
      'leftover',
      'wip',
    ],
    [
      "a person's, of a name no longer in use",
      labelled(free()),
      theirs(labeled(LATER)),
      'absent',
      'wip',
      'wip',
    ],
    ['renamed under a claim', renamed(held()), ours(wip), 'held', 'wip', 'wip'],
    ['renamed, and left over', renamed(free()), ours(wip), 'leftover', 'wip', 'wip'],
    ["a person's, of the new name, under a claim", renamed(held()), theirs(wip), 'absent', 'wip'],
    [
      "a person's, of the new name, from before the release",
      renamed(free()),
      theirs({ ...wip, at: T0 - MINUTE }),
      'manual',
      'wip',
      'wip',
    ],
  ])('%s', async (_, seen, facts, kind, configured = LABEL, name = LABEL) => {
    expect(await withFacts(facts, (known) => labelState(seen, known, configured))).toEqual({ kind, name });
    for (const fact of Object.keys(facts)) {
      expect(
        await withFacts({ ...facts, [fact]: undefined }, (known) => labelState(seen, known, configured)),
      ).toMatchObject({
        kind: 'need',
        fact,
      });
      expect(
        await withFacts({ ...facts, [fact]: FAILED }, (known) => labelState(seen, known, configured)),
      ).toEqual(UNKNOWN);
    }
  });
});

test.each([
  ['no event', labelled(), undefined, false],
  ['a label and no record', labelled(), labeled(T0), true],
  ['a label since the release', labelled(free()), labeled(T0), true],
  ['a label from before the release', labelled(free()), labeled(T0 - SECOND), false],
  ["the holder's own label", view(held()), labeled(T0 + SECOND), false],
  ['a label long after the claim', view(held()), labeled(LATER), true],
  ["a bot's removal since the claim", bare(held()), unlabeled(LATER, BOT), true],
  ["a person's removal since the claim", bare(held()), unlabeled(LATER), false],
  ["a bot's removal before the claim", bare(held()), unlabeled(T0, BOT), false],
  ['a removal over a free record', bare(free()), unlabeled(LATER, BOT), false],
])('whether a newer record may be on its way, given %s', (_, seen, event, doubted) => {
  expect(recordDueBy(seen, LABEL, event ? [event] : [])).toBe(
    doubted ? shownBy('refs', event.at) : undefined,
  );
});

test.each([
  ['came and went since the record', free(), [labeled(LATER), unlabeled(LATER)], true],
  ['came and went with no record', undefined, [labeled(T0), unlabeled(T0)], true],
  ['is no newer than the record', free(), [labeled(T0), unlabeled(LATER)], false],
  ['is another label', free(), [labeled(LATER, PERSON, 'bug')], false],
])('whether the issue was labelled since, if the label %s', (_, record, events, expected) => {
  expect(wasLabelledSince(view(record), LABEL, events)).toBe(expected);
});

test.each([
  ['after the swap', [], shownBy('refs', T0)],
  ['after an earlier release', [unlabeled(T0 - SECOND)], shownBy('refs', T0)],
  ['after a removal', [labeled(T0), unlabeled(T0)], undefined],
])('until when a missing label may still be to come, %s', (_, events, expected) => {
  expect(labelDueBy(bare(held()), LABEL, events)).toBe(expected);
});

describe('the writes that a record calls for', () => {
  const state = (kind, name = LABEL) => ({ kind, name });
  const parked = { tally: { failures: 3, parked: true } };
  const aside = view(held(), { labels: [LABEL, PARKED_LABEL] });

  test.each([
    ['a claim', view(), state('absent'), held(), change([LABEL])],
    ['a renewal', view(held()), state('held'), held(), change()],
    ['a renewal under a new name', view(held(), { labels: ['wip'] }), state('held', 'wip'), held(), change()],
    ['a claim whose label could not be judged', bare(held()), undefined, held(), change([LABEL])],
    ['a claim of a key', keyView(), state('absent'), held(), change()],
    ['a release', view(held()), state('held'), free(), change([], [LABEL])],
    [
      'a release under a new name',
      view(held(), { labels: ['wip'] }),
      state('held', 'wip'),
      free(),
      change([], ['wip']),
    ],
    ['a repair', labelled(free()), state('leftover'), free(), change([], [LABEL])],
    ["a person's label", labelled(free()), state('manual'), free(), change()],
    ["a person's label, on request", labelled(free()), state('manual'), free(), change([], [LABEL]), true],
    [
      'a label that could not be judged, even on request',
      labelled(free()),
      undefined,
      free(),
      change(),
      true,
    ],
    [
      'the last failure',
      view(held({ tally: { failures: 2 } })),
      state('held'),
      free(parked),
      change([PARKED_LABEL], [LABEL]),
    ],
    ['a repair after a person unparked it', view(free(parked)), state('absent'), free(parked), change()],
    [
      'an uncounted chain after a person unparked it',
      view(held(parked)),
      state('held'),
      free(parked),
      change([], [LABEL]),
    ],
    ["a person's parking label", aside, state('held'), held(), change()],
    [
      'our parking label, after a lost swap',
      { ...aside, ownWrites: change([PARKED_LABEL]) },
      state('held'),
      held(),
      change([], [PARKED_LABEL]),
    ],
  ])('%s', (_, seen, state, record, expected, clear = false) => {
    expect(labelChange({ view: seen, state, record, clear })).toEqual(expected);
  });
});

test('of two changes, the later has the last word on each label, in any letters', () => {
  expect(combined(change(['a', 'b'], ['c', 'd']), change(['C'], ['A']))).toEqual(
    change(['b', 'C'], ['d', 'A']),
  );
  expect(relabelled(issue({ labels: ['a', 'b', 'c'] }), change(['B'], ['A'])).labels).toEqual(['c', 'B']);
});
