import type { Log } from '../claims/ports.js';
import { clip, jsonEscape, plain } from '../protocol/text.js';

const CLEAR_LINE = '\r\u001b[K';
const PROGRESS_INTERVAL = 200;

export function isBrokenPipe(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'EPIPE';
}

/** Results on stdout, messages on stderr, and users' text inert on both. */
export class Terminal implements Log {
  private showing = false;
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
    if (!isTTY || performance.now() - this.lastProgress < PROGRESS_INTERVAL) return;
    this.lastProgress = performance.now();
    this.showing = true;
    process.stderr.write(CLEAR_LINE + clip(plain(message), (columns || 80) - 1));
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
    if (this.showing) process.stderr.write(CLEAR_LINE);
    this.showing = false;
    return new Promise((written, failed) =>
      stream.write(`${text}\n`, (error) => (error ? failed(error) : written())),
    );
  }
}
