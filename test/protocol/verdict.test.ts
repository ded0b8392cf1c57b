import { expect, test } from 'vitest';
import { verdictOf } from '../../src/insight/probe.js';

test('each verdict outranks those after it', () => {
  const findings = {
    incomplete: true,
    unharvested: true,
    settlement: { kind: 'release' },
    done: true,
    inFlight: true,
  };
  const retractions = [
    {},
    { incomplete: false },
    { unharvested: false },
    { settlement: { kind: 'keep' } },
    { settlement: { kind: 'idle' } },
    { done: false },
    { inFlight: false },
  ];
  expect(retractions.map((change) => verdictOf(Object.assign(findings, change)))).toEqual([
    'PROBE-INCOMPLETE',
    'DONE-UNHARVESTED',
    'STALE-CLAIM',
    'CLAIMED',
    'ALREADY-DONE',
    'IN-FLIGHT',
    'FRESH',
  ]);
});
