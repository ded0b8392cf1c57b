import { messageOf, UsageError } from '../../protocol/errors.js';
import type { Settled } from '../../protocol/holding/settle.js';
import { isArchivable } from '../../protocol/record/storage.js';
import { isHeld } from '../../protocol/record/record.js';
import type { Settings } from '../../protocol/settings.js';
import { compareTargets, isIssue, type Target } from '../../protocol/target.js';
import { plural } from '../../protocol/text.js';
import { DAY, span } from '../../protocol/time.js';
import { hasLabel, isClosed, type Issue, type View } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Head, Listing, Page } from '../ports.js';
import { readTargets } from '../read/observe.js';
import { fromAnywhere } from '../waiting.js';
import { Archiver } from '../write/archive.js';
import { type SettleOptions, settleViews } from '../write/settle.js';

/** Where many records are spent, the live ones are read this many at a time, which lets them share one list of runs. */
const RECORDS_AT_ONCE = 1000;
/** Records that look spent are read and archived this many at a time, so that even a small budget gets somewhere. */
const SPENT_AT_ONCE = 250;
/** A sweep stops once it has found this many spent records, which leaves most of an hour's budget to the agents. */
const SPENT_PER_SWEEP = 4500;

/**
 * How long after its last change a closed issue with no live record is checked for a label that came late.
 * The check costs a request, and people leave their own labels on closed issues for good.
 */
const CLOSED_CHECKED_FOR = 2 * DAY;

interface Labelled {
  open: Issue[];
  /** The closed ones that have changed lately. */
  closed: number[];
}

/** The issues that have the claim label. The first page is read once, and the rest only as far as they are needed. */
class LabelledIssues {
  private listing: Promise<Listing> | undefined;

  constructor(private readonly context: Context) {}

  async countOpen(): Promise<number> {
    return (await this.first()).pages[0]?.total ?? 0;
  }

  /** It stops once it has as many as there are beside the open ones that are `known`. */
  async beside(known = new Set<Target>()): Promise<Labelled> {
    const { board } = this.context;
    const { pages, closed } = await this.first();
    const open: Issue[] = [];
    for (let page: Page | undefined = pages[0]; page;) {
      open.push(...page.issues.filter(({ number }) => !known.has(number)));
      page =
        page.next && page.total > known.size + open.length
          ? (await board.list([page.next])).pages[0]
          : undefined;
    }
    const recent = closed.filter(({ updatedAt }) => this.context.now() - updatedAt < CLOSED_CHECKED_FOR);
    return { open, closed: recent.map(({ number }) => number) };
  }

  private first(): Promise<Listing> {
    const { context } = this;
    return (this.listing ??= context
      .loadSettings()
      .then(({ settings: { label } }) => context.board.list([{ labels: [label] }], { closedWith: label })));
  }
}

interface Tranche {
  heads: Head[];
  live: boolean;
}

function partsOf(heads: Head[], live: boolean): Tranche[] {
  const size = live ? RECORDS_AT_ONCE : SPENT_AT_ONCE;
  return Array.from({ length: Math.ceil(heads.length / size) }, (_, at) => ({
    heads: heads.slice(at * size, (at + 1) * size),
    live,
  }));
}

/** The records in the order that they are swept: those that look live first, and the rest from a random point. */
function inOrder(context: Context, heads: Head[], { open, closed }: Labelled): Tranche[] {
  const marked = new Set<Target>([...open.map(({ number }) => number), ...closed]);
  const looksLive = ({ target }: Head) => marked.has(target) || !isIssue(target);
  const rest = heads.filter((head) => !looksLive(head));
  return [...partsOf(heads.filter(looksLive), true), ...partsOf(fromAnywhere(context.runtime, rest), false)];
}

/** Whether a target is worth a line in the sweep's result. */
function isNotable(view: Settled): boolean {
  const { kind } = view.settlement;
  return isHeld(view.entry) || (kind !== 'idle' && !(kind === 'manual' && isClosed(view) && !view.entry));
}

async function checkSettings(context: Context, window: number | undefined): Promise<Settings> {
  const { settings, error } = await context.loadSettings();
  if (error) context.log.warn(error.message);
  if (window !== undefined && window <= settings['session-cap']) {
    throw new UsageError(
      `older-than (${span(window)}) must be longer than session-cap (${span(settings['session-cap'])}), or healthy claims would be released.`,
    );
  }
  return settings;
}

/** Settles every claim, and archives spent records. A claim that cannot be settled is unknown, and does not stop the rest. */
export async function sweep(context: Context, input: SettleOptions = {}): Promise<Settled[]> {
  const { log } = context;
  const { heads } = await context.fleet.list();
  const labelled = new LabelledIssues(context);
  const findLabelled = (known?: Set<Target>) =>
    labelled.beside(known).catch((cause: unknown): Labelled => {
      // No claim depends on this list, so a real sweep goes on. For a dry run, the list is part of the result.
      if (input.dryRun) throw cause;
      log.warn(`Labels applied by hand were not listed. ${messageOf(cause)}`);
      return { open: [], closed: [] };
    });
  const read = async (some: Head[], others?: number[]) => [
    ...(await readTargets(context, { heads: some, others })).views.values(),
  ];

  // Listing every labelled issue costs as much as reading its record, which pays only if many records are not live.
  const manySpent =
    heads.length > RECORDS_AT_ONCE &&
    heads.length - (await labelled.countOpen().catch(() => 0)) > SPENT_AT_ONCE;
  const early = manySpent ? await findLabelled() : undefined;
  const queue = early ? inOrder(context, heads, early) : [{ heads, live: true }];
  const first = await read(queue.shift()?.heads ?? []);
  const { label } = await checkSettings(context, input.window);
  const known = first
    .filter(({ issue }) => issue?.open && hasLabel(issue, label))
    .map(({ target }) => target);
  const { open, closed } = early ?? (await findLabelled(new Set(known)));
  const recorded = new Set(heads.map(({ target }) => target));
  const unrecorded = [
    ...open.filter(({ number }) => !recorded.has(number)).map((issue) => ({ target: issue.number, issue })),
    ...(await read(
      [],
      closed.filter((number) => !recorded.has(number)),
    )),
  ];

  const notable: Settled[] = [];
  const archiver = new Archiver(context);
  let spent = 0;
  const settle = async (views: View[]) => {
    const settled = await settleViews(context, views, input);
    notable.push(...settled.filter(isNotable));
    spent += settled.filter((view) => isArchivable(view, context.now())).length;
    if (!input.dryRun) await archiver.archive(settled);
  };
  await settle([...first, ...unrecorded]);
  for (const [at, part] of queue.entries()) {
    const left = () => plural(queue.slice(at).flatMap((one) => one.heads).length, 'record');
    if (!part.live && spent >= SPENT_PER_SWEEP) {
      log.info(
        `Many records are spent, so the next sweep goes on with the ${left()} that this one has not read.`,
      );
      break;
    }
    try {
      await settle(await read(part.heads));
    } catch (error) {
      if (input.dryRun) throw error;
      // What is settled so far must still be reported, and so must each claim that was not looked at.
      const settlement = { kind: 'unknown', why: messageOf(error) } as const;
      const unread = queue.slice(at).flatMap((one) => (one.live ? one.heads : []));
      notable.push(...unread.map(({ target }) => ({ target, settlement })));
      log.warn(`The next sweep goes on with the ${left()} that this one could not read. ${settlement.why}`);
      break;
    }
  }
  return notable.sort((a, b) => compareTargets(a.target, b.target));
}
