import type { Repo } from './repo.js';

export type Conclusion =
  | 'success'
  | 'failure'
  | 'timed_out'
  | 'startup_failure'
  | 'cancelled'
  | 'skipped'
  | 'neutral'
  | 'stale'
  | 'action_required';

export interface CheckRun {
  __typename: 'CheckRun';
  id: number;
  commit: string;
  name: string;
  startedAt: number;
  /** It is undefined while the check runs. */
  conclusion: Conclusion | undefined;
  /** It is null for a check that an app other than Actions made. */
  workflow: string | null;
  event: string;
  summary?: string;
  /** The job's log. It has expired if there is none. */
  log?: string;
}

export type CheckOptions = Partial<Pick<CheckRun, 'workflow' | 'event' | 'summary' | 'log'>>;

export function addCheck(
  { checks, sim }: Repo,
  commit: string,
  check: CheckOptions & Pick<CheckRun, 'name' | 'conclusion'>,
): void {
  const usual = { workflow: 'CI', event: 'pull_request' };
  checks.push({ __typename: 'CheckRun', id: sim.nextId(), commit, startedAt: sim.now(), ...usual, ...check });
}

export interface CommitStatus {
  __typename: 'StatusContext';
  id: number;
  commit: string;
  name: string;
  state: 'success' | 'failure' | 'error' | 'pending';
  description?: string;
}

/** What a commit's rollup lists: the latest status of each name, and every check run, even one that a later run has replaced. */
export function rollupOf(all: readonly (CheckRun | CommitStatus)[], commit: string | undefined) {
  const own = all.filter((one) => one.commit === commit);
  const statuses = new Map(
    own.flatMap((one) => (one.__typename === 'StatusContext' ? [[one.name, one] as const] : [])),
  );
  return own.filter((one) => one.__typename === 'CheckRun' || statuses.get(one.name) === one);
}
