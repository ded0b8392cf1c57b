import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isOurs, noticeIn, statusComment } from '../../src/protocol/record/status-comment.js';
import { ending, free, held, run, T0 } from './builders.js';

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
  const intact = fc.property(text, text, text, fc.boolean(), (session, note, detail, isFree) => {
    const reason = { cause: 'other', detail, evidence: note } as const;
    const record = isFree
      ? free({ note, ending: ending({ session, ...reason }) })
      : held({ session, reason });
    const body = statusComment(record, {
      target: 1,
      notice: { type: 'unlabeled', replaces: 'a1', nonce: 'n' },
    });
    const [, marker] = /^.*\n\n<!-- issue-claims ([^<>]*) -->$/.exec(body);
    expect(body.match(/<!--/g)).toHaveLength(1);
    expect(JSON.parse(marker).session).toBe(session);
    expect([isOurs(body), noticeIn(body)]).toEqual([true, { type: 'unlabeled', replaces: 'a1' }]);
  });
  fc.assert(intact, { seed: 4, numRuns: 500 });
});

test('it is still recognised after an edit in the browser, and a reply that quotes it is not', () => {
  const body = statusComment(free(), { target: 1, notice: { type: 'labeled', nonce: 'n' } });
  const edited = `${body.replaceAll('\n', '\r\n')}\r\n`;
  const quoted = body.replace(/^/gm, '> ');
  expect([isOurs(edited), noticeIn(edited)]).toEqual([true, { type: 'labeled' }]);
  expect([isOurs(quoted), noticeIn(quoted)]).toEqual([false, undefined]);
});

test.each([
  ['came with no label write', statusComment(held(), { target: 1 })],
  ['has a marker that is not JSON', 'Claimed\n\n<!-- issue-claims {label} -->'],
  ['names an unknown kind of write', 'Claimed\n\n<!-- issue-claims {"label":"renamed"} -->'],
])('a status comment that %s holds no notice', (_, body) => {
  expect([isOurs(body), noticeIn(body)]).toEqual([true, undefined]);
});

test('two requests for the same write have different bodies, so that GitHub keeps a revision of each', () => {
  const body = (nonce) => statusComment(held(), { target: 1, notice: { type: 'labeled', nonce } });
  expect(body('1')).not.toBe(body('2'));
});

test.each([
  [held({ state: 'reserved', run: undefined }), '**Reserved** for an agent.'],
  [held({ chain: { continuation: 2 } }), `continuation 2 ([run 100](${run().url})).`],
  [held({ state: 'handoff', successor: run(101) }), `waiting for its next run ([run 101](${run(101).url})).`],
  [
    held({ state: 'review', run: undefined }),
    '**In review** as pull request #2: the agent succeeded. It waits for a review.',
  ],
  [free({ ending: ending() }), '**Released**: given back by its holder.'],
  [free({ forced: true, note: 'stuck' }), '**Released** by force. Reason given: `stuck`.'],
  [free({ tally: { failures: 3, parked: true } }), 'Parked after 3 failed attempts: remove `needs:human`'],
  [free({ tally: { falseStarts: 3, coolUntil: T0 } }), 'Cooling down until 2027-01-15T09:00:00Z'],
  [free({ unharvested: { branch: 'b', after: T0 } }), 'Its work is on `b`'],
])('the line of record %# says what a person needs', (record, words) => {
  expect(statusComment(record, { target: 1 })).toContain(words);
});

test('a label that was put back comes with the command that ends the claim', () => {
  expect(statusComment(held(), { target: 7, restored: true })).toContain('`issue-claims release 7 --force`');
});
