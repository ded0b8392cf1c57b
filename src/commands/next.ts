import { next, type NextResult } from '../claims/operations/next.js';
import { type Exclusion, EXCLUSIONS } from '../protocol/backlog/eligibility.js';
import { describeScope, howToChoose, type Scope } from '../protocol/backlog/scope.js';
import { restRefusal } from '../protocol/fleet/pool.js';
import { nameOf } from '../protocol/target.js';
import { timestamp } from '../protocol/time.js';
import { type Command, type Invocation, type Result, scopeOf } from './command.js';
import { claimJson } from './render/claim.js';
import { limitJson } from './render/fleet.js';
import { noWork, prepareWork, taken } from './taking.js';

/** The result of a selection that found no work. */
export function nothingNext({ scope, passedOver, rest, refusal, limit }: NextResult): Result {
  const where = describeScope(scope);
  const counts = (Object.entries(passedOver) as [Exclusion['code'], number][])
    .sort(([, a], [, b]) => b - a)
    .map(([code, count]) => `${count} ${EXCLUSIONS[code]}`);
  const choosing =
    scope.labels.length > 0 && !scope.except?.length
      ? ` To choose one, run: ${howToChoose(scope.labels)}`
      : '';
  const why =
    counts.length > 0
      ? `Passed over: ${counts.join(', ')}. unselectable-work lists each.`
      : `No ${scope.except?.length ? 'other' : 'such'} issue is open.${choosing}`;
  const result = noWork(rest ? restRefusal(rest) : (limit?.why ?? `Nothing to work on${where}. ${why}`));
  const resting = rest && { pool: rest.pool, until: timestamp(rest.until) };
  return {
    ...result,
    ...(rest && refusal && { shortfall: { kind: 'failed', message: `${refusal} ${restRefusal(rest)}` } }),
    json: { ...result.json, passedOver, resting, limit: limit && limitJson(limit) },
    limited: (rest ?? limit) !== undefined,
  };
}

/** Claims from a scope, or in a dry run says what it would claim. */
export async function takeNext(invocation: Invocation, scope: Scope): Promise<Result> {
  const { options, identity } = invocation;
  const makeReady = await prepareWork(invocation);
  const context = invocation.connect();
  const result = await next(context, {
    caller: identity.claimant(),
    scope,
    count: options.count ?? 1,
    dryRun: options['dry-run'],
  });
  const { numbers, claims, limit } = result;
  if (numbers.length === 0) return nothingNext(result);
  await makeReady(context, claims);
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
}

export const nextCommand: Command = {
  about:
    'Claim the oldest eligible issue of the highest priority, or resume a chain that waits for this run.',
  task: 'hold',
  target: 'none',
  options: ['milestone', 'labels', 'count', 'dry-run', 'checkout', 'brief-file'],
  perform: (invocation) => takeNext(invocation, scopeOf(invocation.options)),
};
