import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isStatusComment, releaseIn, statusComment } from '../../src/protocol/comment.js';
import { blank } from '../../src/protocol/transitions.js';

const pieces = [
  '-',
  '-->',
  '--!>',
  '<!--',
  '<!-- issue-claims {} -->',
  '`',
  '\\',
  '"',
  '\n',
  '\u2028',
  '@a',
  '"replaces":"b"}',
];
const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });

test('whatever users write, the comment is one line and one marker that reads back', () => {
  const intact = fc.property(text, text, text, (session, note, reason) => {
    const record = { ...blank('in-progress', 'release'), note, reason, last: { session, costUsd: 0 } };
    const body = statusComment(record, { target: 1, replaces: 'a1' });
    const [, marker] = /^.*\n\n<!-- issue-claims ([^<>]*) -->$/.exec(body);
    expect(body.match(/<!--/g)).toHaveLength(1);
    expect(JSON.parse(marker).session).toBe(session);
    expect([isStatusComment(body), releaseIn(body)]).toEqual([true, 'a1']);
  });
  fc.assert(intact, { seed: 4, numRuns: 500 });
});

test('it is still recognised after an edit in the browser, and a reply that quotes it is not', () => {
  const body = statusComment(blank('in-progress', 'release'), { target: 1 });
  expect(isStatusComment(`${body.replaceAll('\n', '\r\n')}\r\n`)).toBe(true);
  expect(isStatusComment(body.replace(/^/gm, '> '))).toBe(false);
});
