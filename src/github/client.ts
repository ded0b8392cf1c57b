import type { Log, Runtime } from '../claims/ports.js';
import { retrying } from '../claims/waiting.js';
import { messageOf, UnclearError } from '../protocol/errors.js';
import { clip } from '../protocol/text.js';
import { MINUTE, SECOND, span, timestamp } from '../protocol/time.js';
import { isGivenUp, type Purpose, refusal, unclear, wordsOf } from './failures.js';
import { type RateBudget, RateLimitError, rateLimitWait } from './rate-limit.js';
import { parse } from './shapes.js';
import { type Envelope, graphEnvelope, GRAPHQL, type Request, type Response, type Send } from './wire.js';

/** The longest that one request waits on rate limits, in all. */
const MAX_WAIT = 5 * MINUTE;
/** A crowd that came back at the moment that a limit lifts would meet it again, so each waits up to this much longer. */
const SPREAD = 30 * SECOND;

/** What a long-lived process adds to the policy. A one-shot command needs none of it. */
export interface Pacing {
  /** One view of the token's rate limits, for all the process's connections. */
  budget?: RateBudget;
  /** Once this is aborted, a rate limit is an error at once, and is not waited out. */
  impatient?: AbortSignal;
  /** Once this is aborted, every request fails, including one that is under way. */
  abandon?: AbortSignal;
  /** It is told of each failure that may pass by itself, even one that a caller then words differently. */
  onSetback?: (error: UnclearError | RateLimitError) => void;
}

/** The retry and rate-limit policy of every request, and GitHub's clock. */
export class Client {
  /** How often it has waited out a rate limit. */
  waits = 0;
  private date: number | undefined;
  /** The share of `SPREAD` that this client waits. It is drawn once, so that requests sent together are repeated together. */
  private lateness: number | undefined;
  /**
   * A rate limit too long to wait out fails later requests too, without asking GitHub again.
   * GraphQL and REST have separate limits, so the key says whether the limit is GraphQL's.
   */
  private readonly exhausted = new Map<boolean, Error>();

  constructor(
    private readonly send: Send,
    readonly runtime: Runtime,
    readonly log: Log,
    private readonly pacing: Pacing = {},
  ) {}

  now(): number {
    if (this.date === undefined)
      throw new Error("GitHub's answers carry no Date header. Check any proxy in between.");
    return this.date;
  }

  rest<T>(request: Request, purpose: Purpose): Promise<Response<T>> {
    return this.persist(purpose, async () => (await this.exchange(request, purpose)).response as Response<T>);
  }

  /** The text at an address that GitHub has given, as it arrives. */
  async *download(address: string): AsyncGenerator<string> {
    const { status, data } = await this.send({ method: 'GET', path: address, download: true });
    if (status !== 200) throw new Error(`Its download was answered with ${status}.`);
    for await (const chunk of (data as AsyncIterable<string> | undefined) ?? []) {
      this.pacing.abandon?.throwIfAborted();
      yield chunk;
    }
  }

  /** Errors come back beside the data, since only the caller knows which of them are answers. */
  graphql(query: string, variables: object, purpose: Purpose): Promise<Envelope> {
    const request = { method: 'POST', path: GRAPHQL, body: { query, variables } } as const;
    return this.persist(purpose, async () => {
      const { response, envelope } = await this.exchange(request, purpose);
      if (!envelope) throw refusal(purpose, response);
      const failure = purpose.once ? undefined : envelope.errors.find(isGivenUp);
      if (failure) throw unclear(purpose, clip(failure.message, 300));
      return envelope;
    });
  }

  private async persist<T>(purpose: Purpose, ask: () => Promise<T>): Promise<T> {
    try {
      return await retrying(this.runtime, ask, { tries: purpose.once ? 1 : undefined });
    } catch (error) {
      if (error instanceof UnclearError || error instanceof RateLimitError) this.pacing.onSetback?.(error);
      throw error;
    }
  }

  /** Sends a request until no rate limit stops it, and throws unless the answer is one that the purpose accepts. */
  private async exchange(
    request: Request,
    purpose: Purpose,
  ): Promise<{ response: Response; envelope?: Envelope }> {
    const graph = request.path === GRAPHQL;
    const { budget, abandon: signal } = this.pacing;
    for (let waited = 0; ;) {
      signal?.throwIfAborted();
      const exhausted = this.exhausted.get(graph);
      if (exhausted) throw exhausted;
      const known = budget?.waitFor(request);
      if (known) {
        waited += await this.waitOut(known, waited, { graph, purpose });
        continue;
      }
      const response = await this.send(signal ? { ...request, signal } : request).catch((error: unknown) => {
        throw unclear(purpose, messageOf(error));
      });
      const { status, headers, data } = response;
      this.date = Date.parse(String(headers.date)) || this.date;

      if (status >= 500) throw unclear(purpose, `${status} ${wordsOf(response)}`);
      if (status < 300 && status !== 204 && typeof data !== 'object')
        throw unclear(purpose, 'the answer was cut off or is not JSON');
      const envelope = graph && status < 300 ? parse(graphEnvelope, data, { purpose, path: [] }) : undefined;
      const wait = rateLimitWait(response, { envelope, now: this.date ?? 0, waited });
      budget?.note(request, response, wait);
      if (wait === undefined) {
        if (status < 300 || purpose.accept?.includes(status)) return { response, envelope };
        throw refusal(purpose, response);
      }
      waited += await this.waitOut(wait, waited, { graph, purpose });
    }
  }

  /** Waits for a rate limit to lift and gives the wait back, or throws if the request may not wait that long. */
  private async waitOut(
    wait: number,
    waited: number,
    { graph, purpose }: { graph: boolean; purpose: Purpose },
  ): Promise<number> {
    if (waited + wait > MAX_WAIT || this.pacing.impatient?.aborted) {
      const until =
        this.date === undefined ? `for another ${span(wait)}` : `until ${timestamp(this.date + wait)}`;
      const error = new RateLimitError(
        `Could not ${purpose.to}: GitHub's rate limit is used up ${until}. Try again then.`,
        wait,
      );
      this.exhausted.set(graph, error);
      throw error;
    }
    this.log.info(`Waiting ${span(wait)} for GitHub's rate limit.`);
    this.lateness ??= this.runtime.random();
    await this.runtime.sleep(wait + this.lateness * Math.min(wait / 2, SPREAD));
    this.waits++;
    return wait;
  }
}
