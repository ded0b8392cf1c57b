import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { replaceFile } from '../../files.js';
import { digest } from '../../digest.js';
import type { AgentReport } from '../../protocol/chain/agent-report.js';
import { isIssue, type Target } from '../../protocol/target.js';
import type { DeliverInput } from '../delivery/deliver.js';
import { type Lock, lockFolder } from '../processes/folder-lock.js';

const noteShape = z.object({
  target: z.union([z.int(), z.string()]),
  /** The chain that may still hold the claim. It is absent once the chain's end is recorded. */
  session: z.optional(z.string()),
  /** That chain's latest run. */
  run: z.optional(
    z.object({
      continuation: z.int(),
      /** What its agent has reported so far and, while that is at work, where its output begins in the log. */
      report: z.optional(z.custom<AgentReport>()),
      start: z.optional(z.int()),
      /** What is to be delivered, once that is known. */
      ending: z.optional(z.custom<Pick<DeliverInput, 'account' | 'except' | 'proposal'>>()),
    }),
  ),
  /** It is present once the workspace has been put on this branch. */
  branch: z.optional(z.string()),
});

/** What the next `work` needs to know of a target, should this one be killed. */
export type WorkNote = z.infer<typeof noteShape>;

const lastRunShape = z.object({
  /** These two name its chain. */
  session: z.string(),
  startedAt: z.number(),
  words: z.string(),
  log: z.string(),
  /** Where the agent worked, and the command that goes on with its conversation there. */
  folder: z.string(),
  resume: z.optional(z.string()),
});

/** What only this machine knows of a target's last run. */
export type LastRun = z.infer<typeof lastRunShape>;

const lastRunFile = (root: string, target: Target) => join(root, 'logs', `${folderName(target)}.json`);

/** The last run of a chain, from whichever clone under `stateRoot` it ran. */
export function lastRunOf(
  stateRoot: string,
  target: Target,
  chain: Pick<LastRun, 'session' | 'startedAt'>,
): LastRun | undefined {
  return (existsSync(stateRoot) ? readdirSync(stateRoot) : [])
    .map((name) => readJson(lastRunFile(join(stateRoot, name), target), lastRunShape))
    .find((run) => run?.session === chain.session && run.startedAt === chain.startedAt);
}

/** A full disk must not keep work from being pushed, so that is let pass. */
function writeJson(path: string, value: object): void {
  try {
    replaceFile(path, JSON.stringify(value), { flush: true, mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
  }
}

const claimingShape = z.object({ session: z.string(), target: z.optional(noteShape.shape.target) });

/** A session that has asked for work, and may hold a claim of which there is no note yet. */
type Claiming = z.infer<typeof claimingShape>;

function readJson<T>(path: string, shape: z.ZodMiniType<T>): T | undefined {
  try {
    return shape.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

/** A text as a short, harmless file name that no other text has. */
function fileName(text: string): string {
  return /^[a-z\d][a-z\d-]{0,39}$/.test(text)
    ? text
    : `${text.replace(/\W+/g, '-').slice(0, 30)}_${digest(text, 8)}`;
}

const folderName = (target: Target) => (isIssue(target) ? `issue-${target}` : `key-${fileName(target)}`);

/** Where `work` keeps one clone's workspaces, logs, locks and notes. */
export class WorkFolder {
  readonly root: string;
  private readonly claiming = new Map<string, Lock>();

  constructor(root: string) {
    for (const folder of ['logs', 'notes', 'claiming'])
      mkdirSync(join(root, folder), { recursive: true, mode: 0o700 });
    this.root = realpathSync(root);
  }

  /** It is the same for every chain, since agents file their conversations under their working directory. */
  workspace(target: Target): string {
    return join(this.root, folderName(target));
  }

  log(target: Target, session: string): string {
    return join(this.root, 'logs', `${folderName(target)}-${fileName(session)}.log`);
  }

  /** The folder of the lock on a target's workspace. */
  lock(target: Target): string {
    return join(this.root, 'locks', folderName(target));
  }

  /** For a target's note and repository, and the files that its agent is given. */
  own(target: Target): string {
    return join(this.root, 'notes', folderName(target));
  }

  targets(): Target[] {
    return readdirSync(join(this.root, 'notes')).flatMap(
      (name) => this.noteIn(join(this.root, 'notes', name))?.target ?? [],
    );
  }

  read(target: Target): WorkNote | undefined {
    return this.noteIn(this.own(target));
  }

  write(note: WorkNote): void {
    mkdirSync(this.own(note.target), { recursive: true });
    writeJson(join(this.own(note.target), 'note.json'), note);
  }

  keepLastRun(target: Target, run: LastRun): void {
    writeJson(lastRunFile(this.root, target), run);
  }

  forget(target: Target): void {
    rmSync(this.own(target), { recursive: true, force: true });
  }

  /** Writes a session down before it asks for work, under a lock, unless a living process has done so already. */
  async beginClaiming(claiming: Claiming): Promise<void> {
    const { session } = claiming;
    if (await this.lockClaiming(session)) writeFileSync(this.claimingFile(session), JSON.stringify(claiming));
  }

  /** Takes over what a dead process has written down. A living one has the lock, or has since made its note and gone on. */
  async inheritClaiming(session: string): Promise<Claiming | undefined> {
    if (!(await this.lockClaiming(session))) return undefined;
    const claiming = readJson(this.claimingFile(session), claimingShape);
    if (!claiming) this.endClaiming(session);
    return claiming;
  }

  /** With `unsure`, the session may have won a claim without hearing so, and stays written down for the next `work`. */
  endClaiming(session: string, { unsure = false } = {}): void {
    const lock = this.claiming.get(session);
    this.claiming.delete(session);
    if (lock && !unsure) rmSync(this.claimingFile(session), { force: true });
    lock?.release();
  }

  claimingSessions(): string[] {
    const root = join(this.root, 'claiming');
    return readdirSync(root).flatMap((name) => readJson(join(root, name), claimingShape)?.session ?? []);
  }

  private async lockClaiming(session: string): Promise<boolean> {
    const lock = await lockFolder(join(this.root, 'claiming'), { name: fileName(session) });
    if ('mark' in lock) this.claiming.set(session, lock);
    return 'mark' in lock;
  }

  private claimingFile(session: string): string {
    return join(this.root, 'claiming', `${fileName(session)}.json`);
  }

  private noteIn(folder: string): WorkNote | undefined {
    return readJson(join(folder, 'note.json'), noteShape);
  }
}
