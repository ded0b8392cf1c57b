export interface Duration {
  days?: number;
  hours?: number;
  minutes?: number;
  seconds?: number;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

export function milliseconds({ days = 0, hours = 0, minutes = 0, seconds = 0 }: Duration): number {
  return (days * 24 + hours) * HOUR + minutes * MINUTE + seconds * SECOND;
}

/** GitHub shows no time finer than a second, so two events often cannot be ordered by their dates. */
export function timestamp(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

/** Stands still between jumps, until `flow()` makes real time count as well. */
export class Clock {
  /** The sum of all jumps: time that a separate process has not lived through. */
  jumped = 0;
  #flowingSince: number | undefined;

  constructor(private readonly start: number) {}

  now(): number {
    const flowed = this.#flowingSince === undefined ? 0 : performance.now() - this.#flowingSince;
    return Math.floor(this.start + this.jumped + flowed);
  }

  advance(duration: Duration): void {
    const jump = milliseconds(duration);
    if (!(jump >= 0)) throw new RangeError("The simulator's clock only moves forward.");
    this.jumped += jump;
  }

  flow(): void {
    this.#flowingSince ??= performance.now();
  }
}
