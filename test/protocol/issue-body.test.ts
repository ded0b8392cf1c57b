import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayReferToIssues, type IssueRef } from '../../src/protocol/backlog/dependencies.js';
import { referencesIn } from '../../src/protocol/backlog/issue-body.js';

const REPO = 'acme/backlog';
const URL = `https://github.com/${REPO}`;

/** The issue's own repository is left out of the names. */
function read(body: string) {
  const short = ({ repo, number }: IssueRef) => (repo === REPO ? number : `${repo}#${number}`);
  const { blockers, tasks } = referencesIn(body, REPO);
  return { blockers: blockers.map(short), tasks: tasks.map(short) };
}

type Case = [body: string, ...expected: (number | string)[]];

const BLOCKED: Case[] = [
  ['Blocked by #2', 2],
  ['blocked-by: #2, #3 and #4', 2, 3, 4],
  ['BLOCKED_BY: #2 #3', 2, 3],
  ['blockedBy: [#2, #3]', 2, 3],
  ['**Depends on:** #2', 2],
  ['**Depends on**: **#2**, _#3_, and #4.', 2, 3, 4],
  ['This depends upon #2.', 2],
  ['It is currently blocked on issue #2 & PR#3', 2, 3],
  ['⛔ Waiting on #2 to land', 2],
  [':warning: Requires #2', 2],
  ['Dependent on #2/#3', 2, 3],
  ['#2 blocks this', 2],
  ['Waiting for the completion of #2', 2],
  ['Blocked until #2 is merged', 2],
  ["We can't start because it is blocked by #2", 2],
  ['Not ready, blocked by #2', 2],
  ['Add the client (depends on #2), like #9', 2],
  ['Part of #1, depends on #2', 2],
  ['Part of #1\nDepends on #2\nBlocks #3', 2],
  ['Parent: #1 | Dependencies: #2 | Blocks: #3', 2],
  ['#5 is done, so this now depends on #2', 2],
  ['Depends on #2 (the API, see #9), #3 (the client)', 2, 3],
  ['Depends on the API (#2) and the client (#3)', 2, 3],
  ['Depends on: the ingest in #5 for IDs, and `--dry-run` support from #9.', 5, 9],
  ['Blocked by design review and #3', 3],
  ['Depends on #2 so that the helpers exist', 2],
  ['Blocked by #2. Related to #7', 2],
  ['Blocked by #2, related to #7 and #8', 2],
  ['Blocked by #2, reported in #7', 2],
  ['Blocked by #2 and blocks #3', 2],
  ['Blocked by #2 and #5 depends on this', 2],
  ['Depends on #2 but not #3 or #4', 2],
  ['Depends on #2 and is blocked by #3', 2, 3],
  ['Blocked by ~~#2~~, #3', 3],
  ['Takes ~2 days, blocked by #2, costs ~5 dollars', 2],
  ['Blocked by <!-- a number --> #2', 2],
  ['Blocked by \\#2', 2],
  ['Blocked by&nbsp;#2', 2],
  ['This is blocked\nby #2,\n#3', 2, 3],
  ['Blocked by #2, #2, gh-2 and ACME/Backlog#2', 2],
  ['Blocked by other/repo.js#2 and GH-3', 'other/repo.js#2', 3],
  [`Blocked by ${URL}/issues/2, <${URL}/pull/3/files>.`, 2, 3],
  [`Blocked by ${URL}/issues/2#issuecomment-77`, 2],
  ['Blocked by https://git.example.com/acme/api/issues/2', 'acme/api#2'],
  [`Depends on [the API, not #9](${URL}/issues/2) and [this][1]\n\n[1]: ${URL}/pull/3`, 2, 3],
  ['\uFEFF## Dependencies\r\n\r\n- #2\r\n- #3\r\n', 2, 3],
  ['### Blocked by\n\n#2, #3\n\n### Notes\n\n#4', 2, 3],
  ['## 🔗 3. Dependencies / Blockers (if any)\n1. #2 — the API\n2. The client: #3\n3. Docs (#4)', 2, 3, 4],
  ['Prerequisites\n---\nThese must all be merged before we start:\n\n- [ ] #2\n- [x] #3', 2],
  [
    '## Dependencies\n- Blocked by #2\n- Blocks #3\n- #4 depends on this\n- #5 (related)\n- #6: not a blocker',
    2,
  ],
  ['## Dependencies\n- #2\n\n**Blocks:**\n- #3', 2],
  ['## Dependencies\n- Backend\n  - #2\n    - #9\n- Blocks:\n  - #3', 2],
  ['## Dependencies\n### Upstream\n- #2\n### Downstream\n- #3', 2],
  ['## Blockers\n#2 must land first. See #9.\n\n---\n#3', 2],
  ['## Blocked by #2\n- #3', 2],
  ['**Blockers**\n- #2\n\nText\n\n- #3', 2],
  ['Depends on:\n#2\n#3\nParent: #1', 2, 3],
  ['Some text. This issue depends on the following issues:\n\n* #2\n* #3', 2, 3],
  ['- Depends on:\n  - #2\n- #3', 2],
  ['- [ ] Depends on: #2', 2],
  ['<details><summary>Dependencies</summary>\n\n- #2\n\n</details>', 2],
  ['<p>Blocked by #2</p>', 2],
  ['Takes a Vec<S>.\n\nBlocked by #2', 2],
  ['| Field | Value |\n|-|-|\n| Blocked by | #2, #3 |\n| Blocks | #4 |', 2, 3],
  ['| Size | Depends on | Blocks |\n|-|-|-|\n| M | #2 | #3 |', 2],
  ['## Dependencies\n| Issue | Why |\n|-|-|\n| #2 | Like #9 |', 2],
];

