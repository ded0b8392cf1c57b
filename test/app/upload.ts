import { createHmac } from 'node:crypto';
import { request } from 'node:http';
import type { AppProcess } from '../harness/index.js';

export const MEGABYTE = 2 ** 20;
export const LARGEST_DELIVERY = 25 * MEGABYTE;
export const FILLER = 'filler';

/** The payload as JSON of exactly this many bytes. */
export function padded(payload: object, bytes: number): Buffer {
  const start = JSON.stringify({ ...payload, padding: '' }).slice(0, -2);
  const body = Buffer.alloc(bytes, FILLER);
  body.write(start);
  body.write('"}', bytes - 2);
  return body;
}

export const signatureOf = (body: Buffer, secret: string) =>
  `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;

/** Starts a delivery, and leaves its body to the caller. A header that is undefined is left out. */
export function upload({ url }: AppProcess, given = {}, path = '/api/github/webhooks') {
  const headers = Object.entries({
    'content-type': 'application/json',
    'x-github-delivery': 'delivery-1',
    'x-github-event': 'workflow_run',
    'x-hub-signature-256': `sha256=${'0'.repeat(64)}`,
    ...given,
  }).filter(([, value]) => value !== undefined);
  const sending = request(url + path, { method: 'POST', headers: Object.fromEntries(headers) });
  /** It is 0 where no answer came. */
  const status = new Promise<number>((resolve) => {
    sending.on('response', (response) => resolve(response.resume().statusCode)).on('error', () => resolve(0));
  });
  return { sending, status };
}

/** Sends a whole delivery, and gives the status of the answer. */
export function post(app: AppProcess, body: Buffer, headers = {}, path?: string): Promise<number> {
  const { sending, status } = upload(app, headers, path);
  sending.end(body);
  return status;
}
