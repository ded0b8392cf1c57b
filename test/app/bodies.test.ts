import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { Bodies } from '../../src/app/bodies.js';

function reader() {
  const bodies = new Bodies({ each: 10, together: 20 });
  return async (text) => {
    const stream = new PassThrough();
    const body = bodies.read(stream).then((read) => (Array.isArray(read) ? read.join('') : read));
    stream.write(text);
    await new Promise(setImmediate);
    return { stream, body, end: () => (stream.end(), body) };
  };
}

test('when bodies pass their joint bound, the largest gives way to a small one', async () => {
  const start = reader();
  const all = [await start('a'.repeat(9)), await start('b'.repeat(10)), await start('small')];
  expect(await Promise.all(all.map(({ end }) => end()))).toEqual(['a'.repeat(9), 'crowded-out', 'small']);
});

test('a body gives its room back however it ends', async () => {
  const start = reader();
  const full = 'x'.repeat(10);
  expect(await (await start(full)).end()).toBe(full);
  const large = await start(`${full}x`);
  large.stream.write(full);
  expect(await large.body).toBe('too-large');
  const dropped = await start(full);
  dropped.stream.destroy(new Error('aborted'));
  expect(await dropped.body).toBe('cut-off');

  const pair = [await start(full), await start(full)];
  expect(await Promise.all(pair.map(({ end }) => end()))).toEqual([full, full]);
});
