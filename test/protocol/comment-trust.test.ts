import { expect, test } from 'vitest';
import { statusComment, statusComments, twinsOf } from '../../src/protocol/record/status-comment.js';
import { BOT, entry, held, PERSON, UNREADABLE } from './builders.js';

const BODY = statusComment(held(), { target: 1 });
const STRANGER = { login: 'stranger', bot: false };
const comment = (changes = {}) => ({
  id: 'IC_1',
  body: BODY,
  author: STRANGER,
  byInsider: false,
  ...changes,
});

test.each([
  ["an insider's", { byInsider: true }, undefined, true],
  ["a bot's", { author: BOT }, undefined, true],
  ["that of the record's writer", {}, held({ by: 'stranger' }), true],
  [
    'the one that the record names, even with its marker edited away',
    { body: 'Hello' },
    held({ comment: 'IC_1' }),
    true,
  ],
  ["an outsider's copy", {}, held({ by: 'maintainer', comment: 'IC_2' }), false],
  ["an outsider's copy, with no record", {}, undefined, false],
  ["an outsider's copy, under an unreadable record", {}, UNREADABLE, false],
  ["a deleted account's, under a record that names no writer", { author: undefined }, held(), false],
  ["an insider's own words", { byInsider: true, body: 'Any news?' }, held(), false],
  ["an insider's quotation", { byInsider: true, body: BODY.replace(/^/gm, '> ') }, held(), false],
  ["a bot's, with words after the marker", { author: BOT, body: `${BODY}\nSent by mail` }, held(), false],
])('whether a comment speaks for the claim: %s', (_, changes, record, trusted) => {
  const one = comment(changes);
  expect(statusComments([one], record && entry(record))).toEqual(trusted ? [one] : []);
});

test.each([
  ['the same person', PERSON, PERSON, true],
  ['a bot', PERSON, BOT, true],
  ['another person', PERSON, STRANGER, false],
  ["a person, beside a bot's", BOT, PERSON, false],
  ['a deleted account', PERSON, undefined, false],
])('whether a second status comment may be deleted, if it is by %s', (_, first, second, twin) => {
  const [kept, other] = [comment({ author: first }), comment({ id: 'IC_2', author: second })];
  expect(twinsOf(kept, [kept, other])).toEqual(twin ? [other] : []);
});
