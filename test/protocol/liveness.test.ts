import { expect, test } from 'vitest';
import { PROOF_OF_LIFE, proofOfLife } from '../../src/protocol/holding/liveness.js';
import { HOUR } from '../../src/protocol/time.js';
import { view, FAILED, held, T0, UNKNOWN, withFacts } from './builders.js';

const NOW = T0 + HOUR;
const runless = (changes = {}) => held({ run: undefined, ...changes });
const pushed = (ago) => ({ lastPush: { at: NOW - ago } });
const proof = (alive, why) => ({ alive, why: expect.stringContaining(why) });

test.each([
  ['a recent write, which needs no read', runless({ since: NOW - PROOF_OF_LIFE }), {}, proof(true, 'wrote')],
  ['a longer promise', runless({ policy: { proofMs: HOUR } }), {}, proof(true, 'wrote')],
  ['an old write', runless(), {}, { kind: 'need', fact: 'lastPush' }],
  ['pushes that could not be read', runless(), { lastPush: FAILED }, UNKNOWN],
  ['no push', runless(), { lastPush: {} }, proof(false, 'wrote')],
  ['a recent push', runless(), pushed(PROOF_OF_LIFE), proof(true, 'pushed')],
  ['an older push', runless(), pushed(PROOF_OF_LIFE + 1), proof(false, 'pushed')],
  ['a push before its write', runless(), pushed(2 * HOUR), proof(false, 'wrote')],
  ['a push under a reservation', runless({ state: 'reserved' }), pushed(0), proof(false, 'wrote')],
  [
    'a push after its run was deleted',
    held(),
    { ...pushed(0), run: { state: 'deleted' } },
    proof(false, 'deleted'),
  ],
])('a holder with no run to ask, and %s', async (_, record, facts, expected) => {
  expect(await withFacts(facts, (known) => proofOfLife(view(record), known, { now: NOW }))).toEqual(expected);
});
