import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cloneOf, type Clone, type StepOptions, type WorldOptions } from '../../harness/index.js';
import { branchOf } from '../../harness/inspect.js';
import { until } from '../../harness/processes.js';
import { world } from '../../harness/world.js';

/** A shell agent's own commit. The clone has no identity. */
export const COMMIT = 'git add -A && git -c user.name=Agent -c user.email=agent@example.com commit -qm';

/** An agent that does its issue, and leaves the work uncommitted. */
export const SOLVES = 'echo "$CLAIM_ISSUE" > "issue-$CLAIM_ISSUE.txt"';

/** An agent that commits one file, leaves another uncommitted, and then waits. */
export const STALLS = `echo 1 > committed.txt; ${COMMIT} Half; echo 2 > left.txt; echo $$ > "$OUT/waiting-$CLAIM_ISSUE"; sleep 100`;

/** An agent that succeeds only on top of what `STALLS` did. */
export const CARRIES_ON = 'cat committed.txt left.txt > whole.txt';

/** All that a user could see of a clone. */
export async function stateOf(clone: Clone) {
  const commands = [
    'status --porcelain --branch --ignored',
    'diff HEAD',
    'for-each-ref',
    'worktree list',
    'stash list',
    'config --local --list',
  ];
  return Promise.all(commands.map((command) => clone.git(...command.split(' '))));
}

/** A world with a clone, in which `work` runs shell agents. They can write what they saw to the folder `$OUT`. */
export async function workStage({ issues = 1, ...options }: WorldOptions & { issues?: number } = {}) {
  const stage = await world({ skipPauses: true, ...options });
  const { sandbox, repo, sim } = stage;
  repo.setFile('README.md', 'Hello\n');
  repo.addIssues(issues);
  sim.catchUp();
  const clone = await cloneOf(stage);
  const [out, bin] = [sandbox.folder('out'), sandbox.folder('bin')];
  const env = { OUT: out, PATH: `${bin}:${sandbox.baseEnv().PATH}` };

  /** It takes issues with no label. With no script, the flags must name an agent. */
  const work = (flags: string[], script?: string, step: StepOptions = {}) =>
    stage.cli(['work', '--all', ...flags, ...(script ? ['--', 'sh', '-ec', script] : [])], {
      cwd: clone.folder,
      ...step,
      env: { ...env, ...step.env },
    });
  const seen = (name: string) => (existsSync(join(out, name)) ? readFileSync(join(out, name), 'utf8') : '');
  return {
    ...stage,
    clone,
    out,
    agentEnv: env,
    work,
    seen,
    /** Waits until `STALLS` waits, and gives its process ID. */
    stalled: async (issue = 1) => Number(await until(() => seen(`waiting-${issue}`), 'the agent')),
    /** Puts a shell script on the agent's `PATH`. */
    install: (name: string, script: string) =>
      writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
    pullFor: (issue = 1) => repo.pullsFrom(branchOf(issue)).find(({ state }) => state === 'open'),
    /** The folders of the worktrees that `work` has kept. */
    kept() {
      const state = join(sandbox.home, '.local/state/issue-claims');
      return readdirSync(state).flatMap((folder) =>
        readdirSync(join(state, folder))
          .filter((name) => /^(issue|key)-/.test(name))
          .map((name) => join(state, folder, name)),
      );
    },
  };
}
