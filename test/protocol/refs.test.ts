import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBranchName } from '../../src/protocol/chain/footprint.js';
import { archiveOf, archiveRefs, LIVE_ROOT, refOf, targetOf } from '../../src/protocol/record/storage.js';
import { parseKey } from '../../src/protocol/target.js';
import { OID, T0 } from './builders.js';

test.each([
  [12, 'claims/issues/12'],
  ['12', 'claims/keys/12'],
  ['fix-docs', 'claims/keys/fix-docs'],
  ['a/b c', 'claims/keys/a=2fb=20c'],
])('the target %j has the ref %s', (target, ref) => {
  expect([refOf(target), targetOf(ref)]).toEqual([ref, target]);
});

test.each([
  'claims/issues/0',
  'claims/issues/012',
  'claims/issues/12/more',
  'claims/issues/twelve',
  'claims/keys/Upper',
  'claims/keys/=zz',
  'claims/keys/=61',
  'claims/slots/1',
  'claims/pause',
  'heads/issues/12',
  ...archiveRefs(12, OID, T0),
])('%s names no target', (ref) => {
  expect(targetOf(ref)).toBeUndefined();
});

test("every ref is a valid name, and is listed with its own target's and no other's", () => {
  const unit = fc.constantFrom('a', '1', '.', '/', '=', '%', ' a', '.lock', '@{', '*', 'é', '🙂');
  const target = fc.oneof(
    fc.integer({ min: 1, max: 120 }),
    fc.string({ unit, minLength: 1, maxLength: 4 }).map(parseKey),
  );
  const apart = fc.property(target, target, (one, other) => {
    const [byTarget, byDay] = archiveRefs(one, OID, T0);
    expect(targetOf(refOf(one))).toBe(one);
    expect([refOf(one), byTarget, byDay].filter((ref) => !isBranchName(ref))).toEqual([]);
    expect([byTarget, byDay].filter((ref) => ref.startsWith(LIVE_ROOT))).toEqual([]);
    expect(byTarget.startsWith(archiveOf(one))).toBe(true);
    expect(byTarget.startsWith(archiveOf(other))).toBe(one === other);
  });
  fc.assert(apart, {
    seed: 2,
    numRuns: 500,
    examples: [
      [12, 1],
      [12, '12'],
    ],
  });
});

test('a target that is archived twice in one day gets new refs', () => {
  expect(new Set([...archiveRefs(1, OID, T0), ...archiveRefs(1, 'b2'.repeat(20), T0)]).size).toBe(4);
});
