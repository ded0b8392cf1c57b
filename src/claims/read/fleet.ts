import { type Brakes, fleetLimit, type Limit, pauseIn } from '../../protocol/fleet/limits.js';
import { follows, type Occupant } from '../../protocol/fleet/places.js';
import { shownBy } from '../../protocol/lag.js';
import { type Charge, type Entry, isVacant, type Policy, readable } from '../../protocol/record/record.js';
import { exclusiveRef, isPlaceRef, isSlotRef, PAUSE_REF } from '../../protocol/record/storage.js';
import { compareTargets, type Target } from '../../protocol/target.js';
import { DAY, MINUTE } from '../../protocol/time.js';
import type { View } from '../../protocol/view.js';
import type { Connection, Head, LiveRefs, Ports } from '../ports.js';
import { waitUntil } from '../waiting.js';
import { readTargets } from './observe.js';

/** A place that was taken longer ago than this, by a claim whose record does not show, is worth further reads. */
const FRESH = MINUTE;

/** Whether a target's record comes at or after the commit that took a place. */
export async function hasPassed({ ledger }: Ports, record: Entry, taking: Entry): Promise<boolean> {
  return follows(record, taking) ?? (await ledger.history(record.oid)).some(({ oid }) => oid === taking.oid);
}

/**
 * What one command knows of all the repository's claims at once. Each part is read when it is first asked for,
 * so a limit that is not set costs nothing. Every method throws if a read fails, since no failure may lift a limit.
 */
export class Fleet {
  private listing: Promise<LiveRefs> | undefined;
  /** How often the command had waited for a rate limit when the list came. */
  private waitsAtListing: number | undefined;
  private holding: Promise<Map<Target, View>> | undefined;
  private archive: Promise<Head[]> | undefined;
  /** What this command has itself written or settled, which the list may not show yet. */
  private readonly known = new Map<Target, View>();
  /** Whether the record of each claim that took a place has been seen, by the commit that took it. */
  private readonly shown = new Map<string, Promise<boolean>>();

  constructor(private readonly context: Connection) {}

  list(): Promise<LiveRefs> {
    return (this.listing ??= this.context.ledger.list().then((live) => {
      this.waitsAtListing = this.context.waits();
      return live;
    }, this.failed));
  }

  /** Makes the next answers come from a new list. */
  forget(): void {
    this.listing = this.waitsAtListing = this.holding = this.archive = undefined;
    this.shown.clear();
  }

  note(view: View): void {
    this.known.set(view.target, view);
  }

  /** The commits that say whether the fleet is paused or a pool rests. A read that is made anyway can bring them along. */
  async signals(): Promise<string[]> {
    return [...(await this.list()).pointers].flatMap(([ref, oid]) => (isPlaceRef(ref) ? [] : [oid]));
  }

  /** The commit that a pointer stands at. */
  async pointedAt(ref: string): Promise<Entry | undefined> {
    const oid = (await this.list()).pointers.get(ref);
    return oid === undefined ? undefined : (await this.context.ledger.entries([oid])).get(oid);
  }

  /** The last record of every target that has a live one. */
  async records(): Promise<Map<Target, Entry>> {
    const { heads, pointers } = await this.list();
    const entries = await this.context.ledger.entries([...heads.map(({ oid }) => oid), ...pointers.values()]);
    const records = new Map(heads.map(({ target, oid }) => [target, entries.get(oid) as Entry]));
    for (const [target, { entry }] of this.known) {
      if (entry && entry.at >= (records.get(target)?.at ?? 0)) records.set(target, entry);
    }
    return records;
  }

  /** The claims that are held or cannot be read, with their issues. */
  async held(): Promise<View[]> {
    const { context } = this;
    const held = [...(await this.records())].filter(([, entry]) => !isVacant(entry));
    const heads = held.map(([target, { oid }]) => ({ target, oid }));
    this.holding ??= readTargets(context, { heads }).then(({ views }) => views, this.failed);
    const views = await this.holding;
    return held.map(([target, entry]) => {
      const { issue, absence, failure } = views.get(target) ?? this.known.get(target) ?? {};
      if (failure) throw new Error(failure.failed);
      return { target, entry, issue, absence };
    });
  }

