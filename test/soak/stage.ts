import { createContext, type Context } from '../../src/claims/context.js';
import type { Request, Response } from '../../src/github/wire.js';
import { connect, type Caches } from '../../src/github/connect.js';
import type { GivenSettings } from '../../src/protocol/settings.js';
import type { Target } from '../../src/protocol/target.js';
import { HOUR, MINUTE, SECOND } from '../../src/protocol/time.js';
import { Simulator, type Repo, type Run } from '../simulator/index.js';
import { Chance } from './chance.js';
import { Scheduler } from './scheduler.js';

const FAULTS = [
  'kill',
  'kill after',
  'stall',
  'stall after',
  'lose',
  'lose answer',
  '502',
  '502 after',
  'rate limit',
] as const;
export type Fault = (typeof FAULTS)[number] | 'outage';

export interface Process {
  name: string;
  token: string;
  /** A person's token, whose label writes look like a person's. */
  personal: boolean;
  session?: string;
  pool?: string;
  run?: Run;
  /** How wrong its own clock is. */
  skew: number;
  dead?: boolean;
  /** A fault has struck one of its requests. */
  faulted?: boolean;
  onKill?: () => void;
  caches?: Caches;
}

/** One command of one process. */
export interface Operation {
  process: Process;
  kind: string;
  startedAt: number;
  /** The refs that it has moved, with the message that it left on each. */
  wrote: Map<string, string>;
  faulted?: boolean;
  /** For a `push`: whose branch it moves. */
  target?: Target;
  /** For a `finish`: how the agent ended, when it had begun, and the targets for which it pushed and opened nothing. */
  ending?: { outcome: string; resetAt?: number; began: number; leftOn?: Set<Target> };
}

/** One history's world: a simulated GitHub, virtual time, and a faulty wire to each process. */
export class Stage {
  readonly sim: Simulator;
  readonly repo: Repo;
  readonly chance: Chance;
  readonly scheduler: Scheduler;
  readonly counts: Record<string, number> = {};
  /** The operation whose request GitHub is handling. */
  serving: Operation | undefined;
  /** The one that it handled last. */
  served: Operation | undefined;
  /** The skew of the process that is running. */
  skew = 0;
  faultRate: number;
  /** Until then, every request whose path has this in it fails. */
  outage = { of: '', until: 0 };

  constructor(
    seed: number,
    readonly trace?: (line: string) => void,
  ) {
    const sim = (this.sim = new Simulator({ seed }));
    const chance = (this.chance = new Chance(() => sim.random()));
    this.scheduler = new Scheduler(sim);
    this.repo = sim.createRepo();
    this.repo.createBranch('develop');
    this.faultRate = chance.pick([0, 0.03, 0.08, 0.2]);
    if (chance.happens(0.5)) {
      Object.assign(sim.lag, {
        issueLists: 12,
        commentLists: 20,
        refs: chance.pick([2, 10]),
        runLists: 10,
        pullLinks: 12,
        jitter: chance.happens(0.5),
      });
    }
    sim.variant.dispatchReturnsNoRun = chance.happens(0.2);
    sim.variant.vagueRefConflicts = chance.happens(0.1);
    sim.variant.hidesCustomRefCommits = chance.happens(0.05);
  }

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  note(line: () => string): void {
    this.trace?.(`${new Date(this.sim.now()).toISOString().slice(8, 23)} ${line()}`);
  }

  process(name: string, rest: Omit<Process, 'name' | 'skew'>): Process {
    return { name, skew: this.chance.happens(0.5) ? 0 : (this.chance.next() - 0.5) * 48 * HOUR, ...rest };
  }

  /** A killed process never wakes. */
  sleep(process: Process, ms: number): Promise<void> {
    return new Promise((resolve) => this.scheduler.after(ms, () => this.resume(process, resolve)));
  }

