import { setFailed } from '@actions/core';
import { messageOf } from '../protocol/errors.js';
import { plain } from '../protocol/text.js';
import { readInputs } from './inputs.js';
import { publish } from './outputs.js';
import { putCliOnPath } from './path.js';

async function main(): Promise<void> {
  const { RUNNER_TEMP } = process.env;
  if (RUNNER_TEMP) putCliOnPath(RUNNER_TEMP);
  const call = readInputs();
  // A bad input is refused sooner without the core and GitHub's adapter.
  const { perform } = await import('./perform.js');
  await perform(call);
}

await main().catch((error: unknown) => {
  setFailed(plain(messageOf(error)));
  try {
    publish({});
  } catch {
    // The step has failed already, perhaps because its outputs cannot be written.
  }
});
