import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import type { World } from '../harness/index.js';
import { world } from '../harness/world.js';
import { authorize, type Need, read, write } from '../simulator/state/access.js';

export const STAND_INS = fileURLToPath(new URL('stand-ins', import.meta.url));

/** What the scripted agent finds when it starts. */
export interface Turn {
  id: string;
  /** The issue that its prompt names. */
  issue?: number;
  resume?: string;
  files: string[];
}

export interface Script {
  /** Its one tool call. */
  shell?: string;
  ends?: 'success' | 'error_max_turns' | 'error_during_execution';
  /** Its structured output. */
  answer?: object;
}

/** A world, and what the simulator lacks for a whole workflow: an agent, a git remote, `gh` and a cache. */
export interface Stage extends World {
  agent: (turn: Turn) => Script | Promise<Script>;
  turns: Turn[];
  origin: string;
  cache: string;
  /** The variables that lead a process to the stand-ins. */
  standIns: Record<string, string>;
}

export const commit = (file: string) => `touch ${file}; git add ${file}; git commit -qm "Add ${file}"`;

function bareRepository({ sandbox }: World): string {
  const [origin, seed] = [sandbox.folder('origin'), sandbox.folder('seed')];
  const git = (...args: string[]) => execFileSync('git', args, { cwd: seed, env: sandbox.baseEnv() });
  git('init', '--quiet', '--initial-branch=main');
  git('-c', 'user.name=maintainer', '-c', 'user.email=', 'commit', '--allow-empty', '--message=Start');
  git('clone', '--quiet', '--bare', '.', origin);
  symlinkSync(join(STAND_INS, 'bin', 'pre-receive'), join(origin, 'hooks', 'pre-receive'));
  return origin;
}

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
    push: ({ token, branch, commits }) => repo.push(branch, { commits, by: actor(token, write('contents')) }),
    listPulls({ token, head }) {
      actor(token, read('pull_requests'));
      return repo.pulls
        .filter((one) => one.state === 'open' && one.pull?.head === head)
        .map(({ number }) => number);
    },
    openPull({ token, head, body }) {
      const author = actor(token, write('pull_requests'));
      if (!repo.head(`refs/heads/${head}`)) throw new Error(`${head} has not been pushed.`);
      const closes = [...body.matchAll(/closes #(\d+)/gi)].map(([, number]) => Number(number));
      return repo.openPull({ head, closes, author }).number;
    },
  };
}

export async function stage(): Promise<Stage> {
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

  const [origin, cache] = [bareRepository(base), base.sandbox.folder('cache')];
  const created: Stage = {
    ...base,
    agent: ({ issue }) => ({ shell: commit(`fix-${issue}`) }),
    turns: [],
    origin,
    cache,
    standIns: {
      PATH: [join(STAND_INS, 'bin'), process.env.PATH].join(delimiter),
      STAND_IN_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      STAND_IN_ORIGIN: origin,
      STAND_IN_CACHE: cache,
    },
  };
  return created;
}
