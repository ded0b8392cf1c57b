import { GRAPHQL, type Request, type Response } from '../github/wire.js';
import { MINUTE, SECOND } from '../protocol/time.js';

/** GitHub allows 900 REST reads a minute, and a 304 is not known to be exempt. This leaves room for a second replica. */
const REST_PER_MINUTE = 400;
/** The part of each hourly budget that a sweep leaves for deliveries. */
const RESERVE = 0.1;

/** Says when an installation's sweep may start on another repository. All its times are by GitHub's clock. */
export class Pace {
  private now = 0;
  private minute = { began: 0, requests: 0 };
  private heldUntil = 0;

  /** Learns from one of the installation's requests, whether a sweep or a delivery caused it. */
  note({ path }: Request, { headers }: Response): void {
    // Answers can overtake one another, and an older date must not bring back a wait that is over.
    this.now = Math.max(this.now, Date.parse(String(headers.date)) || 0);
    if (this.now - this.minute.began >= MINUTE) this.minute = { began: this.now, requests: 0 };
    if (path !== GRAPHQL && ++this.minute.requests >= REST_PER_MINUTE) this.hold(this.minute.began + MINUTE);
    if (Number(headers['x-ratelimit-remaining']) <= Number(headers['x-ratelimit-limit']) * RESERVE)
      this.hold(Number(headers['x-ratelimit-reset']) * SECOND);
    this.hold(this.now + Number(headers['retry-after']) * SECOND);
  }

  /** How long the sweep must wait, as of GitHub's latest answer. */
  get wait(): number {
    return Math.max(0, this.heldUntil - this.now);
  }

  /** Sleeps the wait out. No answer may come meanwhile to show that the time has passed, so this moves the clock itself. */
  async waitOut(sleep: (ms: number) => Promise<void>): Promise<void> {
    const { heldUntil } = this;
    await sleep(this.wait);
    this.now = Math.max(this.now, heldUntil);
  }

  /** A missing header gives a time that is not a number, which holds nothing. */
  private hold(until: number): void {
    if (until > this.heldUntil) this.heldUntil = until;
  }
}
