import type { Reason } from '../record/reason.js';
import { freeRecord, type HeldRecord, isHeld } from '../record/record.js';
import { isIssue, slugOf, type Target } from '../target.js';
import { CLOSING_WORD, sameName, withoutCode } from '../text.js';
import { type Branch, type Footprint, isClosed, isKnown, isLoginOf, type Pull, type View } from '../view.js';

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

/** The branch of the target's claim: of the one that holds it, of one whose work is still awaited, or of the next. */
export function claimBranch({ target, entry }: View, template: string): string | undefined {
  if (isHeld(entry)) return entry.record.policy.branch;
  const free = freeRecord(entry);
  const left = free?.unharvested?.branch ?? (free?.emptySuccess && free.ending?.branch);
  // A branch setting with no placeholder names one branch for all issues, which says nothing about this one.
  return left || (template.includes(PLACEHOLDER) ? branchFor(template, target) : undefined);
}

export interface Naming {
  template: string;
  defaultBranch: string;
  /** Let a key be named by other branches too. A key can be any word, so that is fit only for a report. */
  keysByName?: boolean;
}

/**
 * The one definition of a target's footprint, picked from all that GitHub offered. Its branches are the claim's, and
 * those that name it. Its pull requests are those that close it or come from such a branch, into any base.
 */
export function footprintOf(
  view: View,
  offered: Footprint,
  { template, defaultBranch, keysByName }: Naming,
): Footprint {
  const { target, entry } = view;
  const own = claimBranch(view, template);
  const named = (name: string) =>
    (isIssue(target) || keysByName) && name !== defaultBranch && namesTarget(name, target, template);
  const belongs = (name: string) => name === own || named(name) === true;
  const reviewed = entry?.record.state === 'review' ? entry.record.pull : undefined;
  // Other issues may have used the claim's branch before its chain, unless it is named for this one.
  const began = (isHeld(entry) ? entry.record.chain : freeRecord(entry)?.ending)?.startedAt ?? 0;
  const isOld = ({ branch, mergedAt = Infinity }: Pull) =>
    mergedAt < began && !branch.includes(branchToken(target));
  const pulls = offered.pulls.filter(
    (pull) =>
      pull.closes ||
      pull.number === reviewed ||
      (belongs(pull.branch) && (named(pull.branch) || !isOld(pull))),
  );
  return {
    ...offered,
    branches: offered.branches.filter(({ name }) => belongs(name)),
    pulls: withDelivered(view, pulls),
  };
}

/** Adds the pull request that the reader has just delivered, unless a read has it already, and so knows its later state. */
function withDelivered({ delivered }: View, pulls: Pull[]): Pull[] {
  return !delivered || pulls.some(({ number }) => number === delivered.number)
    ? pulls
    : [delivered, ...pulls];
}

/** Anyone can open a pull request from a fork, so one counts only if its author can write to the repository. */
export async function withoutStrangers(
  footprint: Footprint,
  canWrite: (login: string) => Promise<boolean>,
): Promise<Footprint> {
  const pulls: Pull[] = [];
  for (const pull of footprint.pulls) {
    const { fork, state, author } = pull;
    if (!fork || (state !== 'closed' && author && !author.bot && (await canWrite(author.login))))
      pulls.push(pull);
  }
  return { ...footprint, pulls };
}

const CLOSING = new RegExp(
  String.raw`\b${CLOSING_WORD}:?\s+(?:([\w.-]+/[\w.-]+)?#|GH-|https?://[^\s/]+/([\w.-]+/[\w.-]+)/issues/)(\d+)\b`,
  'gi',
);

/** Whether a pull request's body has a closing keyword for an issue. GitHub acts on one only for the default branch. */
export function saysItCloses(body: string, repo: string, number: number): boolean {
  return [...withoutCode(body).matchAll(CLOSING)].some(
    ([, short, long, digits]) => Number(digits) === number && sameName(short ?? long ?? repo, repo),
  );
}

export function openPulls(pulls: Pull[]): Pull[] {
  return pulls.filter(({ state }) => state === 'open');
}

/** The open pull requests that came with the issue itself, and that are sure to count. They often spare a read. */
export function linkedOpenPulls(view: View): Pull[] {
  const linked = view.issue?.pulls;
  return isKnown(linked) ? openPulls(withDelivered(view, linked)).filter(({ fork }) => !fork) : [];
}

