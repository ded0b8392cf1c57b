import { describe, expect, test } from 'vitest';
import {
  activeEntry,
  awaits,
  bindingFor,
  isMeant,
  mayBeAwaited,
  mayBeOverlooked,
  owns,
  releaseOnRequest,
  roleOf,
} from '../../src/protocol/holding/authority.js';
import { HOUR, MINUTE } from '../../src/protocol/time.js';
import {
  ended,
  FAILED,
  free,
  held,
  run,
  running,
  T0,
  UNKNOWN,
  UNREADABLE,
  view,
  withFacts,
  WORKFLOW,
} from './builders.js';

const named = (session, inRun?) => ({ session, chosen: true, run: inRun });
const defaulted = (session, inRun) => ({ session, chosen: false, run: inRun });
const OPERATOR = { chosen: false };

const rerun = run(100, { attempt: 2 });
const reserved = held({ state: 'reserved' });
const review = held({ state: 'review' });
const handoff = held({ state: 'handoff' });
const bound = held({ state: 'handoff', successor: run(101) });
const resumed = held({ run: run(101), chain: { continuation: 1, pastRuns: [100] } });
const runless = held({ run: undefined });

describe('roles', () => {
  test.each([
    ['its own run', held(), defaulted('a', run()), 'holder'],
    ['its session at a terminal', held(), named('a'), 'holder'],
    ['its session, named in another run', held(), named('a', run(101)), 'holder'],
    ['its session in a run, if it has none', runless, defaulted('a', run()), 'holder'],
    ['its session, inherited by a sibling run', held(), defaulted('a', run(101)), 'superseded'],
    ['an operator', held(), OPERATOR, 'rival'],
    ['another session', held(), named('b'), 'rival'],
    ['another job of its run', held(), defaulted('b', run()), 'rival'],
    ['a later attempt', held(), defaulted('b', rerun), 'successor'],
    ['a later attempt, over a reservation', reserved, defaulted('b', rerun), 'successor'],
    ['a later attempt, over a review', review, defaulted('b', rerun), 'rival'],
    ['a later attempt, over its own handoff', handoff, defaulted('b', rerun), 'rival'],
    [
      'the same run ID in another repository',
      held(),
      defaulted('b', { ...rerun, repo: 'acme/other' }),
      'rival',
    ],
    ['an earlier attempt', held({ run: rerun }), named('a', run()), 'superseded'],
    ['the run that handed off', handoff, named('a', run()), 'superseded'],
    ['a run that the chain has left', resumed, named('a', run()), 'superseded'],
    ['any run of the workflow, before one is bound', handoff, defaulted('b', run(102)), 'successor'],
    [
      'a run of another workflow',
      handoff,
      defaulted('b', run(102, { workflow: { ...WORKFLOW, file: 'ci.yml' } })),
      'rival',
    ],
    [
      "a run of another repository's workflow",
      handoff,
      defaulted('b', run(102, { repo: 'acme/other' })),
      'rival',
    ],
    ['the bound run', bound, defaulted('b', run(101, { repo: 'ACME/backlog' })), 'successor'],
    ['another run, once one is bound', bound, defaulted('b', run(102)), 'rival'],
  ])('%s', (_, record, caller, role) => {
    expect(roleOf(record, caller)).toBe(role);
  });

  test.each([
    ['the holder', held(), named('a', run()), ['owns', 'active', 'meant']],
    ['a rival', held(), named('b', run()), []],
    ['a superseded run', resumed, named('a', run()), []],
    ['a sibling that is passed the session', resumed, named('a', run(102)), ['owns', 'active']],
    ['a terminal that is passed the session', resumed, named('a'), ['owns', 'active', 'meant']],
    ['a successor with the session', bound, named('a', run(101)), ['owns', 'meant', 'awaited']],
    ['a successor without it', bound, defaulted('b', run(101)), ['awaited']],
    ['a later attempt over a reservation', reserved, defaulted('b', rerun), []],
    ["a review's session", review, named('a'), ['owns', 'meant']],
  ])('what follows for %s', (_, record, caller, expected) => {
    const answers = {
      owns: owns(record, caller),
      active: activeEntry(view(record), caller),
      meant: isMeant(record, caller),
      awaited: awaits(record, caller),
    };
    expect(Object.keys(answers).filter((name) => answers[name])).toEqual(expected);
  });

  test.each([undefined, free(), UNREADABLE])(
    'nobody is at work on a record that is not held (%#)',
    (record) => {
      expect(activeEntry(view(record), named('a'))).toBeUndefined();
    },
  );

  test.each([
    ['a terminal', { ...named('a'), dispatched: true }, false],
    ['a first attempt', named('a', run()), false],
    ['a dispatched run', { ...named('a', run()), dispatched: true }, true],
    ['a later attempt', named('a', rerun), true],
  ])('whether a chain may be waiting for %s', (_, caller, expected) => {
    expect(mayBeAwaited(caller)).toBe(expected);
  });

  test.each([
    ['selected', named('a', run()), true],
    ['selected', named('b', run()), false],
    ['selected', named('a', run(101)), false],
    ['selected', named('a'), false],
    ['overlooked', named('a', run()), false],
    [undefined, named('a', run()), false],
  ])('only the run that next chose a claim for can overlook it (%#)', (unconfirmed, caller, expected) => {
    expect(mayBeOverlooked(held({ chain: { unconfirmed } }), caller)).toBe(expected);
  });
});

