import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { serveClock } from '../harness/clock-server.js';
import type { World } from '../harness/index.js';
import { world } from '../harness/world.js';
import { authorize, type Need, read, write } from '../simulator/state/access.js';
import { example, type Workflow } from './workflow-file.js';

export const STAND_INS = fileURLToPath(new URL('stand-ins', import.meta.url));

/** What the scripted agent finds when it starts. */
export interface Turn {
  id: string;
  /** The issue that its prompt names. */
  issue?: number;
  prompt: string;
  resume?: string;
  /** Its `--max-budget-usd`. */
  budget?: string;
  pid: number;
  files: string[];
}

export interface Script {
  /** Its one tool call. */
  shell?: string;
  ends?: 'success' | 'error_max_turns' | 'error_during_execution';
  /** Its structured output. */
  answer?: object;
  /** The turns that its result reports. */
  turns?: number;
  /** After its tool call it goes on editing, and its step times out. */
  hangs?: boolean;
}

/** A world, and what the simulator lacks for a whole workflow: an agent, `gh` and a cache. */
export interface Stage extends World {
  agent: (turn: Turn) => Script | Promise<Script>;
  turns: Turn[];
  /** Reads a workflow by its file's name. */
  workflow: (file: string) => Workflow;
  cache: string;
  /** The variables that lead a process to the stand-ins. */
  standIns: Record<string, string>;
}

export const commit = (file: string) =>
  `touch ${file}; git add ${file}; git -c user.name=agent -c user.email=agent@example.com commit -qm "Add ${file}"`;

function answers(stage: Stage) {
  const { sim, repo } = stage;
  const actor = (token: string | undefined, need: Need) => {
    const credential = sim.identities.authenticate(token);
    authorize(credential, repo, need);
    return credential.account.login;
  };
  return {
    turn(turn: Turn) {
      stage.turns.push(turn);
      return stage.agent(turn);
    },
    listPulls({ token, head }) {
      actor(token, read('pull_requests'));
      return repo.pulls
        .filter((one) => one.state === 'open' && one.pull?.head === head)
        .map(({ number }) => number);
    },
    openPull({ token, head, body }) {
      const author = actor(token, write('pull_requests'));
      if (!repo.head(`refs/heads/${head}`)) throw new Error(`${head} has not been pushed.`);
      return repo.openPull({ head, body, author }).number;
    },
  };
}

export async function stage(workflow = example): Promise<Stage> {
  const base = await world();
  const server = createServer(async (request, response) => {
    try {
      response.end(JSON.stringify(await answers(created)[request.url!.slice(1)](await json(request))));
    } catch (error) {
      response.writeHead(400).end(String(error));
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());

  const clock = await serveClock(base.sim);
  onTestFinished(clock.close);

  const [bin, cache] = [base.sandbox.folder('bin'), base.sandbox.folder('cache')];
  const created: Stage = {
    ...base,
    agent: ({ issue }) => ({ shell: commit(`fix-${issue}`) }),
    turns: [],
    workflow,
    cache,
    standIns: {
      PATH: [join(STAND_INS, 'bin'), join(STAND_INS, 'init', 'bin'), process.env.PATH].join(delimiter),
      STAND_IN_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      // The Action's long pauses move the simulator's clock instead of taking time.
      NODE_OPTIONS: clock.nodeArgs.join('='),
      STAND_IN_AGENT: join(STAND_INS, 'bin', 'claude'),
      STAND_IN_BIN: bin,
      STAND_IN_CACHE: cache,
    },
  };
  return created;
}
