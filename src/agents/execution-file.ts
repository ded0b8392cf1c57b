import { open } from 'node:fs/promises';
import { ReadableStream, TextDecoderStream } from 'node:stream/web';
import { JSONParser } from '@streamparser/json';
import { messageOf, UsageError } from '../protocol/errors.js';
import type { AgentReport } from '../protocol/ladder.js';
import { Transcript } from './transcript.js';

const MAX_MEGABYTES = 256;
const MAX_BAD_LINES = 1000;

export interface ExecutionFile {
  report?: AgentReport;
  /** What was wrong with the file. It never quotes the file. */
  problem?: string;
}

/** An array of messages, or else messages one after another: JSON Lines, or the result alone. */
function parserFor(first: string, transcript: Transcript): JSONParser {
  const paths = [first === '[' ? '$.*' : '$'];
  const parser = new JSONParser({ paths, keepStack: false, separator: '', stringBufferSize: 64 * 1024 });
  parser.onValue = ({ value }) => transcript.add(value);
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

/**
 * Reads what claude-code-action or the `claude` CLI wrote, as a stream. A file that is missing or
 * cut off gives what can be had and a problem, since the claim must still be settled.
 */
export async function readExecutionFile(path: string, { writtenAfter = 0 } = {}): Promise<ExecutionFile> {
  const about = (problem: string) => `The execution file ${path} ${problem}`;
  const file = await open(path).catch((error: unknown) => messageOf(error));
  if (typeof file === 'string')
    return { problem: about(`cannot be read (${file}), so the claim is settled without it.`) };
  try {
    const { size, mtimeMs } = await file.stat();
    if (size > MAX_MEGABYTES * 2 ** 20) {
      throw new UsageError(
        about(
          `is larger than the limit of ${MAX_MEGABYTES} MiB. Pass only its last line, or --outcome instead.`,
        ),
      );
    }
    if (mtimeMs < writtenAfter)
      return { problem: about('is from an earlier run, so the claim is settled without it.') };
    const transcript = new Transcript();
    const bytes = ReadableStream.from(file.createReadStream({ autoClose: false }) as AsyncIterable<Buffer>);
    const whole = await parse(bytes.pipeThrough(new TextDecoderStream()), transcript);
    const report = transcript.report({ whole });
    if (!report) {
      return { problem: about('holds no agent messages as UTF-8 JSON, so the claim is settled without it.') };
    }
    if (!whole)
      return { report, problem: about('is cut off or damaged, so only what could be read counts.') };
    return report.outcome
      ? { report }
      : { report, problem: about('has no result, so the agent was probably killed.') };
  } finally {
    await file.close();
  }
}
