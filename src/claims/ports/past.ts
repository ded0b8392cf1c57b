import type { Entry } from '../../protocol/record/record.js';
import type { Pull } from '../../protocol/view.js';

export interface Home {
  /** The repository's own name, which differs from the one asked for if it has been renamed. */
  name: string;
  url: string;
}

export interface HistoryRequest {
  oid: string;
  /** Nothing before the latest entry that passes this test is wanted. */
  isFarEnough(entry: Entry): boolean;
}

/** Reads in bulk of what has happened, for reports. Every method throws when it cannot tell. */
export interface Past {
  home(): Promise<Home>;
  /** Gives each history, oldest first, as soon as it is read. They come in any order, and none is kept. */
  histories<R extends HistoryRequest>(requests: R[]): AsyncGenerator<[R, Entry[]]>;
  /** Those of these pull requests that exist. */
  pulls(numbers: number[]): Promise<Pull[]>;
}
