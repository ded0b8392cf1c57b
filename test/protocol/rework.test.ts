import { expect, test } from 'vitest';
import { isTampered } from '../../src/protocol/backlog/admission.js';
import { isByPerson, questionComment, remarksAfter } from '../../src/protocol/chain/question.js';
import { reworkNeed, tallyAfterRework } from '../../src/protocol/chain/rework.js';
import { DEFAULTS } from '../../src/protocol/settings.js';
import {
  BOT,
  BRANCH,
  chain,
  FAILED,
  HEAD,
  issue,
  PERSON,
  T0,
  tally,
  UNKNOWN,
  withFacts,
} from './builders.js';

const author = { ...PERSON, owner: false, insider: true };
const remark = (changes = {}) => ({ id: 'R1', author, body: 'Words', at: T0, hidden: false, ...changes });
const request = (changes = {}) => ({ ...remark(), requestsChanges: true, authorWrites: true, ...changes });
const check = (failed: boolean, changes = {}) => ({
  name: 'unit',
  workflow: 'CI',
  startedAt: T0,
  failed,
  ...changes,
});
const GREEN = {
  number: 2,
  open: true,
  branch: BRANCH,
  base: 'main',
  head: HEAD,
  fork: false,
  conflicts: false,
  checks: [],
  verdicts: [],
};
const RED = { checks: [check(true)] };

test.each([
  ['nothing wrong', {}, {}, 'none'],
  ['a failing check', RED, {}, 'checks'],
  [
    'a failure that a later run has mended',
    { checks: [check(false, { startedAt: T0 + 1 }), check(true)] },
    {},
    'none',
  ],
  [
    'a failure whose second run is queued',
    { checks: [check(false, { startedAt: undefined }), check(true)] },
    {},
    'none',
  ],
  [
    "a failure beside another workflow's job of that name",
    { checks: [check(true), check(false, { workflow: 'Docs' })] },
    {},
    'checks',
  ],
  ['a failure that was served', RED, { served: [`checks ${HEAD}`] }, 'none'],
  ['a failure on a new head', { ...RED, head: 'c3' }, { served: [`checks ${HEAD}`] }, 'checks'],
  ['a conflict and a failure', { ...RED, conflicts: true }, {}, 'conflict'],
  ['a conflict that is not known yet', { conflicts: undefined }, {}, 'none'],
  ['a request and a conflict', { verdicts: [request()], conflicts: true }, {}, 'review'],
  ['an approval', { verdicts: [request({ requestsChanges: false })] }, {}, 'none'],
  ["a stranger's request", { verdicts: [request({ authorWrites: false })] }, {}, 'none'],
  ["a bot's request", { verdicts: [request({ author: BOT })] }, {}, 'none'],
  [
    'a served request on a new head',
    { verdicts: [request()], head: 'c3' },
    { served: ['review R1'] },
    'none',
  ],
  ['a second request', { verdicts: [request(), request({ id: 'R2' })] }, { served: ['review R1'] }, 'review'],
  ['checks that cannot be read', { checks: FAILED }, {}, 'unknown'],
  ['the same, and a request', { checks: FAILED, verdicts: [request()] }, {}, 'review'],
  ['a failure at the limit', RED, { reworks: 2 }, 'park'],
  ['nothing wrong at the limit', {}, { reworks: 2 }, 'none'],
  ['a failure in a closed one', { ...RED, open: false }, {}, 'none'],
  ['a failure in a fork', { ...RED, fork: true }, {}, 'none'],
  ['a failure on the default branch', { ...RED, branch: 'main' }, {}, 'none'],
])('rework for %s', (_, pull, counts, expected) => {
  const need = reworkNeed({ ...GREEN, ...pull }, tally(counts), { allowed: 2, defaultBranch: 'main' });
  expect(need.kind === 'due' ? need.rework.cause : need.kind).toBe(expected);
});

test.each([
  ['failure', 'success', 0, true],
  ['false-start', 'failure', 0, true],
  ['uncounted', 'outage', 2, false],
  ['false-start', 'skipped', 1, false],
  ['false-start', 'skipped', 2, true],
])(
  'a rework that counts as %s, after %s and %i false starts, is used up: %s',
  (count, outcome, falseStarts, used) => {
    const record = {
      chain: chain({ rework: { cause: 'checks', keys: ['k'] } }),
      tally: tally({ falseStarts }),
    };
    const { reworks, served } = tallyAfterRework(record, count, { cause: 'other', outcome });
    expect([reworks, served]).toEqual(used ? [1, ['k']] : [undefined, undefined]);
  },
);

test.each([
  ['plain words', {}, true],
  ["a bot's words", { author: BOT }, false],
  ["a deleted account's words", { author: undefined }, false],
  ['hidden words', { hidden: true }, false],
  ['a status comment', { body: 'Claimed\n\n<!-- issue-claims {"state":"working"} -->' }, false],
  ['a question', { body: questionComment('Why?', '1') }, false],
  ['a quoted question', { body: questionComment('Why?', '1').replace(/^/gm, '> ') }, true],
])("%s are a person's own: %#", (_, changes, expected) => {
  expect(isByPerson(remark(changes))).toBe(expected);
});

test("what follows a question goes by its comment's place, and without that by time", () => {
  const all = [
    remark({ id: 'before' }),
    remark({ id: 'Q' }),
    remark({ id: 'tie' }),
    remark({ id: 'later', at: T0 + 1000 }),
  ];
  const after = (comment?: string) =>
    remarksAfter({ text: '', at: T0, session: 'a', comment }, all).map(({ id }) => id);
  expect([after('Q'), after('deleted')]).toEqual([['tie', 'later'], ['later']]);
});

const STRANGER = { login: 'stranger', bot: false, owner: false, insider: false };
const edit = (minutes: number, actor = STRANGER) => ({ type: 'edited', at: T0 + minutes * 60_000, actor });
const letIn = (minutes: number) => ({
  type: 'labeled',
  label: 'agent',
  at: T0 + minutes * 60_000,
  actor: PERSON,
});

test.each([
  ['no edit', [letIn(-9)], false, false],
  ['an edit that the claimant could see', [letIn(-9), edit(-5)], false, false],
  ['an edit during the chain', [letIn(-9), edit(5)], false, true],
  ['the same, of an issue that was claimed by number', [edit(5)], false, true],
  ['the same, let in again', [edit(5), letIn(6)], false, false],
  ["a collaborator's edit", [letIn(-9), edit(5, PERSON)], false, false],
  ['an edit by an author who can write', [edit(5)], true, false],
  ['events that cannot be read', FAILED, false, UNKNOWN],
])('tampering, with %s', async (_, events, authorWrites, expected) => {
  const theirs = issue({ author: STRANGER, labels: ['agent'] });
  const terms = { settings: DEFAULTS, viewer: 'me' };
  const writes = [PERSON.login, ...(authorWrites ? [STRANGER.login] : [])];
  const rule = (known) => isTampered({ target: 1, issue: theirs }, { startedAt: T0 }, known, terms);
  expect(await withFacts({ events, writes }, rule)).toEqual(expected);
});
