import type { Context } from '../../claims/context.js';
import { readTarget } from '../../claims/read/observe.js';
import { poll } from '../../claims/waiting.js';
import { messageOf } from '../../protocol/errors.js';
import { CLOCK_SLACK, LAG } from '../../protocol/lag.js';
import { MINUTE, SECOND } from '../../protocol/time.js';
import type { Check } from './checklist.js';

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
export async function measureLags(context: Context, number: number, label: string): Promise<Check[]> {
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
