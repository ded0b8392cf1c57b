import type { Log } from '../claims/ports.js';
import { clip, jsonEscape, plain } from '../protocol/text.js';

const CLEAR_LINE = '\r\u001b[K';
const PROGRESS_INTERVAL = 200;
/** A line that wrapped, as one with wide characters might, would leave a row behind each time it was drawn. */
const unwrapped = (text: string) => `\u001b[?7l${text}\u001b[?7h`;

export function isBrokenPipe(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'EPIPE';
}

/** Results on stdout, messages on stderr, and users' text inert on both. */
export class Terminal implements Log {
  private showing = false;
  /** The live lines that stand below all else. */
  private standing: string[] = [];
  /** It starts at now, so that a quick command shows no progress at all. */
  private lastProgress = performance.now();

  info(message: string): void {
    this.write(process.stderr, plain(message)).catch(() => undefined);
  }

  warn(message: string): void {
    this.info(`warning: ${message}`);
  }

  error(message: string): void {
    this.info(`error: ${message}`);
  }

  progress(message: string): void {
    const { isTTY, columns } = process.stderr;
    if (!isTTY || this.standing.length > 0 || performance.now() - this.lastProgress < PROGRESS_INTERVAL)
      return;
    this.lastProgress = performance.now();
    this.showing = true;
    process.stderr.write(CLEAR_LINE + clip(plain(message), (columns || 80) - 1));
  }

  /** Shows these lines in place of the last ones, at a terminal only. Messages scroll by above them. */
  live(lines: string[]): void {
    const { isTTY, columns, rows } = process.stderr;
    if (!isTTY || process.env.TERM === 'dumb') return;
    // The cursor cannot go back to a row that has scrolled away.
    const room = Math.max(2, (rows || 24) - 2);
    const shown =
      lines.length > room ? [...lines.slice(0, room - 1), `and ${lines.length - room + 1} more`] : lines;
    const erase = this.erasure();
    this.standing = shown.map((line) => clip(plain(line), (columns || 80) - 1));
    process.stderr.write(erase + this.drawing());
  }

  async lines(lines: string[]): Promise<void> {
    if (lines.length > 0) await this.write(process.stdout, lines.map(plain).join('\n'));
  }

  json(value: object): Promise<void> {
    // JSON leaves some controls as they are, and a runner obeys `##[` even inside a string.
    return this.write(
      process.stdout,
      JSON.stringify(value).replace(/#(?=#\[)|[\p{Cc}\p{Bidi_Control}]/gu, jsonEscape),
    );
  }

  private write(stream: NodeJS.WriteStream, text: string): Promise<void> {
    const erase = this.erasure();
    if (erase) process.stderr.write(erase);
    const writing = new Promise<void>((written, failed) =>
      stream.write(`${text}\n`, (error) => (error ? failed(error) : written())),
    );
    if (this.standing.length > 0) process.stderr.write(this.drawing());
    return writing;
  }

  /** What takes the progress line and the live lines off the screen. */
  private erasure(): string {
    const { showing, standing } = this;
    this.showing = false;
    return standing.length > 0 ? `\r\u001b[${standing.length}A\u001b[J` : showing ? CLEAR_LINE : '';
  }

  private drawing(): string {
    return this.standing.map((line) => `${unwrapped(line)}\n`).join('');
  }
}
