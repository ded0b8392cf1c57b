import { pooledByAgent, type Context } from '../claims/context.js';
import { claim } from '../claims/operations/claim.js';
import { next } from '../claims/operations/next.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import { nameOf, type Target } from '../protocol/target.js';
import { withoutSecrets } from '../protocol/text.js';
import { HOUR, span } from '../protocol/time.js';
import { NotBegunError, take } from '../runner/chain.js';
import { interruptible } from '../runner/interruption.js';
import { supervisedProof } from '../runner/lease/terms.js';
import { systemMachine } from '../runner/machine.js';
import { exitCodeOf } from '../runner/process-tree.js';
import { recover } from '../runner/recovery.js';
import type { Setting, Supervision } from '../runner/supervision.js';
import { Uplink } from '../runner/uplink.js';
import { WorkChain, type Job, type Worked } from '../runner/work-chain.js';
import { Workers, type Offer } from '../runner/workers.js';
import { freshSession } from './identity.js';
import { scopeOf, type Invocation, type Result } from './invocation.js';
import { nothingNext, performNext } from './next.js';
import { worked } from './render/worked.js';
import { jobOf } from './work-job.js';
import type { Venue } from './work.js';

/** A blocker in another repository closes with no sign in this one, so a watch asks again this often. */
const BLOCKED_PAUSE = HOUR;

/** One call of `work`, from its first claim to its result. */
class Working {
  private readonly chains: Worked[] = [];
  private readonly underWay = new Map<WorkChain, { name: string; began: number }>();
  /** The answer to give if no chain ends. */
  private refusal: Result | undefined;
  private readonly notBegun = new Map<Target, Error>();
  private lost: HeldError | undefined;

  constructor(
    private readonly invocation: Invocation,
    private readonly venue: Venue,
    private readonly job: Job,
    private readonly setting: Setting,
  ) {}

  async run(): Promise<Result> {
    const { invocation, venue, job, setting } = this;
    const { target, options } = invocation;
    const stopTicking =
      venue.live || job.echo ? setting.uplink.machine.everyTick(() => this.show()) : undefined;
    let failure: unknown;
    try {
      this.chains.push(...(await recover(job.site, setting)));
      const isDone = this.chains.some((one) => one.target === target && one.finished?.decision === 'review');
      failure = await new Workers(setting, {
        workers: options.workers ?? 1,
        chains: isDone
          ? 0
          : target !== undefined || options.once || venue.isAction
            ? 1
            : (options.count ?? Infinity),
        watch: options.watch ?? false,
        ask: () => this.ask(),
        work: (held) => this.work(held),
      }).run();
    } catch (error) {
      if (this.chains.length === 0 && !setting.interruption.signal) throw error;
      failure = error;
    } finally {
      stopTicking?.();
      venue.live?.([]);
    }
    return this.result(failure);
  }

  private async ask(): Promise<Offer> {
    const { identity, sessionGiven, target, options } = this.invocation;
    // The Action's chain has the job's session, so that a later step can still act on it.
    const own = this.venue.isAction || sessionGiven;
    const fresh = { session: freshSession(), chosen: false, askedBefore: false };
    const caller = { ...identity.claimant(), ...(!own && fresh), proofFor: supervisedProof };
    const select = async (context: Context) => {
      const result = await next(context, { caller, scope: scopeOf(options), count: 1 });
      const { blocked, 'task-list': listing } = result.passedOver;
      const recheck = (blocked ?? listing) ? context.now() + BLOCKED_PAUSE : undefined;
      const until = Math.min(
        ...[result.rest?.until, result.limit?.until, recheck].map((time) => time ?? Infinity),
      );
      return { claims: result.claims, refusal: nothingNext(options, result), until };
    };
    const named = async (context: Context) => {
      const result = await claim(context, { target, caller });
      const shortfall = { kind: 'held', message: 'why' in result ? result.why : undefined } as const;
      const refusal: Result = { lines: [], json: { error: shortfall }, shortfall };
      return { claims: result.kind === 'claimed' ? [result.claim] : [], refusal, until: Infinity };
    };
    const { result, claim: won } = await take(
      this.setting,
      identity.run,
      target === undefined ? select : named,
    );
    this.refusal = won ? undefined : result.refusal;
    if (won) return { claim: won };
    return { why: result.refusal.shortfall?.message ?? '', until: result.until };
  }

