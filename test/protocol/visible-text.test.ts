import fc from 'fast-check';
import { expect, test } from 'vitest';
import { visibleText, visibleTitle } from '../../src/protocol/backlog/visible-text.js';

const tags = (text) => [...text].map((char) => String.fromCodePoint(0xe0000 + char.charCodeAt(0))).join('');
const ENGLAND = `\u{1f3f4}${tags('gbeng')}\u{e007f}`;

test.each([
  ['a comment in a line', 'a <!-- hidden --> b'],
  ['a comment of several paragraphs', 'a\n\n<!--\nhidden\n\n```\nhidden\n```\n-->\nb'],
  ['a comment over lines of a paragraph', 'a <!-- hidden\nhidden --> b'],
  ['a comment in a quote and a list', '> a <!-- hidden -->\n\n- <!-- hidden\n  hidden -->\n- b'],
  ['a comment that never closes', 'a b\n\n<!-- hidden\n\nhidden'],
  ['a comment that Markdown cannot close', 'a b\n\n<div>\n<!--\n\nhidden -->\n\nhidden'],
  ['a comment between backticks in different cells', '|a|b|c|\n|-|-|-|\n|`x|<!-- hidden -->|y`|'],
  ['a comment after a lone backtick', 'a ` <!-- hidden --> b'],
  ['a comment after an escaped backtick', 'a \\` <!-- hidden --> ` b'],
  ['a comment after an empty one', 'a <!--> <!-- hidden --> b'],
  ['a comment in struck text', 'a ~x <!-- hidden --> y~ ~~<!-- hidden -->~~ b'],
  ['a comment in a link', 'a [<!-- hidden -->x](https://example.com) b'],
  ['a comment in a block of HTML', '<details><summary>a</summary><!-- hidden -->b</details>'],
  ['a comment after CRLF and a BOM', '\ufeff<!-- hidden -->\r\na\r\n<!-- hidden\r\n-->b'],
  [
    'an instruction, a declaration and CDATA',
    'a <? hidden ?> <!X hidden> <![CDATA[ hidden ]]>\n\n<?hidden?>\nb',
  ],
  ['link-style comments', 'a\n\n[//]: # (hidden)\n[comment]: <> "hidden"\n[hidden]: #\n\nb'],
  ['a link-style comment of several lines, in a quote', 'a\n\n> [//]:\n> <>\n> (hidden\n> hidden)\n\nb'],
  ['a second definition of a link', 'a [x] b\n\n[x]: https://example.com\n[x]: # (hidden)'],
  ['a definition that only code or a comment uses', 'a `[x]` <!-- [x] --> b\n\n[x]: # (hidden)'],
  ['a footnote that nothing refers to', 'a b\n\n[^1]: hidden is this text'],
])('%s is left out', (_, text) => {
  expect(visibleText(text)).toMatch(/a[^]*b/);
  expect(visibleText(text)).not.toContain('hidden');
});

test.each([
  [`a${tags('hidden')}b`, 'ab'],
  ['a\u200b\u200d\u2060\u00ad\u202e\ufe01\u{e0100}\u3164b', 'ab'],
  ['a&#8203;&#xE0041;b &#65; &#9999999;', 'ab &#65; &#9999999;'],
  [`\u{1f3f4}${tags('hidden')}\u{e007f}`, '\u{1f3f4}'],
  [`\`a\u200b${tags('hidden')}\``, '`a\u200b`'],
])('%j reads as %j', (text, seen) => expect(visibleText(text)).toBe(seen));

test.each([
  'A `<!-- span -->`, and\n\n```html\n<!-- fenced -->\n[//]: # (x)\n\u200b\n```\n\n    <!-- indented -->',
  '- ```\n  <!-- in a list -->\n  ```',
  'An escaped \\<!-- comment -->, an arrow --> and a lone <!-- opening',
  'A [link][x], a [shortcut] and a note[^1].\n\n[x]: https://example.com/x "Its title"\n[Shortcut]: /y\n\n[^1]: The note itself.',
  'Vec<T>, <details><summary>Log</summary>text</details>, a <b>tag</b> and &amp;\n\n\n\n  * odd   spacing\t',
  `Emoji \u{1f469}\u200d\u{1f4bb} \u2764\ufe0f 1\ufe0f\u20e3 ${ENGLAND}, and \u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645`,
])('what is shown stays as it was written: %j', (text) => expect(visibleText(text)).toBe(text));

test('a title loses only its invisible characters', () => {
  expect(visibleTitle(`\`a${tags('x')}\u200b\` <!-- b --> &#8203;`)).toBe('`a` <!-- b --> &#8203;');
});

test('no text loses a word that is in a fence at its start, or keeps one from a comment there', () => {
  const pieces = [
    '<!--',
    '-->',
    '`',
    '```',
    '\n',
    '\n\n',
    '> ',
    '- ',
    '[x]: ',
    '[x]',
    '<?',
    '>',
    '|',
    '\u200b',
    'word ',
    '~',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (rest) => {
      const seen = visibleText(`~~~\n<!-- kept -->\n~~~\n<!-- hidden -->\n\n${rest.join('')}`);
      expect([seen.includes('<!-- kept -->'), seen.includes('hidden')]).toEqual([true, false]);
    }),
    { seed: 20, numRuns: 300 },
  );
});
