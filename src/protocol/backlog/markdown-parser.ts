/** The parser of what people write on GitHub. It is large, so its users are loaded with `import()`. */
import markdownIt, { type StateInline } from 'markdown-it';

const TAG = /<(\/?[a-z][a-z\d]*)(?:\s[^<>]*)?\/?>/iy;

/** Takes the text up to `end` as one token, if that is within reach. */
export function take(state: StateInline, silent: boolean, end: number, type: string, content = ''): boolean {
  if (end > state.posMax) return false;
  if (!silent) state.push(type, '', 0).content = content;
  state.pos = end;
  return true;
}

/** HTML takes a declaration, an instruction and CDATA for comments too, which end at the first `>`. */
const COMMENT = /<!--|<\?|<![a-z[]/iy;
const lastEnds = new WeakMap<StateInline, Record<'-->' | '>', number>>();

/** Stands in for markdown-it's rule for HTML, which takes quadratic time over comments that never close. */
function html(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  COMMENT.lastIndex = pos;
  const opening = COMMENT.exec(src)?.[0];
  if (opening) {
    const closing = opening === '<!--' ? '-->' : '>';
    const last = lastEnds.get(state) ?? { '-->': src.lastIndexOf('-->'), '>': src.lastIndexOf('>') };
    lastEnds.set(state, last);
    const end = last[closing] >= pos + 2 ? src.indexOf(closing, pos + 2) + closing.length : undefined;
    return end !== undefined && take(state, silent, end, 'comment', src.slice(pos, end));
  }
  TAG.lastIndex = pos;
  const name = TAG.exec(src)?.[1];
  return name !== undefined && take(state, silent, TAG.lastIndex, 'tag', name.toLowerCase());
}

export function newParser() {
  const parser = markdownIt({ html: true, maxNesting: 40 }).disable(['entity', 'autolink']);
  parser.inline.ruler.at('html_inline', html);
  return parser;
}
