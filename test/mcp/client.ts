import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import type { Env, World } from '../harness/index.js';
import { bundlePath } from '../harness/processes.js';

interface Options {
  env?: Env;
  cwd?: string;
  /** The default is the CLI's bundle. */
  command?: string[];
  flags?: string[];
}

/** The official client, connected to a server that knows only the world's simulator. */
export async function connected(world: World, { env, cwd, command, flags = [] }: Options = {}) {
  const [program, ...args] = command ?? [process.execPath, bundlePath('cli')];
  const variables = Object.entries({ ...world.sandbox.baseEnv(), ...world.env, ...env });
  const transport = new StdioClientTransport({
    command: program,
    args: [...args, 'mcp', ...flags],
    cwd: cwd ?? world.sandbox.cwd,
    env: Object.fromEntries(variables.filter(([, value]) => value !== undefined)),
    stderr: 'ignore',
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  const call = async (name: string, input = {}, options = {}) => {
    const { content, structuredContent, isError } = await client.callTool(
      { name, arguments: input },
      options,
    );
    return { text: content[0].text as string, json: structuredContent, isError };
  };
  return { client, call, pid: transport.pid };
}

/** The same, for a test, at whose end it is closed. */
export async function connect(world: World, options?: Options) {
  const made = await connected(world, options);
  onTestFinished(() => made.client.close());
  return made;
}
