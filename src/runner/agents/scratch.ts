import { appendFileSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { MAX_QUESTION } from '../../protocol/chain/agent-report.js';
import { shellWord } from '../../protocol/text.js';
import type { Environment } from '../secrets.js';

/** The folder in an agent's working directory that only it and its supervisor use. Git ignores it. */
export const SCRATCH = '.issue-claims.tmp';

/** Makes a folder that git ignores, with no change to the repository or its settings. */
export function makeScratch(folder: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.gitignore'), '*\n');
}

/** The same for a repository of our own. Gemini reads and writes no file that a `.gitignore` names, but does not look here. */
export function excludeScratch(gitDir: string): void {
  mkdirSync(join(gitDir, 'info'), { recursive: true });
  appendFileSync(join(gitDir, 'info/exclude'), `\n${SCRATCH}/\n`);
}

const MOST_BYTES = 4 * MAX_QUESTION;
const REFUSED = `[The agent's question was refused, since it is no plain file of at most ${MAX_QUESTION} characters. See the agent's log.]`;

/** A link could name any file on this machine, and a huge file would not fit in memory. The issue is still parked for either. */
export function questionAt(path: string): string | undefined {
  try {
    const file = lstatSync(path);
    if (!file.isFile() || file.size > MOST_BYTES) return REFUSED;
    return readFileSync(path, 'utf8').trim() || undefined;
  } catch {
    return undefined;
  }
}

/** Where an agent leaves a question. A sandboxed agent can write only in its working directory. */
export class AskFile {
  readonly path: string;

  constructor(private readonly scratch: string) {
    this.path = join(scratch, 'question');
  }

  /** The variables under which `issue-claims ask` writes this file. It puts a script of that name in the folder `bin`. */
  variables(bin: string, { PATH }: Environment): Environment {
    // The bundles of the Action and the CLI lie side by side.
    const cli = join(dirname(dirname(fileURLToPath(import.meta.url))), 'cli', 'index.js');
    const scratch = shellWord(this.scratch);
    const script = [
      '#!/bin/sh',
      // Gemini hides most variables from its commands when it is in Actions.
      `export CLAIM_ASK_FILE=${shellWord(this.path)}`,
      // The agent may have run `git clean`.
      `if [ "$1" = ask ]; then mkdir -p ${scratch} && echo '*' > ${scratch}/.gitignore; fi`,
      `exec ${shellWord(process.execPath)} ${shellWord(cli)} "$@"\n`,
    ];
    mkdirSync(bin, { recursive: true });
    writeFileSync(join(bin, 'issue-claims'), script.join('\n'), { mode: 0o755 });
    return { CLAIM_ASK_FILE: this.path, PATH: [bin, PATH].filter(Boolean).join(delimiter) };
  }

  read(): string | undefined {
    return questionAt(this.path);
  }

  clear(): void {
    rmSync(this.path, { force: true, recursive: true });
  }
}
