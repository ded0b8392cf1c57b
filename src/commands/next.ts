import { next, type NextResult } from '../claims/operations/next.js';
import { type Exclusion, EXCLUSIONS } from '../protocol/backlog/eligibility.js';
import { restRefusal } from '../protocol/fleet/pool.js';
import { nameOf } from '../protocol/target.js';
import { timestamp } from '../protocol/time.js';
import { type Command, describeScope, type Result, scopeOf } from './command.js';
import type { Options } from './options.js';
import { claimJson } from './render/claim.js';
import { limitJson } from './render/fleet.js';
import { noWork, prepareCheckout, taken } from './taking.js';

/** The result of a selection that found no work. */
export function nothingNext(options: Options, { passedOver, rest, refusal, limit }: NextResult): Result {
  const where = describeScope(options);
  const counts = (Object.entries(passedOver) as [Exclusion['code'], number][])
    .sort(([, a], [, b]) => b - a)
    .map(([code, count]) => `${count} ${EXCLUSIONS[code]}`);
  const why =
    counts.length > 0
      ? `Passed over: ${counts.join(', ')}. unselectable-work lists each.`
      : 'No such issue is open.';
  const result = noWork(rest ? restRefusal(rest) : (limit?.why ?? `Nothing to work on${where}. ${why}`));
  const resting = rest && { pool: rest.pool, until: timestamp(rest.until) };
  return {
    ...result,
    ...(rest && refusal && { shortfall: { kind: 'failed', message: `${refusal} ${restRefusal(rest)}` } }),
    json: { ...result.json, passedOver, resting, limit: limit && limitJson(limit) },
    limited: (rest ?? limit) !== undefined,
  };
}

export const nextCommand: Command = {
  about:
    'Claim the oldest eligible issue of the highest priority, or resume a chain that waits for this run.',
  task: 'hold',
  target: 'none',
  options: ['milestone', 'labels', 'count', 'dry-run', 'checkout'],
  async perform(invocation) {
    const { options, identity } = invocation;
    const checkOut = await prepareCheckout(invocation);
    const context = invocation.connect();
    const result = await next(context, {
      caller: identity.claimant(),
      scope: scopeOf(options),
      count: options.count ?? 1,
      dryRun: options['dry-run'],
    });
    const { numbers, claims, limit } = result;
    if (numbers.length === 0) return nothingNext(options, result);
    await checkOut(context, claims);
    if (limit) invocation.log.info(`Stopped after ${numbers.length}. ${limit.why}`);
    const dryRun = claims.length === 0 && `Dry run: next would claim ${numbers.map(nameOf).join(', ')}.`;
    if (dryRun) invocation.log.info(dryRun);
    return {
      ...taken(invocation, 'claimed', claims),
      ...(dryRun && { summary: dryRun }),
      lines: numbers.map(String),
      json: {
        claimed: claims.length > 0,
        issue: numbers[0],
        issues: numbers,
        ...(claims[0] && claimJson(claims[0])),
        claims: claims.map(claimJson),
      },
      outputs: { issue: String(numbers[0]), issues: JSON.stringify(numbers) },
    };
  },
};
