import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { ReadableStream, TextDecoderStream } from 'node:stream/web';
import type { AgentReport } from '../../protocol/chain/agent-report.js';
import { messageOf, UsageError } from '../../protocol/errors.js';
import { readMessages } from './json-messages.js';
import { fieldsOf, type Reader, type Said } from './preset.js';
import { PRESETS } from './registry.js';

/** Tells from the messages which agent wrote them, and hands them to that agent's reader. */
class Transcript {
  private readonly readers = Object.values(PRESETS).map((preset) => preset.reader());
  private reader: Reader | undefined;

  add(value: unknown): void {
    const message = fieldsOf(value);
    // An opening message is the surest sign, so it overrules a choice that was made from stray JSON before it.
    this.reader =
      this.readers.find((reader) => reader.isOpening(message)) ??
      this.reader ??
      this.readers.find((reader) => reader.recognizes(message));
    this.reader?.add(message);
  }

  /** Gives undefined if no message was an agent's. `whole` says that no message was lost. */
  report({ whole }: { whole: boolean }): AgentReport | undefined {
    return this.reader?.report(whole);
  }

  said(): Said {
    return this.reader?.said() ?? { words: '' };
  }
}

const MEBIBYTE = 2 ** 20;
const MAX_FILE = 256 * MEBIBYTE;
/** An agent names its session at the start of its output, and gives its result and its cost at the end. */
const LOG_ENDS = { start: 4 * MEBIBYTE, end: 28 * MEBIBYTE };

export interface ExecutionFile {
  report?: AgentReport;
  /** What was wrong with the file. It never quotes the file. */
  problem?: string;
}

function textOf(path: string, range: { start?: number; end?: number }): AsyncIterable<string> {
  return ReadableStream.from(createReadStream(path, range) as AsyncIterable<Buffer>).pipeThrough(
    new TextDecoderStream(),
  );
}

async function read(path: string, writtenAfter: number): Promise<ExecutionFile> {
  const without = (what: string) => ({ problem: `${what}, so the claim is settled without it.` });
  const transcript = new Transcript();
  let whole: boolean;
  try {
    const { size, mtimeMs } = await stat(path);
    if (size > MAX_FILE) {
      throw new UsageError(
        `The execution file ${path} is larger than the limit of ${MAX_FILE / MEBIBYTE} MiB. Pass only its last line, or --outcome instead.`,
      );
    }
    if (mtimeMs < writtenAfter) return without('is from an earlier run');
    whole = await readMessages(textOf(path, {}), (message) => transcript.add(message));
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return without(`cannot be read (${messageOf(error)})`);
  }
  const report = transcript.report({ whole });
  if (!report) return without('holds no agent messages as UTF-8 JSON');
  if (!whole) return { report, problem: 'is cut off or damaged, so only what could be read counts.' };
  if (!report.outcome)
    return { report, problem: 'has no result in a known shape. The agent may have been killed.' };
  return { report };
}

/**
 * Reads what an agent wrote to a file, as a stream. A file that is missing or cut off
 * gives what can be had and a problem, since the claim must still be settled.
 */
export async function readExecutionFile(path: string, { writtenAfter = 0 } = {}): Promise<ExecutionFile> {
  const file = await read(path, writtenAfter);
  return file.problem ? { ...file, problem: `The execution file ${path} ${file.problem}` } : file;
}

/** What one start of an agent has written. A command that is no known agent has no report. */
export interface Logged extends Said {
  report?: AgentReport;
}

/** Reads a part of a chain's log, by default up to its end. Of a flood, only the two ends are read. */
export async function readLog(path: string, start: number, until?: number): Promise<Logged> {
  const transcript = new Transcript();
  const add = (range: { start: number; end: number }) =>
    readMessages(textOf(path, range), (message) => transcript.add(message));
  const readAll = async () => {
    const end = until ?? (await stat(path)).size;
    const [middle, lastPart] = [start + LOG_ENDS.start, end - LOG_ENDS.end];
    if (lastPart <= middle) return add({ start, end });
    await add({ start, end: middle });
    await add({ start: lastPart, end });
    return false;
  };
  const whole = await readAll().catch(() => false);
  return { report: transcript.report({ whole }), ...transcript.said() };
}
