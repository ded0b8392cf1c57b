import type { Pull } from '../../protocol/view.js';

export interface NewPull {
  branch: string;
  base: string;
  title: string;
  body: string;
}

/** The writes that delivery makes to pull requests. */
export interface Pulls {
  /**
   * Gives the open pull request from the branch into the base, and opens it if there is none, so a repeat is safe.
   * Undefined if the base has all of the branch's commits.
   */
  open(pull: NewPull): Promise<Pull | undefined>;
  /** Adds a closing keyword for the issue to a pull request's body, unless it has one. */
  link(pull: number, issue: number): Promise<void>;
  comment(pull: number, markdown: string): Promise<void>;
  /** Whether the repository lets `GITHUB_TOKEN` open pull requests. Only an admin's token is told. */
  actionsMayOpen(): Promise<boolean | undefined>;
}
