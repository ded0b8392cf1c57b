import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Context } from '../claims/context.js';
import { withdraw } from '../claims/operations/release.js';
import type { Log } from '../claims/ports.js';
import type { Command, Invocation, Result } from '../commands/command.js';
import { freshSession, SupervisorIdentity } from '../commands/environment.js';
import { COMMANDS } from '../commands/index.js';
import type { Typed } from '../commands/options.js';
import { kindOfError, messageOf, UsageError } from '../protocol/errors.js';
import { nameOf, type Target } from '../protocol/target.js';
import { plain } from '../protocol/text.js';
import type { Claim } from '../protocol/view.js';
import { brief, briefInMessage } from '../runner/brief.js';
import type { Machine } from '../runner/lease/clock.js';
import { Gateway } from '../runner/lease/gateway.js';
import { Interruption } from '../runner/lease/interruption.js';
import type { Environment } from '../runner/secrets.js';
import { KeptClaims } from './kept-claims.js';
import type { Tool } from './tools.js';

export interface SessionOptions {
  /** Parses a call's arguments on top of the server's own flags. Throws if there is no repository. */
  invoke: (typed: Typed, log: Log) => Invocation;
  env: Environment;
  machine: Machine;
  log: Log;
}

export interface Answer {
  text: string;
  /** What the command prints with `--json`. */
  json: object;
  isError: boolean;
}

/** The claims that must be settled when the client leaves. */
export interface Holdings {
  session: string;
  targets: Target[];
  /** A call that may win a claim is under way, so the session may hold more than these. */
  unsure: boolean;
}

const CANCELLED = 'The call was cancelled.';

type Said = Pick<Result, 'lines' | 'json'> & { isError?: boolean };

/** Models often fill an argument that they do not mean with an empty text or list, which leaves it unset. */
function typedFrom(args: Record<string, unknown>): Typed {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, [value].flat().join('\n')]));
}

/** The one session of a connection: it performs the tools' commands, and keeps what they claim. */
export class Session {
  private readonly ownId = freshSession();
  private id = this.ownId;
  private readonly interruption = new Interruption();
  private readonly gateway: Gateway;
  private readonly kept: KeptClaims;
  private queue: Promise<unknown> = Promise.resolve();
  private taking = false;
  private readonly since = String(Date.now());
  private folder: string | undefined;
  /** What the call under way has logged, which a person would have read on stderr. */
  private messages: string[] = [];
  private readonly log: Log = {
    info: (message) => this.messages.push(message),
    warn: (message) => this.messages.push(`Warning: ${message}`),
    progress: () => undefined,
  };

  constructor(private readonly options: SessionOptions) {
    const { machine, invoke, log } = options;
    this.gateway = new Gateway(machine, (given) => invoke({}, log).connect(given));
    this.kept = new KeptClaims({ gateway: this.gateway, interruption: this.interruption, log });
  }

  get holdings(): Holdings {
    // A session that was given to the server may hold claims of other processes, which only a list keeps apart.
    return { session: this.id, targets: this.kept.targets, unsure: this.taking && this.id === this.ownId };
  }

  /** Calls are made one at a time, so that each sees the claims that the last one left. It never rejects. */
  call(name: string, tool: Tool, args: Record<string, unknown>, cancelled: AbortSignal): Promise<Answer> {
    const calling = this.queue.then(async () => {
      this.messages = [];
      const { lines, json, isError } = await this.perform(name, tool, typedFrom(args), cancelled).catch(
        (error: unknown) => refusal(error, tool),
      );
      const told = cancelled.aborted ? [] : this.kept.news();
      const text = [...told.map(plain), ...this.messages.map(plain), ...lines].join('\n');
      return { text, json, isError: isError ?? false };
    });
    this.queue = calling;
    return calling;
  }

