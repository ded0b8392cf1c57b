import { existsSync, lstatSync, readFileSync, realpathSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Withheld } from '../../protocol/chain/delivery.js';
import { SCRATCH } from '../agents/scratch.js';
import { type LeftBehind, mixedRefusal } from '../delivery/workspace.js';
import { findClone } from './clone.js';
import { type Git, linesOf, shown, wordsOf } from './command.js';
import { type Finding, type Findings, isReason, LARGEST_FILE, onDisk, untrackedBefore } from './findings.js';
import {
  type FileChange,
  type FileEntry,
  pathsChanged,
  setEntries,
  SUBMODULE,
  unmergedIn,
} from './history.js';
import type { Bystanders } from './own-directory.js';
import type { Tools } from './tools.js';

/** Git looks into a nested repository only once its index has a file there. */
const WEDGE = '.issue-claims.wedge';

interface Status {
  /** The tracked files that differ from `HEAD`, and those of them that differ from the index. */
  edited: string[];
  unstaged: string[];
  /** A repository inside this one ends in a slash. */
  untracked: string[];
  ignored: string[];
}

/** A look into a submodule would go by its settings, which the agent can write. */
export async function statusOf(git: Git, ...flags: string[]): Promise<Status> {
  const args = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=dirty',
  ];
  const lines = await git.list([...args, ...flags]);
  const those = (pattern: RegExp) =>
    lines.filter((line) => pattern.test(line)).map((line) => line.slice('XY '.length));
  return {
    edited: those(/^[^?!]/),
    unstaged: those(/^.[^ ?!]/),
    untracked: those(/^\?/),
    ignored: those(/^!/),
  };
}

/** A file that has been deleted, or that cannot be reached, has no size. */
export function sizeOf(path: Buffer): number {
  try {
    return lstatSync(path).size;
  } catch {
    return 0;
  }
}

const STAGE = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];

/** What a run has left uncommitted in its working tree. */
export class Leftovers {
  constructor(
    private readonly tools: Tools,
    private readonly findings: Findings,
  ) {}

  /** What lies in the working tree now, but for the files in `except`. On the claim's branch that is earlier work, but for what is ignored. */
  async asBystanders({ ignoredOnly = false, except = [] as string[] } = {}): Promise<Bystanders> {
    const { edited, untracked, ignored } = await statusOf(this.tools.git, '--ignored=matching');
    const seenAt = Date.now();
    if (ignoredOnly) return { untracked: ignored, seenAt };
    const excepted = new Set(except);
    const others = (paths: string[]) => paths.filter((path) => !excepted.has(path));
    return {
      untracked: [...others(untracked), ...ignored, ...(await this.changedSubmodules())],
      seenAt,
      edits: await this.snapshot('HEAD', others(edited)),
    };
  }

  /** A commit on `parent` of some files as they are now. No ref has it, and it is undefined if there are none. */
  async snapshot(parent: string, paths: string[]): Promise<string | undefined> {
    const { git, history, own, clone } = this.tools;
    const head = paths.length > 0 ? await history.commitAt(parent) : undefined;
    if (!head) return undefined;
    const index = join(own.folder, 'index');
    const apart = git.in(clone.top, { GIT_INDEX_FILE: index }, [['core.splitIndex', 'false']]);
    await apart.run(['read-tree', head]);
    await apart.list(STAGE, paths);
    const tree = await apart.run(['write-tree', '--missing-ok']);
    rmSync(index);
    return history.commit({
      tree,
      parents: [head],
      message: "Edits that are not the agent's",
      unsigned: true,
    });
  }

  async edits(): Promise<string[]> {
    return (await statusOf(this.tools.git, '--untracked-files=no')).edited.map(shown);
  }

