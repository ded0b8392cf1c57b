/** Turns an issue's Markdown into blocks of plain words, without what the author quoted, hid or struck out. */
import type { StateInline, Token } from 'markdown-it';
import type { IssueRef } from './dependencies.js';
import { newParser, take } from './markdown-parser.js';

/** A reference, a word in lower case, a punctuation mark, or one of the four constants below. */
export type Word = string | IssueRef;
/** Any verb such as "is blocked by" or "depends on". */
export const DEPENDS = '<depends>';
/** Any noun such as "dependencies" or "blockers". */
export const DEPENDENCIES = '<dependencies>';
export const CODE = '<code>';
export const STRUCK = '<struck>';

export type Block =
  | { kind: 'heading'; level: number; words: Word[] }
  | { kind: 'text'; lines: Word[][] }
  | { kind: 'list'; items: Item[] }
  | { kind: 'table'; rows: Word[][][] }
  | { kind: 'rule' | 'hidden' };

export interface Item {
  box: 'ticked' | 'unticked' | undefined;
  blocks: Block[];
}

export const wordSet = (words: string): ReadonlySet<Word | undefined> => new Set(words.trim().split(/\s+/));

const VERB =
  /^(?:blocked ?(?:by|on|until)|depend(?:s|ent|ant)? ?(?:on|upon)|wait(?:s|ing) (?:on|for)|requires)$/;
const NOUN = /^(?:depend[ea]nc(?:y|ies)|deps|blockers?|pre ?requisites?|prereqs?)$/;
/** A line that ends with one of these, or is followed by one that starts so, was only wrapped. */
const ENDS_MIDWAY = wordSet(', and or not longer is are which that the blocked depends depend waiting');
const STARTS_MIDWAY = wordSet('and or is are which');

const REPO = String.raw`[a-z\d][\w-]{0,38}/[\w.-]{1,100}`;
const NUMBER = String.raw`[1-9]\d{0,8}(?![a-z\d])`;
const ISSUE_URL = new RegExp(String.raw`^https?://([^/]{1,255})/(${REPO})/(?:issues|pull)/(${NUMBER})`, 'i');
const GITHUB_HOST = /(?:^|\.)(?:github|ghe)\./i;
const LEXEME = new RegExp(
  [
    String.raw`(?<url>https?://[^\s<>()]*[^\s<>().,;:!?])`,
    String.raw`(?<![\p{L}\d])(?:(?<repo>${REPO})#|(?:pr|issue)?#|gh-)(?<number>${NUMBER})`,
    // Entities and emoji codes are skipped.
    String.raw`&#?\w{1,30};|(?<!\S):\w{2,30}:`,
    String.raw`(?<word>e\.g\.|n/a\b|[\p{L}\d]+(?:['’]\p{L}+)?)`,
    String.raw`(?<mark>[,:()|&+/"“]|[.;!?](?!\S))`,
    String.raw`(?<dash>[–—→·•]|(?<!\p{L})-|-(?!\p{L}))`,
  ].join('|'),
  'giu',
);

const BOX = /^\[([ xX])\]\s/;
const SINGLE_TILDES = /(?<!~)~(?![\s~])[^~]*(?<!\s)~(?!~)/y;
const HIDING_TAGS = wordSet('blockquote pre code s del strike');
const BREAKING_TAGS = wordSet('br p div li tr summary h1 h2 h3 h4 h5 h6');

/** GitHub also strikes out text between single tildes. */
function singleTildes(state: StateInline, silent: boolean): boolean {
  SINGLE_TILDES.lastIndex = state.pos;
  return SINGLE_TILDES.test(state.src) && take(state, silent, SINGLE_TILDES.lastIndex, 'struck');
}

const parser = newParser();
parser.inline.ruler.before('strikethrough', 'single_tildes', singleTildes);

/** An Enterprise server can have any name, so an address under the repository's own owner counts on any host. */
function issueAt(url: string, home: string): IssueRef | undefined {
  const [, host = '', repo, number] = ISSUE_URL.exec(url) ?? [];
  const ownerOf = (name: string) => name.toLowerCase().split('/')[0];
  if (!repo || !(GITHUB_HOST.test(host) || ownerOf(repo) === ownerOf(home))) return undefined;
  return { repo, number: Number(number) };
}

function* wordsIn(text: string, home: string): Generator<Word> {
  for (const { groups: { url, repo = home, number, word, mark, dash } = {} } of text.matchAll(LEXEME)) {
    if (url) yield issueAt(url, home) ?? CODE;
    else if (number) yield { repo, number: Number(number) };
    else if (word) yield /n['’]t$|^cannot$/i.test(word) ? 'not' : word.toLowerCase().replace('’', "'");
    else if (mark) yield mark;
    else if (dash) yield '-';
  }
}

function withPhrases(words: readonly Word[]): Word[] {
  const phraseOf = (text: string) => (VERB.test(text) ? DEPENDS : NOUN.test(text) ? DEPENDENCIES : undefined);
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const ofTwo = typeof last === 'string' && typeof word === 'string' && phraseOf(`${last} ${word}`);
    if (ofTwo) joined[joined.length - 1] = ofTwo;
    else joined.push((typeof word === 'string' ? phraseOf(word) : undefined) ?? word);
  }
  return joined;
}

