import type { Entry, Run } from '../../protocol/record/record.js';
import type { Target } from '../../protocol/target.js';

/** Something whose change may mean that there is work. */
export type Sign =
  /** Any claim's ref; any issue, pull request or comment; any branch, and so the settings file. */
  | { kind: 'claims' | 'issues' | 'branches' }
  | { kind: 'run'; run: Run }
  /** A pull request, with its conflicts and the checks on its head. */
  | { kind: 'pull'; number: number };

/** What earlier looks have seen. Only the port looks inside. */
export type Signs = Map<string, { tag?: string; value?: string }>;

/** A value, with the tag by which GitHub can say that it has not changed. */
export interface Tagged<T> {
  value: T;
  tag?: string;
}

/** What one cheap read shows of an issue. One that is not `open` may be closed, gone or only renamed. */
export interface Glimpse {
  open: boolean;
  closedAt?: number;
  labels: string[];
}

/** Reads that are free while nothing changes. Each then gives `last` itself back. */
export interface Watch {
  record(target: Target, last?: Tagged<Entry | undefined>): Promise<Tagged<Entry | undefined>>;
  issue(number: number, last?: Tagged<Glimpse>): Promise<Tagged<Glimpse>>;
  /** Whether it differs from what `signs` has of it, which is then brought up to date. */
  changed(sign: Sign, signs: Signs): Promise<boolean>;
}