  /** The agent's: all but the bystanders, its scratch folder, and the files in `except`. */
  async list(except: string[] = []): Promise<Omit<Status, 'ignored'> & { mixed: string[] }> {
    const { git, clone, bystanders } = this.tools;
    const { edited, unstaged, untracked } = await statusOf(git);
    const named = new Set(
      except.filter(existsSync).map((path) => relative(clone.top, realpathSync(path)).replaceAll(sep, '/')),
    );
    const wasThere = untrackedBefore(clone.top, bystanders);
    const isLeft = (path: string) => wasThere(path) || path.split('/').includes(SCRATCH);
    const { edits } = bystanders;
    const users = await this.tools.usersEdits();
    const since = new Set(edits ? await pathsChanged(git, edits, 'dirty') : []);
    const isAgents = (path: string) => (!users.has(path) || since.has(path)) && !named.has(shown(path));
    const mixed = edited.filter((path) => users.has(path) && since.has(path));
    return {
      edited: edited.filter(isAgents),
      unstaged: unstaged.filter(isAgents),
      untracked: untracked.filter((path) => isAgents(path) && !isLeft(path)),
      mixed,
    };
  }

  /** Commits all that may be published on `HEAD`. The rest stays as it is. During a merge that is not resolved, nothing is committed. */
  async commit(message: string, except?: string[]): Promise<LeftBehind> {
    const { history, git } = this.tools;
    const isRebasing = history.isRebasing();
    const unresolved = isRebasing ? [] : await this.unresolved();
    if (unresolved.length > 0) return { withheld: [], unresolved };
    const withheld = await this.stageAll(except);
    const left = await this.commitStaged(message, { judged: !isRebasing });
    if (isRebasing) {
      // Half a rebase lacks the commits that it has not reached, and would take them off the branch.
      history.log.warn(
        `A rebase was left unfinished, and is undone. Its state is on ${await history.setAside('rebase')}.`,
      );
      await git.run(['rebase', '--abort']);
    }
    return { ...left, withheld: [...withheld, ...left.withheld, ...(await this.inSubmodules())] };
  }

  /** The agent's changes in submodules. In a person's clone they may be the person's, and are not lost. */
  async inSubmodules(): Promise<Withheld[]> {
    const { git, notes, bystanders } = this.tools;
    const wasSo = untrackedBefore(git.folder, bystanders);
    const changed = notes.personal ? [] : await this.changedSubmodules();
    return changed.filter((path) => !wasSo(path)).map((path) => ({ path: shown(path), why: 'submodule' }));
  }

