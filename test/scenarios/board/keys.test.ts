import { expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import { stage } from '../../harness/stage.js';

test.each([
  ['Fix-Stale-Refs', 'fix-stale-refs'],
  ['  fix   stale refs ', 'Fix stale refs'],
  ['CAF\u00c9', 'cafe\u0301'],
])('%j and %j are one key', async (first, second) => {
  const { command } = stage({ issues: 0 });
  await command('claim', { key: first, session: 'a' });
  await expect(command('claim', { key: second, session: 'b' })).rejects.toThrow(HeldError);
});

test('keys that look alike, or are awkward in a ref, are each held alone and read back whole', async () => {
  const keys = [
    ...['a', 'a-1', 'a-12', 'a/1', 'a 1', 'a_1', 'a.1', 'a=2f1', 'a%2f1', '1', '#1'],
    ...[
      '.',
      '..',
      '../issues/1',
      'x.lock',
      '@',
      '@{u}',
      '-x',
      'a:b?*[~^\\',
      '"$v0"',
      '修复',
      '🚀',
      'k'.repeat(200),
    ],
  ];
  const { repo, command, verdict } = stage({ issues: 0 });
  const issue = repo.addIssue();
  for (const [at, key] of keys.entries()) {
    expect(await verdict(key), key).toBe('FRESH');
    const { json } = await command('claim', { key, session: `session-${at}` });
    repo.push(json.branch);
  }

  const { claims } = (await command('status')).json;
  expect(Object.fromEntries(claims.map(({ key, session }) => [key, session]))).toEqual(
    Object.fromEntries(keys.map((key, at) => [key, `session-${at}`])),
  );
  expect(repo.refs('refs/claims/issues')).toEqual([]);
  expect([issue.labels, issue.comments, await verdict(1)]).toEqual([[], [], 'FRESH']);
});

test('releasing a key leaves the key that it is a prefix of', async () => {
  const { command, verdict } = stage({ issues: 0 });
  for (const key of ['a-1', 'a-12']) await command('claim', { key, session: 'a' });
  await command('release', { key: 'A-1', session: 'a' });
  expect([await verdict('a-1'), await verdict('a-12')]).toEqual(['FRESH', 'CLAIMED']);
});

test('a key goes through review, and is done once its pull request merges', async () => {
  const { repo, command, verdict } = stage({ issues: 0 });
  const mine = { key: 'Tidy docs', session: 'a' };
  const pull = repo.openPull({ head: (await command('claim', mine)).json.branch });
  expect((await command('finish', { ...mine, outcome: 'success' })).text).toBe('review');
  pull.merge();
  await command('sweep');
  expect(await verdict('tidy docs')).toBe('ALREADY-DONE');
});
