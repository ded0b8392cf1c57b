import { validSettings, type Context } from '../../claims/context.js';
import type { Server } from '../../claims/ports.js';
import { SETTINGS_PATH } from '../../protocol/settings.js';
import { ACTIONS_BOT, isLoginOf } from '../../protocol/view.js';
import type { Environment } from '../../runner/secrets.js';
import { Checklist, saying, type Check } from './checklist.js';
import { isActionsToken, OPENS_PULLS, readActionsSetting, type WithScratchClone } from './delivery.js';
import { checkLedger } from './ledger.js';
import { checkLive } from './live.js';
import { checkCommands, readBranchRules } from './project.js';
import { checkReads } from './reads.js';

/** Where the checks ran, in words that name no host and no account. */
export interface Whereabouts {
  server: string;
  token: string;
  visibility: 'private' | 'public';
}

export interface Diagnosis {
  /** It is absent if the repository could not be reached. */
  where?: Whereabouts;
  checks: Check[];
}

function kindOfToken(viewer: string, { scoped }: Server): string {
  if (isLoginOf(ACTIONS_BOT, viewer)) return 'GITHUB_TOKEN';
  if (viewer.endsWith('[bot]')) return "an App's installation token";
  return scoped ? "a person's classic or OAuth token" : "a person's fine-grained token";
}

async function checkAccess(context: Context, list: Checklist): Promise<void> {
  const { board, runs, access } = context;
  const { settingsFile, hasIssues } = await board.repository();
  if (!hasIssues) {
    list.add(
      'issues',
      'warning',
      "issues are turned off, so only keys can be claimed. Turn them on in the repository's settings.",
    );
  }
  const { label, wake, continuations } = (await context.loadSettings()).settings;
  const source = settingsFile
    ? `${settingsFile.path} is valid`
    : `no ${SETTINGS_PATH}, so the defaults apply`;
  const check = (name: string, detail: string, request: () => Promise<unknown>) =>
    list.run(name, saying(detail, request));

  await check('settings', source, () => validSettings(context));
  await check('issues: write', `the label ${label} exists and labels can be written`, () =>
    access.writeLabel(label),
  );
  await check('pull-requests: read', 'pull requests can be read', () => access.readPulls());
  await check('actions: read', 'runs can be listed', () => runs.running(1));
  if (wake !== undefined || continuations)
    await check('actions: write', 'workflows can be dispatched', () => access.dispatch());
  if (wake !== undefined) await check('wake', `${wake} exists`, () => access.findWorkflow(wake));
}

export interface DoctorOptions {
  live?: boolean;
  withClone: WithScratchClone;
  hasDeliveryToken?: boolean;
  /** The environment for `setup` and `check`. */
  env?: Environment | false;
}

/** Proves on the user's own repository what the product relies on. With `live`, that includes a whole claim. */
export async function doctor(
  connect: () => Context,
  { live, withClone, hasDeliveryToken, env }: DoctorOptions,
): Promise<Diagnosis> {
  const context = connect();
  const list = new Checklist();
  const diagnosis: Diagnosis = { checks: list.checks };

  const reached = await list.run('repository', async () => {
    const { viewer } = await context.board.repository();
    const server = await context.access.server();
    diagnosis.where = {
      server: server.product,
      token: kindOfToken(viewer, server),
      visibility: server.private ? 'private' : 'public',
    };
    if (server.archived)
      throw new Error(`${context.repo} is archived, and so read-only. Unarchive it in its settings.`);
    return `${context.repo}, as ${viewer}`;
  });
  if (!reached) return diagnosis;
  await checkAccess(context, list);
  // With GITHUB_TOKEN, the live checks open a real pull request, which settles it.
  if (!hasDeliveryToken && (!live || !(await isActionsToken(context))))
    await list.run(OPENS_PULLS, () => readActionsSetting(context), { vital: false });
  await list.run('branch rules', () => readBranchRules(context), { vital: false });
  await checkReads(context, list);
  await checkLedger(connect, list);
  if (live) await checkLive(connect, list, withClone);
  if (env) await checkCommands(connect(), list, withClone, env);
  return diagnosis;
}
