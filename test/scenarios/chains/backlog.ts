import { expect, onTestFinished } from 'vitest';
import { claim } from '../../../src/claims/claim.js';
import { finish, type FinishOptions } from '../../../src/claims/finish.js';
import { next } from '../../../src/claims/next.js';
import { release } from '../../../src/claims/release.js';
import { renew } from '../../../src/claims/renew.js';
import { sweep } from '../../../src/claims/sweep.js';
import { callerIn, contextFor } from '../../harness/in-process.js';
import { type Repo, type Run, Simulator, type SimulatorOptions } from '../../simulator/index.js';
import { branchOf, successorIn } from './ledger.js';

type Flags = Record<string, unknown>;

/** One job of a run, in-process. Like the Action, it has a default session that yields to a resumed chain's. */
export class Agent {
  /** It outlives the run, so that a call can come late. */
  readonly token: string;
  readonly messages: string[] = [];
  caller: ReturnType<typeof callerIn>;

  constructor(
    readonly repo: Repo,
    readonly run: Run,
    readonly flags: Flags = {},
  ) {
    this.token = repo.actionsToken(run.options.permissions);
    this.caller = { ...callerIn(`session-${repo.sim.nextId()}`, run), chosen: false };
  }

  get session() {
    return this.caller.session;
  }

  context() {
    const context = contextFor(this.repo, { token: this.token, flags: this.flags });
    const note = (message: string) => void this.messages.push(message);
    Object.assign(context.report, { info: note, warn: note });
    return context;
  }

  async next(count = 1) {
    const { claims } = await next(this.context(), { caller: this.caller, scope: { labels: [] }, count });
    if (claims[0]) this.caller.session = claims[0].record.session;
    return claims[0];
  }

  async claim(issue = 1) {
    const taken = await claim(this.context(), issue, this.caller);
    this.caller.session = taken.record.session;
    return taken;
  }

  /** Works for long enough not to be a false start, and pushes a commit. */
  work(issue = 1) {
    this.repo.sim.advance({ minutes: 20 });
    this.repo.push(branchOf(issue));
  }

  finish(ending: Omit<FinishOptions, 'caller'> = { outcome: 'max-turns' }, issue = 1) {
    return finish(this.context(), issue, { ...ending, caller: this.caller });
  }

  release(issue = 1) {
    return release(this.context(), issue, { caller: this.caller });
  }

  verify(issue = 1) {
    return renew(this.context(), issue, this.caller, 'verify');
  }
}

/** A repository with open issues. Only new runs get the flags: successors and sweeps must go by the record. */
export function backlog({
  issues = 1,
  flags = { continuations: 2 },
  ...options
}: SimulatorOptions & { issues?: number; flags?: Flags } = {}) {
  const sim = new Simulator(options);
  const repo = sim.createRepo();
  repo.addIssues(issues);
  sim.catchUp();
  onTestFinished(() => expect(sim.gaps).toEqual([]));

  const start = (run = repo.startRun()) => new Agent(repo, run, flags);
  /** A new run that has claimed #1. */
  const claimed = async (run?: Run) => {
    const agent = start(run);
    await agent.claim();
    return agent;
  };
  /** The same, after it has pushed a commit. */
  const working = async (run?: Run) => {
    const agent = await claimed(run);
    agent.work();
    return agent;
  };
  return {
    sim,
    repo,
    start,
    claimed,
    working,
    /** The same, after it ran out of turns and handed the chain on. Its run is still in progress. */
    async handedOff() {
      const agent = await working();
      expect(await agent.finish()).toMatchObject({ decision: 'continue', changed: true });
      return agent;
    },
    successor: (run = successorIn(repo)) => new Agent(repo, run.begin()),
    sweep: async () =>
      (await sweep(contextFor(repo, { token: repo.actionsToken() }))).map(({ settlement }) => settlement),
  };
}
