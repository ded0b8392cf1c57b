import { UsageError } from './errors.js';
import { clip, sameName, shellWord } from './text.js';

/** What is claimed: an issue by its number, or work with no issue by its normalised key. */
export type Target = number | string;

/** GraphQL's `Int`, which carries issue numbers, is 32 bits wide. */
const MAX_NUMBER = 2 ** 31 - 1;
/** A ref's last part becomes a file name, in GitHub's storage and in clones of the key's branch. */
const MAX_KEY_SLUG = 200;

export function isIssue(target: Target): target is number {
  return typeof target === 'number';
}

export function nameOf(target: Target): string {
  return isIssue(target) ? `#${target}` : `key ${target}`;
}

/** The command line that acts on a target, for remedies. */
export function commandFor(command: string, target: Target, flags = ''): string {
  const argument = isIssue(target) ? target : `--key ${shellWord(target)}`;
  return `issue-claims ${command} ${argument} ${flags}`.trim();
}

/** Reads `195`, `#195`, `owner/name#195` or an issue's URL. */
export function parseIssue(text: string, repo: string): number {
  const typed = text.trim();
  const found =
    /^(?<repo>[\w.-]+\/[\w.-]+(?=#))?#?\s*(?<number>\d+)$/.exec(typed) ??
    /^https?:\/\/[^/]+\/(?<repo>[^/]+\/[^/]+)\/(?:issues|pull)\/(?<number>\d+)(?:[/?#].*)?$/i.exec(typed);
  const number = Number(found?.groups?.number);
  if (!(number >= 1 && number <= MAX_NUMBER)) {
    throw new UsageError(
      `"${clip(typed, 80)}" is not one issue. Give a number such as 195 or #195, an issue's URL, or --key NAME.`,
    );
  }
  const named = found?.groups?.repo;
  if (named && !sameName(named, repo)) {
    throw new UsageError(`That issue is in ${named}, but the repository is ${repo}. Pass --repo ${named}.`);
  }
  return number;
}

export function parseKey(text: string): string {
  const key = text.trim().replace(/\s+/g, ' ').toLowerCase().normalize('NFC');
  if (!key || /[\p{Cc}\p{Cs}]/u.test(key)) {
    throw new UsageError('A key needs printable characters, such as --key fix-stale-refs.');
  }
  if (slugOf(key).length > MAX_KEY_SLUG) {
    throw new UsageError(
      `The key is too long: the limit is ${MAX_KEY_SLUG} letters, digits and hyphens, where other characters count 3 a byte. Shorten it.`,
    );
  }
  return key;
}

/** A key as one valid ref component. Other bytes become `=xx`, so no two keys share a slug. */
export function slugOf(key: string): string {
  const hex = (char: string) => `=${char.charCodeAt(0).toString(16)}`;
  return encodeURIComponent(key)
    .replaceAll('%', '=')
    .replace(/[!~*'()]|^\.|\.(?=\.|$|lock$)/g, hex)
    .toLowerCase();
}

/** Issues by number, then keys by name. */
export function compareTargets(a: Target, b: Target): number {
  if (isIssue(a)) return isIssue(b) ? a - b : -1;
  return isIssue(b) ? 1 : Number(a > b) - Number(a < b);
}

export function needsTarget(command: string): string {
  return `${command} needs a target: an issue's number or URL, or a key. In a shell, write 12 or '#12'.`;
}
