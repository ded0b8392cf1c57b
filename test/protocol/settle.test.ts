import { describe, expect, test } from 'vitest';
import { needsPerson, needsWrite, REDISPATCH, settle, whyOf } from '../../src/protocol/holding/settle.js';
import { DAY, HOUR, MINUTE } from '../../src/protocol/time.js';
import {
  BOT,
  ended,
  FAILED,
  free,
  held,
  keyView,
  LABEL,
  labeled,
  merged,
  NO_COMMENT,
  NOTHING_PUSHED,
  noticeOf,
  notices,
  OID,
  pull,
  PUSHED,
  run,
  running,
  T0,
  UNKNOWN,
  unlabeled,
  UNREADABLE,
  view,
  work,
  withFacts,
} from './builders.js';

const WINDOW = 2 * HOUR;
const PAST = { after: WINDOW + 1 };

const kept = (changes = {}) => ({ kind: 'keep', ...changes });
const released = (cause, count, reason = {}) => ({ kind: 'release', reason: { cause, ...reason }, count });
const RESTORED = kept({ restore: true });

const runless = (changes = {}) => held({ run: undefined, ...changes });
const handoff = (changes = {}) => held({ state: 'handoff', ...changes });
const bare = (record) => view(record, { labels: [] });
const closed = (record) => view(record, { open: false });
const labelled = (record?) => view(record, { labels: [LABEL] });

const late = labeled(T0 + MINUTE);
const removal = unlabeled(T0 + MINUTE);
const botRemoval = unlabeled(T0 + MINUTE, BOT);
const byPerson = { events: [removal], notices: notices() };
const byUs = (replaces) => ({ events: [removal], notices: notices(noticeOf(removal, { replaces })) });
const NO_WORK = { work: NOTHING_PUSHED.work };
const NO_PUSH = { lastPush: {} };
const SILENT = { ...NO_PUSH, ...NO_WORK };
const pushedAt = (at) => ({ lastPush: { at } });
const died = { run: ended('failure'), work: NOTHING_PUSHED.work };