  /** The files in conflict that still have markers or, where git writes none, that nobody has touched. */
  async unresolved(): Promise<string[]> {
    const { git, history, clone } = this.tools;
    const stages = await git.list(['ls-files', '-z', '--unmerged']);
    const mergedAt = statSync(join(clone.gitDir, 'MERGE_MSG'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const open: string[] = [];
    for (const path of stages.length > 0 ? await unmergedIn(git) : []) {
      const file = lstatSync(onDisk(clone.top, path), { throwIfNoEntry: false });
      if (!file?.isFile()) continue;
      const oid = await git.run(['hash-object', '-w', '--stdin-paths'], { input: `${path}\n`, bytes: true });
      const before = (await history.filesOf(await git.run(['rev-parse', 'HEAD']))).get(path);
      const isUntouched =
        file.mtimeMs <= mergedAt && stages.some((one) => one.includes(oid) && one.endsWith(`\t${path}`));
      if (
        isUntouched ||
        (await this.findings.hasMarkers({ path, before, after: { mode: '', oid }, inMerge: true }))
      )
        open.push(shown(path));
    }
    return open;
  }

  /** Stages the agent's files, those in repositories of its own making too. It gives those that it had to leave. */
  private async stageAll(except?: string[]): Promise<Withheld[]> {
    const { git, notes } = this.tools;
    const left: Withheld[] = [];
    await this.dropNestedLinks();
    let status = await this.list(except);
    if (notes.personal && status.mixed.length > 0) throw mixedRefusal(status.mixed.map(shown), notes.branch);
    for (const opened = new Set<string>(); ; status = await this.list(except)) {
      const nested = status.untracked.filter((path) => path.endsWith('/') && !opened.has(path));
      if (nested.length === 0) break;
      const oid = await git.run(['hash-object', '-w', '--stdin']);
      for (const path of nested) {
        opened.add(path);
        if (await this.isAnothers(path)) left.push({ path: shown(path), why: 'clone' });
        else await setEntries(git, [[path + WEDGE, { mode: '100644', oid }]], oid);
      }
    }
    const paths = [...status.unstaged, ...status.untracked.filter((path) => !path.endsWith('/'))];
    const sizes = new Map(paths.map((path) => [path, sizeOf(onDisk(git.folder, path))]));
    const large = await this.tooLarge(sizes);
    for (const path of large) sizes.delete(path);
    const failed = this.beyondRoom(sizes);
    for (const path of failed) sizes.delete(path);
    failed.push(...(await this.stageEach([...sizes.keys()])));
    const as = (why: Withheld['why']) => (path: string) => ({ path: shown(path), why });
    return [...left, ...large.map(as('large')), ...failed.map(as('unreadable'))];
  }

  /** `git add` takes a nested repository for a submodule, and so commits a link to it in place of its files. */
  private async dropNestedLinks(): Promise<void> {
    const { git, history, base } = this.tools;
    const links = base
      ? (await history.changesSince(base)).filter(({ before, after }) => !before && after?.mode === SUBMODULE)
      : [];
    const declared = links.length > 0 ? await submodulesIn(git) : [];
    const nested = links.filter(
      ({ path }) => !declared.includes(shown(path)) && existsSync(onDisk(git.folder, `${path}/.git`)),
    );
    await setEntries(
      git,
      nested.map(({ path }) => [path, undefined]),
      base ?? '',
    );
  }

  /** A clone or a worktree has files that the agent did not write, and they may be private. */
  private async isAnothers(folder: string): Promise<boolean> {
    const { git } = this.tools;
    const gitDir = join(git.folder, shown(folder), '.git');
    const remotes = await git.ask(
      'config',
      '--file',
      join(gitDir, 'config'),
      '--get-regexp',
      String.raw`^remote\..*\.url$`,
    );
    return remotes !== undefined || !statSync(gitDir, { throwIfNoEntry: false })?.isDirectory();
  }

  /** It takes long to store a huge file, and may fill the disk. One under a filter, as in Git LFS, may turn out small. */
  private async tooLarge(sizes: Map<string, number>): Promise<string[]> {
    const { git } = this.tools;
    const large = [...sizes].flatMap(([path, size]) => (size > LARGEST_FILE ? [path] : []));
    const attributes =
      large.length > 0 ? await git.list(['check-attr', '-z', '--stdin', 'filter'], large) : [];
    return large.filter((_, at) => ['unspecified', 'unset'].includes(attributes[3 * at + 2] ?? ''));
  }

  /** The largest files, as many as must stay out for the rest to leave room on the disk for their commit. */
  private beyondRoom(sizes: Map<string, number>): string[] {
    const { bavail, bsize } = statfsSync(this.tools.clone.commonDir);
    let room = (bavail * bsize) / 2;
    return [...sizes]
      .sort(([, a], [, b]) => a - b)
      .flatMap(([path, size]) => ((room -= size) < 0 ? [path] : []));
  }

  /** Git stages all or nothing, so a failure is narrowed down to the files that cause it. It gives those. */
  private async stageEach(paths: string[]): Promise<string[]> {
    if (paths.length === 0) return [];
    const { git, history } = this.tools;
    const exit = await git.exit(STAGE, { input: paths.map((path) => `${path}\0`).join(''), bytes: true });
    const refused = [...exit.stderr.matchAll(/^Ignoring path (.*)/gm)].map(([, path = '']) =>
      Buffer.from(path).toString('latin1'),
    );
    if (exit.code === 0) return refused;
    if (/index\.lock|write new index/.test(exit.stderr)) throw new Error(wordsOf(exit));
    if (paths.length === 1) history.log.warn(wordsOf(exit));
    const half = Math.ceil(paths.length / 2);
    return paths.length === 1
      ? paths
      : [...(await this.stageEach(paths.slice(0, half))), ...(await this.stageEach(paths.slice(half)))];
  }

  private async commitStaged(message: string, { judged }: { judged: boolean }): Promise<LeftBehind> {
    const { git, history, drafts, clone } = this.tools;
    const head = await history.commitAt('HEAD');
    const mergeFile = join(clone.gitDir, 'MERGE_HEAD');
    const merged = existsSync(mergeFile) ? linesOf(readFileSync(mergeFile, 'utf8')) : [];
    const staged = await history.changesSince(head ?? (await git.run(['mktree'])));
    const found = judged ? await this.judge(staged, merged[0]) : new Map<FileChange, Finding>();
    const those = (...findings: Finding[]) =>
      [...found].flatMap(([change, one]) => (findings.includes(one) ? [change] : []));
    const unresolved = those('markers').map(({ path }) => shown(path));
    if (unresolved.length > 0) return { withheld: [], unresolved };

    // The gate takes the user's edit out of an edited file, once that is in a commit.
    const out = [...found].filter(([, finding]) => finding !== 'edited');
    const undone = out.map(([{ path, before }]): [string, FileEntry | undefined] => [path, before]);
    if (staged.length > out.length || merged.length > 0) {
      const whole = await git.run(['write-tree', '--missing-ok']);
      const tree = out.length > 0 ? await drafts.edit(whole, undone) : whole;
      const commit = await history.commit({ tree, parents: [...(head ? [head] : []), ...merged], message });
      await git.run(['update-ref', '-m', `commit: ${message.split('\n', 1).join()}`, 'HEAD', commit]);
      if (merged.length > 0) await git.run(['merge', '--quit']);
    }
    const users = await this.tools.usersEdits();
    await setEntries(
      git,
      undone.filter(([path]) => !users.has(path)),
      head ?? (await git.run(['mktree'])),
    );
    const withheld = out.flatMap(([{ path }, why]) => (isReason(why) ? [{ path: shown(path), why }] : []));
    return { withheld, unresolved: [] };
  }

  /** The gate's findings on what is staged, and the new files that the base ignores. What a merge brings is not the agent's. */
  private async judge(staged: FileChange[], merged: string | undefined): Promise<Map<FileChange, Finding>> {
    const { history, drafts, base } = this.tools;
    const theirs = merged ? await history.filesOf(merged) : undefined;
    const changes = theirs
      ? staged
          .filter(({ path, after }) => theirs.get(path)?.oid !== after?.oid)
          .map((change) => ({ ...change, inMerge: true }))
      : staged;
    const found = await this.findings.in(changes);
    const added = changes.filter((change) => !change.before && !found.has(change));
    if (!base || added.length === 0) return found;
    const rulesChanged = (await history.changesSince(base)).some(({ path }) => path.endsWith('.gitignore'));
    const ignored = new Set(
      rulesChanged
        ? await drafts.ignoredBy(
            base,
            added.map(({ path }) => path),
          )
        : [],
    );
    for (const change of added) if (ignored.has(change.path)) found.set(change, 'ignored');
    return found;
  }

  /** The submodules with edits, or with a commit that was made in them. Neither can be pushed to this repository. */
  private async changedSubmodules(): Promise<string[]> {
    const { git, own, options } = this.tools;
    const changed: string[] = [];
    for (const path of await submodulesIn(git)) {
      const folder = join(git.folder, path);
      const clone = existsSync(join(folder, '.git')) ? await findClone(folder, options.env) : undefined;
      if (!clone) continue;
      const inside = git.in(folder, own.variablesFor({ ...clone, top: folder }));
      const edits = await inside.ask(
        'status',
        '--porcelain',
        '--untracked-files=no',
        '--ignore-submodules=dirty',
      );
      const last = await inside.ask('reflog', '-1', '--no-show-signature', '--format=%gs');
      if (edits || last?.startsWith('commit')) changed.push(`${Buffer.from(path).toString('latin1')}/`);
    }
    return changed;
  }
}

/** The paths of the submodules that a working tree declares. */
export async function submodulesIn(git: Git): Promise<string[]> {
  if (!existsSync(join(git.folder, '.gitmodules'))) return [];
  const listed = await git.ask(
    'config',
    '--file',
    '.gitmodules',
    '-z',
    '--get-regexp',
    String.raw`^submodule\..*\.path$`,
  );
  const paths = listed?.split('\0').flatMap((entry) => entry.split('\n')[1] ?? []) ?? [];
  return paths.filter((path) => !/^\/|(^|\/)\.\.(\/|$)/.test(path));
}
