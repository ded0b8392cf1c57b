import { lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Failure, howItFailed } from '../../protocol/chain/proposal.js';
import { resolvesConflict } from '../../protocol/chain/requests.js';
import { HeldError, messageOf } from '../../protocol/errors.js';
import { shellWord } from '../../protocol/text.js';
import { exportsOf, install } from '../agents/scratch.js';
import type { Exit } from '../chain/supervise.js';
import { shown } from '../git/command.js';
import { onDisk } from '../git/findings.js';
import { type Environment, withoutProviderKeys, withoutTokens } from '../secrets.js';
import type { AgentRun, Turn } from './agent-run.js';
import type { Stage } from './stage.js';

/** How `setup` or `check` has ended. One that is `cancelled`, by a signal or with the lease, has neither passed nor failed. */
export interface Ran extends Exit {
  failure?: Failure;
}

export interface Checked extends Ran {
  commit: string;
}

/** The folder in the scratch folder where the program `check` lists what is uncommitted, before and after each call. */
const CALLS = 'check-calls';

/** The settings `setup` and `check`. They run the agent's code, so they get neither a token nor a provider's key. */
export class ProjectCommands {
  private readonly env: Environment;
  private readonly own: Record<string, string>;

  constructor(
    private readonly stage: Stage,
    readonly commands: { setup?: string; check?: string },
  ) {
    const { job, lease, place } = stage;
    this.own = { CLAIM_SOURCE: place.source, CLAIM_WORKER: String(stage.worker) };
    const inherited = withoutProviderKeys(withoutTokens(job.env, job.env.GITHUB_TOKEN), job.preset?.secrets);
    this.env = { ...inherited, ...job.variables(lease.claim), ...this.own, PWD: place.folder };
  }

  /**
   * Makes the workspace ready: runs `setup` and, for a conflict, begins the merge and runs it again. It is undefined if
   * there is no `setup`. A failure `isGeneral` unless it is the branch's own, which the agent can mend.
   */
  async setUp(): Promise<(Ran & { isGeneral?: boolean }) | undefined> {
    const { place, lease } = this.stage;
    const workspace = await place.workspace();
    const once = () =>
      this.commands.setup === undefined ? undefined : workspace.visits.adopting(() => this.run('setup'));
    const ran = await once();
    if (
      ran?.failure &&
      (!(await place.hasWork()) || (await this.failsOnBase('setup')) || !this.stage.hasTime)
    )
      return { ...ran, isGeneral: true };
    const merges = ran?.outcome !== 'cancelled' && resolvesConflict(lease.claim.record.chain.rework);
    return merges && (await workspace.mergeBase()) ? once() : ran;
  }

  /** Gives the agent the check as one program, which can be allowed by name. */
  install(bin: string): void {
    const { job, place } = this.stage;
    const { check } = this.commands;
    rmSync(join(bin, 'check'), { force: true });
    if (check === undefined) return;
    const withheld = Object.keys(job.env).filter((name) => !(name in this.env) && /^[a-z_]\w*$/i.test(name));
    const calls = shellWord(join(place.scratch.folder, CALLS));
    const list = (when: string) =>
      `git --no-optional-locks ls-files -z --modified --others --exclude-standard > ${calls}/$$.${when}`;
    install(bin, 'check', [
      `cd ${shellWord(place.folder)} && mkdir -p ${calls} || exit`,
      ...withheld.map((name) => `unset ${name}`),
      ...exportsOf({ ...this.own, PATH: this.env.PATH ?? '' }),
      list('before'),
      `sh -ec ${shellWord(check)} < /dev/null`,
      'code=$?',
      list('after'),
      'exit $code',
    ]);
  }

  /**
   * Checks the work of a turn that is done or, if that is given, a commit that has been `pushed` for it. It is undefined
   * if there is nothing to check, or git has failed. The delivery then still saves the work, and calls none of it ready.
   */
  async check(agent: AgentRun, { ending }: Turn, pushed?: string): Promise<Checked | undefined> {
    const { place } = this.stage;
    if (ending !== 'done' || this.commands.check === undefined) return undefined;
    const checking = async () => {
      if (pushed) await (await place.workspace()).visits.follow(pushed);
      return (await place.hasWork()) ? this.commitAndCheck(agent) : undefined;
    };
    return checking().catch(this.unchecked('The work'));
  }

