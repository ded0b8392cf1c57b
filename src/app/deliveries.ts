import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger, Probot } from 'probot';
import { rawObject, type RawObject } from '../github/wire.js';
import { clip, plain } from '../protocol/text.js';
import { SECOND } from '../protocol/time.js';
import { Bodies } from './bodies.js';

/** GitHub sends no payload larger than 25 MB. */
const LARGEST = 25 * 2 ** 20;
/** The bodies in memory at once may add up to this: ten of the largest, and room for ordinary ones. */
const TOGETHER = 10.5 * LARGEST;
/** How long a refused sender may go on sending. Closing at once could reset the connection before it reads the answer. */
const LINGER = 5 * SECOND;

const REFUSALS = {
  'too-large': { status: 413, why: "it is larger than GitHub's limit of 25 MB" },
  'crowded-out': { status: 503, why: 'too many large deliveries are arriving at once' },
  'cut-off': { status: 400, why: 'its sender hung up' },
  unsigned: { status: 400, why: "it has no SHA-256 signature. Set a webhook secret in the App's settings" },
  'wrongly-signed': { status: 400, why: 'its signature does not match WEBHOOK_SECRET' },
  malformed: { status: 400, why: 'it is not a named event with a JSON object for its body' },
};
type Refusal = keyof typeof REFUSALS;
type WebhookEvent = Parameters<Probot['webhooks']['receive']>[0];

function headerOf({ headers }: IncomingMessage, name: string): string {
  return String(headers[name] ?? '');
}

function isSigned(chunks: Buffer[], signature: string, secret: string): boolean {
  const hmac = createHmac('sha256', secret);
  for (const chunk of chunks) hmac.update(chunk);
  return timingSafeEqual(hmac.digest(), Buffer.from(signature, 'hex'));
}

function payloadOf(chunks: Buffer[]): RawObject | undefined {
  try {
    return rawObject.parse(JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    return undefined;
  }
}

/** Nothing of a body is joined, decoded or parsed until its signature has proved right. */
async function readEvent(
  request: IncomingMessage,
  bodies: Bodies,
  secret: string,
): Promise<WebhookEvent | Refusal> {
  if (Number(headerOf(request, 'content-length')) > LARGEST) return 'too-large';
  const signature = /^sha256=([\da-f]{64})$/.exec(headerOf(request, 'x-hub-signature-256'))?.[1];
  if (signature === undefined) return 'unsigned';
  const body = await bodies.read(request);
  if (typeof body === 'string') return body;
  if (!isSigned(body, signature, secret)) return 'wrongly-signed';
  const name = headerOf(request, 'x-github-event');
  const payload = payloadOf(body);
  if (!name || !payload) return 'malformed';
  // The signature shows that GitHub sent it, so the payload has the shape that goes with its name.
  return { id: headerOf(request, 'x-github-delivery'), name, payload } as unknown as WebhookEvent;
}

function refuse(request: IncomingMessage, response: ServerResponse, log: Logger, refusal: Refusal): void {
  const { status, why } = REFUSALS[refusal];
  const id = plain(clip(headerOf(request, 'x-github-delivery'), 40)) || 'with no ID';
  log.warn(`Delivery ${id} is refused with ${status}: ${why}.`);
  // Probot's own line about this request would repeat every header that the sender chose to send.
  response.log.level = 'silent';
  response.writeHead(status, { 'content-type': 'text/plain' }).end(`Refused: ${why}.\n`);
  if (request.complete) return;
  request.resume();
  setTimeout(() => request.complete || request.destroy(), LINGER).unref();
}

/**
 * The HTTP handler for deliveries. It stands in for Probot's, which reads a body of any size and logs
 * all of a wrongly signed one. It gives false for a request that is not a delivery.
 */
export function receiveDeliveries(app: Probot, secret: string) {
  const bodies = new Bodies({ each: LARGEST, together: TOGETHER });
  const bare = (url: string) => url.split('?', 1).join('').replace(/\/$/, '');
  // Registration from the manifest gives GitHub the root as the webhook's address.
  const paths = [app.webhookPath, '/'].map(bare);
  return async (request: IncomingMessage, response: ServerResponse): Promise<boolean> => {
    if (request.method !== 'POST' || !paths.includes(bare(request.url ?? ''))) return false;
    const event = await readEvent(request, bodies, secret);
    if (typeof event === 'string') {
      refuse(request, response, app.log, event);
    } else {
      await app.webhooks.receive(event);
      response.writeHead(200, { 'content-type': 'text/plain' }).end('ok\n');
    }
    return true;
  };
}
