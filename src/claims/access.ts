import type { Source } from './ports.js';

/** What a bug report needs to know of a server. Nothing in it is secret, not even the host's name. */
export interface Server {
  product: string;
  /** Whether the token has OAuth scopes, as a classic one does. */
  scoped: boolean;
  private: boolean;
  archived: boolean;
}

/** Trials of what a token may do, for `doctor`. Each throws with the cause. */
export interface Access {
  server(): Promise<Server>;
  /** The optional fields of an issue that the server has rejected so far. */
  lackingFields(): string[];
  /** A list that goes on after the first open issue, if there is one. It reads as any later page does. */
  laterPage(): Promise<Source | undefined>;
  /** Asks where a refusal is plain, since GraphQL may answer a token that lacks the permission with empty lists. */
  readPulls(): Promise<void>;
  /** Reads an issue's comments and their edit history, even if it has no status comment. */
  readNotices(number: number): Promise<void>;
  /** Reads the latest run, its jobs and its workflow's runs. It gives the run's ID, if there is one. */
  readRun(): Promise<number | undefined>;
  /** Creates the label if it is missing. */
  writeLabel(name: string): Promise<void>;
  deleteLabel(name: string): Promise<void>;
  /** The title must be unique, since the issue is found by it if the answer is lost. GitHub may drop the labels. */
  openIssue(issue: {
    title: string;
    body: string;
    labels: string[];
  }): Promise<{ number: number; labels: string[] }>;
  /** Closes an issue, and leaves it with only these labels. */
  closeIssue(number: number, labels: string[]): Promise<void>;
  /** Tries the permission to dispatch, without starting a run. */
  dispatch(): Promise<void>;
  findWorkflow(file: string): Promise<void>;
  /** Deletes a ref without comparing, which is safe only for a scratch one. */
  discard(ref: string): Promise<void>;
}