  /**
   * Commits the work, and checks that commit, without the agent's files that it lacks. A file that appeared while the
   * agent ran `check` is left out if the check makes it here too. Otherwise the agent wrote it meanwhile, so it is
   * committed, and the check runs again.
   */
  private async commitAndCheck(agent: AgentRun, given?: string[]): Promise<Checked> {
    const { stage } = this;
    const { place } = stage;
    const { visits } = await place.workspace();
    const suspects = given ?? this.leftByCalls(await visits.uncommitted());
    const except = [...agent.except, ...suspects.map((path) => join(place.folder, shown(path)))];
    const commit = await place.commit(agent.account, except);
    let remade = new Set<string>();
    const ran = await visits.onCommit(async () => {
      const exit = await this.run('check');
      if (suspects.length > 0) remade = new Set(await visits.uncommitted());
      return exit;
    });
    await visits.discard(suspects.filter((path) => remade.has(path)));
    const isLast =
      suspects.every((path) => remade.has(path)) || !stage.hasTime || ran.outcome === 'cancelled';
    return isLast ? { ...ran, commit } : this.commitAndCheck(agent, []);
  }

  /** Whether a command fails without the work too. It is not true if that could not be found out in the run's time. */
  async failsOnBase(name: Failure['name']): Promise<boolean | undefined> {
    const { visits, tools } = await this.stage.place.workspace();
    const { base } = tools;
    if (!base || !this.stage.hasTime) return false;
    return visits
      .onCommit(async () => {
        if (!(await visits.lookAt(base))) return false;
        // The work may have changed what `setup` installs.
        const ready = this.commands.setup === undefined ? undefined : await this.run('setup', ' on the base');
        if (name === 'setup') return ready?.outcome === 'failure';
        return (
          (ready?.outcome ?? 'success') === 'success' &&
          (await this.run(name, ' on the base')).outcome === 'failure'
        );
      })
      .catch(this.unchecked('The base'));
  }

  private readonly unchecked = (what: string) => (error: unknown) => {
    if (error instanceof HeldError) throw error;
    this.stage.lease.supervisor.log.warn(`${what} could not be checked. ${messageOf(error)}`);
    return undefined;
  };

  private async run(name: 'setup' | 'check', where = ''): Promise<Ran> {
    const { stage, env } = this;
    const command = this.commands[name] ?? '';
    const { exit, launch } = await stage.place.scratch.hiddenFrom(
      () => stage.supervise(`${name}${where}`, { argv: ['sh', '-ec', command], env }),
      join(stage.place.own, 'scratch'),
    );
    if (exit.outcome === 'success' || exit.outcome === 'cancelled') return exit;
    const how = howItFailed(exit.outcome === 'timeout' ? undefined : exit.code);
    stage.lease.supervisor.log.info(`The ${name}${where} ${how}.`);
    return {
      ...exit,
      failure: { name, command, how, output: launch ? stage.output.excerpt(launch.start) : '' },
    };
  }

  /** Those of the uncommitted files that appeared or changed while the agent ran `check`, and have not changed since. */
  private leftByCalls(uncommitted: string[]): string[] {
    const { folder, scratch } = this.stage.place;
    const calls = join(scratch.folder, CALLS);
    const listed = (path: string) => new Set(readFileSync(path, 'latin1').split('\0'));
    const left = new Set<string>();
    let endedAt = 0;
    try {
      for (const name of readdirSync(calls).filter((one) => one.endsWith('.after'))) {
        const files = [join(calls, name.replace(/after$/, 'before')), join(calls, name)] as const;
        if (!files.every((path) => lstatSync(path).isFile())) continue;
        const before = listed(files[0]);
        for (const path of listed(files[1])) if (!before.has(path)) left.add(path);
        endedAt = Math.max(endedAt, lstatSync(files[1]).mtimeMs);
      }
    } catch {
      // The agent has not run it, or has deleted the lists.
    }
    const changedAt = (path: string) =>
      lstatSync(onDisk(folder, path), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    return uncommitted.filter((path) => left.has(path) && !path.endsWith('/') && changedAt(path) <= endedAt);
  }
}
