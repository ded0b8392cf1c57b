import { isIssue, slugOf, type Target } from '../target.js';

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
  if (template.includes(PLACEHOLDER)) {
    // A branch made from the template belongs to one target: `agent/key-a-b` is not the key `a`'s, nor `agent/issue-1` the key `agent`'s.
    const made = (of: Target) => branchFor(template, of).toLowerCase();
    const [beforeKey = ''] = made('x').split('key-x');
    if (name.startsWith(`${beforeKey}key-`)) return name === made(target);
    if (!isIssue(target) && name.match(/\d+/g)?.some((digits) => name === made(Number(digits)))) return false;
  }
  const word = branchWord(target).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}]|\\.\\p{N})`, 'u').test(name);
}
