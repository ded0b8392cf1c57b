// The workflows that each release's init writes, carried out on that release's own operations, in this process.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { listenerWorkflow } from '../../../src/init/listener.js';
import { agentWorkflow, housekeepingWorkflow, settingsFile } from '../../../src/init/templates.js';
import { DEFAULTS } from '../../../src/protocol/settings.js';
import { SECOND } from '../../../src/protocol/time.js';
import { agent } from '../../harness/agent.js';
import { perform } from '../../harness/commands.js';
import { holds, starts } from '../../harness/expressions.js';
import { recordOf } from '../../harness/inspect.js';
import type { Run } from '../../simulator/index.js';
import type { Month, Workflows } from './world.js';

const [AGENT, HOUSEKEEPING, LISTENER] = [
  'agent-claude.yml',
  'claims-housekeeping.yml',
  'claims-listener.yml',
];
const TERMS = { uses: './.github/actions/issue-claims', timeoutMinutes: 60 };
/** What each kind of step is taken to last, beyond its own pauses. */
const TAKES = { checkout: 5 * SECOND, install: 20 * SECOND, step: 3 * SECOND };
const POOL = `${AGENT}/claude`;

function schedulesOf(file: string, workflow): Workflows['schedules'] {
  return (workflow.on.schedule ?? []).map(({ cron }) => {
    const [, minute, hours = 1] = /^(\d+) \*(?:\/(\d+))?/.exec(cron);
    return [file, Number(minute), Number(hours)];
  });
}

/** One chain's run, as `work` does it in Actions, with the simulator's pushes in place of git's. */
async function chainOf(month: Month, run: Run, worker, scope) {
  const claim = await worker.nextClaim({ scope });
  const ending = claim && (await month.work(claim));
  if (claim && !ending) run.complete('failure');
  return ending && worker.finish(ending, claim.target);
}

const limitedBy = (month: Month, command) => async (issue) => {
  const { fleet } = (await command(month.repo, 'status')).json;
  const { state, tally } = recordOf(month.repo, issue.number) ?? {};
  const isBusy = state !== undefined && state !== 'free' && state !== 'review';
  const isOut = fleet.limit && !(state === 'review' && fleet.limit.name === 'max-review');
  return Boolean(isBusy || isOut || fleet.resting.length > 0 || tally?.reworks >= 2);
};

/** `work` stands in for the step that runs the agent, if that is to be the real Action. */
export function today(month: Month, { work = undefined, settings = '' } = {}): Workflows {
  const { repo } = month;
  const files = {
    [AGENT]: parse(agentWorkflow('claude', TERMS)),
    [HOUSEKEEPING]: parse(housekeepingWorkflow(['claude'], TERMS)),
    [LISTENER]: parse(listenerWorkflow(['claude'], DEFAULTS, ['agent'])),
  };
  repo.setFile('.github/claims.yml', settingsFile([]) + settings);
  for (const file of Object.keys(files)) repo.addWorkflow(file);
  // Of the runs in one concurrency group, one runs and one waits.
  let listening = 0;
  const listen = () => month.start(repo.startRun({ workflow: LISTENER, status: 'queued' }));

  async function step(run: Run, { command, dispatch, peek }) {
    const inputs = { agent: 'claude', ...(dispatch && { dispatch }), peek: true };
    if (command !== 'work') return (await perform(repo, 'sweep', {}, { run })).outputs;
    if (peek) return (await perform(repo, command, inputs, { run })).outputs;
    if (work) return work(run, { command, dispatch, agent: 'claude' });
    const worker = agent(repo, undefined, { run, flags: { pool: POOL } });
    if (!(await chainOf(month, run, worker, { labels: [], optIn: true }))?.handedOver) return {};
    await month.wait(12 * SECOND);
    return perform(repo, command, inputs, { run });
  }

  return {
    schedules: Object.entries(files).flatMap(([file, workflow]) => schedulesOf(file, workflow)),
    isLimited: limitedBy(month, perform),
    hear(event) {
      if (starts(files[LISTENER], event, { private: true }) && listening < 2 && listening++ === 0) listen();
    },
    async carryOut(run) {
      if (run.workflow.file === LISTENER) {
        await month.wait(TAKES.step);
        month.start(repo.startRun({ workflow: AGENT, event: 'workflow_dispatch', status: 'queued' }));
        if (--listening > 0) listen();
        return;
      }
      const steps = {};
      for (const { id, if: when = 'true', uses, with: inputs } of Object.values<never>(
        files[run.workflow.file].jobs,
      )[0]['steps']) {
        if (run.status === 'completed' || !holds(when.replace('!cancelled()', 'true'), { steps, inputs: {} }))
          continue;
        await month.wait(uses === TERMS.uses ? TAKES.step : uses ? TAKES.checkout : TAKES.install);
        if (uses === TERMS.uses) steps[id] = { outputs: (await step(run, inputs)) ?? {} };
      }
    },
  };
}

/** The release before this one, from git's history, unpacked into `folder`. */
export async function hourly(month: Month, folder: string): Promise<Workflows> {
  const { repo } = month;
  const archive = execFileSync('git', ['archive', 'a4d0aa6', 'package.json', 'src', 'test/harness'], {
    maxBuffer: 1e8,
  });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const [templates, old, commands] = await Promise.all(
    ['src/init/templates.ts', 'test/harness/agent.ts', 'test/harness/commands.ts'].map(
      (path) => import(join(folder, path)),
    ),
  );
  const files = {
    [AGENT]: templates.agentWorkflow('claude', TERMS),
    [HOUSEKEEPING]: templates.housekeepingWorkflow(TERMS),
  };
  repo.setFile('.github/claims.yml', templates.SETTINGS_FILE);
  for (const file of Object.keys(files)) repo.addWorkflow(file);
  return {
    schedules: Object.entries(files).flatMap(([file, text]) => schedulesOf(file, parse(text))),
    isLimited: limitedBy(month, commands.perform),
    hear: () => undefined,
    async carryOut(run) {
      const worker = old.agent(repo, undefined, {
        run,
        token: repo.sim.personToken(),
        flags: { pool: POOL },
      });
      await month.wait(TAKES.checkout + TAKES.step + (run.workflow.file === AGENT ? TAKES.install : 0));
      await (run.workflow.file === AGENT ? chainOf(month, run, worker, { labels: [] }) : worker.sweep());
    },
  };
}
