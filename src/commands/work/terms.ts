import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, readSettings } from '../../claims/context.js';
import type { Repository } from '../../claims/ports.js';
import { describeScope, forNewIssues, isNarrowed, type Scope } from '../../protocol/backlog/scope.js';
import { poolName } from '../../protocol/fleet/pool.js';
import { dollars, type Run } from '../../protocol/record/record.js';
import { OTHER_SETTINGS_PATH, type Settings, SETTINGS_PATH } from '../../protocol/settings.js';
import { nameOf } from '../../protocol/target.js';
import { span } from '../../protocol/time.js';
import type { GitWorkingCopy } from '../../runner/git/working-copy.js';
import { type Invocation, scopeOf } from '../command.js';

export function scopeOfWork({ options }: Invocation): Scope {
  return { ...scopeOf(options), optIn: !options.all };
}

/** The checkout's settings file. If it is committed as it is, `branch` says where, since another's branch must not set the limits. */
async function settingsIn(copy: GitWorkingCopy) {
  const { top } = copy.clone;
  const path = [SETTINGS_PATH, OTHER_SETTINGS_PATH].find((one) => existsSync(join(top, one)));
  if (path === undefined) return undefined;
  const changes = await copy.git.run([
    'status',
    '--porcelain',
    '--ignored',
    '--untracked-files=all',
    '--',
    `:/${path}`,
  ]);
  const branch = changes ? undefined : ((await copy.currentBranch()) ?? 'HEAD');
  return { path, text: readFileSync(join(top, path), 'utf8'), branch };
}

/** What `work` may take, and under which limits. */
function describeTerms(invocation: Invocation, settings: Settings): string {
  const { target } = invocation;
  const asked = scopeOfWork(invocation);
  const scope = forNewIssues(asked, settings);
  const byDefault =
    isNarrowed(scope) && !isNarrowed({ ...asked, labels: [...asked.labels, ...settings.labels] });
  const backlog = `${isNarrowed(scope) ? 'issues' : 'any eligible issue'}${describeScope(scope)}${byDefault ? ' (--all takes any)' : ''}`;
  const limits = (['daily-budget', 'issue-budget', 'chain-budget'] as const).flatMap((name) => {
    const usd = settings[name];
    return usd === undefined ? [] : [`${name} ${dollars(usd)}`];
  });
  const caps = (['max-active', 'max-review'] as const).flatMap((name) =>
    settings[name] ? [`${name} ${settings[name]}`] : [],
  );
  const all = [
    ...(limits.length > 0 ? limits : ['no budget']),
    ...caps,
    `session-cap ${span(settings['session-cap'])}`,
  ];
  return `Taking ${target === undefined ? backlog : nameOf(target)}. Limits: ${all.join(', ')}.`;
}

/**
 * The way in which `work` connects. Until the default branch has a settings file, it goes by the one in a person's
 * checkout. Its default pool has the agent's name in it, since one login's agents have different providers. It says
 * what it may do as soon as it has read the settings, which is before its first claim, and again if they change.
 */
export async function connectionOfWork(
  invocation: Invocation,
  { run, copy }: { run?: Run; copy?: GitWorkingCopy },
): Promise<Invocation['connect']> {
  const { options, log } = invocation;
  const local = run || !copy ? undefined : await settingsIn(copy);
  let said: string | undefined;
  const source = ({ settingsFile }: Repository, isUsed: boolean) => {
    if (!local || settingsFile) return '';
    return isUsed
      ? ` They are from this checkout's ${local.path}, until the default branch has one.`
      : ` This checkout's ${local.path} is not used, since it is committed on ${local.branch ?? ''} and not on the default branch.`;
  };
  return (given) => {
    const ports = invocation.connect(given);
    return createContext(ports, ports.flags, async () => {
      const repository = await ports.board.repository();
      const isUsed = (local?.branch ?? repository.defaultBranch) === repository.defaultBranch;
      const { settings, error } = await readSettings(ports, ports.flags, isUsed ? local : undefined);
      const terms = describeTerms(invocation, settings) + source(repository, isUsed);
      if (!error && terms !== said) log.info((said = terms));
      const usual = options.agent && `${poolName({ run, login: repository.viewer })}/${options.agent}`;
      return { settings: { ...settings, pool: settings.pool ?? usual }, error };
    });
  };
}
