import { readFileSync } from 'node:fs';

/**
 * Commit messages that a version wrote against the simulator. Records like them sit in users' repositories,
 * so no line of these files is ever changed: a new version gets a file of its own.
 */
function frozen(version: number) {
  return readFileSync(new URL(`fixtures/records-v${version}.jsonl`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n')
    .map((message) => ({ message, json: JSON.parse(message) }));
}

export const VERSION_1 = frozen(1);
export const VERSION_2 = frozen(2);
