import { sign } from '@octokit/webhooks-methods';
import type { Simulator } from '../simulator.js';
import type { App } from '../state/identities.js';

const DEADLINE = 10_000;

/** With `id`, `name` and `payload` it is also what Probot's `receive` takes. */
export interface Delivery {
  id: string;
  name: 'workflow_run' | 'issues' | 'issue_comment' | 'pull_request';
  action: string;
  payload: Record<string, unknown>;
  app: App;
}

/** An event such as `issues` or `workflow_run.completed`, or a predicate. */
export type DeliveryFilter = string | ((delivery: Delivery) => boolean);

export interface DeliverOptions {
  url?: string;
  /** Another secret than the App's makes a wrongly signed delivery. */
  secret?: string;
}

function selects(filter: DeliveryFilter | undefined, delivery: Delivery): boolean {
  if (typeof filter === 'function') return filter(delivery);
  return filter === undefined || filter === delivery.name || filter === `${delivery.name}.${delivery.action}`;
}

/** Webhooks wait here until a test sends them. As on GitHub, a failed delivery is not tried again. */
export class Outbox {
  pending: Delivery[] = [];
  /** The status is 0 where no answer came. */
  readonly sent: { delivery: Delivery; status: number }[] = [];
  /** Where deliveries go by default. */
  url: string | undefined;
  /** Sends each new delivery at once instead of queuing it. */
  auto = false;
  readonly #underWay = new Set<Promise<unknown>>();

  constructor(private readonly sim: Simulator) {}

  enqueue(delivery: Delivery): void {
    if (!this.auto) return void this.pending.push(delivery);
    const sending = this.deliver(delivery)
      .catch((error: unknown) => this.sim.gaps.push(String(error)))
      .finally(() => this.#underWay.delete(sending));
    this.#underWay.add(sending);
  }

  /** Removes deliveries from the queue and returns them. */
  take(filter?: DeliveryFilter): Delivery[] {
    const taken = new Set(this.pending.filter((delivery) => selects(filter, delivery)));
    this.pending = this.pending.filter((delivery) => !taken.has(delivery));
    return [...taken];
  }

  drop(filter?: DeliveryFilter): void {
    this.take(filter);
  }

  /** Queues them a second time under the same IDs, as a redelivery does. */
  repeat(filter?: DeliveryFilter): void {
    this.pending = this.pending.concat(this.pending.filter((delivery) => selects(filter, delivery)));
  }

  /** Reorders the queue by the simulator's seed. */
  shuffle(): void {
    const ranked = this.pending.map((delivery) => ({ delivery, rank: this.sim.random() }));
    this.pending = ranked.sort((a, b) => a.rank - b.rank).map(({ delivery }) => delivery);
  }

  /** Sends one, without touching the queue, and returns the receiver's status. */
  async deliver(
    delivery: Delivery,
    { url = this.url, secret = delivery.app.webhookSecret }: DeliverOptions = {},
  ): Promise<number> {
    if (!url || new URL(url).hostname !== '127.0.0.1')
      throw new Error(`Webhooks go only to 127.0.0.1, not to ${url}.`);
    const body = JSON.stringify(delivery.payload);
    const headers = {
      'content-type': 'application/json',
      'x-github-delivery': delivery.id,
      'x-github-event': delivery.name,
      'x-hub-signature-256': await sign(secret, body),
    };
    let status = 0;
    try {
      const response = await fetch(url, {
        method: 'POST',
        headers,
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(DEADLINE),
      });
      await response.arrayBuffer();
      status = response.status;
    } catch {
      // A receiver that is down or slow just misses the event.
    }
    this.sent.push({ delivery, status });
    return status;
  }

  /** Sends what is queued now, one at a time and in order. */
  async deliverAll(filter?: DeliveryFilter, options?: DeliverOptions): Promise<number[]> {
    const queued = this.pending.filter((delivery) => selects(filter, delivery));
    this.drop(filter);
    const statuses = [];
    for (const delivery of queued) statuses.push(await this.deliver(delivery, options));
    return statuses;
  }

  /** Waits until every automatic delivery has been answered. */
  async idle(): Promise<void> {
    while (this.#underWay.size) await Promise.all(this.#underWay);
  }
}