  private async work(held: Supervision): Promise<{ wasted: boolean }> {
    const { log, uplink } = this.setting;
    const name = nameOf(held.target);
    const chain = new WorkChain(this.job, held);
    log.info(`claimed ${name} for session ${held.caller.session}. Its log is ${chain.logPath}`);
    this.underWay.set(chain, { name, began: uplink.machine.monotonic() });
    try {
      const end = await chain.run();
      this.chains.push(end);
      this.notBegun.delete(held.target);
      return { wasted: end.falseStart === true || end.delivery?.problem !== undefined };
    } catch (error) {
      // The cause may be this alone, as when it has just been deleted. If it comes back and fails again, it is not.
      const isFirstFailure =
        error instanceof NotBegunError && error.givenBack && !this.notBegun.has(held.target);
      if (isFirstFailure) this.notBegun.set(held.target, error);
      else if (error instanceof HeldError) this.lost = error;
      else throw error;
      log.warn(error.message);
      return { wasted: isFirstFailure };
    } finally {
      this.underWay.delete(chain);
    }
  }

  private show(): void {
    const { uplink, interruption } = this.setting;
    const lines = [...this.underWay].map(([chain, { name, began }]) => {
      const latest = chain.follow();
      const phase = chain.phase === 'working' && interruption.signal ? 'stopping' : chain.phase;
      const time = span(uplink.machine.monotonic() - began);
      return `${name.padEnd(6)} ${time.padStart(6)}  ${phase === 'working' ? latest || phase : phase}`;
    });
    const idle = interruption.signal ? 0 : (this.invocation.options.workers ?? 1) - lines.length;
    this.venue.live?.([...lines, ...Array<string>(Math.max(0, idle)).fill('idle')]);
  }

  private result(failure: unknown): Result {
    const { chains, refusal, lost } = this;
    const { signal } = this.setting.interruption;
    const result = worked(chains);
    const ending = (kind: 'failed' | 'held', message: string): Result => {
      const shortfall = { kind, message: withoutSecrets(message) };
      return { ...result, json: { ...result.json, error: shortfall }, shortfall };
    };
    if (signal)
      return { ...(failure ? ending('failed', messageOf(failure)) : result), exitCode: exitCodeOf(signal) };
    if (failure) return ending('failed', messageOf(failure));
    const [notBegun] = this.notBegun.values();
    if (notBegun) return ending('failed', notBegun.message);
    const unrecorded = chains.find(({ finished }) => !finished);
    if (unrecorded)
      return ending(
        'failed',
        `The end of ${nameOf(unrecorded.target)} was not recorded. Run work in this clone again.`,
      );
    const undelivered = chains.findLast(({ delivery }) => delivery?.problem !== undefined);
    if (undelivered)
      return ending('failed', `${nameOf(undelivered.target)}: ${undelivered.delivery?.problem ?? ''}`);
    // A schedule that stayed green would hide an agent that is not set up, and can never work.
    const [first] = chains;
    if (first && this.job.preset && chains.every(({ falseStart, code }) => falseStart && code !== 0))
      return ending(
        'failed',
        `The agent exited with ${first.code} before it did anything. Check its set-up, with the help of ${first.logPath}`,
      );
    if (chains.length > 0) {
      if (refusal?.shortfall?.message) this.setting.log.info(refusal.shortfall.message);
      return result;
    }
    if (lost) return ending('held', lost.message);
    return refusal ? { ...refusal, json: { ...refusal.json, ...result.json } } : result;
  }
}

/** Takes issues to pull requests until none is left. */
export async function work(invocation: Invocation, venue: Venue): Promise<Result> {
  const { options, identity, log } = invocation;
  const connect: Invocation['connect'] = (given) => {
    const context = invocation.connect(given);
    return options.agent ? pooledByAgent(context, options.agent, identity.run) : context;
  };
  const job = await jobOf(invocation, venue);
  if (options['dry-run']) {
    const count = options.count ?? options.workers;
    return performNext({ ...invocation, options: { ...options, count }, connect });
  }
  return interruptible((interruption) => {
    interruption.listen(() =>
      log.info(
        interruption.twice.aborted ? 'Hurrying.' : 'Stopping, and saving the work. Signal again to hurry.',
      ),
    );
    return new Working(invocation, venue, job, {
      uplink: new Uplink(systemMachine, connect),
      interruption,
      log,
    }).run();
  });
}
