/** How far behind each kind of read is, in seconds of simulator time. */
export interface Lag {
  issueLists: number;
  commentLists: number;
  /** How long a new link or cross-reference is missing, even from a read of the one issue. */
  pullLinks: number;
  refs: number;
  runLists: number;
  /** Each read draws its own lag up to the figure, as if replicas differed, so reads can go backwards. */
  jitter: boolean;
}

export const NO_LAG: Lag = {
  issueLists: 0,
  commentLists: 0,
  pullLinks: 0,
  refs: 0,
  runLists: 0,
  jitter: false,
};
export const HARSH_LAG: Lag = {
  issueLists: 12,
  commentLists: 20,
  pullLinks: 12,
  refs: 2,
  runLists: 10,
  jitter: false,
};

/** The server gives up on a GraphQL request that has more than `most` aliases or top-level nodes. */
export interface QueryLimit {
  most: number;
  answer: 'resources' | 502 | 504;
}

/** Ways in which servers differ, or in which GitHub's behaviour is not known. */
export interface Variant {
  /** Fields that the GraphQL type `Issue` lacks. */
  missingIssueFields: readonly string[];
  dispatchReturnsNoRun: boolean;
  ignoresBeforeOid: boolean;
  /** `object(oid:)` answers null for a commit that no branch or tag reaches. */
  hidesCustomRefCommits: boolean;
  refusesZeroOidDelete: boolean;
  /** Creating a ref that exists says "Reference update failed". */
  vagueRefConflicts: boolean;
  /** Adding an undefined label over REST fails instead of creating it. */
  refusesUndefinedLabels: boolean;
  /** Links between issues and pull requests that the token may not read come back empty, with no error. */
  hidesForbiddenLinks: boolean;
  queryLimit: QueryLimit | undefined;
  labelFilterIgnoresCase: boolean;
  /** A list of runs that is filtered by `created` comes back empty. */
  losesRunsByDate: boolean;
  /** `updateRefs` makes the updates that it can, though another fails. */
  splitsRefUpdates: boolean;
  /** `userContentEdits` is always empty. */
  forgetsEdits: boolean;
  /** The value of the header `x-github-enterprise-version`. */
  enterpriseVersion: string | undefined;
}

export const DOT_COM: Variant = {
  missingIssueFields: [],
  dispatchReturnsNoRun: false,
  ignoresBeforeOid: false,
  hidesCustomRefCommits: false,
  refusesZeroOidDelete: false,
  vagueRefConflicts: false,
  refusesUndefinedLabels: false,
  hidesForbiddenLinks: false,
  queryLimit: undefined,
  labelFilterIgnoresCase: false,
  losesRunsByDate: false,
  splitsRefUpdates: false,
  forgetsEdits: false,
  enterpriseVersion: undefined,
};

/** Version 3.19, whose published GraphQL schema has all the relationships between issues. */
export const ENTERPRISE_SERVER: Partial<Variant> = {
  dispatchReturnsNoRun: true,
  enterpriseVersion: '3.19.0',
};

/** No one version: a server from before every field of `Issue` that a client should be able to do without. */
export const OLD_ENTERPRISE_SERVER: Partial<Variant> = {
  ...ENTERPRISE_SERVER,
  missingIssueFields: [
    'issueDependenciesSummary',
    'blockedBy',
    'subIssuesSummary',
    'subIssues',
    'parent',
    'assignedActors',
    'closedByPullRequestsReferences',
  ],
};

export interface Limits {
  enabled: boolean;
  /** Hourly REST requests, and hourly GraphQL points, of a repository's `GITHUB_TOKEN`s together. */
  runPerHour: number;
  personPerHour: number;
  installationPerHour: number;
  restPointsPerMinute: number;
  graphqlPointsPerMinute: number;
  concurrent: number;
  contentPerMinute: number;
  contentPerHour: number;
  /** Otherwise only new comments and new label definitions count as content. */
  everyWriteIsContent: boolean;
}

export const LIMITS_OFF: Limits = {
  enabled: false,
  runPerHour: 1000,
  personPerHour: 5000,
  installationPerHour: 5000,
  restPointsPerMinute: 900,
  graphqlPointsPerMinute: 2000,
  concurrent: 100,
  contentPerMinute: 80,
  contentPerHour: 500,
  everyWriteIsContent: false,
};

export interface SimulatorOptions {
  seed?: number;
  /** Where the clock starts, in epoch milliseconds. */
  start?: number;
  lag?: Partial<Lag> | 'harsh';
  variant?: Partial<Variant> | 'enterprise';
  /** Giving any figure turns the limits on. */
  limits?: Partial<Limits> | boolean;
  /** Real milliseconds for a round trip through `fetch` or HTTP. */
  latency?: number;
}
