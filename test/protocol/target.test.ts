import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { branchFor, isBranchName, namesTarget } from '../../src/protocol/chain/footprint.js';
import { UsageError } from '../../src/protocol/errors.js';
import { refOf, targetOf } from '../../src/protocol/record/storage.js';
import { DEFAULTS } from '../../src/protocol/settings.js';
import { commandFor, parseIssue, parseKey } from '../../src/protocol/target.js';

describe('an issue', () => {
  test.each([
    '195',
    ' #195\r\n',
    '# 195',
    '0195',
    'Acme/Backlog#195',
    'https://github.com/acme/backlog/issues/195/',
    'https://ghe.example.com/acme/backlog/issues/195#issuecomment-7',
    'https://github.com/acme/backlog/issues/195?q=1',
  ])('is read from %j', (text) => {
    expect(parseIssue(text, 'acme/backlog')).toBe(195);
  });

  test.each(['0', '-1', '1.5', '1e3', '195 196', '195,196', '[195]', 'fix-docs', 'null', '2147483648'])(
    'is not read from %j',
    (text) => {
      expect(() => parseIssue(text, 'acme/backlog')).toThrow(/is not one issue\. Give a number/);
    },
  );

  test.each(['acme/other#195', 'https://github.com/acme/other/issues/195'])(
    'of another repository is refused: %s',
    (text) => {
      expect(() => parseIssue(text, 'acme/backlog')).toThrow('--repo acme/other');
    },
  );
});

describe('a key', () => {
  const awkward = fc.constantFrom(...'./\\@{}~^:?*[ -=%\'"$`aA1é', '.lock', '..', '2e', '\u0301', 'İ', 'Σ');
  const unit = fc.oneof(
    { arbitrary: awkward, weight: 4 },
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }),
  );
  const keys = fc
    .string({ unit, minLength: 1, maxLength: 6 })
    .filter((text) => text.trim() !== '')
    .map(parseKey);
  const seeded = { seed: 4, numRuns: 2000 };

  test('is read back from its ref, so no two share one', () => {
    fc.assert(
      fc.property(keys, (key) => void expect(targetOf(refOf(key))).toBe(key)),
      seeded,
    );
  });

  test('is one part of a ref, and gives a valid branch', () => {
    const safe = fc.property(keys, (key) => {
      expect(refOf(key)).toMatch(/^claims\/keys\/[a-z0-9_=.-]+$/);
      expect([refOf(key), branchFor(DEFAULTS.branch, key)].filter((name) => !isBranchName(name))).toEqual([]);
    });
    fc.assert(safe, seeded);
  });

  test('gives refs that git itself accepts', () => {
    const refs = fc.sample(keys, { seed: 4, numRuns: 150 }).map((key) => `refs/${refOf(key)}`);
    const script = 'for ref; do git check-ref-format "$ref" || echo "$ref"; done';
    expect(
      spawnSync('sh', ['-c', script, 'sh', 'refs/bad..name', ...refs], { encoding: 'utf8' }).stdout,
    ).toBe('refs/bad..name\n');
  });

  test("is named by its own branch and by no other key's", () => {
    const alone = fc.property(keys, keys, (key, suffix) => {
      const neighbour = parseKey(`${key}-${suffix}`);
      const names = (owner: string) => namesTarget(branchFor(DEFAULTS.branch, owner), key, DEFAULTS.branch);
      expect([names(key), names(neighbour)]).toEqual([true, false]);
    });
    fc.assert(alone, seeded);
  });

  test('survives being pasted from a remedy into a shell', () => {
    const sample = fc.sample(keys, { seed: 4, numRuns: 150 });
    const lines = sample.map((key) => commandFor('release', key).replace('issue-claims', 'third'));
    const script = ['third() { printf "%s\\n" "$3"; }', ...lines].join('\n');
    expect(spawnSync('sh', ['-c', script], { encoding: 'utf8' }).stdout).toBe(`${sample.join('\n')}\n`);
  });

  test('has at most 200 characters once it is escaped', () => {
    expect(['k'.repeat(200), '/'.repeat(66)].map((text) => parseKey(text).length)).toEqual([200, 66]);
    for (const text of ['k'.repeat(201), '/'.repeat(67)])
      expect(() => parseKey(text)).toThrow(/too long.*200/);
  });

  test.each([' ', 'a\u0000', '\u001b[2J', '\ud800'])('cannot be %j', (text) => {
    expect(() => parseKey(text)).toThrow(UsageError);
  });
});

test.each([
  'claims/issues/01',
  'claims/issues/1/x',
  'claims/issues/x',
  'claims/keys/A',
  'claims/keys/=zz',
  'claims/other/1',
])('the foreign ref %s names no target', (ref) => {
  expect(targetOf(ref)).toBeUndefined();
});
