import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const { env } = process;
const setOutput = (name, value) => appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);
const git = (...args) => execFileSync('git', args);

if (!env.INPUT_ANTHROPIC_API_KEY) throw new Error('There is no API key.');
const allowed = env.INPUT_ALLOWED_BOTS.split(',').some((bot) => bot === '*' || bot === env.GITHUB_ACTOR);
if (env.GITHUB_ACTOR.endsWith('[bot]') && !allowed)
  throw new Error(`${env.GITHUB_ACTOR} started this run, and is not in allowed_bots.`);

const origin = new URL(`${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}.git`);
Object.assign(origin, { username: 'x-access-token', password: env.INPUT_GITHUB_TOKEN || 'revoked' });
git('config', '--replace-all', `http.${env.GITHUB_SERVER_URL}/.extraheader`, '');
git('remote', 'set-url', 'origin', origin.href);
git('config', 'user.name', 'agent');
git('config', 'user.email', 'agent@example.com');

const words = env.INPUT_CLAUDE_ARGS.match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
// The agent gets none of the step's own pipes, since act would wait for an agent that outlives the step.
const agent = spawn('claude', ['--print', env.INPUT_PROMPT, ...words], { detached: true });
agent.stderr.pipe(process.stderr);
const messages = [];
for await (const line of createInterface(agent.stdout)) {
  messages.push(JSON.parse(line));
  // The shortest timeout is a minute, so the step ends here as a timeout would end it: with no file, and the agent alive.
  if (messages.at(-1).type === 'hanging') process.exit(1);
}

const file = join(env.RUNNER_TEMP, 'claude-execution-output.json');
writeFileSync(file, JSON.stringify(messages));
setOutput('execution_file', file);
const result = messages.at(-1);
if (result?.subtype !== 'success') throw new Error('The agent did not succeed.');
if (result.num_turns > Number(/--max-turns (\d+)/.exec(env.INPUT_CLAUDE_ARGS)?.[1]))
  throw new Error('The agent succeeded, but took more turns than --max-turns.');
if (result.structured_output) setOutput('structured_output', JSON.stringify(result.structured_output));
