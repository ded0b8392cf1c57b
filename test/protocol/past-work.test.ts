import { expect, test } from 'vitest';
import { pastWork, recordedMerge } from '../../src/protocol/backlog/eligibility.js';
import { PARKED_LABEL } from '../../src/protocol/settings.js';
import { agent, recordOf, stage } from '../harness/stage.js';
import {
  branch,
  BRANCH,
  ending,
  FAILED,
  free,
  LABEL,
  merged,
  pull,
  T0,
  UNKNOWN,
  view,
  withFacts,
  work,
} from './builders.js';

const MERGED = { merged: { pull: 2, at: T0 } };
const LEFT = { unharvested: { branch: BRANCH, after: T0 } };
const EMPTY = { emptySuccess: true, ending: ending({ startedAt: T0 }) };
const PARKED = { tally: { parked: true } };
const pushed = (...pulls) => ({ work: work({ branches: [branch()], pulls }) });
const draft = pull({ draft: true });

/** Each row has the facts that the rule asks for, and no others. */
test.each([
  ['nothing', view(), { work: work() }, {}],
  ["a failed chain's branch", view(free()), pushed(), {}],
  ['an open pull request', view(), pushed(pull()), { inFlight: [pull()] }],
  ["somebody's draft", view(free({ draft: 7 })), pushed(draft), { inFlight: [draft] }],
  ['the draft that a chain left', view(free({ draft: 2 })), pushed(draft), {}],
  ['that draft, made ready', view(free({ draft: 2 })), pushed(pull()), { inFlight: [pull()] }],
  ['a merge with no record', view(), pushed(merged()), { merged: 2 }],
  ['two merges', view(), pushed(merged(T0 + 2), merged(T0 + 1, { number: 3 })), { merged: 2 }],
  ['a merge that only the record shows', view(free(MERGED)), { work: work() }, { merged: 2 }],
  [
    'a merge and a reopening',
    view(free(MERGED)),
    { work: work({ pulls: [merged(T0)], reopenedAt: T0 + 1 }) },
    {},
  ],
  ['a reopening and a merge', view(free(MERGED)), { work: work({ reopenedAt: T0 - 1 }) }, { merged: 2 }],
  ['a merge and a retry', view(free({ tally: { retriedAt: T0 } })), pushed(merged(T0)), {}],
  ['a retry and a merge', view(free({ tally: { retriedAt: T0 } })), pushed(merged(T0 + 1)), { merged: 2 }],
  ['a merge while it was parked', view(free(PARKED)), pushed(merged(T0 + 1)), { merged: 2 }],
  ['an unharvested branch', view(free(LEFT)), pushed(), { unharvested: BRANCH }],
  ['that branch, deleted', view(free(LEFT)), { work: work() }, {}],
  ['that branch, proposed and refused', view(free(LEFT)), pushed(pull({ state: 'closed' })), {}],
  ['that branch, merged', view(free(LEFT)), pushed(merged()), { merged: 2 }],
  [
    'that branch, parked',
    view(free({ ...LEFT, ...PARKED }), { labels: [PARKED_LABEL] }),
    pushed(),
    { unharvested: BRANCH },
  ],
  ['that branch, handed back', view(free({ ...LEFT, ...PARKED })), pushed(), {}],
  ['an empty success', view(free(EMPTY)), { work: work() }, {}],
  [
    'its push, shown late',
    view(free(EMPTY)),
    { ...pushed(), unharvested: { branch: BRANCH } },
    { unharvested: BRANCH },
  ],
  ['its branch, with no commits', view(free(EMPTY)), { ...pushed(), unharvested: {} }, {}],
])('past work: %s', async (_, seen, facts, expected) => {
  expect(await withFacts(facts, (known) => pastWork(seen, known))).toEqual({ inFlight: [], ...expected });
  for (const fact of Object.keys(facts)) {
    expect(await withFacts({ ...facts, [fact]: undefined }, (known) => pastWork(seen, known))).toEqual({
      kind: 'need',
      fact,
    });
    expect(await withFacts({ ...facts, [fact]: FAILED }, (known) => pastWork(seen, known))).toEqual(UNKNOWN);
  }
});

test('a recorded merge stands with no read, unless the issue has ever been reopened', () => {
  expect([false, true].map((reopened) => recordedMerge(view(free(MERGED), { reopened })))).toEqual([
    2,
    undefined,
  ]);
});

test('clearing a label that was applied by hand keeps the draft that the last chain left', async () => {
  const { sim, repo, issue, operator } = stage();
  const holder = agent(repo, 'a');
  await holder.claim();
  const { number } = repo.openPull({ head: BRANCH, draft: true, closes: 1 });
  sim.advance({ minutes: 10 });
  await holder.finish({ outcome: 'failure' });
  sim.advance({ minutes: 1 });
  issue.label(LABEL);
  sim.advance({ minutes: 1 });
  const before = recordOf(repo).draft;
  await operator.release();
  expect([before, recordOf(repo).draft]).toEqual([number, number]);
});