/** Reads markdown-it's flat list of tokens from start to end, once. */
class InlineReader {
  #next = 0;
  /** How many tags that hide their content are open. One in a block of HTML can stay open past that block. */
  #hiding = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly home: string,
    private readonly inTasklist = false,
  ) {}

  /** Reads up to the end of the enclosing list item, or of the body. */
  blocks(): Block[] {
    const blocks: Block[] = [];
    for (let token = this.#take(); token && token.type !== 'list_item_close'; token = this.#take()) {
      if (token.type === 'fence' && token.info.trim() === '[tasklist]' && !this.inTasklist && !this.#hiding) {
        const inner = new InlineReader(parser.parse(token.content, {}), this.home, true);
        for (const block of inner.blocks()) blocks.push(block);
        continue;
      }
      const block = this.#block(token);
      if (block && (block.kind !== 'text' || block.lines.length > 0)) blocks.push(block);
    }
    return blocks;
  }

  #take(): Token | undefined {
    return this.tokens[this.#next++];
  }

  /** Yields the tokens up to the one that closes `opening`. */
  *#inside(opening: Token): Generator<Token> {
    for (let token = this.#take(); token && token.level > opening.level; token = this.#take()) yield token;
  }

  #block(token: Token): Block | undefined {
    switch (token.type) {
      case 'inline':
        return { kind: 'text', lines: this.#paragraph(token) };
      case 'html_block': {
        // A comment that opens a block and never closes hides all that follows.
        const [inline] = parser.parseInline(
          `${token.content}${token.content.includes('<!--') ? '-->' : ''}`,
          {},
        );
        return { kind: 'text', lines: this.#lines(inline) };
      }
      case 'heading_open':
        return {
          kind: 'heading',
          level: Number(token.tag.slice(1)),
          words: this.#paragraph(this.#take()).flat(),
        };
      case 'bullet_list_open':
      case 'ordered_list_open':
        return { kind: 'list', items: Array.from(this.#inside(token), () => this.#item()) };
      case 'table_open':
        return { kind: 'table', rows: this.#rows(token) };
      case 'hr':
        return { kind: 'rule' };
      case 'blockquote_open':
        Array.from(this.#inside(token));
        return { kind: 'hidden' };
      case 'fence':
      case 'code_block':
        return { kind: 'hidden' };
      default:
        return undefined;
    }
  }

  #item(): Item {
    const [opening, inline] = this.tokens.slice(this.#next, this.#next + 2);
    const mark = opening?.type === 'paragraph_open' ? BOX.exec(inline?.content ?? '')?.[1] : undefined;
    return {
      box: mark === undefined ? undefined : mark === ' ' ? 'unticked' : 'ticked',
      blocks: this.blocks(),
    };
  }

  #rows(table: Token): Word[][][] {
    const rows: Word[][][] = [];
    for (const token of this.#inside(table)) {
      if (token.type === 'tr_open') rows.push([]);
      if (token.type === 'inline') rows.at(-1)?.push(this.#paragraph(token).flat());
    }
    return rows;
  }

  /** A tag that a paragraph leaves open, as in a mention of `Vec<S>`, hides nothing beyond the paragraph. */
  #paragraph(inline: Token | undefined): Word[][] {
    const before = this.#hiding;
    const lines = this.#lines(inline);
    this.#hiding = Math.min(before, this.#hiding);
    return lines;
  }

  #lines(inline: Token | undefined): Word[][] {
    const lines: Word[][] = [];
    let broken = false;
    for (const word of this.#words(inline?.children ?? [])) {
      const line = lines.at(-1);
      if (word !== '\n') {
        if (line && (!broken || ENDS_MIDWAY.has(line.at(-1)) || STARTS_MIDWAY.has(word))) line.push(word);
        else lines.push([word]);
      }
      broken = word === '\n';
    }
    return lines.map(withPhrases);
  }

  *#words(tokens: readonly Token[]): Generator<Word> {
    // The text of a link to an issue is that issue's title, and a number in a link to another site is that site's.
    let link: 'issue' | 'elsewhere' | undefined;
    for (const token of tokens) {
      const { type, content } = token;
      const tag = type === 'tag' ? content.replace('/', '') : token.tag;
      if (type === 'link_close') link = undefined;
      else if (type !== 'code_inline' && HIDING_TAGS.has(tag)) {
        const closes = type === 's_close' || content.startsWith('/');
        if (!closes && !this.#hiding) yield tag === 'code' ? CODE : STRUCK;
        this.#hiding = Math.max(0, this.#hiding + (closes ? -1 : 1));
      } else if (this.#hiding || link === 'issue') continue;
      else if (BREAKING_TAGS.has(tag)) yield '\n';
      else if (type === 'code_inline') yield CODE;
      else if (type === 'struck') yield STRUCK;
      else if (type === 'link_open') {
        const href = String(token.attrGet('href'));
        const issue = issueAt(href, this.home);
        link = issue ? 'issue' : href.startsWith('http') ? 'elsewhere' : undefined;
        if (issue) yield issue;
      } else if (type === 'text') {
        for (const word of wordsIn(content, this.home)) yield link && typeof word !== 'string' ? CODE : word;
      }
    }
  }
}

/** `home` is the repository that a bare `#2` refers to. */
export function blocksOf(body: string, home: string): Block[] {
  return new InlineReader(parser.parse(body.replace(/^\uFEFF/, ''), {}), home).blocks();
}
