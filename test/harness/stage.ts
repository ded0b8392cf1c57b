// Tests import the whole in-process fixture from this file. README.md describes it.
import { expect, onTestFinished } from 'vitest';
import { SETTINGS_PATH } from '../../src/protocol/settings.js';
import {
  type Repo,
  type RepoOptions,
  type Run,
  Simulator,
  type SimulatorOptions,
} from '../simulator/index.js';
import { agent, type Flags, runner } from './agent.js';
import { commandsOn } from './commands.js';
import { successorIn } from './inspect.js';

export * from './agent.js';
export * from './arrange.js';
export { perform } from './commands.js';
export * from './inspect.js';

interface StageOptions extends SimulatorOptions {
  issues?: number;
  /** The text of the settings file. */
  settings?: string;
  repo?: RepoOptions;
  /** Only runs that begin a chain get these: successors and sweeps must go by the record. */
  flags?: Flags;
}

/** The runs of a chain on #1. Each has a default session, and a token that outlives it so that a call can come late. */
function chainIn(repo: Repo, flags: Flags) {
  const inRun = (run: Run, flags?: Flags) =>
    runner(repo, undefined, { run, flags, token: repo.actionsToken(run.options.permissions) });
  /** An agent that has not asked for work yet. */
  const newcomer = (run = repo.startRun()) => inRun(run, flags);
  /** The same, after it has claimed #1. */
  const claimed = async (run?: Run) => {
    const holder = newcomer(run);
    await holder.claim();
    return holder;
  };
  /** The same, after it has pushed a commit. */
  const working = async (run?: Run) => {
    const holder = await claimed(run);
    holder.work();
    return holder;
  };
  /** The same, after it ran out of turns and handed the chain on. Its run is still in progress. */
  const handedOff = async () => {
    const holder = await working();
    expect(await holder.finish()).toMatchObject({ decision: 'continue', changed: true });
    return holder;
  };
  const successor = (run = successorIn(repo)) => inRun(run.begin());
  return { newcomer, claimed, working, handedOff, successor };
}

/** A simulator with no socket, and a repository of open issues numbered from 1. */
export function stage({
  issues = 1,
  settings,
  repo: repoOptions,
  flags = { continuations: 2 },
  ...options
}: StageOptions = {}) {
  const sim = new Simulator(options);
  const repo = sim.createRepo(undefined, repoOptions);
  if (settings !== undefined) repo.setFile(SETTINGS_PATH, settings);
  const [issue] = repo.addIssues(issues);
  sim.catchUp();
  onTestFinished(() => void expect(sim.gaps).toEqual([]));
  return {
    sim,
    repo,
    issue,
    operator: agent(repo),
    /** Sweeps with a new workflow token, and gives the settlements. */
    scheduledSweep: () => agent(repo, undefined, { token: repo.actionsToken() }).sweepInDetail(),
    ...chainIn(repo, flags),
    ...commandsOn(repo),
  };
}