/** Each row has a name, a view, the facts that the rule asks for and no others, the settlement, and any terms. */
const TABLE = {
  'no claim': [
    ['no record', view(), {}, { kind: 'idle' }],
    ['a free record', view(free()), {}, { kind: 'idle' }],
    ['a free key', keyView(free()), {}, { kind: 'idle' }],
    ['an unreadable record', view(UNREADABLE), {}, { kind: 'unreadable' }, { after: 90 * DAY }],
    ['an unreadable record of a closed issue', closed(UNREADABLE), {}, { kind: 'unreadable' }],
    ['a label and no record', labelled(), {}, { kind: 'manual' }],
    [
      'a label from before the release',
      labelled(free()),
      { events: [labeled(T0 - HOUR)] },
      { kind: 'leftover' },
    ],
    ["a person's label since", labelled(free()), { events: [late], notices: notices() }, { kind: 'manual' }],
    [
      'our own late label',
      labelled(free()),
      { events: [late], notices: notices(noticeOf(late)) },
      { kind: 'leftover' },
    ],
  ],
  'a closed issue': [
    ['a live run', closed(held()), { run: running() }, kept({ until: 'kept while its holder is alive' })],
    ['an ended run', closed(held()), { run: ended('failure') }, released('closed', 'done')],
    ['no run, and a recent write', closed(runless()), {}, kept(), { after: 15 * MINUTE }],
    [
      'no run, and no recent write',
      closed(runless()),
      NO_PUSH,
      released('closed', 'done'),
      { after: 15 * MINUTE + 1 },
    ],
    ['stale: report', closed(runless({ policy: { stale: 'report' } })), NO_PUSH, released('closed', 'done')],
    ['no run, and a recent push', closed(runless()), pushedAt(T0 + 45 * MINUTE), kept()],
    [
      'a deleted issue',
      { ...view(runless()), issue: undefined, absence: 'deleted' },
      NO_PUSH,
      released('gone', 'done', { detail: 'deleted' }),
    ],
    [
      'a merge',
      view(runless({ state: 'review' }), {
        open: false,
        pulls: [pull({ state: 'merged', mergedAt: T0 + MINUTE })],
      }),
      {},
      released('merged', 'done', { pull: 2 }),
    ],
  ],
  'a review': [
    [
      'an open pull request',
      view(held({ state: 'review' }), { pulls: [pull()] }),
      {},
      kept({ until: 'released when #2 closes' }),
      { after: 90 * DAY },
    ],
    [
      'a pull request that GitHub does not link',
      view(held({ state: 'review' })),
      { work: work({ pulls: [pull()] }) },
      kept(),
    ],
    [
      'a merge that left the issue open',
      view(held({ state: 'review' })),
      { work: work({ pulls: [merged()] }) },
      { ...released('merged', 'done', { pull: 2 }), mergedAt: T0 + MINUTE },
    ],
    [
      'none',
      view(held({ state: 'review' })),
      { work: NOTHING_PUSHED.work },
      released('pull-closed', 'failure', { pull: 2 }),
    ],
  ],
  'a handoff': [
    ['just dispatched', view(handoff()), {}, kept(), { after: REDISPATCH - 1 }],
    ['no run since', view(handoff()), { newerRun: false }, { kind: 'dispatch' }, { after: REDISPATCH }],
    ['a run since', view(handoff()), { newerRun: true }, kept()],
    ['past the window', view(handoff()), NO_WORK, released('window', 'failure'), PAST],
    [
      'of a reservation, past the window',
      view(handoff({ chain: { continuation: 0 } })),
      {},
      released('window', 'uncounted'),
      PAST,
    ],
    [
      'a queued successor',
      view(handoff({ successor: run(101) })),
      { run: running({ state: 'waiting' }) },
      kept({ until: 'that run takes it over' }),
      PAST,
    ],
    [
      'an ended successor',
      view(handoff({ successor: run(101) })),
      { run: ended('cancelled'), ...NO_WORK },
      released('successor-ended', 'failure', { evidence: 'run 101 ended (cancelled)' }),
    ],
    [
      'a successor that failed before it could take over',
      view(handoff({ successor: run(101) })),
      { run: ended('failure'), ...NO_WORK },
      released('successor-ended', 'uncounted', { evidence: 'run 101 ended (failure)' }),
    ],
    [
      'of a reservation, to an ended successor',
      view(handoff({ successor: run(101), chain: { continuation: 0 } })),
      { run: ended('failure') },
      released('successor-ended', 'uncounted'),
    ],
  ],
  'no run to ask': [
    ['at the end of the window', view(runless()), {}, kept({ until: 'stale in 0s' }), { after: WINDOW }],
    ['past it', view(runless()), SILENT, released('window', 'failure', { allowed: WINDOW }), PAST],
    [
      'a push since its last write',
      view(runless()),
      pushedAt(T0 + HOUR),
      kept({ until: 'stale in 0s' }),
      { after: WINDOW + HOUR },
    ],
    [
      'past the window of that push',
      view(runless()),
      { ...pushedAt(T0 + HOUR), ...NO_WORK },
      released('window', 'failure'),
      { after: WINDOW + HOUR + 1 },
    ],
    [
      'a push before its last write',
      view(runless()),
      { ...pushedAt(T0 - HOUR), ...NO_WORK },
      released('window', 'failure'),
      PAST,
    ],
    [
      'an open pull request past it',
      view(runless(), { pulls: [pull()] }),
      NO_PUSH,
      { kind: 'review', pull: 2 },
      PAST,
    ],
    [
      'a merge past it',
      view(runless()),
      { ...NO_PUSH, work: work({ pulls: [merged()] }) },
      released('merged', 'done'),
      PAST,
    ],
    ['a key past it', keyView(runless()), SILENT, released('window', 'failure'), PAST],
    [
      'a reservation past it',
      view(runless({ state: 'reserved' })),
      {},
      released('window', 'uncounted'),
      PAST,
    ],
    [
      'a repair, which does not renew',
      view(runless({ since: T0 - WINDOW })),
      SILENT,
      released('window', 'failure'),
    ],
    ['a longer cap', view(runless({ policy: { capMs: 3 * HOUR } })), {}, kept(), { after: 6 * HOUR }],
    [
      'a shorter window',
      view(runless()),
      SILENT,
      released('window', 'failure'),
      { after: WINDOW, window: 90 * MINUTE },
    ],
    ['a window within the cap', view(runless()), {}, kept(), { after: WINDOW, window: HOUR }],
    [
      'stale: report in the record',
      view(runless({ policy: { stale: 'report' } })),
      NO_PUSH,
      kept({ stale: true }),
      PAST,
    ],
    [
      'stale: report in the terms',
      view(runless()),
      NO_PUSH,
      kept({ stale: true }),
      { ...PAST, stale: 'report' },
    ],
    [
      'stale: release over report',
      view(runless({ policy: { stale: 'report' } })),
      SILENT,
      released('window', 'failure'),
      { ...PAST, stale: 'release' },
    ],
    ['a deleted run', view(held()), { run: { state: 'deleted' } }, kept()],
    [
      'a deleted run, past the window',
      view(held()),
      { run: { state: 'deleted' }, ...NO_WORK },
      released('window', 'failure'),
      PAST,
    ],
  ],
  'a live run': [
    ['in progress', view(held()), { run: running() }, kept({ until: 'kept until the run ends' })],
    [
      'past the window, with a job at work',
      view(held()),
      { run: running(), jobs: { ended: false } },
      kept(),
      PAST,
    ],
    [
      'whose jobs have just ended',
      view(held()),
      { run: running(), jobs: { ended: true, outcome: 'failure', endedAt: T0 + HOUR } },
      kept(),
      PAST,
    ],
    [
      'that a stale read shows in its earlier attempt',
      view(held({ run: run(100, { attempt: 2 }) })),
      { run: ended('failure') },
      kept(),
    ],
  ],
  'an ended run': [
    [
      'a failure',
      view(held()),
      died,
      released('continuations', 'failure', { evidence: 'run 100 ended (failure)' }),
    ],
    [
      'a quick failure',
      view(held()),
      { ...died, run: ended('failure', T0 + MINUTE) },
      released('continuations', 'false-start'),
    ],
    [
      'a claim that it overlooked',
      view(held({ chain: { unconfirmed: 'overlooked' } })),
      died,
      released('continuations', 'uncounted'),
    ],
    [
      'progress',
      view(held({ policy: { continuations: 1 } })),
      { run: ended('timeout'), ...PUSHED, brakes: { charges: [] } },
      { kind: 'continue' },
    ],
    [
      'a pull request',
      view(held(), { pulls: [pull()] }),
      { run: ended('success') },
      { kind: 'review', pull: 2 },
    ],
    [
      'whose status is stuck',
      view(held()),
      { ...died, run: running(), jobs: { ended: true, outcome: 'cancelled', endedAt: T0 + HOUR } },
      released('cancelled', 'failure'),
      { after: 4 * HOUR },
    ],
    [
      "past GitHub's limit",
      view(held()),
      { ...died, run: running({ state: 'waiting' }) },
      released('continuations', 'failure', { outcome: 'timeout' }),
      { after: 36 * DAY },
    ],
    [
      'that reserved and failed',
      view(held({ state: 'reserved' })),
      { run: ended('failure') },
      released('reservation-unused', 'uncounted'),
    ],
    ['that reserved and succeeded', view(held({ state: 'reserved' })), { run: ended('success') }, kept()],
    [
      'that reserved long ago',
      view(held({ state: 'reserved' })),
      { run: ended('success') },
      released('window', 'uncounted'),
      PAST,
    ],
  ],
  'a missing label': [
    ['no removal shows', bare(runless()), { events: [] }, RESTORED],
    ["removed by the holder's last write", bare(runless()), { events: [unlabeled(T0)] }, RESTORED],
    ['removed under a live run', bare(held()), { run: running(), events: [removal] }, RESTORED],
    [
      'removed under a recent write',
      bare(runless()),
      { events: [removal] },
      RESTORED,
      { after: 15 * MINUTE },
    ],
    [
      'removed by a person',
      bare(runless()),
      { ...byPerson, ...NO_PUSH },
      released('label-removed', 'uncounted'),
    ],
    [
      'removed by a person from a stale claim',
      bare(runless({ policy: { stale: 'report' } })),
      { ...byPerson, ...NO_PUSH },
      released('label-removed', 'uncounted'),
      PAST,
    ],
    [
      'removed by a person from a handoff',
      bare(handoff()),
      { ...byPerson, run: ended('success') },
      released('label-removed', 'uncounted'),
      { after: REDISPATCH - 1 },
    ],
    ['removed under a recent push', bare(runless()), { events: [removal], ...pushedAt(T0 + HOUR) }, RESTORED],
    ['removed by a bot', bare(runless()), { events: [botRemoval], notices: notices(), ...NO_PUSH }, RESTORED],
    [
      'removed where no comment could vouch',
      bare(runless()),
      { events: [removal], notices: NO_COMMENT, ...NO_PUSH },
      RESTORED,
    ],
    [
      'removed by a release of this record',
      bare(runless()),
      { ...byUs(OID), ...NO_PUSH },
      released('release-completed', 'uncounted'),
    ],
    ['removed by a stalled release of another', bare(runless()), { ...byUs('older'), ...NO_PUSH }, RESTORED],
    [
      'removed after a failed run, which still counts',
      bare(held()),
      died,
      released('continuations', 'failure'),
    ],
    [
      'renamed',
      view(runless(), { labels: ['wip'] }),
      { events: [labeled(T0, BOT, 'wip')], notices: notices(noticeOf(labeled(T0, BOT))) },
      kept(),
      { label: 'wip' },
    ],
  ],
};