  /**
   * The targets that may hold a place. Their issues are read only if `labels` names exclusive ones to look for.
   * A claim's record and its places are written together, but a stale list may show either without the other.
   */
  async occupants(labels: string[] = []): Promise<Occupant[]> {
    const records = await this.records();
    const held =
      labels.length > 0
        ? await this.held()
        : [...records].flatMap(([target, entry]) => (isVacant(entry) ? [] : [{ target, entry }]));
    const occupants = new Map<Target, Occupant>(held.map((view) => [view.target, view]));
    const { 'max-active': maxActive } = (await this.context.loadSettings()).settings;
    for (const ref of (await this.list()).pointers.keys()) {
      const matters = isSlotRef(ref)
        ? maxActive !== undefined
        : labels.some((label) => exclusiveRef(label) === ref);
      const taking = matters ? await this.pointedAt(ref) : undefined;
      const target = readable(taking)?.target;
      if (!taking || target === undefined) continue;
      const shown = this.shown.get(taking.oid) ?? this.isShown(target, records.get(target), taking);
      this.shown.set(taking.oid, shown);
      if (await shown) continue;
      const occupant = occupants.get(target) ?? { target };
      occupants.set(target, { ...occupant, unseen: [...(occupant.unseen ?? []), ref] });
    }
    return [...occupants.values()].sort((a, b) => compareTargets(a.target, b.target));
  }

  /** The charges of about the last 24 hours, closed issues included. */
  async charges(): Promise<Charge[]> {
    const { context } = this;
    // The archive is listed after the live records, so that one which moves meanwhile is found in one or both.
    await this.list();
    this.archive ??= context.ledger.archivedBetween(context.now() - DAY, context.now()).catch(this.failed);
    const oids = (await this.archive).map(({ oid }) => oid);
    const { heads } = await this.list();
    const archived = await context.ledger.entries([...oids, ...heads.map(({ oid }) => oid)]);
    const last = [...oids.map((oid) => archived.get(oid) as Entry), ...(await this.records()).values()];
    return [...new Map(last.map((entry) => [entry.oid, entry])).values()].flatMap(
      (entry) => readable(entry)?.spent ?? [],
    );
  }

  /** The budgets come from the settings file. While that is broken, a chain keeps those that it was claimed under. */
  async budgets(policy?: Policy): Promise<Omit<Brakes, 'charges'>> {
    const { settings, error } = await this.context.loadSettings();
    const runUsd = policy?.assumedUsd ?? settings['assumed-cost'];
    return error
      ? { issueUsd: policy?.issueUsd, dailyUsd: policy?.dailyUsd, runUsd }
      : { issueUsd: settings['issue-budget'], dailyUsd: settings['daily-budget'], runUsd };
  }

  async brakes(policy?: Policy): Promise<Brakes> {
    const budgets = await this.budgets(policy);
    // During a wait for a rate limit, the fleet may have been paused, or have spent its budget.
    if ((this.waitsAtListing ?? Infinity) < this.context.waits()) this.forget();
    const pause = pauseIn(await this.pointedAt(PAUSE_REF), this.context.now());
    return {
      ...budgets,
      pause,
      charges: budgets.dailyUsd === undefined || pause ? [] : await this.charges(),
    };
  }

  /** What stops every run in the repository, if anything does. */
  async limit(policy?: Policy): Promise<Limit | undefined> {
    return fleetLimit(await this.brakes(policy), this.context.now());
  }

  /** Whether `record` is up to date with the commit that took a place. If not, the place must count as held. */
  private async isShown(target: Target, record: Entry | undefined, taking: Entry): Promise<boolean> {
    const { context } = this;
    if (record && (await hasPassed(context, record, taking))) return true;
    if (record || context.now() - taking.at < FRESH) return false;
    for (const entry of await context.ledger.archived(target))
      if (await hasPassed(context, entry, taking)) return true;
    // The record has been deleted by hand, unless a writer that stalled has only just swapped it in.
    await waitUntil(context, shownBy('refs', context.now()));
    return (await context.ledger.head(target)) === undefined;
  }

  /** A failure is not remembered, so that a later question asks GitHub again. */
  private readonly failed = (error: unknown): never => {
    this.forget();
    throw error;
  };
}
