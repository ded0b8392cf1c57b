import { next } from '../claims/operations/next.js';
import { nameOf } from '../protocol/target.js';
import { describeScope, scopeOf, type Command } from './invocation.js';
import { claimJson } from './render/claim.js';
import { noWork, taken } from './render/taken.js';

export const nextCommand: Command = {
  about:
    'Claim the oldest eligible issue of the highest priority, or resume a chain that waits for this run.',
  target: 'none',
  options: ['milestone', 'labels', 'count', 'dry-run'],
  async perform(invocation) {
    const { options, identity } = invocation;
    const { numbers, claims } = await next(invocation.connect(), {
      caller: identity.claimant(),
      scope: scopeOf(options),
      count: options.count ?? 1,
      dryRun: options['dry-run'],
    });
    if (numbers.length === 0) {
      const where = describeScope(options);
      return noWork(
        `Nothing to work on${where}. If there are open issues${where && ' there'}, unselectable-work says why each was passed over.`,
      );
    }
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
