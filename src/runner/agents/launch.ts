import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { AgentReport } from '../../protocol/chain/agent-report.js';
import { SECOND } from '../../protocol/time.js';
import { type Agent, ProcessTree, type TreeOptions } from '../processes/process-tree.js';
import type { ChainLog } from './chain-log.js';
import { type Logged, readLog } from './execution-file.js';

/** How many seconds an agent has to exit once it has printed its result. */
const LINGERING = 30;

/** A command, and the file that is its stdin. */
export interface Program {
  argv: string[];
  input?: string;
}

export interface LaunchOptions extends Program, Pick<TreeOptions, 'env' | 'cwd' | 'mark' | 'log'> {
  /** What goes on with an earlier conversation in place of starting one, and what that has cost so far. */
  resume?: Program & { costUsd: number };
  output: ChainLog;
  /** It is a preset's agent, which has nothing more to do once it has printed its result. */
  endsWithResult?: boolean;
  /** How long it has to end after a signal from outside, if that is less than its usual grace. */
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

/** One start of an agent, or of `setup` or `check`, under `work`. An agent that rejects the resume is started afresh. */
export class Launch implements Agent {
  readonly ended: Promise<number>;
  private tree: ProcessTree | undefined;
  /** Where its output begins and, if it had to be stopped after its result, where that ends. */
  start = 0;
  private end: number | undefined;
  private stopped = false;
  private signalled = false;
  private paused = false;

  constructor(private readonly options: LaunchOptions) {
    this.ended = this.run();
  }

  logged(): Promise<Logged> {
    return readLog(this.options.output.path, this.start, this.end);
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
    const { resume, log } = this.options;
    const code = await this.spawn(resume ?? this.options);
    if (!resume || code === 0 || !isRejected((await this.logged()).report, resume.costUsd) || this.stopped)
      return code;
    log.info('The agent could not resume its conversation, and starts afresh from the branch.');
    return this.spawn(this.options);
  }

  private async spawn({ argv, input = devNull }: Program): Promise<number> {
    const { output, env, cwd, mark, log, endsWithResult } = this.options;
    const stdin = openSync(input, 'r');
    this.start = output.size;
    output.isOver = false;
    const tree = (this.tree = new ProcessTree(argv, {
      env,
      cwd,
      mark,
      log,
      stdio: [stdin, output.fd, output.fd],
    }));
    closeSync(stdin);
    if (this.paused) tree.pause();
    let lingered = 0;
    const timer = setInterval(() => {
      output.follow();
      lingered = endsWithResult && output.isOver && !this.paused ? lingered + 1 : 0;
      if (lingered !== LINGERING) return;
      log.warn('The agent has printed its result and has not exited, so it is stopped.');
      this.end = output.size;
      tree.stop();
    }, SECOND);
    const code = await tree.ended.finally(() => clearInterval(timer));
    output.follow({ ended: true });
    // Its result then says how it ended.
    return this.end === undefined ? code : 0;
  }
}
