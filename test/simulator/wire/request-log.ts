export interface LogEntry {
  method: string;
  /** Decoded, without the query or the Enterprise prefix. */
  path: string;
  search: string;
  graphql: string | undefined;
  /** The parsed JSON body. */
  body: Record<string, unknown> | undefined;
  token: string | undefined;
  write: boolean;
  /** Undefined while in flight, and 0 if the connection was reset. */
  status: number | undefined;
  /** Real milliseconds, from `performance.now()`. */
  start: number;
  end: number | undefined;
}

/** The length of the longest chain of requests in which each began after the one before had ended. */
export function roundTrips(entries: readonly LogEntry[]): number {
  const endOf = ({ end }: LogEntry) => end ?? Number.MAX_VALUE;
  let count = 0;
  let free = -Infinity;
  for (const entry of entries.toSorted((a, b) => endOf(a) - endOf(b))) {
    if (entry.start < free) continue;
    count++;
    free = endOf(entry);
  }
  return count;
}

export class RequestLog {
  /** In order of arrival. */
  entries: LogEntry[] = [];
  /** The requests of real git, which are not the API's. */
  git: LogEntry[] = [];
  enabled = true;

  get writes(): LogEntry[] {
    return this.entries.filter(({ write }) => write);
  }

  by(token: string): LogEntry[] {
    return this.entries.filter((entry) => entry.token === token);
  }

  /** Overlap shows only with some latency. */
  roundTrips(token?: string): number {
    return roundTrips(token === undefined ? this.entries : this.by(token));
  }

  /** Empties the log, and returns what it held. */
  clear(): LogEntry[] {
    const { entries } = this;
    this.entries = [];
    this.git = [];
    return entries;
  }
}
