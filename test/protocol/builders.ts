// The shapes that the rules take, with ordinary values. A field that a shape gains needs its default here only.
import { orUnknown } from '../../src/protocol/view.js';
import type { Outcome } from '../../src/protocol/chain/agent-report.js';
import { NO_COST } from '../../src/protocol/record/record.js';
import type {
  Chain,
  Ending,
  Entry,
  FreeRecord,
  HeldRecord,
  Policy,
  Run,
  Tally,
} from '../../src/protocol/record/record.js';
import { HOUR, MINUTE } from '../../src/protocol/time.js';
import type {
  Actor,
  Branch,
  Issue,
  IssueEvent,
  LabelNotice,
  Notices,
  Pull,
  RunStatus,
  View,
  Footprint,
} from '../../src/protocol/view.js';

/** When a chain began and its record was written, unless a test says otherwise. */
export const T0 = Date.UTC(2027, 0, 15, 9);
export const LABEL = 'in-progress';
export const BRANCH = 'agent/issue-1';
export const OID = 'a1'.repeat(20);
export const HEAD = 'b2'.repeat(20);
export const WORKFLOW = { repo: 'acme/backlog', file: 'agent.yml' };

export const PERSON: Actor = { login: 'maintainer', bot: false };
export const BOT: Actor = { login: 'github-actions', bot: true };
export const FAILED = { failed: 'GitHub answered 502.' };
/** What a rule answers when a read that it needs is `FAILED`. */
export const UNKNOWN = { kind: 'unknown', why: FAILED.failed };

export const issue = (changes: Partial<Issue> = {}): Issue => ({
  number: 1,
  title: 'Task 1',
  body: '',
  open: true,
  reopened: false,
  createdAt: T0 - 24 * HOUR,
  labels: [],
  author: { ...PERSON, owner: true, insider: true },
  assignees: [],
  openBlockers: 0,
  subIssues: 0,
  hasParent: false,
  pulls: [],
  ...changes,
});

export const pull = (changes: Partial<Pull> = {}): Pull => ({
  number: 2,
  state: 'open',
  draft: false,
  branch: BRANCH,
  head: HEAD,
  fork: false,
  createdAt: T0,
  ...changes,
});

export const merged = (mergedAt = T0 + MINUTE, changes: Partial<Pull> = {}): Pull =>
  pull({ state: 'merged', mergedAt, ...changes });

export const branch = (name = BRANCH, head = HEAD): Branch => ({ name, head });

export const work = (changes: Partial<Footprint> = {}): Footprint => ({
  branches: [],
  pulls: [],
  ...changes,
});

export const run = (id = 100, changes: Partial<Run> = {}): Run => ({
  repo: WORKFLOW.repo,
  id,
  attempt: 1,
  url: `http://127.0.0.1/acme/backlog/actions/runs/${id}`,
  workflow: WORKFLOW,
  ...changes,
});

export const tally = (changes: Partial<Tally> = {}): Tally => ({
  failures: 0,
  falseStarts: 0,
  wakes: 0,
  ...changes,
});

/** Its window is two hours. */
export const policy = (changes: Partial<Policy> = {}): Policy => ({
  label: LABEL,
  branch: BRANCH,
  capMs: HOUR,
  stale: 'release',
  maxFailures: 3,
  ...changes,
});

export const chain = (changes: Partial<Chain> = {}): Chain => ({
  startedAt: T0,
  continuation: 0,
  cost: NO_COST,
  pastRuns: [],
  ...changes,
});

export const ending = (changes: Partial<Ending> = {}): Ending => ({
  cause: 'given-back',
  session: 'a',
  endedAt: T0,
  cost: NO_COST,
  ...changes,
});

interface HeldChanges extends Record<string, unknown> {
  state?: HeldRecord['state'];
  policy?: Partial<Policy>;
  chain?: Partial<Chain>;
  tally?: Partial<Tally>;
}

