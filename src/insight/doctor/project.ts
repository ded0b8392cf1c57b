/** What `work` needs of the project: branches that an agent may push, and a `setup` and a `check` that pass on the base. */
import { join } from 'node:path';
import type { Context } from '../../claims/context.js';
import { branchFor } from '../../protocol/chain/footprint.js';
import { endOfOutput, howItFailed } from '../../protocol/chain/proposal.js';
import { ChainLog } from '../../runner/agents/chain-log.js';
import { runUntil } from '../../runner/processes/shell.js';
import type { Environment } from '../../runner/secrets.js';
import type { Checklist, Trial } from './checklist.js';
import type { WithScratchClone } from './delivery.js';

/** The rules that an agent's push does not break. */
const HARMLESS = ['deletion', 'non_fast_forward', 'copilot_code_review'];

export async function readBranchRules(context: Context): ReturnType<Trial> {
  const branch = branchFor((await context.loadSettings()).settings.branch, 1);
  const rules = (await context.access.rulesOn(branch)).filter((rule) => !HARMLESS.includes(rule));
  if (rules.length === 0) return `no ruleset stands in the way of a push to ${branch}`;
  throw new Error(
    `these rules apply to ${branch}, and can refuse an agent's push: ${rules.join(', ')}. Exclude the agents' branches from their ruleset, or let the token bypass it.`,
  );
}

/** `env` is what `work` would give the commands. */
export async function checkCommands(
  context: Context,
  list: Checklist,
  withClone: WithScratchClone,
  env: Environment,
) {
  const { board, branches, log } = context;
  const { setup, check, base, 'session-cap': capMs } = (await context.loadSettings()).settings;
  const commands = Object.entries({ setup, check }).filter(([, command]) => command !== undefined);
  if (check === undefined)
    list.add('check', 'skipped', 'none is set, so a pull request is ready on the word of its agent');
  if (commands.length === 0) return;
  const limit = AbortSignal.timeout(capMs);
  const tryIn = async (cwd: string, command = '') => {
    log.progress(`Running ${command}`);
    const output = new ChainLog(join(cwd, '.git', 'output'), undefined, () => undefined);
    try {
      const from = output.size;
      const options = {
        cwd,
        log,
        env: { ...env, PWD: cwd },
        stdio: ['ignore' as const, output.fd, output.fd],
      };
      const code = await runUntil(['sh', '-ec', command], options, [limit]);
      if (code === 0) return `${command} passes on a fresh clone of the base`;
      throw new Error(
        `${command} ${howItFailed(code)} on the base (${endOfOutput(output.excerpt(from))}). Mend the base, or the setting.`,
      );
    } finally {
      output.close();
    }
  };
  await list.run('base', () =>
    withClone(async (clone) => {
      const name = base ?? (await board.repository()).defaultBranch;
      const head = await branches.head(name);
      if (head === undefined)
        throw new Error(`${name} does not exist. Create it, or change the setting base.`);
      const folder = await clone.checkOut(head);
      for (const [kind, command] of commands) {
        const trial = () => tryIn(folder, command);
        await list.run(kind, kind === 'check' && setup !== undefined ? list.given('setup', trial) : trial);
      }
      return `cloned ${name}, without its submodules and Git LFS files`;
    }),
  );
}
