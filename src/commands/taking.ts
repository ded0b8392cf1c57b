import type { Claim, Intent } from '../claims/acquire.js';
import { claim } from '../claims/claim.js';
import { inherit, mayInherit } from '../claims/inherit.js';
import { next } from '../claims/next.js';
import { start, startInRun } from '../claims/start.js';
import { nameOf } from '../protocol/target.js';
import { code, markdown, shellWord } from '../protocol/text.js';
import { claimJson } from './claim-view.js';
import {
  describeScope,
  required,
  scopeOf,
  type Command,
  type Invocation,
  type Result,
} from './invocation.js';

function noWork(message: string): Result {
  return {
    lines: [],
    json: { claimed: false, issues: [], claims: [] },
    shortfall: { kind: 'no-work', message },
  };
}

function taken({ identity, report, supervised }: Invocation, verb: string, claims: Claim[]): Result {
  const [first] = claims;
  if (first) {
    const { session } = first.record;
    identity.adopt(session);
    if (identity.existing().session === undefined && !supervised) {
      report.info(`Session ${session}. For later commands: export CLAIM_SESSION=${shellWord(session)}`);
    }
  }
  const describe = ({ target, record }: Claim) =>
    `- ${verb} ${markdown(nameOf(target))} for session ${code(record.session)}${record.chain.continuation ? `, continuation ${record.chain.continuation}` : ''}`;
  return {
    lines: claims.map(({ target }) => `${verb} ${nameOf(target)}`),
    json: { claimed: true, ...(first && claimJson(first)) },
    claims,
    summary: claims.map(describe).join('\n'),
  };
}

async function take(invocation: Invocation, command: string, intent: Intent): Promise<Claim> {
  const target = required(invocation.target, command);
  return claim(invocation.connect(), target, invocation.identity.claimant(), intent);
}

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
    if (dryRun) invocation.report.info(dryRun);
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

export const claimCommand: Command = {
  about: 'Claim one target. With none, in a dispatched run, resume the chain that waits for it.',
  target: 'required',
  options: [],
  async perform(invocation) {
    const caller = invocation.identity.claimant();
    if (invocation.target !== undefined || !mayInherit(caller)) {
      return taken(invocation, 'claimed', [await take(invocation, 'claim', 'working')]);
    }
    const context = invocation.connect();
    const claims = await inherit(context, caller, { heads: await context.ledger.list(), count: 1 });
    return claims.length > 0
      ? taken(invocation, 'claimed', claims)
      : noWork('No target was given, and no chain is waiting for this run.');
  },
};

export const reserveCommand: Command = {
  about: 'Claim a target before its work is approved. Nothing is started.',
  target: 'required',
  options: [],
  perform: async (invocation) =>
    taken(invocation, 'reserved', [await take(invocation, 'reserve', 'reserved')]),
};

export const startCommand: Command = {
  about: 'Go: begin reserved work, or hand it to a new run.',
  target: 'required',
  options: ['dispatch'],
  async perform(invocation) {
    const { identity, options } = invocation;
    const target = required(invocation.target ?? invocation.claimed(), 'start');
    const caller = identity.holder('start');
    const context = invocation.connect();
    const started = await (options.dispatch === undefined
      ? start(context, target, caller)
      : startInRun(context, target, caller, options.dispatch));
    return taken(invocation, 'started', [started]);
  },
};
