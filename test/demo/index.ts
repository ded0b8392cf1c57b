import { messageOf } from '../../src/protocol/errors.js';
import { createWorld } from '../harness/index.js';
import { heading, say } from './screen.js';
import { tell } from './story.js';

heading('issue-claims: many agents, one backlog');
say(
  'GitHub is simulated on this machine, and so are the agents and the clock.',
  'The Action, the App and the CLI are the real bundles, run as processes.',
  "Each ✓ is checked against the simulator's state.",
);

const world = await createWorld();
try {
  await tell(world);
  heading('Every check held. README.md shows how to set this up on a real repository.');
} catch (error) {
  console.error(`\nThe demo failed. ${messageOf(error)}`);
  process.exitCode = 1;
} finally {
  await world.close();
}
