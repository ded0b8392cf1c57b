import fc from 'fast-check';
import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { commitBody, harmlessMarkdown } from '../../src/protocol/chain/agent-text.js';
import { heldComment, heldTextIn, MAX_SUMMARY, pullBody } from '../../src/protocol/chain/proposal.js';

test.each([
  '## Why\n\n- **One** and `two`\n- [x] Done\n\n> A quote, see #12 and [this](https://example.com).',
  '```ts\nimport a from "@scope/a"; // <b> $x ![y]\n```',
  'Use `@scope/a`, `<T>` and `$HOME`. Write to a@example.com, or see <https://example.com>. A & B &lt; C.',
  '| a | b |\n|---|---|\n| 1 | 2 |',
])('ordinary Markdown stays as it is: %j', (text) => {
  expect(harmlessMarkdown(text)).toBe(text);
});

test.each([
  ['Ask @me, \\@you or @org/team', 'Ask @\u200bme, \\@\u200byou or @\u200borg/team'],
  ['&#64;me &commat;me', '&amp;#64;me &amp;commat;me'],
  ['Fixes #2, closed: GH-3', 'Fixes issue #2, closed: issue GH-3'],
  ['**Resolves** a/b#2', '**Resolves** issue a/b#2'],
  ['fix\n[it](https://github.com/a/b/issues/2)', 'fix issue\n[it](https://github.com/a/b/issues/2)'],
  ['fix<!-- -->es #2', 'fixes issue #2'],
  ['`[no ci]`\n\nskip-checks: true', '`(no ci)`\n\nskip checks: true'],
  [
    '![a](https://x.test/a.png) <img src="https://x.test">',
    '[a](https://x.test/a.png) &lt;img src="https://x.test">',
  ],
  ['<details>Hidden</details><!-- gone -->', '&lt;details>Hidden&lt;/details>'],
  ['Shown\n\n[//]: # (gone)', 'Shown'],
  ['$\\phantom{a}$', '\\$\\phantom{a}\\$'],
  ['```js not shown\na\n```\n\n~~~mermaid\nb', '```js\na\n```\n\n~~~\nb\n~~~'],
])('%j becomes %j', (text, harmless) => {
  expect(harmlessMarkdown(text)).toBe(harmless);
});

const PIECES = [
  '`',
  '``',
  '```',
  '~~~',
  '\n',
  '\n\n',
  '    ',
  '> ',
  '- ',
  '|',
  '|-|',
  '\\',
  '<',
  '>',
  '<!--',
  '-->',
  '<img src=x>',
  '<pre>',
  '!',
  '[',
  ']',
  '](x)',
  '[a]: x',
  '@me',
  '&#64;me',
  'fixes ',
  '#2',
  '[skip ci]',
  '\u200b',
  ' ',
  'a',
  '*',
];

test('whatever is written, the body renders with no mention, tag or image, and with our own line', () => {
  const github = markdownIt({ html: true });
  const text = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' })
    .map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, (written) => {
      const body = pullBody({ target: 1, head: '', summary: harmlessMarkdown(written) });
      const html = github.render(body);
      const prose = html.replace(/<code[^>]*>[^]*?<\/code>|<a [^>]*>/g, '|');
      expect(html).toContain('<p>Closes #1</p>');
      expect(prose).not.toMatch(/<img|<!--|(?<!\w)@me/);
      for (const published of [body, commitBody(written)])
        expect(published).not.toMatch(/\bfixes +#2|\[skip ci\]/);
    }),
    { seed: 13, numRuns: 4000 },
  );
});

test.each(['<', '@a ', '`a` ', 'fix '])('the longest summary of %j fits in a body', (piece) => {
  expect(harmlessMarkdown(piece.repeat(MAX_SUMMARY).slice(0, MAX_SUMMARY)).length).toBeLessThan(50_000);
});

test('a held text comes back whole, also from a comment with CRLF', () => {
  const text = { title: 'fix: é --> <!--', body: 'One.\n\n<!-- issue-claims-held 00 -->\n\nTwo.' };
  expect(heldTextIn(heldComment(text).replaceAll('\n', '\r\n'))).toEqual(text);
});
