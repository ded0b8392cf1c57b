import { messageOf, UsageError } from '../../protocol/errors.js';
import { hasLabel, isClosed, type View } from '../../protocol/facts.js';
import { isHeld } from '../../protocol/record.js';
import type { Target } from '../../protocol/target.js';
import { DAY, span } from '../../protocol/time.js';
import type { Context } from '../context.js';
import type { Page } from '../ports.js';
import { readTargets } from '../read/observe.js';
import { archive } from '../write/archive.js';
import { settleViews, type SettleViewsOptions } from '../write/settle-views.js';
import type { Settled } from '../write/settle.js';

/**
 * How long after its last change a closed issue with no live record is checked for a label that came late.
 * The check costs a request, and people leave their own labels on closed issues for good.
 */
const CLOSED_CHECKED_FOR = 2 * DAY;

export type SweepInput = SettleViewsOptions;

/** The issues that have the label and no live record: all that are open, and those closed that changed lately. */
async function unrecorded(context: Context, recorded: Map<Target, View>): Promise<View[]> {
  const { board } = context;
  const { label } = (await context.loadSettings()).settings;
  const known = [...recorded.values()].filter(({ issue }) => issue?.open && hasLabel(issue, label)).length;
  const { pages, closed } = await board.list([{ labels: [label] }], { closedWith: label });
  const found = new Map<Target, View>();
  for (let page: Page | undefined = pages[0]; page;) {
    for (const issue of page.issues)
      if (!recorded.has(issue.number)) found.set(issue.number, { target: issue.number, issue });
    page =
      page.next && page.total > known + found.size ? (await board.list([page.next])).pages[0] : undefined;
  }
  const others = closed
    .filter(
      ({ number, updatedAt }) => !recorded.has(number) && context.now() - updatedAt < CLOSED_CHECKED_FOR,
    )
    .map(({ number }) => number);
  return [...new Map([...found, ...(await readTargets(context, { heads: [], others })).views]).values()];
}

/** Whether a target is worth a line in the sweep's result. */
function isNotable(view: Settled): boolean {
  const { kind } = view.settlement;
  return isHeld(view.entry) || (kind !== 'idle' && !(kind === 'manual' && isClosed(view) && !view.entry));
}

/** Settles every claim, and archives spent records. A claim that cannot be settled is unknown, and does not stop the rest. */
export async function sweep(context: Context, input: SweepInput = {}): Promise<Settled[]> {
  const { window, dryRun } = input;
  const { views } = await readTargets(context, { heads: await context.ledger.list() });
  const { settings, error } = await context.loadSettings();
  if (error) context.log.warn(error.message);
  if (window !== undefined && window <= settings['session-cap']) {
    throw new UsageError(
      `older-than (${span(window)}) must be longer than session-cap (${span(settings['session-cap'])}), or healthy claims would be released.`,
    );
  }
  const labelled = await unrecorded(context, views).catch((cause: unknown) => {
    // No claim depends on this list, so a real sweep goes on. For a dry run, the list is part of the result.
    if (dryRun) throw cause;
    context.log.warn(`Labels applied by hand were not listed. ${messageOf(cause)}`);
    return [];
  });
  const settled = await settleViews(context, [...views.values(), ...labelled], input);
  if (!dryRun) await archive(context, settled);
  return settled.filter(isNotable);
}
