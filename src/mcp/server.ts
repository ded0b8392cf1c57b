import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import type { Log } from '../claims/ports.js';
import type { Session } from './session.js';
import { TOOLS } from './tools.js';

const INSTRUCTIONS =
  "Other agents work on this repository's GitHub issues too. Before you work on an issue, get it with claim or next, and leave it alone if another has it. When you stop, call finish or release.";

/** The tools, on the official SDK. */
function serverFor(session: Session): McpServer {
  const server = new McpServer(
    { name: 'issue-claims', version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { description, input, does } = tool;
    // A misspelt argument is refused, since `next` without its `milestone` would claim from the whole backlog.
    const inputSchema = z.strictObject(input);
    const annotations = { readOnlyHint: does === 'reads', destructiveHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, async (args, { mcpReq }) => {
      const { text, json, isError } = await session.call(name, tool, args, mcpReq.signal);
      // Some clients show the model only the structured result, so that has the words too.
      return { content: [{ type: 'text', text }], structuredContent: { ...json, message: text }, isError };
    });
  }
  return server;
}

/** Serves a session's tools on stdio. */
export function serve(session: Session, log: Log): { close(): Promise<void> } {
  return serveStdio(() => serverFor(session), { onerror: ({ message }) => log.warn(message) });
}
