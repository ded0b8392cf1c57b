import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { shellWord } from '../protocol/text.js';
import type { Variables } from './git/command.js';

const TOKEN_NAME = /^(?:(?:GH|GITHUB)_(?:\w+_)?TOKEN|ACTIONS_\w*TOKEN)$/i;
const TOKEN_SHAPE = /(?:gh[pousr]_|github_pat_)\w{20,}/;
/** A shorter text could be part of any value by chance. */
const SHORTEST_TOKEN = 8;
/** Through these files a step sets the variables, and so the code, of later steps that do have the token. */
const STEP_FILES = /^GITHUB_(?:ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$/;

function holdsToken(value: string, token: string): boolean {
  // Git is given a token as the Base64 of a user name and a password.
  const [, basic = ''] = /\bbasic +([\w+/=]+)/i.exec(value) ?? [];
  const text = `${value}\n${Buffer.from(basic, 'base64').toString()}`;
  return TOKEN_SHAPE.test(text) || (token.length >= SHORTEST_TOKEN ? text.includes(token) : value === token);
}

/** The variables less every one that holds a GitHub token, whatever its name, or that would lead to one. */
export function withoutTokens(env: Variables, token: string): Variables {
  const kept = Object.entries(env).flatMap(([name, value = '']): [string, string][] => {
    if (!TOKEN_NAME.test(name) && !STEP_FILES.test(name) && !holdsToken(value, token)) return [[name, value]];
    // Git refuses to start if a variable that GIT_CONFIG_COUNT promises is missing.
    if (name.startsWith('GIT_CONFIG_KEY_')) return [[name, 'issue-claims.removed']];
    return name.startsWith('GIT_CONFIG_VALUE_') ? [[name, '']] : [];
  });
  return Object.fromEntries(kept);
}

/** The folder in an agent's working directory that only it and its supervisor use. Git ignores it. */
export const SCRATCH = '.issue-claims.tmp';

/** Makes a folder that git ignores, with no change to the repository or its settings. */
export function makeScratch(folder: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.gitignore'), '*\n');
}

/** Where an agent leaves a question. A sandboxed agent can write only in its working directory. */
export class AskFile {
  readonly path: string;

  constructor(private readonly scratch: string) {
    this.path = join(scratch, 'question');
  }

  /** The variables under which `issue-claims ask` writes this file. It puts a script of that name in the folder `bin`. */
  variables(bin: string, { PATH }: Variables): Variables {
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
    try {
      return readFileSync(this.path, 'utf8').trim() || undefined;
    } catch {
      return undefined;
    }
  }

  clear(): void {
    rmSync(this.path, { force: true, recursive: true });
  }
}
