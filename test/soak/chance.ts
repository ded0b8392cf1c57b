/** All the chance in a history, drawn from one seeded source. */
export class Chance {
  constructor(readonly next: () => number) {}

  happens(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.next() * items.length)];
  }

  /** As likely between 1 and 10 as between 10 and 100, so that both close races and long waits come up. */
  between(low: number, high: number): number {
    return Math.round(low * (high / low) ** this.next());
  }
}
