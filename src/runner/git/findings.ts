import { lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, posix } from 'node:path';
import { parseEnv } from 'node:util';
import { memo } from '../../claims/waiting.js';
import { type Withheld, WITHHELD_FOR } from '../../protocol/chain/delivery.js';
import { keepSecret, knownSecrets, PRIVATE_KEY } from '../../protocol/text.js';
import { secretsIn } from '../secrets.js';
import { shown } from './command.js';
import { Contents, fileHolds } from './contents.js';
import { type FileChange, type FileEntry, LINK, SUBMODULE, unmergedIn } from './history.js';
import { LARGEST_POINTER } from './lfs.js';
import type { Bystanders } from './own-directory.js';
import type { Tools } from './tools.js';

/** GitHub refuses a push that has a larger file. */
export const LARGEST_FILE = 100 * 2 ** 20;
const LARGEST_KEY_FILE = 2 ** 20;

const ENV_FILE = /(?:^|\/)\.env(?:\.[^/]*)?$/;
const SAMPLE = /\.(?:example|sample|template|tmpl|tpl|dist|defaults?|schema|md|[cm]?[jt]s)(?:$|\.)/i;
const KEY_HEADER = 'PRIVATE KEY';
const MARKERS = ['<<<<<<< ', '>>>>>>> '];

/**
 * Why a version of a file must not leave. A file that is the `users` is none of the work. One that is `edited` had
 * an edit of the user's, which may be in it. One with `markers` shows that a merge is not finished.
 */
export type Finding = Withheld['why'] | 'users' | 'edited' | 'markers';

/** Whether a finding is a reason to withhold a file of the agent's, and to say so. */
export const isReason = (finding: Finding): finding is Withheld['why'] => finding in WITHHELD_FOR;

/** Where a file of the working tree is, whatever the bytes of its name. */
export const onDisk = (top: string, path: string) =>
  Buffer.concat([Buffer.from(`${top}/`), Buffer.from(path, 'latin1')]);

