import { withoutSecrets } from './text.js';

const LONGEST_FENCE = 20;

/** The start of a text that fits in this many bytes of UTF-8, with a note if the rest is cut. */
export function cutTo(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return read < text.length ? `${text.slice(0, read)}\n[The rest is cut.]` : text;
}

/** A Markdown block that shows many lines as they are. Nothing in them can end the block, mention anyone or drive a terminal. */
export function verbatim(text: string): string {
  const inert = withoutSecrets(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '')
    .replace(/`+/g, (run) => run.slice(0, LONGEST_FENCE - 1))
    .trimEnd();
  const longest = (inert.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${inert}\n${fence}`;
}
