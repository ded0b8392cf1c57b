import { isIssue, slugOf, type Target } from './target.js';

export const PLACEHOLDER = '<number>';

/** The part that every branch made from a template has in its name. */
export function branchToken(target: Target): string {
  return isIssue(target) ? String(target) : slugOf(target);
}

/** `agent/issue-<number>` gives `agent/issue-195`, or `agent/key-name` for a key. */
export function branchFor(template: string, target: Target): string {
  return isIssue(target)
    ? template.replaceAll(PLACEHOLDER, branchToken(target))
    : template.replace(/(issue-)?<number>/g, () => `key-${branchToken(target)}`);
}

/** The rules of git-check-ref-format, and no leading hyphen, which git would take for a flag. */
export function isBranchName(name: string): boolean {
  return name !== '@' && !/^$|^[-/.]|[/.]$|\/[/.]|\.\.|\.lock(\/|$)|@\{|[\p{Cc} ~^:?*[\\]/u.test(name);
}

/** The word by which other people's branches name a target. */
export function branchWord(target: Target): string {
  return isIssue(target) ? `issue-${target}` : target;
}

/** Whether a branch names the target by a whole word: `issue-12` does not name #1, nor `a-12` the key `a-1`. */
export function namesTarget(branch: string, target: Target, template: string): boolean {
  const name = branch.toLowerCase();
  if (!isIssue(target) && template.includes(PLACEHOLDER)) {
    // Branches made from the template belong to one key each: `agent/key-a-b` is not the key `a`'s.
    const [prefix = ''] = branchFor(template, 'x').toLowerCase().split('key-x');
    if (name.startsWith(`${prefix}key-`)) return name === branchFor(template, target).toLowerCase();
  }
  const word = branchWord(target).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}]|\\.\\p{N})`, 'u').test(name);
}
