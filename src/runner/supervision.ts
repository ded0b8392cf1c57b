import type { Log } from '../claims/ports.js';
import type { Claimant } from '../protocol/holding/authority.js';
import type { Entry, HeldRecord } from '../protocol/record/record.js';
import type { Target } from '../protocol/target.js';
import type { Interruption } from './interruption.js';
import type { Uplink } from './uplink.js';

/** An agent at work, with all that it has started. */
export interface Agent {
  /** Its exit code, once all of it has ended. Rejects if it could not be started. */
  readonly ended: Promise<number>;
  /** Signals it, paused or not, and kills what is left of it after a grace. */
  stop(signal?: NodeJS.Signals): void;
  pause(): void;
  resume(): void;
}

/** What supervised work runs in. One process can supervise many chains on one uplink. */
export interface Setting {
  uplink: Uplink;
  interruption: Interruption;
  log: Log;
}

/** One claim under supervision. */
export interface Supervision extends Setting {
  target: Target;
  caller: Claimant;
  /** The holder's latest write that is known to have landed. */
  held: Entry<HeldRecord>;
}

/** Several chains share one terminal, so each message says whose it is. */
export function logAbout(log: Log, name: string): Log {
  const named = (message: string) => (message.startsWith(name) ? message : `${name}: ${message}`);
  return {
    info: (message) => log.info(named(message)),
    warn: (message) => log.warn(named(message)),
    progress: () => undefined,
  };
}
