// One line for each agent. The name is the one that `--agent` takes.
export { claude } from './claude.js';
export { codex } from './codex.js';
export { gemini } from './gemini.js';
