/** Makes what an agent has written fit to publish. It needs the Markdown parser, so it is loaded with `import()`. */
import { newParser } from '../backlog/markdown-parser.js';
import { kindsOf, visibleText } from '../backlog/visible-text.js';
import { clip, harmless, inertLines } from '../text.js';
import { MAX_SUMMARY } from './proposal.js';

/** No tag is left in the text, so GitHub reads it as this does. */
const parser = newParser().set({ html: false }).disable('html_inline');

/** An escape, which stays as it is, and whatever begins a tag, an image, an entity, a formula or a mention. */
const ACTIVE =
  /\\[\\<$&]|<(?!https?:\/\/[^\s<>]*>)|!+\[|&(?!(?:lt|gt|amp|quot);)(?=#?\w+;)|\$|(?<![a-z\d])@/gi;
const ESCAPES: Partial<Record<string, string>> = { '<': '&lt;', '&': '&amp;', $: '\\$', '@': '@\u200b' };
/** GitHub draws these blocks in place of showing their text. */
const DRAWN = /^(math|mermaid|geojson|topojson|stl)$/i;
const LONGEST_MARKDOWN = 45_000;
const COMMIT_WIDTH = 72;

/** Leaves each block of code only the name of its language, since the rest of that line is not shown, and closes one that is open. */
function withPlainFences(text: string): string {
  const lines = text.split('\n');
  let closing = '';
  for (const { type, map, markup, info, content } of parser.parse(`${text}\n\nend`, {})) {
    if (type !== 'fence' || !map) continue;
    const [at, end] = map;
    const language = /^[\w+#.-]{1,20}(?!\S)/.exec(info.trim())?.[0] ?? '';
    const line = lines[at] ?? '';
    lines[at] = line.slice(0, line.indexOf(markup)) + markup + (DRAWN.test(language) ? '' : language);
    if (end > lines.length + 1 && content.trimEnd().endsWith('end')) closing = `\n${markup}`;
  }
  return lines.join('\n') + closing;
}

/** Markdown that renders, but mentions nobody, closes nothing, hides nothing, loads no image and skips no CI. */
export function harmlessMarkdown(written: string, length = MAX_SUMMARY): string {
  const text = withPlainFences(harmless(clip(inertLines(visibleText(written)), length), 'code'));
  const kinds = kindsOf(text, ACTIVE, (found, number) => found + number, parser);
  // A tag at the start of a line would end the paragraph, and with it a span of code.
  const startsLine = (at: number) =>
    /^[\s>*+.)\d-]*<$/.test(text.slice(text.lastIndexOf('\n', at) + 1, at + 1));
  const escaped = text.replace(ACTIVE, (found, at: number) => {
    const isCode = kinds.get(at) === 'block' || (kinds.has(at) && !(found === '<' && startsLine(at)));
    return isCode ? found : (ESCAPES[found] ?? found.replace(/^!+/, ''));
  });
  return escaped.length > LONGEST_MARKDOWN ? harmlessMarkdown(written, length / 2) : escaped;
}

/** The body of a commit, in lines that a linter of messages accepts. */
export function commitBody(summary: string): string {
  const overlong = new RegExp(String.raw`(?=.{${COMMIT_WIDTH + 1}})(.{1,${COMMIT_WIDTH}}|\S+) +`, 'g');
  return harmless(inertLines(visibleText(summary))).replace(overlong, '$1\n');
}
