import type { Log } from '../claims/ports.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { PROOF_OF_LIFE } from '../protocol/liveness.js';
import { SECOND, span } from '../protocol/time.js';

const TICK = SECOND / 4;
/** Three beats fit in the proof of life, with time left over to stop the command. */
const BEATS_TO_SPARE = 3.5;
const LONGEST_INTERVAL = PROOF_OF_LIFE / (BEATS_TO_SPARE + 0.25);

export interface HeartbeatOptions {
  capMs: number;
  renew: () => Promise<unknown>;
  log: Log;
  /** Called once, when the claim is lost or has gone unrenewed for too long. */
  onLoss: (error: Error) => void;
  onCap: () => void;
}

/**
 * Renews a claim while its command runs. It goes by the wall clock, because timers stand still
 * while a laptop sleeps and the claim's window does not. The function given back stops it.
 */
export function startHeartbeat({ capMs, renew, log, onLoss, onCap }: HeartbeatOptions): () => Promise<void> {
  const interval = Math.min(LONGEST_INTERVAL, Math.max(SECOND, capMs / 4));
  const began = Date.now();
  let renewed = began;
  let due = began + interval;
  let beat: Promise<void> | undefined;
  let over = false;
  let capped = false;

  const lose = (error: Error) => {
    if (!over) onLoss(error);
    over = true;
  };
  const attempt = async (at: number) => {
    try {
      await renew();
      renewed = at;
      due = at + interval;
    } catch (error) {
      if (error instanceof HeldError) lose(error);
      else log.warn(`The claim was not renewed. ${messageOf(error)}`);
      due = Date.now() + interval / 4;
    }
    beat = undefined;
  };
  const timer = setInterval(() => {
    const now = Date.now();
    if (over) return;
    if (now - renewed > interval * BEATS_TO_SPARE) {
      lose(
        new Error(
          `The claim could not be renewed for ${span(now - renewed)}, so another agent might be given it.`,
        ),
      );
    } else if (!capped && now - began >= capMs) {
      capped = true;
      onCap();
    } else if (now >= due) {
      beat ??= attempt(now);
    }
  }, TICK);

  return async () => {
    clearInterval(timer);
    const lost = over;
    over = true;
    // A renewal still in flight would only make the next write lose its swap.
    if (!lost) await beat;
  };
}
