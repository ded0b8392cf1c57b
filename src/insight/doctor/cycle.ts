import type { Context } from '../../claims/context.js';
import { claim } from '../../claims/operations/claim.js';
import { release } from '../../claims/operations/release.js';
import { FactLoader } from '../../claims/read/fact-loader.js';
import { observe, readTarget } from '../../claims/read/observe.js';
import { poll } from '../../claims/waiting.js';
import { messageOf } from '../../protocol/errors.js';
import { authorOf } from '../../protocol/holding/labels.js';
import { CLOCK_SLACK, LAG } from '../../protocol/lag.js';
import { isHeld, readable } from '../../protocol/record/record.js';
import { archiving, isArchivable } from '../../protocol/record/storage.js';
import { MINUTE, SECOND } from '../../protocol/time.js';
import { hasLabel } from '../../protocol/view.js';
import { type Check, eventually } from './checklist.js';
import { unsafe } from './ledger.js';

interface LagWatch {
  name: string;
  /** The lag that the commands allow for. */
  allowed: number;
  shows: () => Promise<boolean>;
}

function watchesOf(context: Context, number: number, label: string): LagWatch[] {
  const { ledger, board } = context;
  return [
    {
      name: 'ref list',
      allowed: LAG.refs,
      shows: async () => (await ledger.list()).heads.some(({ target }) => target === number),
    },
    {
      name: 'label filter',
      allowed: LAG.pulls,
      // The label is asked for in another case than its own, as a user may type it.
      shows: async () => {
        const { pages } = await board.list([{ labels: [label.toLowerCase()] }]);
        return pages.some(({ issues }) => issues.some((issue) => issue.number === number));
      },
    },
    {
      name: 'comment list',
      allowed: LAG.comments,
      shows: async () => Boolean((await readTarget(context, { target: number })).detail.thread?.shown.length),
    },
  ];
}

/** Times how long each list takes to show a claim that has just been made. It never throws. */
async function measureLags(context: Context, number: number, label: string): Promise<Check[]> {
  const began = context.now();
  const watches = watchesOf(context, number, label);
  const found = new Map<LagWatch, Omit<Check, 'name'>>();
  const missedAt = new Map<LagWatch, number>();
  const seconds = (ms: number) => `${Math.round(ms / SECOND)} s`;

  const look = async (watch: LagWatch): Promise<Omit<Check, 'name'> | undefined> => {
    const shown = await watch.shows();
    const waited = context.now() - began;
    const missed = missedAt.get(watch);
    if (!shown) return void missedAt.set(watch, waited);
    if (missed === undefined)
      return { status: 'ok', detail: `it showed the claim at the first read, after ${seconds(waited)}` };
    const detail = `it lagged by ${seconds(missed)} to ${seconds(waited)}, and the commands allow for ${seconds(watch.allowed)}`;
    return { status: missed > watch.allowed + CLOCK_SLACK ? 'warning' : 'ok', detail };
  };
  const round = async () => {
    for (const watch of watches.filter((each) => !found.has(each))) {
      const result = await look(watch).catch((error: unknown) => ({
        status: 'failed' as const,
        detail: messageOf(error),
      }));
      if (result) found.set(watch, result);
    }
  };
  await poll(context, round, () => (found.size < watches.length ? began + MINUTE : undefined));
  return watches.map((watch) => ({
    name: watch.name,
    ...(found.get(watch) ?? { status: 'failed', detail: 'It did not show the claim within a minute.' }),
  }));
}

const RACERS = 4;

/** The life of one claim on a scratch issue, through the same code as the commands. Each step gives what it found, or throws. */
export class Cycle {
  lags: Check[] = [];
  /** The refs that the archiving has touched. */
  readonly archived: string[] = [];
  private winner = '';

  constructor(
    /** Each step takes a new connection, so that what it sees comes from the server. */
    private readonly connect: () => Context,
    private readonly number: number,
    private readonly label: string,
  ) {}

