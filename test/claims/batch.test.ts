import { expect, test, vi } from 'vitest';
import { Batch, Upcoming } from '../../src/claims/read/fact-loader.js';
import { memo } from '../../src/claims/waiting.js';
import { entry, free } from '../protocol/builders.js';

/** A batch over the issues 1 to 6, whose value for each is ten times its number. */
function batchOf({ size = 3, alike = () => true, fails = () => false } = {}) {
  const upcoming = new Upcoming();
  for (let target = 1; target <= 6; target++) upcoming.add({ target });
  const reads = [];
  const read = async (views) => {
    const targets = views.map(({ target }) => target);
    reads.push(targets);
    if (fails(targets)) throw new Error('502');
    return targets.map((target) => target * 10);
  };
  return { batch: new Batch(upcoming, { size, alike, read }), reads };
}

test.each([
  [
    'in order',
    {},
    [1, 2, 3, 4, 6],
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
  ],
  ['twice', {}, [5, 5], [[5, 6]]],
  [
    'out of order',
    {},
    [2, 1],
    [
      [2, 3, 4],
      [1, 5, 6],
    ],
  ],
  ['one at a time', { size: 1 }, [1, 2], [[1], [2]]],
  [
    'of two kinds',
    { alike: (a, b) => a.target % 2 === b.target % 2 },
    [1, 2, 3],
    [
      [1, 3, 5],
      [2, 4, 6],
    ],
  ],
  ['that were not announced', {}, [9], [[9]]],
])('views that are asked about %s', async (_, options, asked, expected) => {
  const { batch, reads } = batchOf(options);
  const values = await Promise.all(asked.map((target) => batch.get({ target })));
  expect([values, reads]).toEqual([asked.map((target) => target * 10), expected]);
});

test('a view whose record has changed is read again', async () => {
  const { batch, reads } = batchOf();
  await batch.get({ target: 5 });
  await batch.get({ target: 6, entry: entry(free()) });
  expect(reads).toEqual([[5, 6], [6]]);
});

test('a failed read fails each of its views that is asked about, and no later one', async () => {
  const { batch, reads } = batchOf({ fails: (targets) => targets.includes(1) });
  await expect(batch.get({ target: 1 })).rejects.toThrow('502');
  await expect(batch.get({ target: 2 })).rejects.toThrow('502');
  expect(await batch.get({ target: 4 })).toBe(40);
  expect(reads).toHaveLength(2);
});

test('a memo reads each key once, even while that read is under way', async () => {
  const read = vi.fn(async (key) => key.toUpperCase());
  const get = memo(read);
  expect(await Promise.all([get('a'), get('b'), get('a')])).toEqual(['A', 'B', 'A']);
  expect(read.mock.calls).toEqual([['a'], ['b']]);
});