const settleAt = (seen, facts, { after = HOUR, ...terms } = {}) =>
  withFacts(facts, (known) => settle(seen, known, { now: T0 + after, label: LABEL, ...terms }));

describe.each(Object.entries(TABLE))('%s', (_, rows) => {
  test.each(rows)('%s', async (_, seen, facts, expected, terms = {}) => {
    const settlement = await settleAt(seen, facts, terms);
    expect(settlement).toMatchObject(expected);
    expect([settlement.restore, settlement.stale]).toEqual([expected.restore, expected.stale]);
    expect(whyOf(settlement)).toMatch(/^(?!.*(undefined|NaN))./);

    for (const fact of Object.keys(facts)) {
      expect(await settleAt(seen, { ...facts, [fact]: undefined }, terms)).toMatchObject({
        kind: 'need',
        fact,
      });
      // `anyPush` only spares a wait, so a rule can decide without it.
      if (fact === 'anyPush') continue;
      expect(await settleAt(seen, { ...facts, [fact]: FAILED }, terms), `${fact} failed`).toEqual(UNKNOWN);
    }
    expect(await settleAt({ ...seen, issue: undefined, failure: FAILED }, facts, terms)).toEqual(UNKNOWN);
  });
});

test.each([
  ['a review', held({ state: 'review' })],
  ['an ended run', held()],
])("%s goes by the read of its work if the issue's own list of pull requests failed", async (_, record) => {
  const having = (found) => settleAt(view(record, { pulls: FAILED }), { ...died, work: found });
  expect(await having(FAILED)).toEqual(UNKNOWN);
  expect((await having(work({ pulls: [pull()] }))).kind).toBe(record.state === 'review' ? 'keep' : 'review');
});

test("a person's removal of the label ends a handoff that is due to be dispatched again", async () => {
  const facts = { ...byPerson, run: ended('success'), newerRun: false };
  expect(await settleAt(bare(handoff()), facts, { after: REDISPATCH })).toMatchObject(
    released('label-removed', 'uncounted'),
  );
});

test.each([
  [{ kind: 'idle' }, false, false],
  [{ kind: 'manual' }, false, false],
  [{ kind: 'leftover' }, true, false],
  [{ kind: 'unreadable' }, false, true],
  [UNKNOWN, false, false],
  [kept(), false, false],
  [RESTORED, true, false],
  [kept({ stale: true }), false, true],
  [{ kind: 'dispatch', reason: { cause: 'no-successor' } }, true, false],
  [released('closed', 'done'), true, false],
])('%j needs a write: %s; a person: %s', (settlement, write, person) => {
  expect([needsWrite(settlement), needsPerson(settlement)]).toEqual([write, person]);
});
