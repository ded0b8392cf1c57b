/** Where this product's own programs are. */
import { cpSync, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The one file that is both the Action and the CLI in a project's copy. With no extension, no linter or formatter takes it up. */
export const COPY_PROGRAM = 'program';
/** The first argument that makes it the CLI. */
export const AS_CLI = '--as-cli';

const SELF = fileURLToPath(import.meta.url);
const IS_COPY = basename(SELF) === COPY_PROGRAM;

/** The folder of the copy, or else the one in which the bundles lie side by side. */
export const BUNDLES = IS_COPY ? dirname(SELF) : dirname(dirname(SELF));

export const actionIn = (bundles: string) => join(bundles, IS_COPY ? COPY_PROGRAM : 'action/index.js');

/** The command that starts the CLI, on the Node that runs this. */
export function cliIn(bundles: string): string[] {
  return [process.execPath, ...(IS_COPY ? [actionIn(bundles), AS_CLI] : [join(bundles, 'cli', 'index.js')])];
}

export function copyBundles(to: string): void {
  for (const name of IS_COPY ? [COPY_PROGRAM, 'package.json'] : ['action', 'cli'])
    if (!existsSync(join(to, name))) cpSync(join(BUNDLES, name), join(to, name), { recursive: true });
}
