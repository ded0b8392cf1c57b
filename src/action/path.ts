import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { addPath } from '@actions/core';
import { shellWord } from '../protocol/text.js';

/** Puts `issue-claims` on PATH for later steps. It runs on the runner's own Node, so the job needs none. */
export function putCliOnPath(temp: string): void {
  const cli = join(dirname(dirname(fileURLToPath(import.meta.url))), 'cli', 'index.js');
  const bin = join(temp, 'issue-claims', 'bin');
  mkdirSync(bin, { recursive: true });
  const script = `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(cli)} "$@"\n`;
  writeFileSync(join(bin, 'issue-claims'), script, { mode: 0o755 });
  if (process.platform === 'win32')
    writeFileSync(join(bin, 'issue-claims.cmd'), `@"${process.execPath}" "${cli}" %*\r\n`);
  addPath(bin);
}
