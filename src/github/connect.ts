import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Log, Ports, Runtime } from '../claims/ports.js';
import type { Entry } from '../protocol/record/record.js';
import { accessTrials } from './access.js';
import { IssueBoard } from './board.js';
import { RepoBranches } from './branches.js';
import { Client, type Pacing } from './client.js';
import { Commits, type Cache } from './commits.js';
import { Discussions } from './discussions.js';
import { Graph } from './graph.js';
import { Labels } from './display.js';
import { RefLedger, type Listed } from './ledger.js';
import { RepoPast } from './past.js';
import { RepoPulls } from './pulls.js';
import { ActionsRuns } from './runs.js';
import { ConditionalWatch } from './watch.js';
import type { Send } from './wire.js';

/** What a long-lived process may keep between connections. Losing it costs requests, and nothing else. */
export interface Caches {
  commits: Cache<Entry>;
  lists: Cache<Listed>;
  lackingFields: Set<string>;
}

export interface ConnectOptions {
  repo: string;
  send: Send;
  /** Sends with the token that opens pull requests, if that is another. */
  sendDelivery?: Send;
  log: Log;
  runtime?: Runtime;
  caches?: Caches;
  pacing?: Pacing;
  /**
   * Refuses to dispatch workflows outside `repo`. A record names the workflow to dispatch, so set this
   * when the token reaches repositories that the writers of this repository's records cannot.
   */
  confined?: boolean;
}

export const systemRuntime: Runtime = {
  sleep: (ms) => setTimeout(ms),
  random: Math.random,
  nonce: () => randomBytes(8).toString('hex'),
};

/** Builds the ports on GitHub, for one repository and one command. */
export function connect({
  repo,
  send,
  sendDelivery,
  log,
  runtime = systemRuntime,
  caches,
  pacing,
  confined = false,
}: ConnectOptions): Ports {
  const client = new Client(send, runtime, log, pacing);
  const graph = new Graph(client, repo, caches?.lackingFields ?? new Set());
  const author = sendDelivery && new Client(sendDelivery, runtime, log, { ...pacing, budget: undefined });
  const commits = new Commits(graph, caches?.commits ?? new Map());
  const labels = new Labels(graph);
  return {
    repo,
    ledger: new RefLedger(graph, commits, caches?.lists ?? new Map()),
    board: new IssueBoard(graph, commits, labels),
    branches: new RepoBranches(graph),
    pulls: new RepoPulls(graph, author ? new Graph(author, repo, graph.lacking) : graph),
    runs: new ActionsRuns(graph, confined),
    access: accessTrials(graph, labels),
    watch: new ConditionalWatch(graph, commits),
    feedback: new Discussions(graph),
    past: new RepoPast(graph, commits),
    now: () => client.now(),
    waits: () => client.waits,
    runtime,
    log,
  };
}