/** Tells whether a path was untracked before the agent began. */
export function untrackedBefore(top: string, { untracked, seenAt }: Bystanders): (path: string) => boolean {
  const known = new Set(untracked);
  const isOld = (path: string) =>
    (lstatSync(onDisk(top, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) <= seenAt;
  const inFolder = (path: string) =>
    [...path.matchAll(/\//g)].some(({ index }) => known.has(path.slice(0, index + 1)));
  return (path) => known.has(path) || (inFolder(path) && isOld(path));
}

/** A check or an agent may print what is in the user's own `.env` files, so their secrets are among those that this process knows. */
export function learnSecrets(top: string, { untracked }: Bystanders): void {
  for (const path of untracked.filter((one) => ENV_FILE.test(one) && !SAMPLE.test(one))) {
    const file = statSync(onDisk(top, path), { throwIfNoEntry: false });
    if (file?.isFile() && file.size <= LARGEST_KEY_FILE)
      keepSecret(secretsIn({ ...parseEnv(readFileSync(onDisk(top, path), 'utf8')) }));
  }
}

/** The rules by which the gate judges each version of each file. */
export class Findings {
  private readonly contents: Contents;
  private readonly sizes = new Map<string, number>();
  /** Of the blobs that have been searched, those that are worth a closer look. */
  private readonly suspects = new Set<string>();
  /** The files of the Git LFS objects to which blobs point. */
  private readonly objects = new Map<string, string>();

  constructor(private readonly tools: Tools) {
    this.contents = new Contents(tools.git);
  }

  /** What is wrong with each of these changes that has anything wrong. */
  async in(changes: FileChange[]): Promise<Map<FileChange, Finding>> {
    await this.search(changes.flatMap(({ after }) => (after && after.mode !== SUBMODULE ? [after.oid] : [])));
    const whose = await this.owners();
    const found = new Map<FileChange, Finding>();
    for (const change of changes) {
      const owner = await whose(change);
      const finding = owner === 'users' ? owner : ((await this.about(change)) ?? owner);
      if (finding) found.set(change, finding);
    }
    return found;
  }

  async isSecretIn(text: string): Promise<boolean> {
    for (const secret of knownSecrets())
      if (text.includes(secret) && (await this.isSecret(secret))) return true;
    return false;
  }

  /** Whether a change brings in markers that git has written. Others are a fixture's or a manual's, and are there on purpose. */
  async hasMarkers({ path, before, after, commit, inMerge }: FileChange): Promise<boolean> {
    const { contents, tools } = this;
    if (!before && !inMerge) return false;
    const theirs = inMerge ? await tools.history.commitAt(commit ? `${commit}^2` : 'MERGE_HEAD') : undefined;
    const other = theirs ? (await tools.history.filesOf(theirs)).get(path) : undefined;
    const old = [...(await contents.markers(before?.oid)), ...(await contents.markers(other?.oid))];
    const gained = (await contents.markers(after?.oid)).filter((line) => !old.includes(line));
    if (gained.length === 0 || inMerge) return gained.length > 0;
    if ((await unmergedIn(tools.git, '--resolve-undo')).includes(path)) return true;
    // A rebase, a cherry-pick and a stash leave no merge commit, but their markers say where they came from.
    for (const line of gained) {
      const [, named] = /^>{7} (?:parent of )?([0-9a-f]{7,64})\b/.exec(line) ?? [];
      if (line.startsWith('>>>>>>> Stashed changes') || (named && (await tools.history.commitAt(named))))
        return true;
    }
    return false;
  }

  private async about(change: FileChange): Promise<Finding | undefined> {
    const { path, after } = change;
    if (!after || after.mode === SUBMODULE) return undefined;
    if ((this.sizes.get(after.oid) ?? 0) > LARGEST_FILE) return 'large';
    if (after.mode === LINK) {
      const target = await this.contents.text(after.oid);
      if (/^(?:\/|[a-z]:)/i.test(target) || /^\.\.(?:\/|$)/.test(posix.join(posix.dirname(path), target)))
        return 'link';
    }
    const isSuspect = this.suspects.has(after.oid);
    if ((await this.isSecretIn(shown(path))) || (isSuspect && (await this.holdsSecret(after.oid))))
      return 'secret';
    if (
      ENV_FILE.test(path) &&
      !SAMPLE.test(basename(path)) &&
      !(await this.published(path)) &&
      !(await this.isMoved(after))
    )
      return 'env';
    if (!isSuspect) return undefined;
    if (
      (await this.holdsKey(after)) &&
      !(await this.holdsKey(await this.published(path))) &&
      !(await this.isMoved(after))
    )
      return 'key';
    return (await this.hasMarkers(change)) ? 'markers' : undefined;
  }

  /** Tells what the user had of a file before the claim. */
  private async owners(): Promise<(change: FileChange) => Promise<Finding | undefined>> {
    const { history, bystanders, notes, clone } = this.tools;
    const wasUntracked = untrackedBefore(clone.top, bystanders);
    const edits = await this.tools.usersEdits();
    const stashed = new Map<string, FileChange[]>();
    for (const change of await history.changesBy(notes.stashes, ['-m']))
      stashed.set(change.path, [...(stashed.get(change.path) ?? []), change]);
    const left =
      notes.stashes.length > 0 && notes.personal ? await history.pastOf('refs/stash') : notes.stashes;
    return async ({ path, after }) => {
      const edit = edits.get(path);
      if (edit) return edit.after?.oid === after?.oid ? 'users' : 'edited';
      if (after && wasUntracked(path) && !(await this.published(path))) return 'users';
      // A stash that is gone has been popped, and its edits may since have been changed.
      const isFrom = ({ after: same, commit = '' }: FileChange) =>
        (after && same?.oid === after.oid) || !left.includes(commit);
      return stashed.get(path)?.some(isFrom) ? 'mixed' : undefined;
    };
  }

  /** One search of all the blobs finds the few that any rule about content could apply to. */
  private async search(all: string[]): Promise<void> {
    const { contents, sizes, suspects, objects } = this;
    const blobs = [...new Set(all)].filter((blob) => !sizes.has(blob));
    if (blobs.length === 0) return;
    const measured = await contents.sizes(blobs);
    const upTo = (size: number) => blobs.filter((blob) => (measured.get(blob) ?? 0) <= size);
    for (const blob of await contents.holding(upTo(LARGEST_FILE), [
      ...knownSecrets(),
      KEY_HEADER,
      ...MARKERS,
    ]))
      suspects.add(blob);
    for (const [blob, file] of await this.tools.lfs.objectsOf(upTo(LARGEST_POINTER))) {
      objects.set(blob, file);
      suspects.add(blob);
    }
    for (const [blob, size] of measured) sizes.set(blob, size);
  }

  private readonly holdsSecret = memo(async (blob: string): Promise<boolean> => {
    const file = this.objects.get(blob);
    const holds = async (secrets: string[]) =>
      file ? fileHolds(file, secrets) : (await this.contents.holding([blob], secrets)).length > 0;
    if (!(await holds(knownSecrets()))) return false;
    for (const secret of knownSecrets())
      if ((await holds([secret])) && (await this.isSecret(secret))) return true;
    return false;
  });

  /** A value that the base holds is no secret, whatever a variable calls it. */
  private readonly isSecret = memo(async (value: string): Promise<boolean> => {
    const { base } = this.tools;
    return !(base && (await this.contents.isIn(base, value)));
  });

  private async holdsKey(file: FileEntry | undefined): Promise<boolean> {
    if (!file) return false;
    const size = this.sizes.get(file.oid) ?? (await this.contents.sizes([file.oid])).get(file.oid) ?? 0;
    return size <= LARGEST_KEY_FILE && PRIVATE_KEY.test(await this.contents.text(file.oid));
  }

  private async publishedFiles(): Promise<Map<string, FileEntry>[]> {
    const { history, notes, base } = this.tools;
    const commits = [notes.heads?.[notes.branch], base].filter((commit) => commit !== undefined);
    return Promise.all(commits.map((commit) => history.filesOf(commit)));
  }

  /** The file that the remote has at a path, on the claim's branch or on the base. */
  private async published(path: string): Promise<FileEntry | undefined> {
    return (await this.publishedFiles()).map((files) => files.get(path)).find(Boolean);
  }

  /** Whether the remote has this very file under another name. */
  private async isMoved({ oid }: FileEntry): Promise<boolean> {
    return (await this.publishedFiles()).some((files) =>
      [...files.values()].some((file) => file.oid === oid),
    );
  }
}
