import { Tokenizer, TokenParser, TokenType } from '@streamparser/json';

/** A message is built whole, so these bound the memory. One that is larger or deeper counts as damage. */
const MAX_MESSAGE_TOKENS = 5_000_000;
const MAX_DEPTH = 10_000;
/** Each broken message costs a new parser, so this bounds the time. */
const MAX_BROKEN_MESSAGES = 100_000;
const PIECE_LENGTH = 64 * 1024;

const BETWEEN_MESSAGES = new Set([TokenType.LEFT_BRACKET, TokenType.COMMA, TokenType.RIGHT_BRACKET]);
/** A line on which a message begins, perhaps after the punctuation of an array. */
const BEGINS_MESSAGE = /^[\s[\],]*\{/;
const BEGINS_WITH_KEY = /^"[^"]*"\s*:/;

/** A message whose closing brace has not come yet. */
interface OpenMessage {
  /** The indentation of the line on which it began. */
  margin: number;
  /** How its later lines stand against the margin. This is unknown until one of them has come. */
  layout?: 'indented' | 'flat';
  tokens: number;
  /** It cannot be parsed. Its other lines are passed over, so that no object nested in it passes for a message. */
  broken?: boolean;
}

/**
 * Finds the outermost JSON objects in a text, whether they stand one to a line, in an array or indented
 * over many lines. Any other line is noise, such as a shell's or the agent's stderr, and is passed over.
 */
class MessageScanner {
  /** Counts the messages that began but could not be read. */
  lost = 0;
  private tokenizer: Tokenizer | undefined;
  private open: OpenMessage | undefined;
  private indent = 0;
  private line: 'blank' | 'json' | 'noise' = 'blank';

  constructor(private readonly onMessage: (message: unknown) => void) {}

  /** Takes a line with its newline, or a part of a long line. */
  write(piece: string): void {
    let text = piece;
    if (this.line === 'blank') {
      text = piece.trimStart();
      this.indent += piece.length - text.length;
      if (text) this.line = this.admits(text) ? 'json' : 'noise';
    }
    if (this.line === 'json') this.parse(text);
    if (piece.endsWith('\n')) {
      this.line = 'blank';
      this.indent = 0;
    }
  }

  /** Gives up the open message, if there is one. */
  abandon(): void {
    if (!this.open) return;
    if (!this.open.broken) this.lost++;
    this.open = undefined;
    this.tokenizer = undefined;
  }

  /** Says from the start of a line whether it belongs to a message. */
  private admits(text: string): boolean {
    const { open, indent } = this;
    if (open) {
      if (!open.layout && BEGINS_WITH_KEY.test(text))
        open.layout = indent > open.margin ? 'indented' : 'flat';
      const inside =
        open.layout === 'indented' ? indent > open.margin : open.layout && !text.startsWith('{"');
      if (inside) return !open.broken;
      if (text.startsWith('}') && !open.broken) return true;
      // A line that neither ends the open message nor begins another is noise in the middle of it.
      if (text.startsWith('}') || text.trimEnd() === '[' || BEGINS_MESSAGE.test(text)) this.abandon();
    }
    if (BEGINS_MESSAGE.test(text)) return true;
    // Noise that ends with no newline takes the next message with it.
    if (text.includes('"type":"')) this.lost++;
    return false;
  }

  private parse(text: string): void {
    try {
      (this.tokenizer ??= this.newTokenizer()).write(text);
    } catch {
      this.lost++;
      this.line = 'noise';
      this.tokenizer = undefined;
      this.open = this.open?.layout === 'indented' ? { ...this.open, broken: true } : undefined;
    }
  }

  private newTokenizer(): Tokenizer {
    const tokenizer = new Tokenizer({ stringBufferSize: PIECE_LENGTH });
    const parser = new TokenParser({ paths: ['$'], separator: '' });
    let depth = 0;
    tokenizer.onToken = (parsed) => {
      const { token } = parsed;
      if (!this.open && BETWEEN_MESSAGES.has(token)) return;
      if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
      if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
      this.open ??= { margin: this.indent, tokens: 0 };
      if (++this.open.tokens > MAX_MESSAGE_TOKENS || depth > MAX_DEPTH)
        throw new RangeError('The message is too large.');
      parser.write(parsed);
    };
    parser.onValue = ({ value }) => {
      this.open = undefined;
      this.onMessage(value);
    };
    return tokenizer;
  }
}

/** Hands over the messages in a stream of text, one at a time. Says whether all of them could be read. */
export async function readMessages(
  chunks: AsyncIterable<string>,
  onMessage: (message: unknown) => void,
): Promise<boolean> {
  const scanner = new MessageScanner(onMessage);
  let rest = '';
  for await (const chunk of chunks) {
    const pieces = (rest + chunk).split(/(?<=\n)/);
    // A line is judged by its start, so a short part of one waits for the next chunk.
    rest = (pieces.at(-1)?.length ?? 0) < PIECE_LENGTH ? (pieces.pop() ?? '') : '';
    for (const piece of pieces) scanner.write(piece);
    if (scanner.lost > MAX_BROKEN_MESSAGES) return false;
  }
  scanner.write(rest);
  scanner.abandon();
  return scanner.lost === 0;
}
