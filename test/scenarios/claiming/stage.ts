import { expect, onTestFinished } from 'vitest';
import { claim } from '../../../src/claims/claim.js';
import { finish } from '../../../src/claims/finish.js';
import { next } from '../../../src/claims/next.js';
import { release } from '../../../src/claims/release.js';
import { renew } from '../../../src/claims/renew.js';
import { sweep } from '../../../src/claims/sweep.js';
import { callerIn, contextFor } from '../../harness/in-process.js';
import { type Repo, type Run, Simulator, type SimulatorOptions } from '../../simulator/index.js';

export const LABEL = 'in-progress';
export const UNTOUCHED = { state: 'none', labels: [], comments: 0 };
export const RELEASED = { state: 'free', labels: [], comments: 1 };

export function heldBy(session, state = 'working') {
  return { state, session, labels: [LABEL], comments: 1 };
}

export function refFor(target) {
  return `refs/claims/${typeof target === 'number' ? 'issues' : 'keys'}/${target}`;
}

/** Read from the simulator itself, so that no lag and no code of the product stands in between. */
export function recordOf(repo: Repo, target) {
  const head = repo.head(refFor(target));
  return head && JSON.parse(head.message);
}

/** The three places where a claim shows. */
export function standing(repo: Repo, number = 1) {
  const { state = 'none', session } = recordOf(repo, number) ?? {};
  const { labels, comments } = repo.issue(number);
  return { state, ...(session && { session }), labels, comments: comments.length };
}

/** What each write to the record did, oldest first. */
export function eventsOf(repo: Repo, target = 1) {
  return repo
    .history(refFor(target))
    .map(({ message }) => JSON.parse(message).event)
    .reverse();
}

interface AgentOptions {
  run?: Run;
  token?: string;
  flags?: Record<string, unknown>;
  sleep?: (ms: number) => Promise<void>;
}

/** One caller of the real core and adapter, in this process. With no session it is a person at a terminal. */
export function agent(repo: Repo, session?: string, { run, token, flags, sleep }: AgentOptions = {}) {
  const ownToken = token ?? run?.token ?? repo.sim.personToken();
  const contexts: ReturnType<typeof contextFor>[] = [];
  const caller = session === undefined ? { chosen: false } : callerIn(session, run);
  const context = () => {
    const made = contextFor(repo, { token: ownToken, flags });
    if (sleep) made.runtime.sleep = sleep;
    contexts.push(made);
    return made;
  };
  return {
    session,
    run,
    token: ownToken,
    caller,
    context,
    said: () => contexts.flatMap(({ messages }) => messages).join('\n'),
    claim: (target = 1) => claim(context(), target, caller),
    reserve: (target = 1) => claim(context(), target, caller, 'reserved'),
    renew: (target = 1) => renew(context(), target, caller),
    release: (target = 1, options = {}) => release(context(), target, { caller, ...options }),
    finish: (options, target = 1) => finish(context(), target, { caller, ...options }),
    next: async (options = {}) =>
      (await next(context(), { caller, scope: { labels: [] }, count: 1, ...options })).numbers,
    /** What settling did with each target, such as `{ 1: 'release' }`. */
    sweep: async (options = {}) =>
      Object.fromEntries(
        (await sweep(context(), options)).map(({ target, settlement }) => [target, settlement.kind]),
      ),
  };
}

export function runner(
  repo: Repo,
  session: string,
  { run = repo.startRun(), ...options }: AgentOptions = {},
) {
  return agent(repo, session, { run, ...options });
}

/** Claims an issue from a new run, and gives the run. */
export async function claimedInRun(repo: Repo, number = 1, session = 'a') {
  const holder = runner(repo, session);
  await holder.claim(number);
  return holder.run;
}

/** A simulator with no socket, and a repository of open issues numbered from 1. */
export function stage({ issues = 1, ...options }: SimulatorOptions & { issues?: number } = {}) {
  const sim = new Simulator(options);
  const repo = sim.createRepo();
  const [issue] = repo.addIssues(issues);
  sim.catchUp();
  onTestFinished(() => void expect(sim.gaps).toEqual([]));
  return { sim, repo, issue, operator: agent(repo) };
}

/** Live claims on issues 1 to `count`, each in a run of its own. For speed, all are copies of the first. */
export async function copyClaims(repo: Repo, count: number) {
  const runs = [await claimedInRun(repo)];
  const record = recordOf(repo, 1);
  for (let number = 2; number <= count; number++) {
    const run = repo.startRun();
    const { session, run: bound } = callerIn(`session-${number}`, run);
    const policy = { ...record.policy, branch: `agent/issue-${number}` };
    repo.writeCommit(refFor(number), JSON.stringify({ ...record, session, run: bound, policy }));
    repo.issue(number).label(LABEL, 'github-actions[bot]');
    runs.push(run);
  }
  repo.sim.advance({ minutes: 10 });
  return runs;
}

/** Lets a command run up to and including one request. Without its token, it can do no more than a dead process. */
export async function dieAfter(repo: Repo, victim, command, match) {
  const last = repo.sim.faults.hold({ ...match, token: victim.token }, { after: true });
  const running = victim[command]().catch(() => undefined);
  await last.arrived;
  repo.sim.identities.revoke(victim.token);
  last.drop();
  await running;
}