/** The latest pull request that has merged since the issue was last reopened, and after `since`. */
export function mergedPull({ pulls, reopenedAt = 0 }: Footprint, since = 0): Pull | undefined {
  return pulls
    .filter(({ mergedAt = 0 }) => mergedAt > Math.max(since, reopenedAt))
    .sort((a, b) => (a.mergedAt ?? 0) - (b.mergedAt ?? 0))
    .at(-1);
}

/** A pull request that has merged while this chain held the claim. */
export function mergedDuring(record: HeldRecord, footprint: Footprint): Pull | undefined {
  const reviewed = footprint.pulls.find(({ number }) => record.state === 'review' && number === record.pull);
  if (reviewed?.state === 'merged') return reviewed;
  return mergedPull(footprint, Math.max(record.chain.startedAt - 1, record.tally.retriedAt ?? 0));
}

/** What tells a chain's own pull request from another's, beyond what its record says. */
export interface AgentTraces {
  login?: string;
  /** The branch that is checked out where the agent works. */
  checkedOut?: string;
}

/** Whether a pull request is the chain's own. Agents often open theirs from a branch of their own naming. */
export function isOwnPull(
  pull: Pull,
  { policy, chain }: HeldRecord,
  { login = chain.login, checkedOut }: AgentTraces = {},
): boolean {
  if (pull.number === chain.pull || (!pull.fork && pull.branch === policy.branch)) return true;
  // Times are whole seconds, so they may not show that a rejected one came before the chain.
  return (
    pull.createdAt >= chain.startedAt &&
    pull.number !== chain.rejected &&
    (isLoginOf(pull.author, login) || (!pull.fork && pull.branch === checkedOut))
  );
}

/** A pull request of the target's that is not the chain's own, and is open or has merged during the chain. */
export function rivalPull(record: HeldRecord, footprint: Footprint, worker: AgentTraces): Pull | undefined {
  const others = footprint.pulls.filter((pull) => !isOwnPull(pull, record, worker));
  return openPulls(others)[0] ?? mergedDuring(record, { ...footprint, pulls: others });
}

/** Why a chain is over if its issue is closed or gone, or undefined if it is neither. */
export function closure(view: View, record: HeldRecord): Reason | undefined {
  if (!isClosed(view)) return undefined;
  if (view.absence) return { cause: 'gone', detail: view.absence };
  const pulls = view.issue?.pulls;
  const merged = isKnown(pulls) ? mergedDuring(record, { pulls, branches: [] }) : undefined;
  return merged ? { cause: 'merged', pull: merged.number } : { cause: 'closed' };
}

/** A branch whose commits no pull request has picked up, with the head that an earlier one took from it. */
export interface BareBranch extends Branch {
  harvested?: string;
}

/**
 * The branches that may hold unharvested work. Whether they have commits of their own takes a comparison.
 * A pull request that was opened after the chain had ended has picked its branch up, whatever became of it.
 */
export function branchesWithoutPull({ branches, pulls }: Footprint, endedAt = Infinity): BareBranch[] {
  return branches.flatMap((branch) => {
    const from = pulls
      .filter((pull) => !pull.fork && pull.branch === branch.name)
      .sort((a, b) => a.number - b.number);
    const harvested = from.at(-1)?.head;
    const pickedUp = from.some(({ state, createdAt }) => state === 'open' || createdAt >= endedAt);
    // A squashed branch that is kept still has commits which its base lacks, though all of them are merged.
    return pickedUp || harvested === branch.head ? [] : [{ ...branch, harvested }];
  });
}

export interface BranchCommit {
  message: string;
  authoredAt: string;
  merge: boolean;
}

/**
 * Whether a branch has gained work, given the commits that it had over its base before and has now.
 * Merging the base in adds only a merge, and a rebase keeps messages and author dates: neither is progress.
 */
export function hasGained(before: BranchCommit[], after: BranchCommit[]): boolean {
  const prints = (commits: BranchCommit[]) =>
    commits.filter((commit) => !commit.merge).map((commit) => `${commit.authoredAt} ${commit.message}`);
  const [then, now] = [prints(before), prints(after)];
  const old = new Set(then);
  return now.length > then.length || now.some((print) => !old.has(print));
}
