/** Takes out of Markdown what GitHub does not show, and leaves the rest as it was written. */
import type { Token } from 'markdown-it';
import { newParser } from './markdown-parser.js';

const parser = newParser().disable('strip_references');

/** Characters that join emoji, or letters in scripts such as Persian, change what is shown. Elsewhere they only hide things. */
const SHAPING = String.raw`\p{RGI_Emoji}|(?<=[[\p{L}\p{M}]--\p{sc=Latin}])[\u200c\u200d](?=[\p{L}--\p{sc=Latin}])`;
const INVISIBLE = String.raw`\p{Default_Ignorable_Code_Point}`;
/** These can spell any text unseen, so even code loses them. */
const SPELLING = /[\u{e0000}-\u{e0fff}]|[\ufe00-\ufe0d]/gu;
const UNSEEN = new RegExp(
  String.raw`(?=.?\P{ASCII})(${SHAPING})|(?:${INVISIBLE})+|&#(x[\da-f]{1,6}|\d{1,7});`,
  'giv',
);
const IS_INVISIBLE = new RegExp(INVISIBLE, 'v');

/** The parser does not say where an inline token lies. So each place in question gets a number, to be found again in the tokens. */
const [OPEN, CLOSE] = ['\uf8f0', '\uf8f1'];
const NUMBERED = /\uf8f0(\d+)\uf8f1/g;
const numbered = (at: number) => `${OPEN}${at}${CLOSE}`;
type Kind = 'block' | 'span' | 'html';
const KINDS: Partial<Record<string, Kind>> = {
  fence: 'block',
  code_block: 'block',
  code_inline: 'span',
  html_block: 'html',
  comment: 'html',
};

function* everyToken(tokens: Token[]): Generator<Token> {
  for (const token of tokens) {
    yield token;
    yield* everyToken(token.children ?? []);
  }
}

/** For each match that lies in a block of code, in a span of code or in HTML, which of those it is, by its place in the text. */
export function kindsOf(
  text: string,
  pattern: RegExp,
  mark: (found: string, number: string) => string,
  reader = parser,
) {
  const marked = text.replace(pattern, (found, ...rest: unknown[]) =>
    mark(found, numbered(Number(rest.at(-2)))),
  );
  const kinds = new Map<number, Kind | undefined>();
  for (const { type, content } of everyToken(reader.parse(marked, {})))
    if (KINDS[type]) for (const [, at] of content.matchAll(NUMBERED)) kinds.set(Number(at), KINDS[type]);
  return kinds;
}

/** In a block of HTML, a comment runs on through any Markdown, until a later block of HTML ends it. */
function withoutComments(text: string): string {
  const ends = /<!--(?!-?>)|<\?|<!(?!--)(?:\[CDATA\[|[a-z])?|-->/gi;
  const kinds = kindsOf(text, ends, (found, number) => (found === '-->' ? number + found : found + number));
  let [shown, from] = ['', 0];
  let isHiding = false;
  for (const { 0: found, index } of text.matchAll(ends)) {
    if (index < from || kinds.get(index) !== 'html') continue;
    if (found === '-->') {
      if (isHiding) [from, isHiding] = [index + found.length, false];
    } else if (!isHiding) {
      shown += text.slice(from, index);
      isHiding = found === '<!--';
      from = isHiding ? index : text.indexOf('>', index) + 1 || text.length;
    }
  }
  return isHiding ? shown : shown + text.slice(from);
}

/** Drops the definitions of links and footnotes that nothing uses, which people write as comments, as in `[//]: # (text)`. */
function withoutUnusedDefinitions(text: string): string {
  const tokens = [...everyToken(parser.parse(text, {}))];
  const labelOf = ({ meta }: Token) => (meta as { label?: string } | null)?.label;
  const awaited = new Set(tokens.filter(({ type }) => type !== 'reference_definition').map(labelOf));
  const prose = tokens.flatMap(({ type, content }) => (type === 'text' ? content : [])).join('\n');
  const notes = new Set(prose.toLowerCase().match(/\[\^[^\s[\]]+\](?!:)/g));
  const lines: (string | undefined)[] = text.split('\n');
  for (const token of tokens) {
    const { type, map, content } = token;
    const note = type === 'inline' ? /^(\[\^[^\s[\]]+\]):/.exec(content)?.[1]?.toLowerCase() : undefined;
    // Only the first definition of a label counts.
    const isUnused =
      type === 'reference_definition'
        ? !awaited.delete(labelOf(token))
        : note !== undefined && !notes.has(note);
    if (isUnused && map) lines.fill(undefined, ...map);
  }
  return lines.filter((line) => line !== undefined).join('\n');
}

function withoutInvisibles(text: string): string {
  const kinds = kindsOf(text, UNSEEN, (found, number) => found + number);
  return text.replace(UNSEEN, (found, shaping?: string, entity?: string, at?: number) => {
    if (shaping) return found;
    const kind = kinds.get(at ?? 0);
    if (kind === 'block' || kind === 'span') return found.replace(SPELLING, '');
    const point = entity === undefined ? 0 : Math.min(Number(`0${entity}`), 0x10ffff);
    return entity !== undefined && !IS_INVISIBLE.test(String.fromCodePoint(point)) ? found : '';
  });
}

/** A title, which is no Markdown. */
export function visibleTitle(title: string): string {
  return title.replace(UNSEEN, (found, shaping?: string, entity?: string) =>
    (shaping ?? entity) ? found : '',
  );
}

/** A body or a comment without HTML comments, link-style comments and invisible characters. Code keeps its own. */
export function visibleText(markdown: string): string {
  // Nothing that is written may pass for one of the numbers.
  const written = markdown.replace(/^\ufeff|[\uf8f0\uf8f1]/g, '').replace(/\r\n?/g, '\n');
  return withoutInvisibles(withoutComments(withoutUnusedDefinitions(written)));
}
