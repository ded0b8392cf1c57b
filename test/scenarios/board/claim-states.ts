// Puts issues into every state that a claim can be in, by driving the real core against the simulator.
import { claim } from '../../../src/claims/claim.js';
import { finish } from '../../../src/claims/finish.js';
import { release } from '../../../src/claims/release.js';
import { startInRun } from '../../../src/claims/start.js';
import { encodeRecord } from '../../../src/protocol/record.js';
import { blank } from '../../../src/protocol/transitions.js';
import { callerIn, contextFor } from '../../harness/in-process.js';
import type { Issue, Run } from '../../simulator/index.js';

type Flags = Record<string, unknown>;

/** One issue, and the session that works on it. */
class Worker {
  run?: Run;
  pull?: Issue;

  constructor(readonly issue: Issue) {}

  get ref() {
    return `refs/claims/issues/${this.issue.number}`;
  }

  get caller() {
    return callerIn(`session-${this.issue.number}`, this.run);
  }

  context(flags?: Flags) {
    return contextFor(this.issue.repo, { token: this.run?.token, flags });
  }

  claim(flags?: Flags) {
    return claim(this.context(flags), this.issue.number, this.caller);
  }

  claimInRun(flags?: Flags) {
    this.run = this.issue.repo.startRun();
    return this.claim(flags);
  }

  reserve() {
    return claim(this.context(), this.issue.number, this.caller, 'reserved');
  }

  finish(outcome: 'success' | 'failure', usedTools = true) {
    const report = { usedTools, costUsd: 1.25 };
    return finish(this.context(), this.issue.number, { caller: this.caller, outcome, report });
  }

  push() {
    this.issue.repo.push(`agent/issue-${this.issue.number}`);
  }

  async park() {
    await this.claim({ 'max-failures': 1 });
    await this.finish('failure');
  }

  async startFalsely(times: number) {
    for (let time = 0; time < times; time++) {
      await this.claim();
      await this.finish('failure', false);
    }
  }

  async enterReview() {
    await this.claim();
    this.pull = this.issue.repo.openPull({ head: `agent/issue-${this.issue.number}`, closes: this.issue });
    await this.finish('success');
  }
}

interface ClaimState {
  /** Three hours ago, which is past the window. */
  early?(worker: Worker): unknown;
  /** Two minutes ago. */
  late?(worker: Worker): unknown;
  /** Whether the state, by itself, lets `next` take the issue. */
  open: boolean;
  verdict: string;
}

export const CLAIM_STATES = {
  unclaimed: { open: true, verdict: 'FRESH' },
  released: {
    early: (w) => w.claim(),
    late: (w) => release(w.context(), w.issue.number, { caller: w.caller }),
    open: true,
    verdict: 'FRESH',
  },
  live: { early: (w) => w.claimInRun(), open: false, verdict: 'CLAIMED' },
  'live, unlabelled': {
    early: (w) => w.claimInRun(),
    late: (w) => w.issue.unlabel('in-progress'),
    open: false,
    verdict: 'CLAIMED',
  },
  local: { late: (w) => w.claim(), open: false, verdict: 'CLAIMED' },
  reserved: { late: (w) => w.reserve(), open: false, verdict: 'CLAIMED' },
  handoff: {
    async late(w) {
      w.issue.repo.addWorkflow('worker.yml');
      await w.reserve();
      await startInRun(w.context(), w.issue.number, w.caller, 'worker.yml');
    },
    open: false,
    verdict: 'CLAIMED',
  },
  dead: {
    early: (w) => w.claimInRun(),
    late: (w) => w.run?.complete('failure'),
    open: true,
    verdict: 'STALE-CLAIM',
  },
  'dead, with its run stuck in progress': {
    early: async (w) => (await w.claimInRun(), w.run?.endJobs('failure')),
    open: true,
    verdict: 'STALE-CLAIM',
  },
  'dead, about to continue': {
    early: (w) => w.claimInRun({ continuations: 1 }),
    late: (w) => (w.push(), w.run?.complete('failure')),
    open: false,
    verdict: 'CLAIMED',
  },
  'dead, about to park': {
    early: (w) => w.claimInRun({ 'max-failures': 1 }),
    late: (w) => w.run?.complete('failure'),
    open: false,
    verdict: 'STALE-CLAIM',
  },
  'dead, about to cool': {
    early: (w) => w.startFalsely(2),
    late: async (w) => (await w.claimInRun(), w.run?.complete('failure')),
    open: false,
    verdict: 'STALE-CLAIM',
  },
  'dead, with work left on its branch': {
    early: (w) => w.claimInRun(),
    late: (w) => (w.push(), w.run?.complete('success')),
    open: false,
    verdict: 'DONE-UNHARVESTED',
  },
  stale: { early: (w) => w.claim(), open: true, verdict: 'STALE-CLAIM' },
  'stale, left for a person': {
    early: (w) => w.claim({ stale: 'report' }),
    open: false,
    verdict: 'STALE-CLAIM',
  },
  manual: { early: (w) => w.issue.label('In-Progress'), open: false, verdict: 'CLAIMED' },
  leftover: {
    early: (w) => w.claim(),
    late: (w) => w.issue.repo.writeCommit(w.ref, encodeRecord(blank('in-progress', 'release'), '0')),
    open: true,
    verdict: 'STALE-CLAIM',
  },
  unreadable: { early: (w) => w.issue.repo.writeCommit(w.ref, 'garbled'), open: false, verdict: 'CLAIMED' },
  parked: { early: (w) => w.park(), open: false, verdict: 'FRESH' },
  unparked: {
    early: (w) => w.park(),
    late: (w) => w.issue.unlabel('needs:human'),
    open: true,
    verdict: 'FRESH',
  },
  cooling: { late: (w) => w.startFalsely(3), open: false, verdict: 'FRESH' },
  cooled: { early: (w) => w.startFalsely(3), open: true, verdict: 'FRESH' },
  unharvested: {
    early: async (w) => (await w.claim(), w.push(), w.finish('success')),
    open: false,
    verdict: 'DONE-UNHARVESTED',
  },
  'unharvested, branch deleted': {
    early: async (w) => (await w.claim(), w.push(), w.finish('success')),
    late: (w) => w.issue.repo.deleteBranch(`agent/issue-${w.issue.number}`),
    open: true,
    verdict: 'FRESH',
  },
  review: { early: (w) => w.enterReview(), open: false, verdict: 'CLAIMED' },
  'review, pull request closed': {
    early: (w) => w.enterReview(),
    late: (w) => w.pull?.close(),
    open: true,
    verdict: 'STALE-CLAIM',
  },
} satisfies Record<string, ClaimState>;

export type StateName = keyof typeof CLAIM_STATES;
export const STATE_NAMES = Object.keys(CLAIM_STATES) as StateName[];

/** Takes a little over three hours of the simulator's time. */
export async function bringAbout(states: [Issue, StateName][]): Promise<void> {
  const workers = states.map(
    ([issue, name]) => [new Worker(issue), CLAIM_STATES[name] as ClaimState] as const,
  );
  for (const [phase, minutes] of [
    ['early', 180],
    ['late', 2],
  ] as const) {
    for (const [worker, state] of workers) await state[phase]?.(worker);
    states[0]?.[0].repo.sim.advance({ minutes });
  }
}
