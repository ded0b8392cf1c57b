import { plain } from '../../../protocol/text.js';
import type { Cell } from '../table.js';

/** Markup that is safe to put into the page as it is. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | undefined | Part[];

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join('');
  if (part === false || part === undefined) return '';
  return plain(String(part)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** A template in which every value is text, unless it was made by another such template. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(
    literals.map((literal, at) => literal.replace(/\n\s*/g, '\n') + sourceOf(parts[at])).join(''),
  );
}

export function cellHtml(cell: Cell): Html {
  if (typeof cell === 'string') return markup`${cell}`;
  return /^https?:\/\//.test(cell.url)
    ? markup`<a href="${cell.url}">${cell.text}</a>`
    : markup`${cell.text}`;
}
