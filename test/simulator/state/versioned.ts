/** When something was written. As a horizon: a read sees all up to this time, and all up to this write. */
export interface Stamp {
  at: number;
  sequence: number;
}

export const PRESENT: Stamp = { at: Infinity, sequence: Infinity };

export function visible(stamp: Stamp, horizon: Stamp): boolean {
  return stamp.at <= horizon.at || stamp.sequence <= horizon.sequence;
}

/** A value that remembers its past, so that a lagging read can be served from it. */
export class Versioned<T> {
  readonly #past: { stamp: Stamp; value: T }[] = [];
  current: T;

  constructor(stamp: Stamp, value: T) {
    this.current = value;
    this.#past.push({ stamp, value });
  }

  set(stamp: Stamp, value: T): void {
    this.current = value;
    this.#past.push({ stamp, value });
  }

  /** Undefined if it did not exist yet. */
  asOf(horizon: Stamp): T | undefined {
    for (let index = this.#past.length - 1; index >= 0; index--) {
      const version = this.#past[index]!;
      if (visible(version.stamp, horizon)) return version.value;
    }
    return undefined;
  }
}