  /** `supervision` is how a supervisor's gateway paces the command. */
  begin(
    process: Process,
    kind: string,
    flags?: GivenSettings,
    supervision = {},
  ): { operation: Operation; context: Context } {
    const operation: Operation = { process, kind, startedAt: this.sim.now(), wrote: new Map() };
    const say = (message: string) => this.note(() => `${process.name}: ${message}`);
    const ports = connect({
      repo: this.repo.fullName,
      send: (request) => this.send(operation, request),
      log: { info: say, warn: say, progress: () => undefined },
      caches: process.caches,
      runtime: {
        sleep: (ms) => this.sleep(process, ms),
        random: this.chance.next,
        nonce: () => String(this.sim.nextId()),
      },
      ...supervision,
    });
    return { operation, context: createContext(ports, flags) };
  }

  kill(process: Process): void {
    if (process.dead) return;
    process.dead = true;
    process.onKill?.();
  }

  private resume(process: Process, wake: () => void): void {
    if (process.dead) return;
    this.skew = process.skew;
    wake();
  }

  private faultFor({ path, method }: Request): Fault | undefined {
    if (this.sim.now() < this.outage.until && path.includes(this.outage.of)) return 'outage';
    // Writes are where the races are.
    return this.chance.happens(this.faultRate * (method === 'GET' ? 0.5 : 1))
      ? this.chance.pick(FAULTS)
      : undefined;
  }

  /** Sends a request over the faulty wire. Git's requests bring their own `handle`, which stands for the server. */
  send(operation: Operation, request: Request, handle?: () => unknown): Promise<Response> {
    const { process } = operation;
    const { chance, scheduler } = this;
    const fault = this.faultFor(request);
    const delay = (stalled: boolean) =>
      stalled ? chance.between(2 * SECOND, 4 * HOUR) : chance.between(5, 400);
    this.count('requests');
    if (fault) this.count(`fault: ${fault}`);
    operation.faulted ||= fault !== undefined;
    process.faulted ||= fault !== undefined;

    return new Promise((resolve, reject) => {
      scheduler.after(delay(fault === 'stall'), () => {
        if (process.dead) return;
        const arrives =
          !fault || fault.includes('stall') || fault.endsWith('after') || fault === 'lose answer';
        const served = arrives ? this.serve(operation, request, handle) : undefined;
        this.note(
          () =>
            `${process.name} ${describe(request)} -> ${served?.status ?? 'no effect'}${fault ? ` [${fault}]` : ''}`,
        );
        if (fault?.startsWith('kill')) return this.kill(process);
        const answer = fault?.startsWith('lose') ? undefined : this.answer(fault, served);
        scheduler.after(delay(fault === 'stall after'), () =>
          this.resume(process, () => (answer ? resolve(answer) : reject(new Error('socket hang up')))),
        );
      });
    });
  }

  private answer(fault: Fault | undefined, served: Response | undefined): Response {
    // GitHub's own servers do not quite agree on the time.
    const date = new Date(this.sim.now() + (this.chance.next() - 0.5) * 2 * SECOND).toUTCString();
    if (fault === 'rate limit') {
      const wait = this.chance.between(SECOND, 10 * MINUTE) / SECOND;
      return {
        status: this.chance.pick([403, 429]),
        headers: { date, 'retry-after': Math.ceil(wait) },
        data: {},
      };
    }
    if (!served || fault === '502 after')
      return { status: 502, headers: { date }, data: { message: 'Bad Gateway' } };
    served.headers.date = date;
    return served;
  }

  private serve(
    operation: Operation,
    { method, path, body, headers }: Request,
    handle?: () => unknown,
  ): Response {
    this.serving = this.served = operation;
    if (handle) {
      const data = handle();
      this.serving = undefined;
      return { status: 200, headers: {}, data };
    }
    const authorization = `token ${operation.process.token}`;
    const response = this.sim.handle({
      method,
      url: path,
      headers: { ...headers, authorization },
      body: body && JSON.stringify(body),
    });
    this.serving = undefined;
    return {
      status: response.status,
      headers: response.headers,
      data: response.body && JSON.parse(response.body),
    };
  }
}

function describe({ method, path, body }: Request): string {
  const query = (body as { query?: string } | undefined)?.query;
  if (query === undefined) return `${method} ${path.split('/').slice(4).join('/')}`;
  return query.startsWith('mutation')
    ? [...query.matchAll(/(\w+)\(input/g)].map(([, name]) => name).join(' + ')
    : 'query';
}