describe('binding to a run', () => {
  const to = (run) => ({ kind: 'bound', run });

  test.each([
    ['a claim with no run takes the first that speaks', runless, run(101), undefined, to(run(101))],
    ['a claim follows its run into a new attempt', held(), rerun, undefined, to(rerun)],
    ['a reservation moves to any run', reserved, run(101), undefined, to(run(101))],
    ['a reservation moves to a terminal', reserved, undefined, undefined, to(undefined)],
    [
      'a second run is denied while the first lives',
      held(),
      run(101),
      running(),
      { kind: 'denied', evidence: 'run 100 is in progress' },
    ],
    ['a terminal leaves a live run bound', held(), undefined, running(), to(run())],
    ['a second run replaces one that ended', held(), run(101), ended('failure'), to(run(101))],
    ['a second run replaces one that was deleted', held(), run(101), { state: 'deleted' }, to(run(101))],
    ['a terminal unbinds a run that ended', held(), undefined, ended('success'), to(undefined)],
    ['the first run is asked about', held(), run(101), undefined, { kind: 'need', fact: 'run' }],
    ['a failed read binds nothing', held(), run(101), FAILED, UNKNOWN],
  ])('%s', async (_, record, from, status, expected) => {
    expect(
      await withFacts({ run: status }, (known) =>
        bindingFor(view(record), named('a', from), known, T0 + HOUR),
      ),
    ).toEqual(expected);
  });
});

describe('a release on request', () => {
  const released = (cause, count = 'uncounted') => ({ kind: 'release', reason: { cause }, count });
  const DENIED = { kind: 'denied' };
  const CANCELLED = released('reservation-cancelled');
  const own = { caller: named('a', run()) };
  const operator = { caller: OPERATOR };

  test.each([
    ['by its own run is a failure', held(), own, released('given-back', 'failure')],
    [
      'by its own run, at once, is a false start',
      held(),
      own,
      released('given-back', 'false-start'),
      { after: MINUTE },
    ],
    [
      'by its own run, which overlooked it',
      held({ chain: { unconfirmed: 'overlooked' } }),
      own,
      released('given-back'),
    ],
    ['by its own run, of a reservation', reserved, own, released('given-back')],
    ['by its own run, of a review', review, own, released('given-back')],
    ['by its own run, of a closed issue', held(), own, released('given-back', 'done'), { open: false }],
    ['by its session at a terminal', held(), { caller: named('a') }, released('given-back')],
    ['by a holder with no run', runless, { caller: named('a') }, released('given-back')],
    ['by a run that the chain has left', resumed, own, DENIED],
    [
      'by another session, even of a dead run',
      held(),
      { caller: named('b') },
      DENIED,
      { status: ended('failure') },
    ],
    ['by another session, with force', held(), { caller: named('b'), force: true }, released('requested')],
    ['by an operator asks about the run', held(), operator, { kind: 'need', fact: 'run' }],
    ['by an operator, if that read fails', held(), operator, UNKNOWN, { status: FAILED }],
    [
      'by an operator, of a live run',
      held(),
      operator,
      { ...DENIED, evidence: 'run 100 is in progress' },
      { status: running() },
    ],
    ['by an operator, of a dead run', held(), operator, released('requested'), { status: ended('failure') }],
    [
      'by an operator, after a recent write',
      runless,
      operator,
      { ...DENIED, evidence: 'it has no run, and last wrote 15m ago' },
      { after: 15 * MINUTE },
    ],
    ['by an operator, after a silence', runless, operator, released('requested'), { after: 15 * MINUTE + 1 }],
    [
      'by an operator, with force, needs no read',
      held(),
      { ...operator, force: true },
      released('requested'),
    ],
    ['to cancel, by the holder', reserved, { ...own, cancel: true }, CANCELLED],
    ['to cancel, by an operator, needs no read', reserved, { ...operator, cancel: true }, CANCELLED],
    ['to cancel, by another session', reserved, { caller: named('b'), cancel: true }, DENIED],
    ...[held(), handoff, review].map((record) => [
      `to cancel in the state ${record.state}, even with force`,
      record,
      { ...own, cancel: true, force: true },
      { kind: 'too-late' },
    ]),
  ])('%s', async (_, record, request, expected, { status, after = HOUR, open = true } = {}) => {
    expect(
      await withFacts({ run: status, lastPush: {} }, (known) =>
        releaseOnRequest(view(record, { open }), request, known, T0 + after),
      ),
    ).toEqual(expected);
  });
});
