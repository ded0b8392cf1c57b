import type { Context } from '../../claims/context.js';
import type { Sign, Signs } from '../../claims/ports.js';
import { waitsWithPull } from '../../claims/select/reworks.js';
import { callsAgent } from '../../protocol/chain/requests.js';
import { pullAwaiting } from '../../protocol/chain/rework.js';
import { messageOf } from '../../protocol/errors.js';
import { windowOf } from '../../protocol/holding/liveness.js';
import { REDISPATCH } from '../../protocol/holding/settle.js';
import { CLOCK_SLACK } from '../../protocol/lag.js';
import { endedRecord, type Entry, freeRecord, isHeld, runOf, sinceOf } from '../../protocol/record/record.js';
import { isOurs } from '../../protocol/record/status-comment.js';
import type { Target } from '../../protocol/target.js';
import { SECOND } from '../../protocol/time.js';
import type { Supervisor } from '../lease/gateway.js';

/** What a worker with nothing to do keeps between its looks. */
export interface Watched {
  signs: Signs;
  /** The live records, as they were at the last change of any. */
  entries?: Map<Target, Entry>;
  reworks?: boolean;
}

/** What could give work for these targets, beyond any change to the issues. */
function signsOf({ entries = new Map<Target, Entry>(), reworks }: Watched): Sign[] {
  const views = [...entries].map(([target, entry]) => ({ target, entry }));
  const pulls = reworks ? views.filter(waitsWithPull).flatMap((view) => pullAwaiting(view) ?? []) : [];
  const runs = views.flatMap(({ entry }) =>
    isHeld(entry) && entry.record.state !== 'review' ? (runOf(entry.record) ?? []) : [],
  );
  const matters = (on: number, body: string) =>
    !isOurs(body) &&
    (endedRecord(entries.get(on))?.asked !== undefined || (pulls.includes(on) && callsAgent(body)));
  return [
    { kind: 'comments', matters },
    ...pulls.map((number) => ({ kind: 'pull' as const, number })),
    ...runs.map((run) => ({ kind: 'run' as const, run })),
  ];
}

/** The times at which a target may come free with no write: a cool-down's end, or that of a silent holder's window. */
function timesOf(entry: Entry, after: number): number[] {
  if (!isHeld(entry)) return [freeRecord(entry)?.tally.coolUntil ?? 0];
  const { record } = entry;
  if (record.state === 'review') return [];
  const window = windowOf(record.policy.capMs);
  // A holder can outlive its window by a push or a run, so it is looked at again after each further quarter of one.
  const late = Math.max(0, Math.floor((4 * (after - sinceOf(entry) - window)) / window) + 1);
  const stale = sinceOf(entry) + window + (late * window) / 4;
  return record.state === 'handoff' ? [stale, record.dispatchedAt + REDISPATCH] : [stale];
}

/** The first time after `after` at which the records alone may give work. */
function nextChance({ entries }: Watched, after: number): number {
  const times = [...(entries?.values() ?? [])]
    .flatMap((entry) => timesOf(entry, after))
    .filter((time) => time > after);
  return times.reduce((first, time) => Math.min(first, time), Infinity);
}

/** Says whether anything has changed that could give work. While nothing has, it makes only conditional requests. */
async function hasChanged(context: Context, watched: Watched): Promise<boolean> {
  const { watch, fleet } = context;
  const { signs } = watched;
  // What a change makes out of date is dropped at once, so that a read which fails is made up for at the next look.
  if (await watch.changed({ kind: 'claims' }, signs)) watched.entries = undefined;
  if (await watch.changed({ kind: 'branches' }, signs)) watched.reworks = undefined;
  let changed = watched.entries === undefined || watched.reworks === undefined;
  watched.entries ??= await fleet.records();
  watched.reworks ??= (await context.loadSettings()).settings['max-reworks'] > 0;
  for (const sign of [{ kind: 'issues' } as const, ...signsOf(watched)])
    changed = (await watch.changed(sign, signs)) || changed;
  return changed;
}

/** This is longer than any lag, so what one look shows, every read shows by the next. */
const INTERVAL = 30 * SECOND;
/** A look at many claims is made less often, since conditional requests count towards GitHub's limit for a minute. */
const PER_CLAIM = 2 * SECOND;

/** Waits, for `work --watch`, until it is worth asking for work again. */
export class BacklogWatch {
  private readonly watched: Watched = { signs: new Map() };
  /** The last request for work came so soon after a change that it may not have seen it. */
  private unsure = false;
  private failing = false;

  constructor(private readonly supervisor: Supervisor) {}

  /** `askedAt` is when work was last asked for, and `until` when the answer said to ask again, by GitHub's clock. */
  async wait({ askedAt, until = Infinity }: { askedAt: number; until?: number }, wake: AbortSignal) {
    const { gateway } = this.supervisor;
    if (this.watched.signs.size === 0) this.unsure = await this.look(wake);
    while (!wake.aborted) {
      const held = [...(this.watched.entries?.values() ?? [])].filter(isHeld).length;
      await gateway.clock.sleep(Math.max(INTERVAL, held * PER_CLAIM), wake);
      const { unsure } = this;
      if (wake.aborted as boolean) return;
      this.unsure = await this.look(wake);
      const due = Math.min(until, nextChance(this.watched, askedAt - CLOCK_SLACK));
      if (unsure || this.unsure || gateway.clock.now().earliest > due) return;
    }
  }

  private async look(hurry: AbortSignal): Promise<boolean> {
    const { gateway, log } = this.supervisor;
    try {
      const changed = await gateway.call((context) => hasChanged(context, this.watched), { hurry });
      // A look that failed halfway may have used up the only sign of a change.
      const missed = this.failing;
      this.failing = false;
      return changed || missed;
    } catch (error) {
      if (!this.failing && !hurry.aborted) log.warn(`${messageOf(error)} The watch goes on.`);
      this.failing = true;
      return false;
    }
  }
}
