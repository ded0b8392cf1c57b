import * as z from 'zod/mini';

export const tokensShape = z.object({ input: z.number(), output: z.number() });

/** What a run, a chain or an issue has cost. */
export const costShape = z.object({
  /** The dollars that were reported. It is absent, and not zero, if no run has reported any. */
  usd: z.optional(z.number()),
  /** How many runs ended without reporting a cost. */
  unpricedRuns: z.int().check(z.gte(0)),
  /** What those runs count as against a budget. */
  assumedUsd: z.optional(z.number()),
  tokens: z.optional(tokensShape),
});

export type Cost = z.infer<typeof costShape>;

export const NO_COST: Cost = { unpricedRuns: 0 };

/** Adds dollars without the noise of binary fractions. It is undefined if both are. */
export function sum(a: number | undefined, b: number | undefined): number | undefined {
  return (a ?? b) === undefined ? undefined : Math.round(((a ?? 0) + (b ?? 0)) * 1e6) / 1e6;
}

export function addCosts(a: Cost, b: Cost): Cost {
  const both = (kind: 'input' | 'output') => (a.tokens?.[kind] ?? 0) + (b.tokens?.[kind] ?? 0);
  return {
    usd: sum(a.usd, b.usd),
    unpricedRuns: a.unpricedRuns + b.unpricedRuns,
    assumedUsd: sum(a.assumedUsd, b.assumedUsd),
    tokens: (a.tokens ?? b.tokens) && { input: both('input'), output: both('output') },
  };
}

/** The dollars that count against a budget. */
export function budgeted({ usd, assumedUsd }: Cost): number {
  return sum(usd, assumedUsd) ?? 0;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(2)}`;
}

/** `$12.50`, `$12.50+` if some runs reported nothing, `unknown` if none did, or `-` if no run has ended. */
export function describeCost({ usd, unpricedRuns }: Cost): string {
  if (usd === undefined) return unpricedRuns > 0 ? 'unknown' : '-';
  return `${dollars(usd)}${unpricedRuns > 0 ? '+' : ''}`;
}
