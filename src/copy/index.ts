/** The entry of the one file that `init` copies into a project. */
import { AS_CLI } from '../programs.js';

if (process.argv[2] === AS_CLI) {
  const { main } = await import('../cli/main.js');
  await main(process.argv.slice(3));
} else await import('../action/index.js');
