import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { clip, plain } from '../../protocol/text.js';
import { fieldsOf, type Preset } from './preset.js';

/** Only this much of the newest output is looked at each time, so a flood costs no memory. */
const MOST_BYTES = 256 * 1024;
const LONGEST_LINE = 2000;
const COLOUR = /\p{Cc}\[[\d;]*m/gu;

/** What a line of an agent's output tells a person. Most of its JSON messages tell nothing. */
function activityOf(line: string, preset: Preset | undefined): string {
  if (!preset || !line.startsWith('{')) return line;
  try {
    const activity = preset.activity(fieldsOf(JSON.parse(line)));
    return typeof activity === 'string' ? activity : '';
  } catch {
    return '';
  }
}

/** The file that has all of a chain's output. The agent writes to it directly, so it is whole even if the supervisor is killed. */
export class ChainLog {
  readonly fd: number;
  /** The latest thing that the agent has said or done, as inert text. */
  latest = '';
  private position: number;
  private partial = '';
  private readonly decoder = new StringDecoder();

  constructor(
    readonly path: string,
    private readonly preset?: Preset,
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
  }

  /** What the agent has said or done since the last call, as inert lines. `ended` takes a last line with no newline too. */
  news({ ended = false } = {}): string[] {
    const { size } = this;
    const from = Math.max(this.position, size - MOST_BYTES);
    const bytes = Buffer.allocUnsafe(Math.max(0, size - from));
    const text = this.decoder.write(bytes.subarray(0, readSync(this.fd, bytes, 0, bytes.length, from)));
    const lines = (this.partial + text).split(/[\r\n]/);
    // After a skip, the first line has lost its beginning.
    if (from > this.position) lines[0] = '';
    this.position = size;
    this.partial = ended ? '' : (lines.pop() ?? '').slice(0, MOST_BYTES);
    const news = lines
      .map((line) => clip(plain(activityOf(line, this.preset).replace(COLOUR, '')).trim(), LONGEST_LINE))
      .filter(Boolean);
    this.latest = news.at(-1) ?? this.latest;
    return news;
  }

  close(): void {
    closeSync(this.fd);
  }
}
