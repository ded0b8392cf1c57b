import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UnclearError } from '../../src/protocol/errors.js';
import { Sizing } from '../../src/github/sizing.js';

/** A server that answers for at most `limit` items, and the sizes that it has been asked for. */
function serving(limit, error = new UnclearError('502')) {
  const server = { limit, sizes: [], canShrink: [] };
  const ask = async (size, canShrink) => {
    server.sizes.push(size);
    server.canShrink.push(canShrink);
    if (size > server.limit) throw error;
    return size;
  };
  return Object.assign(server, { ask });
}

test.each([
  [100, 500, [100]],
  [100, 7, [7]],
  [30, 500, [100, 50, 25]],
  [2, 7, [7, 3, 1]],
])('a server that answers %i, of %i wanted, is asked for %j', async (limit, wanted, sizes) => {
  const server = serving(limit);
  expect(await new Sizing().fit(100, wanted, server.ask)).toBe(sizes.at(-1));
  expect(server.sizes).toEqual(sizes);
});

test('a query of one, with its lists at their narrowest, cannot shrink, and its failure is thrown', async () => {
  const server = serving(0);
  await expect(new Sizing().fit(4, 4, server.ask)).rejects.toThrow('502');
  expect(server).toMatchObject({ sizes: [4, 2, 1, 1], canShrink: [true, true, true, false] });
});

test('a clear refusal is thrown at once', async () => {
  const server = serving(0, new Error('denied'));
  await expect(new Sizing().fit(4, 4, server.ask)).rejects.toThrow('denied');
  expect(server.sizes).toEqual([4]);
});

test('later queries start smaller, and grow back after each eight answers', async () => {
  const [sizing, server] = [new Sizing(), serving(25)];
  await sizing.fit(100, 100, server.ask);
  Object.assign(server, { limit: Infinity, sizes: [] });
  for (let n = 0; n < 24; n++) await sizing.fit(100, 500, server.ask);
  expect(server.sizes).toEqual([...Array(7).fill(25), ...Array(8).fill(50), ...Array(9).fill(100)]);
});

test('every item is answered once and in order, whatever the server will take', async () => {
  const size = fc.integer({ min: 1, max: 80 });
  const whole = fc.asyncProperty(fc.nat(200), size, size, async (length, most, limit) => {
    const [items, server] = [Array.from({ length }, (_, at) => at), serving(limit)];
    const ask = (part) => server.ask(part.length).then(() => part);
    expect(await new Sizing().inParts(items, most, ask)).toEqual(items);
    expect(server.sizes.filter((asked) => asked < 1 || asked > most)).toEqual([]);
  });
  await fc.assert(whole, { seed: 4, numRuns: 60 });
});
