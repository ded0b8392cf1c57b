import { claim } from '../../src/claims/operations/claim.js';
import { finish } from '../../src/claims/operations/finish.js';
import { next } from '../../src/claims/operations/next.js';
import { pause, resume } from '../../src/claims/operations/pause.js';
import { release } from '../../src/claims/operations/release.js';
import { renew } from '../../src/claims/operations/renew.js';
import { settleChanges } from '../../src/claims/operations/settle-changes.js';
import { start } from '../../src/claims/operations/start.js';
import { sweep } from '../../src/claims/operations/sweep.js';
import { verify } from '../../src/claims/operations/renew.js';
import { whyOf } from '../../src/protocol/holding/settle.js';
import { brief } from '../../src/runner/brief.js';
import { ask } from '../../src/runner/delivery/ask.js';
import type { Repo, Run } from '../simulator/index.js';
import { callerIn, contextFor, won } from './in-process.js';
import { branchOf, type Target } from './inspect.js';

export type Flags = Record<string, unknown>;
export type Agent = ReturnType<typeof agent>;

interface AgentOptions {
  run?: Run;
  token?: string;
  flags?: Flags;
  sleep?: (ms: number) => Promise<void>;
}

/** Like the Action, a run that names no session has a default one. A person at a terminal has none. */
function callerFor(repo: Repo, session?: string, run?: Run) {
  if (session !== undefined) return callerIn(session, run);
  return { ...(run && callerIn(`session-${repo.sim.nextId()}`, run)), chosen: false };
}

/** One caller of the real core and adapter, in this process. Its methods may be passed around unbound. */
export function agent(
  repo: Repo,
  session?: string,
  { run, token = run?.token ?? repo.sim.personToken(), flags, sleep }: AgentOptions = {},
) {
  const caller = callerFor(repo, session, run);
  const messages: string[] = [];
  const progress: string[] = [];

  const context = () => {
    const made = contextFor(repo, { token, flags });
    const note = (message: string) => void messages.push(message);
    Object.assign(made.log, { info: note, warn: note, progress: (line) => void progress.push(line) });
    if (sleep) made.runtime.sleep = sleep;
    return made;
  };
  /** A default session yields to the session of the chain that it resumes. */
  const adopt = (taken) => {
    if (taken && !caller.chosen) caller.session = taken.record.session;
    return taken;
  };
  const select = async (options) => {
    const selected = await next(context(), { caller, scope: { labels: [] }, count: 1, ...options });
    adopt(selected.claims[0]);
    return selected;
  };

  return {
    run,
    token,
    get session() {
      return caller.session;
    },
    /** Changes the session, or whether it counts as named by the user rather than as a default. */
    setSession: (change: { session?: string; chosen?: boolean }) => void Object.assign(caller, change),
    /** Makes it a run with no `GITHUB_WORKFLOW_REF`. */
    forgetWorkflow: () => void delete caller.run.workflow,
    /** Its notes and warnings so far, one on each line. */
    said: () => messages.join('\n'),
    progress,

    /** Rejects with `HeldError` if the target is held. */
    claim: async (target: Target = 1) => adopt(won(await claim(context(), { target, caller }))),
    /** Gives the numbers of the issues that it selected. */
    next: async (options = {}) => (await select(options)).numbers,
    /** The same call as `next`, but gives the first claim, or undefined if there was no work. */
    nextClaim: async (options = {}) => (await select(options)).claims[0],
    brief: (taken: Parameters<typeof brief>[1]) => brief(context(), taken),
    ask: (question: string, options: object = { target: 1 }) =>
      ask(context(), { caller, question, ...options }),
    reserve: async (target: Target = 1) => won(await claim(context(), { target, caller, state: 'reserved' })),
    start: (target: Target = 1) => start(context(), { target, caller }),
    startInRun: (dispatch: string, target: Target = 1) => start(context(), { target, caller, dispatch }),
    renew: async (target: Target = 1) => (await renew(context(), { target, caller }))[0],
    verify: (target: Target = 1) => verify(context(), { target, caller }),
    /** Verifies #1 from a checkout of this branch. */
    verifyOn: (checkedOut: string) => verify(context(), { target: 1, caller, checkedOut }),
    /** Gives whether it changed anything. */
    release: async (target: Target = 1, options = {}) =>
      (await release(context(), { target, caller, ...options }))[0].changed,
    finish: async (ending: object = { outcome: 'max-turns' }, target: Target = 1) =>
      (await finish(context(), { target, caller, ...ending }))[0],
    /** A release with no target. Gives the targets that it gave back. */
    releaseAll: async (options = {}) =>
      (await release(context(), { caller, ...options })).map(({ target }) => target),
    /** A finish with no target. */
    finishAll: (ending: object = { outcome: 'max-turns' }) => finish(context(), { caller, ...ending }),

    /** Gives what settling did with each target, such as `{ 1: 'release' }`. */
    sweep: async (options = {}) => kindsOf(await sweep(context(), options)),
    /** The same call as `sweep`, but gives the whole settlements, in order. */
    sweepInDetail: async () =>
      (await sweep(context())).map(({ settlement }) => ({ ...settlement, why: whyOf(settlement) })),
    /** Settles as the App does after webhooks, and answers like `sweep`. */
    async settleChanges({ endedRuns = [], changedIssues = [], pullClosed = false }) {
      const changes = { endedRuns: new Set(endedRuns), changedIssues: new Set(changedIssues), pullClosed };
      return kindsOf(await settleChanges(context(), changes));
    },

    pause: (input = {}) => pause(context(), input),
    resume: () => resume(context()),
    /** The same call as `next`, but gives its whole result. */
    select,

    /** Works for long enough not to be a false start, and pushes a commit. */
    work(issue = 1) {
      repo.sim.advance({ minutes: 20 });
      repo.push(branchOf(issue));
    },
  };
}

function kindsOf(swept) {
  return Object.fromEntries(swept.map(({ target, settlement }) => [target, settlement.kind]));
}

/** An agent in a workflow run, by default a new one. */
export function runner(
  repo: Repo,
  session?: string,
  { run = repo.startRun(), ...options }: AgentOptions = {},
) {
  return agent(repo, session, { run, ...options });
}
