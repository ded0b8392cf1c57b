import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type AgentReport, followedBy } from '../../protocol/chain/agent-report.js';
import type { Account, Failure } from '../../protocol/chain/proposal.js';
import { costOfRun, outcomeOf } from '../../protocol/chain/run-end.js';
import { CENT } from '../../protocol/fleet/limits.js';
import { isIssue } from '../../protocol/target.js';
import type { Logged } from '../agents/execution-file.js';
import type { FinishWord } from '../agents/scratch.js';
import { orGiveBack } from '../chain/ending.js';
import type { Exit } from '../chain/supervise.js';
import type { Environment } from '../secrets.js';
import { ABOUT_SILENCE, aboutFailure, followUp, promptFor, type PromptParts } from './prompt.js';
import type { Stage } from './stage.js';

/** A project's formatter would check a file of Markdown, as it would the summary's, when the agent runs the check. */
const BRIEF = 'brief.txt';

/**
 * How a turn of the agent has ended. It is `done` if the agent said so, and `silent` if it ended well and said nothing.
 * It has `stopped` if it asked, failed or was stopped.
 */
export interface Turn extends Exit {
  ending: 'done' | 'silent' | 'stopped';
}

/** The agent's part in one run, which may start it several times: at first, to ask how it ended, and to mend a check. */
export class AgentRun {
  /** All its starts together. */
  report: AgentReport | undefined;
  account: Account = {};
  /** The files that had its summary. */
  readonly except: string[] = [];
  /** Its last message or, if it has called `finish` since, its summary. */
  words = '';
  /** The last line of its output, which is only shown on this machine. */
  lastLine = '';
  hindrance: string | undefined;
  private starts = 0;
  private readonly since = Date.now();

  constructor(
    private readonly stage: Stage,
    readonly task: Pick<PromptParts, 'brief' | 'check' | 'template'>,
  ) {
    stage.place.scratch.clear({ all: true });
  }

  /** Whether the run has time and money left for another start. */
  get mayGoOn(): boolean {
    return this.stage.hasTime && (this.leftUsd ?? Infinity) >= CENT;
  }

  /** Puts `issue-claims` on the agent's `PATH` anew, and gives its variables. */
  equip(): Environment {
    const { job, lease, place, worker } = this.stage;
    const { claim } = lease;
    const chain = { ...claim.record.chain, agent: this.spent.agent, leftUsd: this.leftUsd };
    // A preset may run `finish` by name, which must not let it publish a file that it may not read.
    const finish: Record<string, string> = job.preset ? { CLAIM_AGENT_SINCE: String(this.since) } : {};
    return {
      ...job.env,
      ...job.variables({ ...claim, record: { ...claim.record, chain } }),
      ...place.scratch.variables(place.bin, job.env, finish),
      CLAIM_BRIEF: join(place.scratch.folder, BRIEF),
      CLAIM_WORKER: String(worker),
      PWD: place.folder,
    };
  }

  /** Runs the agent, and tells it of a command that has failed. One that leaves work and says nothing is asked once how it ended. */
  async turn(failure?: Failure): Promise<Turn> {
    let turn = await this.start(failure && aboutFailure(failure));
    const { words } = this;
    if (turn.ending === 'silent' && this.mayGoOn && (!words || (await this.stage.place.hasWork()))) {
      turn = await this.start(ABOUT_SILENCE);
      if (turn.ending === 'silent' && words !== this.words) this.words = `${words}\n\n${this.words}`.trim();
    }
    if (turn.ending !== 'silent' || !this.hindrance) return turn;
    // The agent would be refused the same on any other issue.
    this.report = { ...this.report, outcome: 'outage', outage: { kind: 'safeguard' } };
    return { ...turn, ending: 'stopped' };
  }

  private get spent() {
    return costOfRun(this.stage.lease.claim.record.chain.agent, { at: 0, report: this.report }, 0);
  }

  private get leftUsd(): number | undefined {
    const { leftUsd } = this.stage.lease.claim.record.chain;
    return leftUsd && leftUsd - (this.spent.cost.usd ?? 0);
  }

  /** `news` is added to the brief. */
  private async start(news: string | undefined): Promise<Turn> {
    const { stage } = this;
    const { job, lease, place, output } = stage;
    const { preset, instructions } = job;
    const preparing = place.prepare(preset);
    const extra = [...(await (this.starts > 0 ? preparing : orGiveBack(lease, preparing))), ...job.argv];
    const env = this.equip();
    const canAsk = isIssue(lease.claim.target);
    const brief = news ? `${this.task.brief}\n${news}\n` : this.task.brief;
    place.scratch.clear();
    const briefPath = place.scratch.write(BRIEF, brief);
    const filed = (name: string, text: string) => {
      writeFileSync(join(place.own, name), text);
      return join(place.own, name);
    };
    const input = filed('prompt.md', promptFor({ ...this.task, instructions, brief, briefPath, canAsk }));
    const argvOf = (resume?: string) => preset?.argv({ resume, extra, budget: env.CLAIM_BUDGET }) ?? extra;
    const { agent } = this.spent;
    const resume = preset &&
      agent && {
        argv: argvOf(agent.id),
        costUsd: agent.costUsd,
        input: news && this.report?.agentSessionId ? filed('follow-up.md', followUp(news, canAsk)) : input,
      };

    const { continuation } = lease.claim.record.chain;
    place.remember({ run: { continuation, report: this.report, start: output.size } });
    const { exit, launch } = await stage.supervise('working', {
      argv: argvOf(),
      input,
      resume,
      env,
      endsWithResult: preset !== undefined,
    });
    const word = place.scratch.finish();
    if (launch) this.hear(await launch.logged(), word);
    place.remember({ run: { continuation, report: this.report } });
    return launch ? this.judge(exit, word) : { ...exit, ending: 'stopped' };
  }

  private hear({ report, words, hindrance }: Logged, word: FinishWord | undefined): void {
    const { job, lease, output } = this.stage;
    this.report = followedBy(this.starts++ > 0 ? (this.report ?? {}) : undefined, report);
    this.account = {
      title: word?.title ?? this.account.title,
      summary: word?.summary ?? this.account.summary,
    };
    this.words = word?.summary ?? (words.trim() || this.words);
    this.lastLine = output.latest;
    if (word?.file) this.except.push(word.file);
    const { preset } = job;
    if (hindrance !== undefined && preset?.hasOwnMode?.(preset.argv({ extra: job.argv })))
      lease.supervisor.log.warn((this.hindrance = hindrance));
  }

  private judge(exit: Exit, word: FinishWord | undefined): Turn {
    const { job, place } = this.stage;
    // A refused command ends Claude Code in an error, although it may have finished without that command.
    const isExcused = word?.isDone && job.preset && this.report?.outage?.kind === 'safeguard';
    if (isExcused) this.report = { ...this.report, outcome: 'success', outage: undefined };
    const ended: Exit = isExcused && exit.outcome === 'failure' ? { code: 0, outcome: 'success' } : exit;
    if (outcomeOf({ ...ended, report: this.report }) !== 'success' || place.scratch.question() !== undefined)
      return { ...ended, ending: 'stopped' };
    if (word && !word.isDone) return { ...ended, outcome: 'failure', ending: 'stopped' };
    if (!word && job.preset && ended.outcome === 'cancelled') return { ...ended, ending: 'stopped' };
    return { ...ended, ending: word || !job.preset ? 'done' : 'silent' };
  }
}
