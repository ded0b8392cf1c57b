// The real supervisor, core and adapter against the simulator, in virtual time. The benchmark shares it.
import { createContext } from '../../src/claims/context.js';
import { claim } from '../../src/claims/operations/claim.js';
import { connect } from '../../src/github/connect.js';
import { parseSettings } from '../../src/protocol/settings.js';
import { MINUTE, SECOND } from '../../src/protocol/time.js';
import { endRun } from '../../src/runner/chain/ending.js';
import { supervise } from '../../src/runner/chain/supervise.js';
import { Lease } from '../../src/runner/lease/lease.js';
import { Interruption } from '../../src/runner/lease/interruption.js';
import { supervisedProof } from '../../src/runner/lease/terms.js';
import type { Machine } from '../../src/runner/lease/clock.js';
import { exitCodeOf } from '../../src/runner/processes/process-tree.js';
import { Gateway } from '../../src/runner/lease/gateway.js';
import { callerIn, won } from '../harness/in-process.js';
import { Simulator, type SimulatorOptions } from '../simulator/index.js';
import { Scheduler } from '../soak/scheduler.js';

const LATENCY = 100;

/** A simulated GitHub with one repository, and the time that all its computers share. */
export class VirtualWorld {
  readonly sim: Simulator;
  readonly repo;
  readonly scheduler: Scheduler;
  readonly computers: Computer[] = [];

  constructor({ issues = 1, ...options }: SimulatorOptions & { issues?: number } = {}) {
    this.sim = new Simulator(options);
    this.repo = this.sim.createRepo();
    this.repo.addIssues(issues);
    this.scheduler = new Scheduler(this.sim);
    const tick = () => {
      for (const computer of this.computers) computer.tick();
      this.scheduler.after(SECOND, tick);
    };
    tick();
  }

  /** Lets time pass. */
  async pass({ minutes = 0, seconds = 0 }): Promise<void> {
    let over = false;
    this.scheduler.after(minutes * MINUTE + seconds * SECOND, () => (over = true));
    await this.scheduler.run(() => !over);
  }

  /** One process on a machine of its own, with its own view of the rate limits. */
  computer(token = this.sim.personToken(), flags = {}): Computer {
    const computer = new Computer(this, token, flags);
    this.computers.push(computer);
    return computer;
  }
}

/** An agent that exits after working for a time, or when it is told to. */
class VirtualAgent {
  readonly ended: Promise<number>;
  state: 'working' | 'paused' | 'exited' | 'stopped' = 'working';
  pauses = 0;
  exit: (code: number, state?) => void;

  constructor(computer: Computer, minutes: number, code: number) {
    let worked = 0;
    const stopTicking = computer.everyTick(() => {
      if (this.state === 'working' && (worked += SECOND) >= minutes * MINUTE) this.exit(code);
    });
    this.ended = new Promise((resolve) => {
      this.exit = (exitCode, state = 'exited') => {
        this.state = state;
        stopTicking();
        resolve(exitCode);
      };
    });
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.exit(exitCodeOf(signal), 'stopped');
  }

  pause() {
    this.state = 'paused';
    this.pauses++;
  }

  resume() {
    this.state = 'working';
  }
}

export class Computer implements Machine {
  /** How far its wall clock is set wrong. */
  skew = 0;
  offline = false;
  /** Whether its monotonic clock goes on during a sleep, which differs between systems. */
  countsSleep = false;
  readonly messages: string[] = [];
  readonly interruption = new Interruption();
  readonly gateway: Gateway;
  private readonly log;
  private readonly tickers = new Set<() => void>();
  private slept = 0;
  private wakesAt = 0;

  constructor(
    private readonly world: VirtualWorld,
    readonly token: string,
    flags: object,
  ) {
    const note = (message: string) => void this.messages.push(message);
    const log = (this.log = { info: note, warn: note, progress: () => undefined });
    const base = { repo: world.repo.fullName, send: (request) => this.send(request), log };
    this.gateway = new Gateway(this, (options) =>
      createContext(connect({ ...base, ...options }), parseSettings(flags)),
    );
  }

  /** Does what `run TARGET` does. `end` is set once it is over, to its result or to `{ error }`. */
  run(target = 1, { minutes = Infinity, code = 0, run = undefined, left = {}, judge = undefined } = {}) {
    const { gateway, interruption, log } = this;
    const job = {
      agents: [] as VirtualAgent[],
      end: undefined,
      get agent() {
        return this.agents.at(-1);
      },
    };
    const start = () => job.agents[job.agents.push(new VirtualAgent(this, minutes, code)) - 1];
    const caller = { ...callerIn(`session-${target}`, run), proofFor: supervisedProof };
    const chain = async (lease) => {
      for (;;) {
        const end = await endRun(lease, { ...(await supervise(lease, start)), ...left, judge });
        if (lease.closed) return end;
      }
    };
    gateway
      .call((context) => claim(context, { target, caller }), { hurry: interruption.ever })
      .then((result) => new Lease({ gateway, interruption, log }, won(result), caller.run))
      .then((lease) => chain(lease).finally(() => lease.close()))
      .then(
        ({ code, finished }) => (job.end = { code, decision: finished?.decision }),
        (error) => (job.end = { error }),
      );
    return job;
  }

  /** Nothing happens on it for this long. With `Infinity`, it is as good as killed. */
  suspend(minutes: number): void {
    this.wakesAt = this.world.sim.now() + minutes * MINUTE;
    if (!this.countsSleep) this.slept += minutes * MINUTE;
  }

  monotonic = () => this.world.sim.now() - this.slept;
  wall = () => this.world.sim.now() + this.skew;
  random = () => this.world.sim.random();
  nonce = () => String(this.world.sim.nextId());

  sleep(ms: number, wake?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const due = this.monotonic() + ms;
      const end = () => {
        wake?.removeEventListener('abort', end);
        resolve();
      };
      const check = () => {
        const left = Math.max(due - this.monotonic(), this.wakesAt - this.world.sim.now());
        if (left < 1 || wake?.aborted) end();
        else if (left < Infinity) this.world.scheduler.after(left, check);
      };
      wake?.addEventListener('abort', end);
      check();
    });
  }

  everyTick(act: () => void): () => void {
    this.tickers.add(act);
    return () => void this.tickers.delete(act);
  }

  tick(): void {
    if (this.world.sim.now() >= this.wakesAt) for (const act of this.tickers) act();
  }

  private async send({ method, path, body, headers, signal, redirect = 'follow' }) {
    await this.sleep(LATENCY / 2);
    const request = {
      method,
      url: path,
      headers: { ...headers, authorization: `token ${this.token}` },
      body,
    };
    let abandon;
    const answer = await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', (abandon = () => reject(signal.reason)));
      if (this.offline) resolve('reset');
      else
        this.world.sim.network
          .exchange({ ...request, body: body && JSON.stringify(body) })
          .then(resolve, reject);
    }).finally(() => signal?.removeEventListener('abort', abandon));
    await this.sleep(LATENCY / 2);
    if (answer === 'reset') throw new Error('socket hang up');
    if (answer.status === 301 && redirect === 'follow')
      return this.send({ method, path: answer.headers.location, body, headers, signal });
    return { ...answer, data: answer.body && JSON.parse(answer.body) };
  }
}
