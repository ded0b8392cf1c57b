// Puts issues into every state that a claim can be in, by driving the real core against the simulator.
import { agent, branchOf, type Flags, freeRecordOnly, LABEL, refFor, runner } from '../../harness/stage.js';
import type { Issue } from '../../simulator/index.js';

const sessionOf = (issue: Issue) => `session-${issue.number}`;
const holderOf = (issue: Issue, flags?: Flags) => agent(issue.repo, sessionOf(issue), { flags });
const claim = (issue: Issue, flags?: Flags) => holderOf(issue, flags).claim(issue.number);
const push = (issue: Issue) => issue.repo.push(branchOf(issue.number));

function finish(issue: Issue, outcome: 'success' | 'failure', usedTools = true) {
  return holderOf(issue).finish({ outcome, report: { usedTools, costUsd: 1.25 } }, issue.number);
}

async function claimInRun(issue: Issue, flags?: Flags) {
  const holder = runner(issue.repo, sessionOf(issue), { flags });
  await holder.claim(issue.number);
  return holder.run;
}

async function park(issue: Issue) {
  await claim(issue, { 'max-failures': 1 });
  await finish(issue, 'failure');
}

async function startFalsely(issue: Issue, times: number) {
  for (let time = 0; time < times; time++) {
    await claim(issue);
    await finish(issue, 'failure', false);
  }
}

async function enterReview(issue: Issue) {
  await claim(issue);
  const pull = issue.repo.openPull({ head: branchOf(issue.number), closes: issue });
  await finish(issue, 'success');
  return pull;
}

interface ClaimState {
  /** Three hours ago, which is past the window. */
  early?(issue: Issue): unknown;
  /** Two minutes ago. It is given what `early` returned, such as a run or a pull request. */
  late?(issue: Issue, made): unknown;
  /** Whether the state, by itself, lets `next` take the issue. */
  open: boolean;
  verdict: string;
}

export const CLAIM_STATES = {
  unclaimed: { open: true, verdict: 'FRESH' },
  released: {
    early: (issue) => claim(issue),
    late: (issue) => holderOf(issue).release(issue.number),
    open: true,
    verdict: 'FRESH',
  },
  live: { early: (issue) => claimInRun(issue), open: false, verdict: 'CLAIMED' },
  'live, unlabelled': {
    early: (issue) => claimInRun(issue),
    late: (issue) => issue.unlabel(LABEL),
    open: false,
    verdict: 'CLAIMED',
  },
  local: { late: (issue) => claim(issue), open: false, verdict: 'CLAIMED' },
  reserved: { late: (issue) => holderOf(issue).reserve(issue.number), open: false, verdict: 'CLAIMED' },
  handoff: {
    async late(issue) {
      issue.repo.addWorkflow('worker.yml');
      await holderOf(issue).reserve(issue.number);
      await holderOf(issue).startInRun('worker.yml', issue.number);
    },
    open: false,
    verdict: 'CLAIMED',
  },
  dead: {
    early: (issue) => claimInRun(issue),
    late: (_, run) => run.complete('failure'),
    open: true,
    verdict: 'STALE-CLAIM',
  },
  'dead, with its run stuck in progress': {
    early: async (issue) => (await claimInRun(issue)).endJobs('failure'),
    open: true,
    verdict: 'STALE-CLAIM',
  },
  'dead, about to continue': {
    early: (issue) => claimInRun(issue, { continuations: 1 }),
    late: (issue, run) => (push(issue), run.complete('failure')),
    open: false,
    verdict: 'CLAIMED',
  },
  'dead, about to park': {
    early: (issue) => claimInRun(issue, { 'max-failures': 1 }),
    late: (_, run) => run.complete('failure'),
    open: false,
    verdict: 'STALE-CLAIM',
  },
  'dead, about to cool': {
    early: (issue) => startFalsely(issue, 2),
    late: async (issue) => (await claimInRun(issue)).complete('failure'),
    open: false,
    verdict: 'STALE-CLAIM',
  },
  'dead, with work left on its branch': {
    early: (issue) => claimInRun(issue),
    late: (issue, run) => (push(issue), run.complete('success')),
    open: false,
    verdict: 'DONE-UNHARVESTED',
  },
  stale: { early: (issue) => claim(issue), open: true, verdict: 'STALE-CLAIM' },
  'stale, left for a person': {
    early: (issue) => claim(issue, { stale: 'report' }),
    open: false,
    verdict: 'STALE-CLAIM',
  },
  manual: { early: (issue) => issue.label('In-Progress'), open: false, verdict: 'CLAIMED' },
  leftover: {
    early: (issue) => claim(issue),
    late: (issue) => freeRecordOnly(issue.repo, issue.number),
    open: true,
    verdict: 'STALE-CLAIM',
  },
  unreadable: {
    early: (issue) => issue.repo.writeCommit(refFor(issue.number), 'garbled'),
    open: false,
    verdict: 'CLAIMED',
  },
  parked: { early: (issue) => park(issue), open: false, verdict: 'FRESH' },
  unparked: {
    early: (issue) => park(issue),
    late: (issue) => issue.unlabel('needs:human'),
    open: true,
    verdict: 'FRESH',
  },
  cooling: { late: (issue) => startFalsely(issue, 3), open: false, verdict: 'FRESH' },
  cooled: { early: (issue) => startFalsely(issue, 3), open: true, verdict: 'FRESH' },
  unharvested: {
    early: async (issue) => (await claim(issue), push(issue), finish(issue, 'success')),
    open: false,
    verdict: 'DONE-UNHARVESTED',
  },
  'unharvested, branch deleted': {
    early: async (issue) => (await claim(issue), push(issue), finish(issue, 'success')),
    late: (issue) => issue.repo.deleteBranch(branchOf(issue.number)),
    open: true,
    verdict: 'FRESH',
  },
  review: { early: (issue) => enterReview(issue), open: false, verdict: 'CLAIMED' },
  'review, pull request closed': {
    early: (issue) => enterReview(issue),
    late: (_, pull) => pull.close(),
    open: false,
    verdict: 'STALE-CLAIM',
  },
} satisfies Record<string, ClaimState>;

export type StateName = keyof typeof CLAIM_STATES;
export const STATE_NAMES = Object.keys(CLAIM_STATES) as StateName[];

/** Takes a little over three hours of the simulator's time. */
export async function bringAbout(states: [Issue, StateName][]): Promise<void> {
  const table: Record<StateName, ClaimState> = CLAIM_STATES;
  const sim = states[0]?.[0].repo.sim;
  const made = new Map<Issue, unknown>();
  for (const [issue, name] of states) made.set(issue, await table[name].early?.(issue));
  sim?.advance({ minutes: 180 });
  for (const [issue, name] of states) await table[name].late?.(issue, made.get(issue));
  sim?.advance({ minutes: 2 });
}
