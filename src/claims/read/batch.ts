import type { View } from '../../protocol/view.js';

/** The views that a command will ask about, in order. */
export class Upcoming {
  private readonly views: View[] = [];
  private readonly places = new Map<View['target'], number>();

  add(view: View): void {
    this.places.set(view.target, this.views.push(view) - 1);
  }

  *after({ target }: View): Generator<View> {
    for (let at = (this.places.get(target) ?? Infinity) + 1; at < this.views.length; at++)
      yield this.views[at] as View;
  }
}

export interface BatchOptions<V> {
  size: number;
  /** Whether a later view is likely to be asked about too, now that this one has been. */
  alike: (later: View, asked: View) => boolean;
  /** Gives one value for each view, in their order. */
  read: (views: View[]) => Promise<V[]>;
}

/** Reads a fact for one view together with the next few that will need it, so that many cost one request. */
export class Batch<V> {
  private readonly values = new Map<string, Promise<V>>();

  constructor(
    private readonly upcoming: Upcoming,
    private readonly options: BatchOptions<V>,
  ) {}

  get(view: View): Promise<V> {
    // What was read before a record changed is not used for the new record.
    const keyOf = ({ target, entry }: View) => `${target} ${entry?.oid ?? ''}`;
    if (!this.values.has(keyOf(view))) {
      const { size, alike, read } = this.options;
      const views = [view];
      for (const later of this.upcoming.after(view)) {
        if (views.length === size) break;
        if (!this.values.has(keyOf(later)) && alike(later, view)) views.push(later);
      }
      const all = read(views);
      for (const [at, each] of views.entries()) {
        const value = all.then((values) => values[at] as V);
        // Only a view that is asked about hears of a failure.
        value.catch(() => undefined);
        this.values.set(keyOf(each), value);
      }
    }
    return this.values.get(keyOf(view)) as Promise<V>;
  }
}

/** Gives a function that reads each value once. By default its first argument tells the values apart. */
export function memo<Arguments extends unknown[], V>(
  read: (...args: Arguments) => Promise<V>,
  keyOf: (...args: Arguments) => unknown = (...args) => args[0],
): (...args: Arguments) => Promise<V> {
  const values = new Map<unknown, Promise<V>>();
  return (...args) => {
    const key = keyOf(...args);
    const value = values.get(key) ?? read(...args);
    values.set(key, value);
    return value;
  };
}
