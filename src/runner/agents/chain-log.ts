import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { clip, inertLines, plain } from '../../protocol/text.js';
import { fieldsOf, type JsonObject, type Preset } from './preset.js';

/** Only this much of the newest output is looked at each time, so a flood costs no memory. */
const MOST_BYTES = 256 * 1024;
const LONGEST_LINE = 2000;
const COLOUR = /\p{Cc}\[[\d;]*m/gu;

/** How much of the start and of the end of a command's output is quoted. The first error is often the cause, and the last lines sum up. */
const EXCERPT = { start: 2000, end: 6000 };
/** No secret is longer. This much more is read than is shown, so that one which lies across a cut is still masked. */
const LONGEST_SECRET = 8000;

function messageIn(line: string): JsonObject {
  try {
    return fieldsOf(JSON.parse(line));
  } catch {
    return {};
  }
}

/** The file that has all of a chain's output. The agent writes to it directly, so it is whole even if the supervisor is killed. */
export class ChainLog {
  readonly fd: number;
  /** The latest thing that the agent has said or done, as inert text. */
  latest = '';
  /** That was its result, so it has nothing more to do. */
  isOver = false;
  private position: number;
  private partial = '';
  private readonly decoder = new StringDecoder();

  constructor(
    readonly path: string,
    private readonly preset: Preset | undefined,
    private readonly onActivity: (line: string) => void,
  ) {
    this.fd = openSync(path, 'a+', 0o600);
    this.position = this.size;
  }

  get size(): number {
    return fstatSync(this.fd).size;
  }

  /** Adds a line of the supervisor's own. Call it only while no agent is writing. */
  note(message: string): void {
    try {
      writeSync(this.fd, `\n--- ${new Date().toISOString()} ${plain(message)}\n`);
    } catch {
      // A full disk must not keep the work from being pushed.
    }
    this.position = this.size;
    this.latest = '';
  }

  /** Reads on. `ended` takes a last line with no newline too. */
  follow({ ended = false } = {}): void {
    const { size } = this;
    const from = Math.max(this.position, size - MOST_BYTES);
    const text = this.decoder.write(this.bytes(from, size));
    const lines = (this.partial + text).split(/[\r\n]/);
    // After a skip, the first line has lost its beginning.
    if (from > this.position) lines[0] = '';
    this.position = size;
    this.partial = ended ? '' : (lines.pop() ?? '').slice(0, MOST_BYTES);
    for (const line of lines) {
      const activity = clip(plain(this.activityOf(line).replace(COLOUR, '')).trim(), LONGEST_LINE);
      if (activity) this.onActivity((this.latest = activity));
    }
  }

  /** The output from a position on, as inert text, and without its middle if it is long. */
  excerpt(from: number): string {
    const { size } = this;
    const text = (start: number, end: number) =>
      inertLines(this.bytes(start, end).toString().replace(COLOUR, ''));
    if (size - from <= EXCERPT.start + EXCERPT.end) return text(from, size);
    const start = text(from, from + EXCERPT.start + LONGEST_SECRET).slice(0, EXCERPT.start);
    const end = text(Math.max(from, size - EXCERPT.end - LONGEST_SECRET), size).slice(-EXCERPT.end);
    return `${start}\n[…]\n${end}`.replace(/\p{Cs}/gu, '');
  }

  private bytes(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, end - start));
    return bytes.subarray(0, readSync(this.fd, bytes, 0, bytes.length, start));
  }

  /** What a line of output tells a person. Most of an agent's JSON messages tell nothing. */
  private activityOf(line: string): string {
    const { preset } = this;
    if (!preset || !line.startsWith('{')) return line;
    const message = messageIn(line);
    const activity = preset.activity(message);
    if (activity || preset.isResult(message)) this.isOver = preset.isResult(message);
    return typeof activity === 'string' ? activity : '';
  }

  close(): void {
    closeSync(this.fd);
  }
}
