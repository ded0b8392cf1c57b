import { probe } from '../insight/probe.js';
import { type Command, requiredTarget } from './command.js';
import { targetJson } from './render/claim.js';
import { markdownTable } from './render/table.js';

export const probeCommand: Command = {
  about: 'Say whether work on a target is fresh, under way or done. It writes nothing.',
  task: 'see',
  target: 'required',
  options: [],
  async perform(invocation) {
    const target = requiredTarget(invocation.target, 'probe');
    const { signals, verdict } = await probe(invocation.connect(), { target });
    const rows = signals.map(({ name, value, detail = '' }) => [name, value, detail]);
    const failure = signals.find(({ value }) => value === 'unknown');
    return {
      lines: [
        ...signals.map(
          ({ name, value, detail }) => `SIGNAL ${name}: ${value}${detail ? ` (${detail})` : ''}`,
        ),
        `VERDICT: ${verdict}`,
      ],
      json: { ...targetJson(target), verdict, signals },
      outputs: { verdict },
      shortfall: failure
        ? { kind: 'failed', message: failure.detail }
        : verdict === 'FRESH'
          ? undefined
          : { kind: 'not-fresh' },
      summary: `**${verdict}**\n\n${markdownTable({ header: ['Signal', 'Value', 'Detail'], rows })}`,
    };
  },
};
