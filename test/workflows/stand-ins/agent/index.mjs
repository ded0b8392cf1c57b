import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;
const setOutput = (name, value) => appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);

if (!env.INPUT_ANTHROPIC_API_KEY) throw new Error('There is no API key.');
if (env.GITHUB_ACTOR.endsWith('[bot]') && !env.INPUT_ALLOWED_BOTS.split(',').includes(env.GITHUB_ACTOR))
  throw new Error(`${env.GITHUB_ACTOR} started this run, and is not in allowed_bots.`);
const token = env.INPUT_GITHUB_TOKEN || 'revoked';
execFileSync('git', ['config', 'remote.origin.receivepack', `GH_TOKEN=${token} git-receive-pack`]);
execFileSync('git', ['config', 'user.name', 'agent']);
execFileSync('git', ['config', 'user.email', 'agent@example.com']);

const words = env.INPUT_CLAUDE_ARGS.match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
const { stdout, status } = spawnSync('claude', ['--print', env.INPUT_PROMPT, ...words], {
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
});
const messages = stdout
  .split('\n')
  .filter(Boolean)
  .map((line) => JSON.parse(line));
const file = join(env.RUNNER_TEMP, 'claude-execution-output.json');
writeFileSync(file, JSON.stringify(messages));
setOutput('execution_file', file);
const structured = messages.at(-1)?.structured_output;
if (status === 0 && structured) setOutput('structured_output', JSON.stringify(structured));
process.exit(status ?? 1);
