import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { ReadableStream, TextDecoderStream } from 'node:stream/web';
import { JSONParser } from '@streamparser/json';
import { messageOf, UsageError } from '../protocol/errors.js';
import type { AgentReport } from '../protocol/agent-report.js';
import { Transcript } from './transcript.js';

const MAX_MEGABYTES = 256;
const MAX_BAD_LINES = 1000;
/** A message is built whole, so this bounds the memory. One with more JSON tokens counts as damage. */
const MAX_MESSAGE_TOKENS = 5_000_000;

export interface ExecutionFile {
  report?: AgentReport;
  /** What was wrong with the file. It never quotes the file. */
  problem?: string;
}

/** An array of messages, or else messages one after another: JSON Lines, or the result alone. */
function parserFor(first: string, transcript: Transcript): JSONParser {
  const paths = [first === '[' ? '$.*' : '$'];
  const parser = new JSONParser({ paths, keepStack: false, separator: '', stringBufferSize: 64 * 1024 });
  let tokens = 0;
  parser.onToken = () => {
    if (++tokens > MAX_MESSAGE_TOKENS) throw new RangeError('The message is too large.');
  };
  parser.onValue = ({ value }) => {
    tokens = 0;
    transcript.add(value);
  };
  return parser;
}

/** Feeds messages to the transcript one at a time, passing over lines that are not JSON. Says whether there were none. */
async function parse(chunks: AsyncIterable<string>, transcript: Transcript): Promise<boolean> {
  let parser: JSONParser | undefined;
  let badLines = 0;
  let skipping = false;
  for await (const chunk of chunks) {
    for (const piece of chunk.split(/(?<=\n)/)) {
      try {
        const first = (parser ?? skipping) ? undefined : /\S/.exec(piece)?.[0];
        if (first) parser = parserFor(first, transcript);
        parser?.write(piece);
      } catch {
        if (++badLines === MAX_BAD_LINES) return false;
        parser = undefined;
        skipping = true;
      }
      skipping &&= !piece.endsWith('\n');
    }
  }
  try {
    parser?.end();
    return badLines === 0;
  } catch {
    return false;
  }
}

async function read(path: string, writtenAfter: number): Promise<ExecutionFile> {
  const without = (what: string) => ({ problem: `${what}, so the claim is settled without it.` });
  const transcript = new Transcript();
  let whole: boolean;
  try {
    const { size, mtimeMs } = await stat(path);
    if (size > MAX_MEGABYTES * 2 ** 20) {
      throw new UsageError(
        `The execution file ${path} is larger than the limit of ${MAX_MEGABYTES} MiB. Pass only its last line, or --outcome instead.`,
      );
    }
    if (mtimeMs < writtenAfter) return without('is from an earlier run');
    const bytes = ReadableStream.from(createReadStream(path) as AsyncIterable<Buffer>);
    whole = await parse(bytes.pipeThrough(new TextDecoderStream()), transcript);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return without(`cannot be read (${messageOf(error)})`);
  }
  const report = transcript.report({ whole });
  if (!report) return without('holds no agent messages as UTF-8 JSON');
  if (!whole) return { report, problem: 'is cut off or damaged, so only what could be read counts.' };
  if (!report.outcome) return { report, problem: 'has no result, so the agent was probably killed.' };
  if (report.costUsd === undefined)
    return { report, problem: 'has no number in total_cost_usd, so this run adds nothing to the cost.' };
  return { report };
}

/**
 * Reads what claude-code-action or the `claude` CLI wrote, as a stream. A file that is missing or
 * cut off gives what can be had and a problem, since the claim must still be settled.
 */
export async function readExecutionFile(path: string, { writtenAfter = 0 } = {}): Promise<ExecutionFile> {
  const file = await read(path, writtenAfter);
  return file.problem ? { ...file, problem: `The execution file ${path} ${file.problem}` } : file;
}
