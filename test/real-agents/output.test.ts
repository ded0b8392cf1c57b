import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { readExecutionFile } from '../../src/runner/agents/execution-file.js';
import { fixtureOf, RECORDINGS } from '../agents/recordings.js';
import { agentStage } from './stage.js';

/** Claude Code's long lists and statistics, which no reader looks at. */
const BULK = new Set(
  `tools slash_commands terminal_slash_commands agents skills plugins capabilities memory_paths
  modelUsage model_usage_since_last_result subagent_stats`.split(/\s+/),
);

/** Takes out the bulk, stack traces and this machine's paths. */
function trimmed(output: string): string {
  const slim = (line: string) =>
    JSON.stringify(JSON.parse(line), (key, value) => (BULK.has(key) ? undefined : value));
  return output
    .replace(/^\{".*\}$/gm, slim)
    .replace(/^ +at .*\n/gm, '')
    .replace(/(?<=["\s])\/(?!bin\/)[\w.-]+\/[^"\s]+/g, '/path');
}

test.each(RECORDINGS)('$agent: $name is read as such', async (recording) => {
  const { run, file } = await agentStage(recording.agent, recording.steps, recording.setup);
  const { stderr } = await run();
  expect(await readExecutionFile(file), stderr).toEqual({ report: recording.report });
  expect(stderr).not.toContain('The execution file');

  if (process.env.RECORD_FIXTURES) {
    mkdirSync(dirname(fixtureOf(recording)), { recursive: true });
    writeFileSync(fixtureOf(recording), trimmed(readFileSync(file, 'utf8')));
  }
});
