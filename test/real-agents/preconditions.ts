import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const INSTALLED = fileURLToPath(new URL('../../.tools/agents', import.meta.url));
export const AGENTS_BIN = join(INSTALLED, 'node_modules/.bin');

/** Throws unless loopback is the only interface. Unlike `os.networkInterfaces`, /proc lists those that are down too. */
export function requireIsolation(): void {
  const table = existsSync('/proc/self/net/dev') ? readFileSync('/proc/self/net/dev', 'utf8') : '';
  const interfaces = [...table.matchAll(/^\s*(\S+):/gm)].map(([, name]) => name).join(', ');
  if (interfaces === 'lo') return;
  throw new Error(
    `Real agents start only where loopback is the only interface, and this process has: ${interfaces || 'unknown'}. Use "npm run test:agents".`,
  );
}

/** Fails once, before any test, with the way to get what is missing. */
export default function preconditions(): void {
  requireIsolation();
  const pins = readFileSync(new URL('agents.json', import.meta.url), 'utf8');
  const stamp = join(INSTALLED, 'installed.json');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== pins)
    throw new Error('The pinned agents are not in .tools/agents. Run test/real-agents/install.');
}