const NEITHER = [
  '',
  'not blocked by #2',
  'This is **not** currently blocked by #2',
  "It doesn't depend on #2",
  'This is not\nblocked by #2',
  'no longer depends on #2',
  'Was blocked by #2',
  'Unblocked by #2',
  'Is this blocked by #2?',
  'Check if this depends on #2',
  'Blocks #2',
  'Blocker for #2',
  'Dependency of #2',
  'Update dependencies: #2',
  'No dependencies: #2 is separate',
  '#5 depends on this',
  '#5 is blocked by #6',
  'Issue #5 (the API) is blocked by #6 and depends on #7',
  'Note that #5 depends on #6',
  'Blocks #5, which depends on #6',
  'Close the issues that depend on #2',
  'Depends on nothing. See #4',
  'Depends on: none, but #4 is close',
  'Depends on: n/a, #4',
  'Dependencies: none (related: #4)',
  'Depends on: —\nBlocks: #3',
  'The output depends on the locale (see #4)',
  'It depends on whether #4 is wanted',
  'It depends on the theme, and #4 shows how',
  'Use #123456 for the border',
  'The shade depends on the colour #123456',
  'Depends on #12ab34, #0 or #99999999999',
  'Write "Blocked by #2" to add one',
  '`Blocked by #2`',
  'Blocked by `#2`',
  'Blocked by <code>#2</code>',
  '```\nBlocked by #2\n```',
  '    Blocked by #2',
  '> Blocked by #2\nand depends on #3',
  '<blockquote>\n\nBlocked by #2\n\n</blockquote>',
  '<!--\n\nBlocked by #2\n\n-->',
  '<!-- Blocked by #2',
  'Text <!-- Blocked by #2 -->',
  '~~Blocked by #2~~',
  '~Blocked by #2~',
  '<del>Blocked by #2</del>',
  'Blocked by ~~#2~~\n- #3',
  'Blocked by https://example.com/docs/page#2',
  'Blocked by https://codeberg.org/other/repo/issues/2',
  'Blocked by [#2](https://tracker.example.com/2)',
  '### Dependencies\n\n_No response_\n\n### Related\n\n#4',
  '## Dependencies\nNone. #4 is related.\n\n- #5',
  '## Dependencies\n- Required by #8\n- Needed for: #9\n- Used in #10\n- Sub-issue of #11\n- Independent of #12',
  '### Prerequisites\n- [ ] I have read the notes in #100',
  '## Update dependencies\n- #2',
  '## Depends on this\n- #2',
  'Not blocked by:\n- #2',
  'These depend on this:\n- #2',
  '- #5: the API. Depends on #6\n  - Blocked by #7',
  '### #5 The API\nDepends on #6',
  '| Issue | Depends on |\n|-|-|\n| #5 | #4 |',
  '| Step | Depends on |\n|-|-|\n| API | #4 |\n| Client | #5 |',
  '- #12',
  '- [x] #12',
  '- [X] Blocked by #2',
  '- [x] I have read #100',
  '- [ ] I have read the guide (#100)',
  '- [ ] check this still works after #12 lands',
  '- [ ] Port the fix from #12',
  '- [ ] Add the API (see #12)',
  '- [ ] Add the API, related: #12',
  '- [ ] ~~#12~~',
  '> - [ ] #12',
  '```\n- [ ] #12\n```',
  '[ ] #12',
];