  async race(): Promise<string> {
    const winners: string[] = [];
    const enter = async (session: string) => {
      const context = this.connect();
      const { kind } = await claim(context, { target: this.number, caller: { session, chosen: true } });
      // The losers may wait for a lagging read, so the timing starts as soon as the winner is done.
      if (kind === 'claimed' && winners.push(session) === 1)
        this.lags = await measureLags(context, this.number, this.label);
    };
    // Every racer must have ended before a failure is reported, or one could write after the clean-up.
    const ends = await Promise.allSettled(
      Array.from({ length: RACERS }, (_, at) => enter(`doctor-${at + 1}`)),
    );
    if (winners.length > 1) throw unsafe(`${winners.length} of ${RACERS} racing claims won`);
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
    const [winner] = winners;
    if (winner === undefined) throw new Error(`None of ${RACERS} racing claims won.`);
    this.winner = winner;
    return `one of ${RACERS} racing claims won, and the others were refused`;
  }

  async shown(): Promise<string> {
    const context = this.connect();
    const read = async () => {
      const seen = await observe(context, this.number);
      return isHeld(seen.entry) && hasLabel(seen.issue, this.label) && seen.detail.thread?.shown.length;
    };
    const comments = await eventually(
      context,
      read,
      'The claimed issue lacks its label or its status comment.',
    );
    if (comments > 1) throw new Error(`The race left ${comments} status comments.`);
    return 'the issue has the label and one status comment';
  }

  /** Proves that the latest write of the label can be told from a person's. */
  async vouched(): Promise<string> {
    const context = this.connect();
    const read = async () => {
      const seen = await observe(context, this.number);
      return (await authorOf(seen, this.label, new FactLoader(context))).kind === 'ours';
    };
    await eventually(
      context,
      read,
      "The label's event and the status comment differ in actor or time, so a leftover label would pass for a person's.",
    );
    return "the label's event matches the status comment in actor and time";
  }

  async release(): Promise<string> {
    const context = this.connect();
    await release(context, { target: this.number, caller: { session: this.winner, chosen: true } });
    const read = async () => {
      const { entry, issue } = await observe(context, this.number);
      return entry?.record.state === 'free' && !hasLabel(issue, this.label);
    };
    await eventually(context, read, 'The issue still shows as claimed after its release.');
    return 'the record is free, and the label is off';
  }

  /** The release has rewritten the comment, so only its edit history still vouches for the claim's label. */
  async editHistory(): Promise<string> {
    const context = this.connect();
    const read = async () => {
      const { entry } = await observe(context, this.number);
      const { notices } = await context.board.notices({ number: this.number, entry, at: 0 });
      return ['labeled', 'unlabeled'].every((type) => notices.some((notice) => notice.type === type));
    };
    await eventually(
      context,
      read,
      "The status comment's earlier revisions cannot be read, so a leftover label may pass for a person's.",
    );
    return "the comment's revisions vouch for both writes of the label";
  }

  async archive(): Promise<string> {
    const context = this.connect();
    const { ledger } = context;
    // The App, or a sweep, may have archived the record first, so the archive is what counts and not the swap.
    const move = async () => {
      const seen = await observe(context, this.number);
      if (this.archived.length === 0 && isArchivable(seen, context.now())) {
        const updates = archiving(this.number, seen.entry);
        this.archived.push(...updates.map(({ ref }) => ref));
        await ledger.swap(updates);
      }
      return !seen.entry && (await ledger.archived(this.number)).at(-1);
    };
    const last = await eventually(context, move, 'The record did not move to the archive.');
    const states = (await this.connect().ledger.history(last.oid)).map((entry) => readable(entry)?.state);
    if (states[0] !== 'working' || states.at(-1) !== 'free')
      throw new Error('The archived history lacks the claim or its release.');
    return 'the record moved to the archive, where its history has the claim and the release';
  }
}
