import { expect, test } from 'vitest';
import { recordOf } from '../../harness/inspect.js';
import { SOLVES } from '../work/stage.js';
import { finishes, mergingStage, say } from './stage.js';

test('an agent that prints its result and then hangs is stopped long before the cap, and its work is delivered', async () => {
  const { repo, claude } = await mergingStage();
  const interrupted = say({ type: 'result', subtype: 'error_during_execution', is_error: true });
  const after = `late() { ${interrupted}; exit 1; }; trap late INT TERM; while sleep 1; do echo 'still here'; done`;
  const { stdout, stderr } = await claude({ runs: `${SOLVES}; ${finishes()}`, after })();
  expect(stdout, stderr).toBe('#1 review, pull request #2\n');
  expect(recordOf(repo).ending).toMatchObject({ outcome: 'success', cost: { usd: 1 } });
});
