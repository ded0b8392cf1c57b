import { closeSync, openSync } from 'node:fs';
import type { AgentReport } from '../../protocol/chain/agent-report.js';
import { type Agent, ProcessTree, type TreeOptions } from '../processes/process-tree.js';
import type { ChainLog } from './chain-log.js';
import { reportInLog } from './execution-file.js';

export interface LaunchOptions extends Pick<TreeOptions, 'env' | 'cwd' | 'mark' | 'log'> {
  /** The command that starts a new conversation. */
  argv: string[];
  /** The command that goes on with an earlier one, and what that has cost so far. */
  resume?: { argv: string[]; costUsd: number };
  /** The file that is the agent's stdin. */
  prompt: string;
  output: ChainLog;
  /** How long the agent has to end after a signal from outside, if that is less than its usual grace. */
  signalGrace?: number;
}

/**
 * Whether a resumed run failed before it had done or spent anything, and through no outage. Each agent words
 * a conversation that it has lost in its own way, and one that has grown too long is as well begun again.
 */
function isRejected(report: AgentReport | undefined, earlierUsd: number): boolean {
  const { usedTools, outcome = 'failure', costUsd = 0 } = report ?? {};
  return !usedTools && outcome === 'failure' && (costUsd === 0 || costUsd === earlierUsd);
}

/** One run of an agent under `work`. If the agent rejects the resume, the same run starts it afresh. */
export class Launch implements Agent {
  readonly ended: Promise<number>;
  private tree: ProcessTree | undefined;
  /** Where the output of the latest start begins. */
  private start = 0;
  private stopped = false;
  private signalled = false;
  private paused = false;

  constructor(private readonly options: LaunchOptions) {
    this.ended = this.run();
  }

  /** What the agent's output says of the run. A command that is no known agent says nothing. */
  report(): Promise<AgentReport | undefined> {
    return reportInLog(this.options.output.path, this.start);
  }

  /** A second signal from outside kills the agent at once. */
  stop(signal?: NodeJS.Signals): void {
    const { tree, options } = this;
    this.stopped = true;
    tree?.stop(signal && this.signalled ? 'SIGKILL' : signal);
    this.signalled ||= signal !== undefined;
    if (signal && options.signalGrace !== undefined)
      setTimeout(() => tree?.stop('SIGKILL'), options.signalGrace).unref();
  }

  pause(): void {
    this.paused = true;
    this.tree?.pause();
  }

  resume(): void {
    this.paused = false;
    this.tree?.resume();
  }

  private async run(): Promise<number> {
    const { argv, resume, log } = this.options;
    const code = await this.spawn(resume?.argv ?? argv);
    if (!resume || code === 0 || !isRejected(await this.report(), resume.costUsd) || this.stopped)
      return code;
    log.info('The agent could not resume its conversation, and starts afresh from the branch.');
    return this.spawn(argv);
  }

  private spawn(argv: string[]): Promise<number> {
    const { prompt, output, env, cwd, mark, log } = this.options;
    const input = openSync(prompt, 'r');
    this.start = output.size;
    this.tree = new ProcessTree(argv, { env, cwd, mark, log, stdio: [input, output.fd, output.fd] });
    closeSync(input);
    if (this.paused) this.tree.pause();
    return this.tree.ended;
  }
}
