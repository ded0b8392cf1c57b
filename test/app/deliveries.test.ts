import { expect, test } from 'vitest';
import { claimedInRun, heldBy, RELEASED, showing } from '../harness/stage.js';
import { withIdleApp } from './installed.js';
import { FILLER, LARGEST_DELIVERY, MEGABYTE, padded, post, signatureOf, upload } from './upload.js';

/** An idle App, and the delivery that would make it release #1. */
async function withDelivery() {
  const made = await withIdleApp();
  (await claimedInRun(made.repo)).complete('failure');
  const [{ payload }] = made.sim.webhooks.take('workflow_run.completed');
  const signed = (body) => ({ 'x-hub-signature-256': signatureOf(body, made.github.webhookSecret) });
  return { ...made, payload, signed };
}

test.each(['/api/github/webhooks', '/', '/api/github/webhooks/?from=proxy'])(
  'at %s, a stated length past 25 MB gets 413 before any of the body is sent',
  async (path) => {
    const { app } = await withIdleApp();
    const { sending, status } = upload(app, { 'content-length': LARGEST_DELIVERY + 1 }, path);
    sending.flushHeaders();
    expect(await status).toBe(413);
  },
);

test('a sender that sends all of an oversize body still reads its 413', async () => {
  const { app } = await withIdleApp();
  expect(await post(app, Buffer.alloc(2 * LARGEST_DELIVERY))).toBe(413);
});

test('a body of no stated length gets 413 as it passes 25 MB, and a sender that stays is cut off', async () => {
  const { app } = await withIdleApp();
  const { sending, status } = upload(app);
  const closed = new Promise((resolve) => sending.on('close', resolve));
  sending.write(Buffer.alloc(LARGEST_DELIVERY + 1));
  expect(await status).toBe(413);
  await closed;
  expect((await fetch(`${app.url}/ping`)).status).toBe(200);
});

test.each(['content-length', 'chunked'])('a rightly signed 25 MB delivery works (%s)', async (framing) => {
  const { repo, app, payload, signed } = await withDelivery();
  const body = padded(payload, LARGEST_DELIVERY);
  const chunked = framing === 'chunked' && { 'transfer-encoding': 'chunked' };
  expect(await post(app, body, { ...signed(body), ...chunked })).toBe(200);
  await app.stop();
  expect(showing(repo)).toEqual(RELEASED);
});

test.each([
  ['a wrong signature', {}],
  ['no signature', { 'x-hub-signature-256': undefined }],
  ['a signature of the wrong length', { 'x-hub-signature-256': 'sha256=00' }],
  ['a wrong signature and a long ID', { 'x-github-delivery': '7'.repeat(8000) }],
])('a delivery with %s gets 400 and one short line of log', async (_, headers) => {
  const { repo, app, payload } = await withDelivery();
  expect(await post(app, padded(payload, MEGABYTE), headers)).toBe(400);
  await app.stop();
  const lines = app.logs().split('\n');
  const after = lines.slice(lines.findLastIndex((line) => /swept/i.test(line)) + 1);
  const said = after.filter((line) => line && !/Finishing|GET \/ping/.test(line));
  expect(said.map((line) => line.slice(0, 400))).toEqual([expect.stringMatching(/signature.*\}$/)]);
  expect(app.logs()).not.toContain(FILLER);
  expect(showing(repo)).toEqual(heldBy('a'));
});

test('a rightly signed body that is no event gets 400, and stays out of the log', async () => {
  const { app, signed } = await withDelivery();
  for (const body of [FILLER, 'null', `["${FILLER}"]`].map((text) => Buffer.from(text)))
    expect(await post(app, body, signed(body))).toBe(400);
  const body = padded({}, 100);
  expect(await post(app, body, { ...signed(body), 'x-github-event': undefined })).toBe(400);
  await app.stop();
  expect(app.logs()).not.toContain(FILLER);
});

test('a sender that hangs up midway harms no later delivery', async () => {
  const { repo, app, payload, signed } = await withDelivery();
  const { sending } = upload(app);
  await new Promise((resolve) => sending.write(Buffer.alloc(10 * MEGABYTE), resolve));
  sending.destroy();
  const body = padded(payload, MEGABYTE);
  expect(await post(app, body, signed(body))).toBe(200);
  expect(await app.stop()).toMatchObject({ code: 0 });
  expect(showing(repo)).toEqual(RELEASED);
});
