import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { isTampered } from '../../src/protocol/backlog/admission.js';
import { isByPerson, questionComment, remarksAfter } from '../../src/protocol/chain/question.js';
import { failureIn } from '../../src/protocol/chain/job-log.js';
import { callsAgent, failsOnBase, unanswered } from '../../src/protocol/chain/requests.js';
import { DEFAULTS } from '../../src/protocol/settings.js';
import { BOT, BRANCH, FAILED, HEAD, issue, PERSON, T0, tally, UNKNOWN, withFacts } from './builders.js';

const author = { ...PERSON, owner: false, insider: true };
const remark = (changes = {}) => ({ id: 'R1', author, body: 'Words', at: T0, hidden: false, ...changes });
const check = (result, changes = {}) => ({ name: 'unit', workflow: 'CI', startedAt: T0, result, ...changes });
const GREEN = {
  ...{ number: 2, open: true, branch: BRANCH, base: 'main', head: HEAD, fork: false, conflicts: false },
  ...{ checks: [], comments: [], reviews: [], threads: [] },
};
const RED = { checks: [check('failed')] };

test.each([
  ['nothing wrong', {}, [], []],
  ['a failing check', RED, [], ['checks']],
  [
    'a failure that a later run has mended',
    { checks: [check('passed', { startedAt: T0 + 1 }), check('failed')] },
    [],
    [],
  ],
  [
    'a failure whose second run is queued',
    { checks: [check(undefined, { startedAt: undefined }), check('failed')] },
    [],
    [],
  ],
  [
    "a failure beside another workflow's job of that name",
    { checks: [check('failed'), check('passed', { workflow: 'Docs' })] },
    [],
    ['checks'],
  ],
  [
    'the failure of a workflow that a review started',
    { checks: [check('failed', { event: 'pull_request_review' })] },
    [],
    [],
  ],
  ['a failure on a commit that a record has as served', RED, [`checks ${HEAD}`], []],
  ['a failure on a new head', { ...RED, head: 'c3' }, [`checks ${HEAD}`], ['checks']],
  ['a conflict that is not known yet', { conflicts: undefined }, [], []],
  ['checks that cannot be read', { checks: FAILED }, [], []],
  [
    'all three',
    { ...RED, conflicts: true, reviews: [remark({ state: 'changes' })] },
    [],
    ['review', 'conflict', 'checks'],
  ],
  [
    'a served request on a new head',
    { reviews: [remark({ state: 'changes' })], head: 'c3' },
    ['review R1'],
    [],
  ],
])('what is unanswered, with %s', (_, pull, served, causes) => {
  expect(unanswered({ ...GREEN, ...pull }, tally({ served })).map(({ cause }) => cause)).toEqual(causes);
});

test.each([
  ['/agent rename it', true],
  ['Thanks.\r\n  /Agent: rename it\r\n', true],
  ['/agent', true],
  ['Ask /agent later', false],
  ['> /agent rename it\n\nDone by hand.', false],
  ['```\n/agent rename it\n```', false],
  ['<!--\n/agent rename it\n-->', false],
  ['/agents/list.md has it', false],
])('%j calls the agent: %s', (body, expected) => expect(callsAgent(body)).toBe(expected));

test.each([
  ['fails', [[check('failed', { event: 'push' })]], true],
  ['failed, and runs on a newer commit', [[check(undefined)], [], [check('failed')]], true],
  ['failed, and has been mended', [[check('passed')], [check('failed')]], false],
  ['fails under another name', [[check('failed', { name: 'lint' })]], false],
])('a check that on the base %s', (_, base, expected) =>
  expect(failsOnBase(check('failed'), base)).toBe(expected),
);

const logOf = async (text: string, size = 7) =>
  failureIn(Readable.from(text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? []));
const noise = (lines: number) => 'ok - error handling works, 0 failed\n'.repeat(lines);

test("a log's excerpt has the failing step's first sign and its end, and not the clean-up", async () => {
  const log = [
    '\ufeff##[group]Run npm ci\nnpm warn error in a passing step\n',
    `##[group]Run npm test\n${noise(500)}\u001b[31mAssertionError: 1 is not 2\u001b[0m\r\n    at sum.js:3\n${noise(500)}`,
    `1 failing\n##[error]Process completed with exit code 1.\nPost job cleanup.\n${'cleaning\n'.repeat(500)}`,
  ]
    .join('')
    .replace(/^(\ufeff?)(?=.)/gm, '$12027-01-02T03:04:05.6789012Z ');
  const excerpt = await logOf(log);
  expect(excerpt).toMatch(
    /Run npm test\n\[…\]\nAssertionError: 1 is not 2\n {4}at sum.js:3[^]*1 failing\n##\[error\].*1\.$/,
  );
  expect(excerpt).not.toMatch(/2027-|passing step|cleaning/);
  expect(excerpt).toBe(await logOf(log, 60_000));
});

test.each([
  ['one endless line', 'x'.repeat(3e6)],
  ['nothing but errors', '##[error]Process completed: error\n'.repeat(2e4)],
  ['no error', noise(2e4)],
])('the excerpt of a log of %s is short', async (_, log) => {
  const { length } = await logOf(log, 60_000);
  expect([length > 0, length < 5000]).toEqual([true, true]);
});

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
