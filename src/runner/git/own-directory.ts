import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { replaceFile } from '../../files.js';
import { digest } from '../../digest.js';
import type { Withheld } from '../../protocol/chain/delivery.js';
import { DAY } from '../../protocol/time.js';
import type { Environment } from '../secrets.js';
import { type Clone, configText, copyBelongings } from './clone.js';
import type { ConfigEntry } from './command.js';

/** No chain lasts this long. */
const FORGOTTEN_AFTER = 60 * DAY;

/** The files that lay in a working tree before its agent began. */
export interface Bystanders {
  /** Untracked and ignored files. A folder ends in a slash, and stands for what was in it at the time `seenAt`. */
  untracked: string[];
  seenAt: number;
  /** A commit of the edits to tracked files. */
  edits?: string;
}

/** What was there when a claim was made, and so is not its agent's work. */
export interface Baseline extends Bystanders {
  /** Names the chain. */
  chain: string;
  branch: string;
  /** It is false if the claim was made elsewhere, so that this was taken only after the agent's run. */
  atClaim: boolean;
  /** A person may work in the same checkout, which is not so under `work` or in Actions. */
  personal: boolean;
  /** The working tree that the bystanders are in, and all that the clone had. */
  top: string;
  gitDir: string;
  worktrees: string[];
  /** The name by which the clone knows the repository. */
  remote: string;
  /** Where the user's refs and `HEAD` stood, and the user's stashes. */
  refs: Partial<Record<string, string>>;
  stashes: string[];
  /** Where Git LFS keeps its objects, whether it fills files in, and whether the clone is partial. */
  lfsStorage: string;
  lfsSmudges: boolean;
  partial: boolean;
}

/** The working tree as it was before a command that is not the agent. `edits` has the files that the command must not change. */
export interface Visit extends Bystanders {
  head: string;
  branch?: string;
}

/** What has been learnt since. */
export interface Progress {
  /** We have put the working tree on the claim's branch. */
  checkedOut?: boolean;
  /** Where the remote's branches stood at the last look, and a digest of the clone's own idea of them. */
  heads?: Partial<Record<string, string>>;
  tracking?: string;
  base?: string;
  /** Where the claim's branch last stood on the remote in this chain, and where it stood before a person rewrote it. */
  tip?: string;
  rewritten?: string;
  /** The commit at which the branch's pull request had merged before this chain. The work starts afresh, and replaces it. */
  merged?: string;
  /** Commits that must not be pushed again: those that the remote has had, and those that went out in another form. */
  spent: string[];
  /** The files that the agent had committed, and that were left out. */
  withheld?: Withheld[];
  /** It is present while `setup` or `check` runs, so that what they leave is undone even after a crash. */
  visit?: Visit;
}

export type Notes = Baseline & Progress;

/** The folder that has one for each clone on this machine. */
export function stateRoot({ XDG_STATE_HOME: state = '' }: Environment): string {
  return join(isAbsolute(state) ? state : join(homedir(), '.local', 'state'), 'issue-claims');
}

/** Where issue-claims keeps what it knows of one clone. It is outside the clone, which agents write to and tools walk into. */
export function stateFolder({ commonDir }: Clone, repo: string, env: Environment): string {
  const name = `${repo.split('/').at(-1) ?? ''}-${digest(`${repo}\n${commonDir}`.toLowerCase(), 8)}`;
  return join(stateRoot(env), name.toLowerCase());
}

function notesIn(folder: string): Notes | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, 'notes.json'), 'utf8')) as Notes;
  } catch {
    return undefined;
  }
}

/**
 * The git directory from which our own git runs for one claim. It has the settings, excludes and attributes as they
 * were before the agent started, and no hooks, so nothing that the agent has named since is run. Objects, refs and the
 * index are still the clone's: git takes only its configuration from `GIT_COMMON_DIR`.
 */
export class OwnDirectory {
  private constructor(
    readonly folder: string,
    public notes: Notes,
  ) {}

  static at(folder: string): OwnDirectory | undefined {
    const notes = notesIn(folder);
    return notes && new OwnDirectory(folder, notes);
  }

  /** All that are in a folder, the latest first. It deletes those that have long been unused. */
  static allIn(root: string): OwnDirectory[] {
    const dated = (existsSync(root) ? readdirSync(root) : []).map((name) => {
      const folder = join(root, name);
      return { folder, age: Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0) };
    });
    for (const { folder, age } of dated)
      if (age > FORGOTTEN_AFTER) rmSync(folder, { recursive: true, force: true });
    return dated.sort((a, b) => a.age - b.age).flatMap(({ folder }) => OwnDirectory.at(folder) ?? []);
  }

  /** Makes it anew. It counts as made once its notes have been written. */
  static create(folder: string, source: Clone, config: ConfigEntry[], notes: Notes): OwnDirectory {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(join(folder, 'refs'), { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, 'config'), configText(config));
    copyBelongings(source, config, folder);
    return new OwnDirectory(folder, notes);
  }

  /** A full disk must not keep work from being pushed, so after the first time a failure is let pass. */
  note(change: Partial<Notes>): void {
    const path = join(this.folder, 'notes.json');
    this.notes = { ...this.notes, ...change };
    try {
      replaceFile(path, JSON.stringify(this.notes));
    } catch (error) {
      if (!existsSync(path)) throw error;
    }
  }

  /** The variables under which git works on a clone from here. */
  variablesFor({ top, gitDir, commonDir }: Clone): Environment {
    return {
      GIT_COMMON_DIR: this.folder,
      GIT_DIR: gitDir,
      GIT_WORK_TREE: top,
      GIT_OBJECT_DIRECTORY: resolve(commonDir, 'objects'),
      GIT_CONFIG_GLOBAL: join(this.folder, 'none'),
      GIT_CONFIG_NOSYSTEM: '1',
    };
  }
}

/** Git reads where a shallow history ends from beside its settings, so that list must be carried between git directories. */
export function copyShallowList(from: string, to: string): void {
  const [source, target] = [join(from, 'shallow'), join(to, 'shallow')];
  if (!existsSync(source)) rmSync(target, { force: true });
  else if (!existsSync(target) || !readFileSync(source).equals(readFileSync(target)))
    copyFileSync(source, target);
}
