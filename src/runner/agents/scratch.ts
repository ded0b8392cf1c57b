import {
  appendFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { BUNDLES, cliIn } from '../../programs.js';
import { MAX_QUESTION } from '../../protocol/chain/agent-report.js';
import { MAX_SUMMARY, MAX_TITLE } from '../../protocol/chain/proposal.js';
import { messageOf } from '../../protocol/errors.js';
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

const MOST_FINISH_BYTES = 2 ** 20;
const finishShape = z.object({
  isDone: z.boolean(),
  title: z.optional(z.string().check(z.maxLength(MAX_TITLE))),
  summary: z.optional(z.string().check(z.maxLength(MAX_SUMMARY))),
  /** The file that had the summary, which is no part of the work. */
  file: z.optional(z.string()),
});

/** What `finish` leaves under `work`. Each call adds a line, which overrules what it repeats. */
export type FinishWord = z.infer<typeof finishShape>;

/** Adds to a file of the scratch folder, which the agent may have deleted, as with `git clean`. */
export function leaveWord(path: string, text: string): void {
  try {
    if (!existsSync(dirname(path))) makeScratch(dirname(path));
    appendFileSync(path, text);
  } catch (cause) {
    throw new Error(
      `It could not be saved (${messageOf(cause)}). Check CLAIM_ASK_FILE and CLAIM_FINISH_FILE.`,
      { cause },
    );
  }
}

/** Puts a shell script on an agent's `PATH`. */
export function install(bin: string, name: string, lines: string[]): void {
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, name), `#!/bin/sh\n${lines.join('\n')}\n`, { mode: 0o755 });
}

export const exportsOf = (variables: Record<string, string>) =>
  Object.entries(variables).map(([name, value]) => `export ${name}=${shellWord(value)}`);

/** Puts `issue-claims` in a folder, as a script that starts `cli` with these variables. */
export function installCli(bin: string, cli: string[], variables: Record<string, string> = {}): void {
  install(bin, 'issue-claims', [...exportsOf(variables), `exec ${cli.map(shellWord).join(' ')} "$@"`]);
}

/** The folder through which an agent and its supervisor talk. A sandboxed agent can write only in its working directory. */
export class Scratch {
  private readonly files;

  constructor(readonly folder: string) {
    this.files = { question: join(folder, 'question'), finish: join(folder, 'finish') };
  }

  /**
   * The variables under which `issue-claims ask` only leaves word here. With `finish`, so does `issue-claims finish`,
   * which gets those variables too. It puts a script of that name in the folder `bin`.
   */
  variables(bin: string, { PATH }: Environment, finish?: Record<string, string>): Environment {
    const { files } = this;
    const variables = {
      CLAIM_ASK_FILE: files.question,
      ...(finish && { CLAIM_FINISH_FILE: files.finish, ...finish }),
    };
    // Gemini hides most variables from its commands when it is in Actions.
    installCli(bin, cliIn(BUNDLES), variables);
    return { ...variables, PATH: [bin, PATH].filter(Boolean).join(delimiter) };
  }

  question(): string | undefined {
    return questionAt(this.files.question);
  }

  /** It is undefined if the agent has not called `finish`, or has spoilt the file. */
  finish(): FinishWord | undefined {
    const { finish: path } = this.files;
    try {
      const file = lstatSync(path);
      if (!file.isFile() || file.size > MOST_FINISH_BYTES) return undefined;
      const lines = readFileSync(path, 'utf8').trim().split('\n');
      return lines
        .map((line) => finishShape.parse(JSON.parse(line)))
        .reduce((all, word) => ({ ...all, ...word }));
    } catch {
      return undefined;
    }
  }

  /** Takes away the word that has been left or, with `all`, everything. The folder may be a link that the agent or the branch has made. */
  clear({ all = false } = {}): void {
    const isFolder = lstatSync(this.folder, { throwIfNoEntry: false })?.isDirectory();
    for (const path of isFolder && !all ? Object.values(this.files) : [this.folder])
      rmSync(path, { force: true, recursive: true });
    mkdirSync(this.folder, { recursive: true });
  }

  /** Keeps the folder out of a check's sight, since a project's tools may look at all that is there. `elsewhere` has it meanwhile. */
  async hiddenFrom<T>(act: () => Promise<T>, elsewhere: string): Promise<T> {
    const move = (from: string, to: string) => {
      rmSync(to, { recursive: true, force: true });
      if (existsSync(from))
        cpSync(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
      rmSync(from, { recursive: true, force: true });
    };
    move(this.folder, elsewhere);
    return act().finally(() => move(elsewhere, this.folder));
  }

  /** Writes a file for the agent, and not through a link that is there. It gives the path. */
  write(name: string, text: string): string {
    const path = join(this.folder, name);
    rmSync(path, { force: true, recursive: true });
    writeFileSync(path, text);
    return path;
  }
}