const TASKS: Case[] = [
  ['- [ ] #2\n- [x] #3\n* [ ] other/repo#4', 2, 'other/repo#4'],
  ['1. [ ] **#12** Add the API, like #9', 12],
  ['- [ ] #12, #13', 12, 13],
  ['- [ ] Add the API (#12)', 12],
  ['- [ ] Add the API: #12', 12],
  ['- [ ] Add the API — issue #12.', 12],
  [`- [ ] [Add the API](${URL}/issues/12)`, 12],
  ['- [x] Phase one\n  - [ ] #12', 12],
  ['- [ ] #12 (depends on #11)\n  - Blocked by #10', 12],
  ['- [ ] Add the API (#12), blocked by #11', 12],
  [`\`\`\`[tasklist]\n### Tasks\n- [ ] ${URL}/issues/12\n- [x] #13\n\`\`\``, 12],
];

test.each(BLOCKED)('%j has blockers', (body, ...blockers) => {
  expect(read(body)).toEqual({ blockers, tasks: [] });
  expect(mayReferToIssues(body)).toBe(true);
});

test.each(TASKS)('%j has tasks', (body, ...tasks) => {
  expect(read(body)).toEqual({ blockers: [], tasks });
  expect(mayReferToIssues(body)).toBe(true);
});

test.each(NEITHER)('%j has neither', (body) => {
  expect(read(body)).toEqual({ blockers: [], tasks: [] });
});

test('a title ends the list of blockers, and tasks may follow', () => {
  expect(read('## Blocked by\n- [ ] #2\n\n**Tasks**\n- [ ] #3')).toEqual({ blockers: [2], tasks: [3] });
});

test.each([
  'It crashes, as in #12.',
  'It depends on the locale.',
  '- [ ] Add tests',
  '- [x] I have read #100',
  'See #4: we await the block.',
])('%j is not worth parsing', (body) => expect(mayReferToIssues(body)).toBe(false));

test('a body that is not worth parsing has no references', () => {
  const phrases = [
    'Blocked by',
    'blocKed on',
    'depends on',
    'waiting for',
    'requires',
    'deps:',
    'pre-requisite:',
    '- [ ]',
  ];
  const references = ['#2', 'a/b#2', 'GH-2', `${URL}/issues/2`, `[a](${URL}/pull/2)`];
  // Each disguise respells one character, or puts markup before it, in a way that a parser might see through.
  const disguise = fc.constantFrom<(character: string) => string>(
    (character) => character,
    (character) => `&#${character.charCodeAt(0)};`,
    (character) => `&#x${character.charCodeAt(0).toString(16)};`,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
    (character) => ({ '/': '&sol;', '#': '&num;', K: '\u212A', s: '\u017F' })[character] ?? character,
    ...['\\', '<!---->', '<b>', '\n', '\u200B'].map((markup) => (character: string) => markup + character),
    (character) => `**${character}**`,
  );
  const disguised = (texts: string[]) =>
    fc.tuple(fc.constantFrom(...texts), fc.nat(), disguise).map(([text, place, change]) => {
      const at = text.length - 1 - (place % Math.min(text.length, 12));
      return text.slice(0, at) + change(text.charAt(at)) + text.slice(at + 1);
    });
  const bodies = fc.tuple(disguised(phrases), disguised(references)).map((parts) => parts.join(' '));
  fc.assert(
    fc.property(
      bodies,
      (body) => mayReferToIssues(body) || Object.values(referencesIn(body, REPO)).flat().length === 0,
    ),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  'depends on ',
  'blocked by #1, ',
  'deps: (',
  '#1 ',
  '(',
  '[',
  '[a](',
  'a <!--',
  '<a ',
  '~a ',
  '*a ',
  '`a',
  '- ',
  '> ',
  'a/',
  'https://',
  '- [ ] #1\n',
  'a|b\n-|-\n',
  '[a]: b\n',
  'is\n',
])('the longest body of %j is read in time', (piece) => {
  const body = `Blocked by #2\n\n${piece.repeat(65_520 / piece.length)}`;
  const started = performance.now();
  expect(read(body).blockers).toContain(2);
  // Linear time is some tens of milliseconds. The margin is for a busy machine.
  expect(performance.now() - started).toBeLessThan(2000);
});
