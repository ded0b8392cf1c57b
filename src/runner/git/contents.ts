import { createReadStream } from 'node:fs';
import { batchesOf, type Git, linesOf, wordsOf } from './command.js';

/** So many object IDs fit on any system's command line. */
const BATCH = 500;
const GREP = ['grep', '--text', '--no-color', '--no-line-number', '--no-column', '--no-textconv'];

/** Searches files by their IDs. Git reads them, one at a time, so that none is ever whole in this process. */
export class Contents {
  constructor(private readonly git: Git) {}

  async sizes(blobs: string[]): Promise<Map<string, number>> {
    const args = ['cat-file', '--batch-check=%(objectname) %(objectsize)'];
    const listed = linesOf(await this.git.run(args, { input: blobs.map((blob) => `${blob}\n`).join('') }));
    return new Map(listed.map((line) => [line.slice(0, line.indexOf(' ')), Number(line.split(' ')[1])]));
  }

  /** Those of these blobs that hold any of the texts. */
  holding(blobs: string[], texts: string[]): Promise<string[]> {
    return this.search(['--fixed-strings', '--files-with-matches'], blobs, texts);
  }

  /** Whether any file of a commit holds the text. */
  async isIn(commit: string, text: string): Promise<boolean> {
    return (await this.holding([commit], [text])).length > 0;
  }

  /** The lines of a blob that open or close a conflict. */
  async markers(blob: string | undefined): Promise<string[]> {
    return this.search(['--extended-regexp', '-h'], blob ? [blob] : [], ['^(<{7}|>{7}) ']);
  }

  text(blob: string): Promise<string> {
    return this.git.run(['cat-file', 'blob', blob]);
  }

  /** The patterns may be secrets, so they go to stdin. A search that fails throws, since it has not found a file clean. */
  private async search(flags: string[], names: string[], patterns: string[]): Promise<string[]> {
    const found: string[] = [];
    for (const batch of patterns.length > 0 ? batchesOf(names, BATCH) : []) {
      const exit = await this.git.exit([...GREP, ...flags, '-f', '-', ...batch], {
        input: `${patterns.join('\n')}\n`,
      });
      if (exit.code !== 0 && exit.code !== 1)
        throw new Error(`The work could not be searched (${wordsOf(exit)}).`);
      found.push(...linesOf(exit.stdout));
    }
    return found;
  }
}

/** Whether a file of any size holds any of the texts. */
export async function fileHolds(path: string, texts: string[]): Promise<boolean> {
  const overlap = Math.max(1, ...texts.map((text) => Buffer.byteLength(text)));
  let read = Buffer.alloc(0);
  for await (const chunk of createReadStream(path)) {
    read = Buffer.concat([read.subarray(-overlap), chunk as Buffer]);
    if (texts.some((text) => read.includes(text))) return true;
  }
  return false;
}
