import { expect } from 'vitest';
import { SETTINGS_PATH } from '../../../src/protocol/settings.js';
import { commandsOn } from '../../harness/commands.js';
import type { WorldOptions } from '../../harness/create-world.js';
import { agent, type Flags, runner } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import type { Repo } from '../../simulator/index.js';

export const PARKED = 'needs:human';

/** A world with open issues. Its in-process commands arrange and inspect, so that only the step under test costs a process. */
export async function bundleStage({
  issues = 1,
  settings,
  ...options
}: WorldOptions & { issues?: number; settings?: string } = {}) {
  const made = await world(options);
  const { sim, repo, cli } = made;
  if (settings !== undefined) repo.setFile(SETTINGS_PATH, settings);
  const [issue] = repo.addIssues(issues);
  sim.catchUp();
  /** Runs the CLI's `next`, and gives the issue that it took, or undefined if it found no work. */
  const cliNext = async () => {
    const { code, stdout, stderr } = await cli(['next']);
    expect(code, stderr).toBe(stdout ? 0 : 3);
    return stdout ? Number(stdout) : undefined;
  };
  return { ...made, ...commandsOn(repo), issue, cliNext };
}

interface ChainOptions {
  number?: number;
  minutes?: number;
  flags?: Flags;
  workflow?: string;
  /** What happens while the agent is at work. */
  during?: () => unknown;
}

/** The session `a` in a new run, after it has claimed an issue and spent some minutes on it. */
export async function atWork(
  repo: Repo,
  { number = 1, minutes = 20, flags, workflow, during }: ChainOptions = {},
) {
  const holder = runner(repo, 'a', { run: repo.startRun({ workflow }), flags });
  await holder.claim(number);
  repo.sim.advance({ minutes });
  await during?.();
  return holder;
}

/** One whole run on an issue, from its claim to the end of its workflow run. Gives what `finish` answered. */
export async function runOnce(repo: Repo, ending: object, options: ChainOptions = {}) {
  const holder = await atWork(repo, options);
  const finished = await holder.finish(ending, options.number);
  holder.run.complete('success');
  repo.sim.advance({ seconds: 5 });
  return finished;
}

/** Every issue that `next` would take now, in order. It claims none. */
export function offered(repo: Repo, scope: object = {}, flags?: Flags) {
  return agent(repo, 'onlooker', { flags }).next({
    dryRun: true,
    count: 20,
    scope: { labels: [], ...scope },
  });
}