  /** Hurries the call under way, refuses later ones, and stops renewing. */
  async close(): Promise<void> {
    this.interruption.raise('SIGTERM');
    await this.queue;
    this.kept.close();
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  private async perform(name: string, tool: Tool, typed: Typed, cancelled: AbortSignal): Promise<Said> {
    const { gateway, interruption, log, kept } = this;
    if (cancelled.aborted || interruption.signal) throw new Error(CANCELLED);
    const command = COMMANDS.get(name) as Command;
    const left = command.leaveWord?.(typed, this.options.env);
    if (left) return left;
    const parsed = this.options.invoke(typed, log);
    // The claim that `run`, `work` or an earlier step has made for this agent is theirs to keep and to end.
    const given = parsed.identity.existing().session === undefined ? undefined : parsed.claimed();
    const isAboutGiven =
      ['next', 'claim', 'finish', 'release'].includes(name) && (parsed.target ?? given) === given;
    if (given !== undefined && isAboutGiven) {
      const line = `You were started on ${nameOf(given)}. It is claimed for you, and the claim is ended for you when you stop. Work on that alone.`;
      return { lines: [line], json: { claimed: false } };
    }
    const { session, throwaway } = parsed.identity.claimant();
    if (!throwaway) this.id = session;

    await kept.heard();
    const before = kept.targets;
    const invocation: Invocation = {
      ...parsed,
      target: parsed.target ?? (tool.does === 'holds' ? onlyOf(before, given) : undefined),
      // An agent must not have the server publish a file that the agent itself may not read.
      env: { ...parsed.env, CLAIM_AGENT_SINCE: this.since },
      identity: new SupervisorIdentity(parsed.env, this.id),
      supervised: true,
    };
    this.taking = tool.does === 'takes';
    try {
      const result = await gateway.call(
        (context) => command.perform({ ...invocation, connect: () => ({ ...context, log }) }),
        { hurry: interruption.ever },
      );
      const [claim] = result.claims ?? [];
      if (claim) kept.add(claim, parsed.identity.run);
      // A chain that waited for this run brings its own session.
      if (claim) this.id = claim.record.session;
      if (claim && before.includes(claim.target))
        log.warn('This connection held it already. If another agent here claimed it, leave it to that one.');
      for (const target of result.ended ?? []) kept.drop(target);
      const task = claim && (await this.briefFor(invocation, claim, cancelled));
      const told = said(result, tool);
      return task ? { ...told, lines: [...told.lines, '', task] } : told;
    } finally {
      this.taking = false;
    }
  }

  /** Writes a long brief to a file that lasts as long as the connection, and gives its path. */
  private filed({ target }: Claim, text: string): string {
    const path = join((this.folder ??= mkdtempSync(join(tmpdir(), 'issue-claims-'))), `brief-${target}.md`);
    writeFileSync(path, text);
    return path;
  }

  /** The issue as its agent may read it. If the agent cannot be told, nobody will work on the claim, so it is given back. */
  private async briefFor(invocation: Invocation, claim: Claim, cancelled: AbortSignal): Promise<string> {
    const call = <T>(operation: (context: Context) => Promise<T>) =>
      this.gateway.call(operation, { hurry: this.interruption.ever });
    try {
      const task = await call((context) => brief(context, claim));
      // A client drops the answer to a call that it has given up on.
      if (cancelled.aborted) throw new Error(CANCELLED);
      invocation.identity.adopt(claim.record.session);
      return briefInMessage(task, () => this.filed(claim, task));
    } catch (cause) {
      const givenBack = await call((context) => withdraw(context, { claims: [claim] })).catch(() => []);
      for (const target of givenBack) this.kept.drop(target);
      const outcome =
        givenBack.length > 0 ? 'was given back' : 'is still yours. Claim it again, or release it';
      throw new Error(`${messageOf(cause)} The claim on ${nameOf(claim.target)} ${outcome}.`, { cause });
    }
  }
}

/** The target of a call that names none. Subagents share their parent's connection, so it never stands for several. */
function onlyOf(kept: Target[], given: Target | undefined): Target {
  const held = given === undefined ? kept : [given, ...kept];
  const [only] = held;
  if (only !== undefined && held.length === 1) return only;
  throw new UsageError(
    only === undefined
      ? 'You hold no claim. Call next or claim first.'
      : `You hold ${held.map(nameOf).join(', ')}. Say which, with issue or key.`,
  );
}

function said(result: Result, tool: Tool): Said {
  const { json, shortfall, claims } = result;
  const lines = (claims?.map(({ target }) => `claimed ${nameOf(target)}`) ?? result.lines).map(plain);
  const { kind, message = '' } = shortfall ?? {};
  if (!kind) return { lines: [...lines, ...(tool.advice ? [tool.advice(result)] : [])], json };
  if (kind !== 'held' && kind !== 'no-work')
    return { lines: [...lines, plain(message)], json, isError: true };
  return { lines: [...lines, plain(message), adviceAfter(kind, tool, result.limited)], json };
}

/** A claim that is another's is an ordinary answer. Anything else is an error, which the agent still gets to read. */
function refusal(error: unknown, tool: Tool): Said {
  const message = plain(messageOf(error));
  const kind = kindOfError(error);
  const json = { error: { kind, message } };
  if (kind === 'held') return { lines: [message, adviceAfter(kind, tool)], json };
  return { lines: [message], json, isError: true };
}

/** What the agent should do when a command did not get what it asked for, but nothing is broken. */
function adviceAfter(kind: 'held' | 'no-work', { does }: Tool, limited = false): string {
  if (limited) return 'Start no new issue for now, and tell the user why.';
  if (kind === 'no-work')
    return 'Do not pick an issue yourself. Tell the user that there is nothing to take.';
  return does === 'takes'
    ? 'Do not work on it, and leave any forcing to a person. Call next for another issue.'
    : 'Stop work on it, and do not push it by other means. Tell the user.';
}
