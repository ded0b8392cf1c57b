import { type GitHubTime, poll } from '../../claims/waiting.js';
import { messageOf } from '../../protocol/errors.js';
import { MINUTE } from '../../protocol/time.js';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
}

/** A trial gives what it found, or why there was nothing to try, or throws the cause of its failure. */
export type Trial = () => Promise<string | { skipped: string }>;

export class Checklist {
  readonly checks: Check[] = [];

  /** Gives whether the check passed. One that is not `vital` only warns if it fails. */
  async run(name: string, trial: Trial, { vital = true } = {}): Promise<boolean> {
    try {
      const found = await trial();
      if (typeof found === 'string') this.add(name, 'ok', found);
      else this.add(name, 'skipped', found.skipped);
    } catch (error) {
      this.add(name, vital ? 'failed' : 'warning', messageOf(error));
    }
    return this.passed(name);
  }

  add(name: string, status: Check['status'], detail: string): void {
    this.checks.push({ name, status, detail });
  }

  passed(name: string): boolean {
    return this.checks.some((check) => check.name === name && check.status === 'ok');
  }

  /** A trial that is skipped unless an earlier check has passed, so that one cause is reported once. */
  given(name: string, trial: Trial): Trial {
    return () =>
      this.passed(name) ? trial() : Promise.resolve({ skipped: `it needs the check "${name}" to pass` });
  }
}

/** A trial that passes if its request is answered. */
export function saying(detail: string, request: () => Promise<unknown>): Trial {
  return () => request().then(() => detail);
}

/** Reads until it finds something, for far longer than any known lag, and otherwise throws the complaint. */
export async function eventually<T>(
  clock: GitHubTime,
  read: () => Promise<T | undefined | false>,
  complaint: string,
): Promise<T> {
  const found = await poll(clock, read, (value, began) => (value ? undefined : began + MINUTE));
  if (!found) throw new Error(complaint);
  return found;
}
