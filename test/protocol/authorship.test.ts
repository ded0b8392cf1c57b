import { describe, expect, test } from 'vitest';
import { authorOf, lastWrite, NOTICE_SPAN } from '../../src/protocol/holding/labels.js';
import { MINUTE, SECOND } from '../../src/protocol/time.js';
import {
  BOT,
  FAILED,
  free,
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

describe.each([
  ['an addition', [LABEL], labeled, unlabeled, { add: [LABEL], remove: [] }],
  ['a removal', [], unlabeled, labeled, { add: [], remove: [LABEL] }],
])('%s', async (_, labels, write, opposite, ownWrites) => {
  const seen = view(free(), { labels });
  const event = write(T0);
  const noticeAt = (offset) => noticeOf(event, { at: T0 + offset });
  const twice = [event, opposite(T0), write(T0 + SECOND)];

  test.each([
    ['with our comment', [event], notices(noticeOf(event)), 'ours'],
    ['by a bot, with our comment', [write(T0, BOT)], notices(noticeOf(write(T0, BOT))), 'ours'],
    ['with a comment dated just before', [event], notices(noticeAt(-NOTICE_SPAN.before)), 'ours'],
    ['with a slow comment', [event], notices(noticeAt(NOTICE_SPAN.after)), 'ours'],
    ['after an earlier comment', [event], notices(noticeAt(-NOTICE_SPAN.before - SECOND)), 'person'],
    ['before a later comment', [event], notices(noticeAt(NOTICE_SPAN.after + SECOND)), 'person'],
    ["with another account's comment", [event], notices(noticeOf(write(T0, BOT))), 'person'],
    ['with a comment on the opposite write', [event], notices(noticeOf(opposite(T0))), 'person'],
    ['with no comment', [event], notices(), 'person'],
    ['by a bot, with no comment', [write(T0, BOT)], notices(), 'bot'],
    ['twice, with one comment', twice, notices(noticeOf(event)), 'person'],
    ['twice, with two', twice, notices(noticeOf(event), noticeAt(SECOND)), 'ours'],
    [
      "long after a person's",
      [write(T0 - MINUTE), opposite(T0 - MINUTE), event],
      notices(noticeOf(event)),
      'ours',
    ],
    ['beside that of another label', [event, write(T0, PERSON, 'bug')], notices(noticeOf(event)), 'ours'],
    ['on an issue with no status comment', [event], NO_COMMENT, 'unclear'],
    ['by a deleted account', [{ ...event, actor: undefined }], undefined, 'unclear'],
    ['whose event is too old to show', [], undefined, 'unclear'],
    ['whose event is too new to show', [event, opposite(T0)], undefined, 'unclear'],
  ])('%s', async (_, events, notices, kind) => {
    expect(await withFacts({ events, notices }, (known) => authorOf(seen, LABEL, known))).toEqual({ kind });
  });

  test('of ours names the record that its writer set out to replace', async () => {
    const found = notices(noticeOf(event, { replaces: 'a' }), noticeOf(event, { replaces: 'b' }));
    expect(
      await withFacts({ events: twice, notices: found }, (known) => authorOf(seen, LABEL, known)),
    ).toEqual({ kind: 'ours', replaces: 'b' });
  });

  test('by the reader itself needs no read, but its opposite write vouches for nothing', async () => {
    expect(
      await withFacts({}, (known) => authorOf({ ...seen, ownWrites }, LABEL.toUpperCase(), known)),
    ).toEqual({ kind: 'ours' });
    const reversed = { add: ownWrites.remove, remove: ownWrites.add };
    expect(
      (await withFacts({}, (known) => authorOf({ ...seen, ownWrites: reversed }, LABEL, known))).kind,
    ).toBe('need');
  });

  test('asks for the events, then for the notices of that time, and guesses at neither', async () => {
    expect(await withFacts({}, (known) => authorOf(seen, LABEL, known))).toEqual({
      kind: 'need',
      fact: 'events',
    });
    expect(await withFacts({ events: [event] }, (known) => authorOf(seen, LABEL, known))).toEqual({
      kind: 'need',
      fact: 'notices',
      at: T0,
    });
    expect(await withFacts({ events: FAILED }, (known) => authorOf(seen, LABEL, known))).toEqual(UNKNOWN);
    expect(
      await withFacts({ events: [event], notices: FAILED }, (known) => authorOf(seen, LABEL, known)),
    ).toEqual(UNKNOWN);
  });

  test('is found among other events, in any letters', () => {
    const events = [opposite(T0), event, { type: 'milestoned', at: T0 }, opposite(T0, PERSON, 'bug')];
    expect(lastWrite(seen, 'In-Progress', events)).toBe(event);
  });
});
