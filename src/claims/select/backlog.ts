import { plainExclusions, type SelectionTerms } from '../../protocol/backlog/eligibility.js';
import { byAge, inScope, milestoneLabels, type Scope, tierOf } from '../../protocol/backlog/scope.js';
import { DEFAULTS } from '../../protocol/settings.js';
import { sameName } from '../../protocol/text.js';
import { hasLabel, type Issue } from '../../protocol/view.js';
import { type Context, selectionTerms } from '../context.js';
import type { Page } from '../ports.js';

const BATCH = 100;

export interface Backlog {
  /** The open issues in scope, in the order that `next` tries them, fetched only as they are asked for. */
  batches: AsyncGenerator<Issue[], undefined>;
  /** A few closed issues that still carry the claim label. */
  closed: Set<number>;
}

/** Whether an issue would look free on a page that leaves out its pull requests. */
function looksFreeInBrief(issue: Issue, terms: SelectionTerms): boolean {
  const brief = { target: issue.number, issue: { ...issue, pulls: undefined } };
  return !hasLabel(issue, terms.settings.label) && plainExclusions(brief, terms).length === 0;
}

/** Merges lists that are each oldest first. An issue is given out only when no list can still hold an older one. */
async function* merged(context: Context, firstPages: Page[]): AsyncGenerator<Issue[], undefined> {
  const terms = await selectionTerms(context);
  const lists = firstPages.map(({ issues, next }) => ({ next, issues, last: issues.at(-1) }));
  let waiting = firstPages.flatMap(({ issues }) => issues);
  for (;;) {
    const [behind] = lists
      .filter(({ next }) => next)
      .sort((a, b) => (a.last?.createdAt ?? 0) - (b.last?.createdAt ?? 0));
    const horizon = behind ? (behind.last?.createdAt ?? 0) : Infinity;
    yield waiting.filter((issue) => issue.createdAt <= horizon).sort(byAge);
    if (!behind?.next) return;
    // If a brief page would not have shown why the last page had no work, it would not for the next either.
    const whole = behind.issues.some((issue) => looksFreeInBrief(issue, terms));
    const [page] = (await context.board.list([{ ...behind.next, whole }])).pages;
    behind.issues = page?.issues ?? [];
    waiting = [...waiting.filter((issue) => issue.createdAt > horizon), ...(page?.issues ?? [])];
    behind.next = page?.next;
    behind.last = page?.issues.at(-1) ?? behind.last;
  }
}

/**
 * The first request goes out before the settings are known, and brings them. A second follows
 * only for what depends on its answer: a GitHub milestone, priority lists, or a label of the file's choosing.
 */
export async function openBacklog(context: Context, scope: Scope): Promise<Backlog> {
  const { board, flags } = context;
  const { milestone, labels } = scope;
  const guess = flags.label ?? DEFAULTS.label;
  const narrowed = milestone === undefined ? labels.slice(0, 1) : milestoneLabels(milestone);
  const first = await board.list([{ labels: narrowed }], { milestone, closedWith: guess });
  const { settings } = await context.loadSettings();

  const milestones = first.milestones.map((number) => ({ milestone: number }));
  const whole = milestones.length === 0 && !first.pages[0]?.next;
  const tiers = whole ? [] : settings['priority-labels'].map((label) => ({ labels: [label] }));
  const closedWith = sameName(guess, settings.label) ? undefined : settings.label;
  const more = [...tiers, ...milestones];
  const second =
    more.length > 0 || closedWith !== undefined ? await board.list(more, { closedWith }) : undefined;
  const pages = second?.pages ?? [];
  const groups = [
    ...pages.slice(0, tiers.length).map((page) => [page]),
    [...first.pages, ...pages.slice(tiers.length)],
  ];

  async function* batches(): AsyncGenerator<Issue[], undefined> {
    const given = new Set<number>();
    for (const group of groups) {
      for await (const issues of merged(context, group)) {
        const fresh = issues
          .filter((issue) => inScope(issue, scope) && !given.has(issue.number) && given.add(issue.number))
          .sort((a, b) => tierOf(a, settings) - tierOf(b, settings));
        for (let at = 0; at < fresh.length; at += BATCH) yield fresh.slice(at, at + BATCH);
      }
    }
  }
  const closed = (closedWith === undefined ? first : second)?.closed ?? [];
  return { batches: batches(), closed: new Set(closed.map(({ number }) => number)) };
}
