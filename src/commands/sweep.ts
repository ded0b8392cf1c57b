import { describeSwept, sweep } from '../claims/sweep.js';
import { nameOf } from '../protocol/target.js';
import { boardRow, unknownsIn } from './board-row.js';
import type { Command } from './invocation.js';

import { markdownTable } from './table.js';

export const sweepCommand: Command = {
  about: 'Settle every claim: release the dead, keep the living, and repair labels.',
  target: 'none',
  options: ['older-than', 'dry-run'],
  async perform(invocation) {
    const { options, report } = invocation;
    const dryRun = options['dry-run'] ?? false;
    const context = invocation.connect();
    const swept = await sweep(context, { window: options['older-than'], dryRun });
    const told = swept.map((one) => describeSwept(one, dryRun));
    for (const { text, attention } of told) report[attention ? 'warn' : 'info'](text);

    const freed = swept.filter(({ settlement }) => settlement.kind === 'release').map(({ target }) => target);
    const released = dryRun ? [] : freed;
    return {
      lines: freed.map((target) => `${dryRun ? 'would release' : 'released'} ${nameOf(target)}`),
      json: { dryRun, released, claims: swept.map((one) => boardRow(one, context.now())) },
      outputs: { released: JSON.stringify(released) },
      shortfall: unknownsIn(swept),
      summary:
        told.length > 0
          ? markdownTable(
              ['Sweep'],
              told.map(({ text }) => [text]),
            )
          : 'Nothing is claimed.',
    };
  },
};
