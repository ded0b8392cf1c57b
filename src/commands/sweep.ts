import { sweep } from '../claims/operations/sweep.js';
import { describeSettled } from '../protocol/holding/settle.js';
import { nameOf } from '../protocol/target.js';
import type { Command } from './command.js';
import { boardRow, unknownsIn } from './render/board.js';
import { markdownTable } from './render/table.js';

export const sweepCommand: Command = {
  about:
    'Settle every claim: release the dead, keep the living, repair labels, and archive the records of closed issues.',
  task: 'tend',
  target: 'none',
  options: ['older-than', 'dry-run'],
  async perform(invocation) {
    const { options, log } = invocation;
    const dryRun = options['dry-run'] ?? false;
    const context = invocation.connect();
    const settled = await sweep(context, { window: options['older-than'], dryRun });
    const told = settled.map((one) => describeSettled(one, dryRun));
    for (const { text, attention } of told) log[attention ? 'warn' : 'info'](text);

    const freed = settled
      .filter(({ settlement }) => settlement.kind === 'release')
      .map(({ target }) => target);
    const released = dryRun ? [] : freed;
    return {
      lines: freed.map((target) => `${dryRun ? 'would release' : 'released'} ${nameOf(target)}`),
      json: { dryRun, released, claims: settled.map((one) => boardRow(one, context.now())) },
      outputs: { released: JSON.stringify(released) },
      shortfall: unknownsIn(settled),
      summary:
        told.length > 0
          ? markdownTable({ header: ['Sweep'], rows: told.map(({ text }) => [text]) })
          : 'Nothing is claimed.',
    };
  },
};
