import type { Run } from '../../protocol/record.js';

/** Something whose change may mean that there is work. */
export type Sign =
  /** Any claim's ref; any issue, pull request or comment; any branch, and so the settings file. */
  | { kind: 'claims' | 'issues' | 'branches' }
  | { kind: 'run'; run: Run }
  /** A pull request, with its conflicts and the checks on its head. */
  | { kind: 'pull'; number: number };

/** What earlier looks have seen. Only the port looks inside. */
export type Signs = Map<string, { tag?: string; value?: string }>;
