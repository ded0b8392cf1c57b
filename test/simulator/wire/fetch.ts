import type { SimRequest } from '../messages.js';
import type { Network } from './network.js';

/** A `fetch` that reaches the simulator with no socket, whatever the URL's host. */
export function fetchFrom(network: Network): typeof fetch {
  async function send(request: SimRequest, init: RequestInit): Promise<Response> {
    init.signal?.throwIfAborted();
    const outcome = await untilAborted(network.exchange(request), init.signal);
    if (outcome === 'reset') {
      throw new TypeError('fetch failed', {
        cause: Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' }),
      });
    }
    const { status, headers, body } = outcome;
    if (status === 301 && headers.location && init.redirect !== 'manual') {
      // As the Fetch standard has it, a redirected POST becomes a GET.
      const demoted = request.method.toUpperCase() === 'POST' && { method: 'GET', body: undefined };
      return send({ ...request, url: headers.location, ...demoted }, init);
    }
    const response = new Response(body || null, { status, headers });
    return Object.defineProperty(response, 'url', { value: request.url });
  }

  return async (input, init = {}) => {
    if (input instanceof Request) throw new TypeError("The simulator's fetch takes a URL, not a Request.");
    const headers = Object.fromEntries(new Headers(init.headers));
    return send(
      { method: init.method ?? 'GET', url: String(input), headers, body: init.body?.toString() },
      init,
    );
  };
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal | null | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