/** Session `a` at work in run 100. Another state brings its own fields; `policy`, `chain` and `tally` are merged. */
export function held({ state = 'working', ...changes }: HeldChanges = {}): HeldRecord {
  const handedOn = state === 'handoff' && { continuation: 1, pastRuns: [100] };
  return {
    state,
    event: { reserved: 'reserve', working: 'claim', handoff: 'handoff', review: 'review' }[state],
    session: 'a',
    run: run(),
    total: NO_COST,
    ...(state === 'handoff' && { workflow: WORKFLOW, dispatchedAt: T0 }),
    ...(state === 'review' && { pull: 2, ending: ending({ cause: 'success', rung: 3, pull: 2 }) }),
    ...changes,
    policy: policy(changes.policy),
    chain: chain({ ...handedOn, ...changes.chain }),
    tally: tally(changes.tally),
  } as HeldRecord;
}

export const free = (
  changes: Partial<Omit<FreeRecord, 'tally'>> & { tally?: Partial<Tally> } = {},
): FreeRecord => ({
  state: 'free',
  event: 'release',
  label: LABEL,
  total: NO_COST,
  ...changes,
  tally: tally(changes.tally),
});

export const UNREADABLE = { state: 'unreadable', problem: 'its record is malformed' } as const;

export const entry = <R extends Entry['record']>(record: R, at = T0): Entry<R> => ({ oid: OID, at, record });

/** Issue #1 under a record, with the label if the record is held. */
export function view(record?: Entry['record'], changes: Partial<Issue> = {}): View {
  const labels = record && 'policy' in record ? [record.policy.label] : [];
  return { target: 1, entry: record && entry(record), issue: issue({ labels, ...changes }) };
}

export const keyView = (record?: Entry['record']): View => ({
  target: 'docs',
  entry: record && entry(record),
});

const labelEvent =
  (type: 'labeled' | 'unlabeled') =>
  (at: number, actor = PERSON, label = LABEL): IssueEvent => ({ type, at, actor, label });
export const labeled = labelEvent('labeled');
export const unlabeled = labelEvent('unlabeled');

/** The revision of the status comment that came with a label's event. */
export const noticeOf = ({ type, at, actor }: IssueEvent, changes: Partial<LabelNotice> = {}) =>
  ({ type, at, actor, ...changes }) as LabelNotice;
export const notices = (...list: LabelNotice[]): Notices => ({ hasComment: true, notices: list });
export const NO_COMMENT: Notices = { hasComment: false, notices: [] };

export const running = (changes: object = {}): RunStatus => ({
  state: 'running',
  attempt: 1,
  startedAt: T0,
  ...changes,
});
export const ended = (outcome: Outcome, endedAt = T0 + HOUR / 2): RunStatus => ({
  state: 'completed',
  attempt: 1,
  outcome,
  endedAt,
});

/** The facts about a branch that was never pushed, and about one that gained commits in this run. */
export const NOTHING_PUSHED = { work: work(), progress: false };
export const PUSHED = { work: work({ branches: [branch()] }), progress: true };

/** The facts whose value the tables wrap, since it may itself be undefined. */
const WRAPPED = { unharvested: 'branch', lastPush: 'at', reply: 'by', earlierSpend: 'usd' };

/**
 * A rule's answer when its facts have these values. A fact that is `FAILED` rejects, as a failed read does.
 * `writes` lists the logins of the writers. If the rule asks for one that is not given, the answer is `{ kind: 'need', fact }`.
 */
export async function withFacts(values, rule) {
  let need;
  const reader = (name) => async (subject, at) => {
    const fact = name === 'footprint' ? 'work' : name;
    const value = values[fact];
    if (value === undefined) need ??= { kind: 'need', fact, ...(fact === 'notices' && { at }) };
    if (value === undefined || value === FAILED) throw new Error(FAILED.failed);
    if (fact === 'writes') return !subject.bot && value.includes(subject.login);
    return fact in WRAPPED ? value[WRAPPED[fact]] : value;
  };
  const answer = await orUnknown(rule(new Proxy({}, { get: (_, name) => reader(name) })));
  return need ?? answer;
}
