import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type Fault = 'limit' | 'throttle' | 'overload' | 'credentials' | 'balance' | 'too-long' | 'invalid';

/**
 * One answer of the model: it runs a shell command, writes a file, reads one from a line on, ends its turn with a text, or
 * refuses the request. `verdict` is what the check of Claude Code's auto mode makes of a command, if that does not allow it.
 */
export type Step =
  | { runs: string; verdict?: 'flagged' | 'none' }
  | { writes: string; text: string }
  | { reads: string; from: number }
  | { says: string }
  | { fault: Fault };

export interface Refusal {
  status: number;
  headers?: Record<string, string>;
  body: object;
}

/** How one provider's API words the steps. */
export interface Provider {
  /** Matches the path at which the agent asks for the model's next turn. */
  path: RegExp;
  /** The server-sent events of an answer. `turn` keeps its IDs apart from those of other answers. */
  events(step: Exclude<Step, { fault: Fault }>, turn: number): { type?: string }[];
  faults: Partial<Record<Fault, Refusal>>;
}

/** What each answer says that it used. */
export const USAGE = { input: 100, output: 20 };
/** What Claude Code charges for that on Sonnet 4.5, at 3 and 15 dollars for a million tokens. */
export const ANSWER_USD = 0.0006;
/** When a usage limit lifts, in Unix seconds. It is far ahead, so that recordings do not depend on the day. */
export const RESETS_AT = Date.UTC(2099, 0, 2, 15, 4, 30) / 1000;

/** Serves the steps in order on loopback, for as long as the calling test lasts. The last step repeats. */
export async function scriptedModel(provider: Provider, steps: Step[]) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (!provider.path.test(request.url)) return void response.writeHead(404).end();
    const turn = requests.push(body);
    const step = steps[turn - 1] ?? steps.at(-1);
    if ('fault' in step) {
      const refusal = provider.faults[step.fault];
      response.writeHead(refusal.status, { 'content-type': 'application/json', ...refusal.headers });
      return void response.end(JSON.stringify(refusal.body));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of provider.events(step, turn))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

/** How the default prompt tells an agent to end. */
export const FINISH = { runs: "issue-claims finish --title 'fix: mend it'" };
