import { probe } from '../insight/probe.js';
import { required, type Invocation, type Result } from './invocation.js';
import { targetJson } from './render/claim.js';
import { markdownTable } from './render/table.js';

export async function performProbe(invocation: Invocation): Promise<Result> {
  const target = required(invocation.target, 'probe');
  const { signals, verdict } = await probe(invocation.connect(), { target });
  const failure = signals.find(({ value }) => value === 'unknown');
  return {
    lines: [
      ...signals.map(({ name, value, detail }) => `SIGNAL ${name}: ${value}${detail ? ` (${detail})` : ''}`),
      `VERDICT: ${verdict}`,
    ],
    json: { ...targetJson(target), verdict, signals },
    outputs: { verdict },
    shortfall: failure
      ? { kind: 'failed', message: failure.detail }
      : verdict === 'FRESH'
        ? undefined
        : { kind: 'not-fresh' },
    summary: `**${verdict}**\n\n${markdownTable(
      ['Signal', 'Value', 'Detail'],
      signals.map(({ name, value, detail = '' }) => [name, value, detail]),
    )}`,
  };
}
