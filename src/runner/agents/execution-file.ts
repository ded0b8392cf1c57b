import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { ReadableStream, TextDecoderStream } from 'node:stream/web';
import type { AgentReport } from '../../protocol/chain/agent-report.js';
import { messageOf, UsageError } from '../../protocol/errors.js';
import { readMessages } from './json-messages.js';
import { Transcript } from './transcript.js';

const MAX_MEGABYTES = 256;

export interface ExecutionFile {
  report?: AgentReport;
  /** What was wrong with the file. It never quotes the file. */
  problem?: string;
}

export interface Part {
  writtenAfter?: number;
  /** Where the run's output begins, in a file that holds earlier runs too. */
  start?: number;
}

async function read(path: string, { writtenAfter = 0, start = 0 }: Part): Promise<ExecutionFile> {
  const without = (what: string) => ({ problem: `${what}, so the claim is settled without it.` });
  const transcript = new Transcript();
  let whole: boolean;
  try {
    const { size, mtimeMs } = await stat(path);
    if (size - start > MAX_MEGABYTES * 2 ** 20) {
      throw new UsageError(
        `The execution file ${path} is larger than the limit of ${MAX_MEGABYTES} MiB. Pass only its last line, or --outcome instead.`,
      );
    }
    if (mtimeMs < writtenAfter) return without('is from an earlier run');
    const bytes = ReadableStream.from(
      createReadStream(path, start ? { start } : {}) as AsyncIterable<Buffer>,
    );
    whole = await readMessages(bytes.pipeThrough(new TextDecoderStream()), (message) =>
      transcript.add(message),
    );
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
 * Reads what Claude Code, Codex or Gemini CLI wrote, as a stream. A file that is missing or
 * cut off gives what can be had and a problem, since the claim must still be settled.
 */
export async function readExecutionFile(path: string, part: Part = {}): Promise<ExecutionFile> {
  const file = await read(path, part);
  return file.problem ? { ...file, problem: `The execution file ${path} ${file.problem}` } : file;
}
