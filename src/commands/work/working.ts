import type { Context } from '../../claims/context.js';
import { claim } from '../../claims/operations/claim.js';
import { next } from '../../claims/operations/next.js';
import { HeldError, messageOf, RefusedError, UsageError } from '../../protocol/errors.js';
import { nameOf, type Target } from '../../protocol/target.js';
import { withoutSecrets } from '../../protocol/text.js';
import { HOUR, span } from '../../protocol/time.js';
import type { Claim } from '../../protocol/view.js';
import { NotBegunError } from '../../runner/chain/ending.js';
import { systemMachine } from '../../runner/lease/clock.js';
import { Gateway, speakingOf, type Supervisor } from '../../runner/lease/gateway.js';
import { interruptible } from '../../runner/lease/interruption.js';
import { Lease } from '../../runner/lease/lease.js';
import { supervisedProof } from '../../runner/lease/terms.js';
import { exitCodeOf } from '../../runner/processes/process-tree.js';
import { WorkChain, type Worked } from '../../runner/work/chain.js';
import { notSetUp } from '../../runner/work/conclusion.js';
import { recover } from '../../runner/work/recovery.js';
import type { Job } from '../../runner/work/stage.js';
import { Workers, type WorkOffer } from '../../runner/work/workers.js';
import type { Invocation, Result } from '../command.js';
import { freshSession } from '../environment.js';
import { nothingNext, takeNext } from '../next.js';
import { jobOf, type WorkEntry } from './job.js';
import { worked } from './result.js';
import { connectionOfWork, scopeOfWork } from './terms.js';

/** A blocker in another repository closes with no sign in this one, so a watch asks again this often. */
const BLOCKED_PAUSE = HOUR;
/** A person who forces a claim away wants its agent stopped, and needs time to say what is to happen instead. */
const LEFT_ALONE = HOUR;

/** One call of `work`, from its first claim to its result. */
class Working {
  private readonly chains: Worked[] = [];
  private readonly underWay = new Map<WorkChain, { target: Target; began: number }>();
  /** Until when each target whose claim was lost is left alone, by GitHub's clock. */
  private readonly leftAlone = new Map<Target, number>();
  /** The answer to give if no chain ends. */
  private refusal: Result | undefined;
  private readonly notBegun = new Map<Target, Error>();
  private lost: HeldError | undefined;

  constructor(
    private readonly invocation: Invocation,
    private readonly entry: WorkEntry,
    private readonly job: Job,
    private readonly supervisor: Supervisor,
  ) {}

  async run(): Promise<Result> {
    const { invocation, entry, job, supervisor } = this;
    const { target, options } = invocation;
    const stopTicking =
      entry.live || job.echo ? supervisor.gateway.machine.everyTick(() => this.show()) : undefined;
    let failure: unknown;
    try {
      this.chains.push(...(await recover(job.local, supervisor)));
      const isDone = this.chains.some((one) => one.target === target && one.finished?.decision === 'review');
      failure = await new Workers(supervisor, {
        workers: options.workers ?? 1,
        chains: isDone
          ? 0
          : target !== undefined || options.once || entry.isAction
            ? 1
            : (options.count ?? Infinity),
        watch: options.watch ?? false,
        ask: () => this.ask(),
        work: (claim) => this.work(claim),
      }).run();
    } catch (error) {
      if (this.chains.length === 0 && !supervisor.interruption.signal) throw error;
      failure = error;
    } finally {
      stopTicking?.();
      entry.live?.([]);
    }
    return this.result(failure);
  }

  private async ask(): Promise<WorkOffer> {
    const { identity, sessionGiven, target } = this.invocation;
    const { gateway, interruption } = this.supervisor;
    // The Action's chain has the job's session, so that a later step can still act on it.
    const own = this.entry.isAction || sessionGiven;
    const fresh = { session: freshSession(), chosen: false, askedBefore: false };
    const caller = { ...identity.claimant(), ...(!own && fresh), proofFor: supervisedProof };
    const select = async (context: Context) => {
      const alone = [...this.leftAlone].filter(([, until]) => until > gateway.clock.now().earliest);
      // A chain under way may have lost its claim, and not know it yet.
      const except = [
        ...alone.map(([one]) => one),
        ...[...this.underWay.values()].map((chain) => chain.target),
      ];
      const result = await next(context, {
        caller,
        scope: { ...scopeOfWork(this.invocation), except },
        count: 1,
      });
      const { blocked, 'task-list': listing } = result.passedOver;
      const recheck = (blocked ?? listing) ? context.now() + BLOCKED_PAUSE : undefined;
      const times = [result.rest?.until, result.limit?.until, recheck, ...alone.map(([, until]) => until)];
      return {
        claims: result.claims,
        refusal: nothingNext(result),
        until: Math.min(...times.map((time) => time ?? Infinity)),
      };
    };
    const named = async (context: Context) => {
      const result = await claim(context, { target, caller });
      const shortfall = { kind: 'held', message: 'why' in result ? result.why : undefined } as const;
      const refusal: Result = { lines: [], json: { error: shortfall }, shortfall };
      return { claims: result.kind === 'claimed' ? [result.claim] : [], refusal, until: Infinity };
    };
    const { folder } = this.job.local;
    // A session that was given may hold other claims, which no later `work` must take for this one's.
    if (!own || target !== undefined) await folder.beginClaiming({ session: caller.session, target });
    const result = await gateway
      .call(target === undefined ? select : named, { hurry: interruption.ever })
      .catch((error: unknown) => {
        folder.endClaiming(caller.session, {
          unsure: !(error instanceof RefusedError || error instanceof UsageError),
        });
        throw error;
      });
    const [won] = result.claims;
    if (won?.record.session !== caller.session) folder.endClaiming(caller.session);
    this.refusal = won ? undefined : result.refusal;
    return won ? { claim: won } : { why: result.refusal.shortfall?.message ?? '', until: result.until };
  }

  private async work(held: Claim): Promise<{ wasted: boolean }> {
    const { log, gateway } = this.supervisor;
    const name = nameOf(held.target);
    const lease = new Lease(speakingOf(this.supervisor, held.target), held, this.invocation.identity.run);
    const busy = [...this.underWay.keys()].map(({ worker }) => worker);
    let worker = 1;
    while (busy.includes(worker)) worker++;
    const chain = new WorkChain(this.job, lease, worker);
    log.info(`claimed ${name} for session ${held.record.session}. Its log is ${chain.logPath}`);
    this.underWay.set(chain, { target: held.target, began: gateway.machine.monotonic() });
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
      else if (error instanceof HeldError) {
        this.lost = error;
        this.leftAlone.set(held.target, gateway.clock.now().latest + LEFT_ALONE);
      } else throw error;
      log.warn(error.message);
      return { wasted: isFirstFailure };
    } finally {
      this.job.local.folder.endClaiming(held.record.session);
      this.underWay.delete(chain);
    }
  }

  private show(): void {
    const { gateway, interruption } = this.supervisor;
    const lines = [...this.underWay].map(([chain, { target, began }]) => {
      const { phase, latest } = chain.activity();
      const isRunning = phase !== 'saving' && phase !== 'checking out';
      const doing = [(phase !== 'working' || !latest) && phase, isRunning && latest]
        .filter(Boolean)
        .join(': ');
      const time = span(gateway.machine.monotonic() - began);
      return `${nameOf(target).padEnd(6)} ${time.padStart(6)}  ${isRunning && interruption.signal ? 'stopping' : doing}`;
    });
    const idle = interruption.signal ? 0 : (this.invocation.options.workers ?? 1) - lines.length;
    this.entry.live?.([...lines, ...Array<string>(Math.max(0, idle)).fill('idle')]);
  }

  private result(failure: unknown): Result {
    const { chains, refusal, lost } = this;
    const { signal } = this.supervisor.interruption;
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
    const isIdle = this.job.preset && chains.every(({ falseStart, code }) => falseStart && code !== 0);
    const troubled = chains.find(({ trouble }) => trouble ?? isIdle);
    if (troubled)
      return ending(
        'failed',
        `${troubled.trouble ?? notSetUp(troubled.code)} The log is ${troubled.logPath}`,
      );
    if (refusal?.shortfall?.kind === 'failed') return ending('failed', refusal.shortfall.message ?? '');
    if (chains.length > 0) {
      if (refusal?.shortfall?.message) this.supervisor.log.info(refusal.shortfall.message);
      return result;
    }
    if (lost) return ending('held', lost.message);
    return refusal ? { ...refusal, json: { ...refusal.json, ...result.json } } : result;
  }
}

/** Takes issues to pull requests until none is left. */
export async function work(invocation: Invocation, entry: WorkEntry): Promise<Result> {
  const { options, log } = invocation;
  const { job, copy } = await jobOf(invocation, entry);
  const connect = await connectionOfWork(invocation, { run: invocation.identity.run, copy });
  if (options['dry-run']) {
    const count = options.count ?? options.workers;
    return takeNext({ ...invocation, options: { ...options, count }, connect }, scopeOfWork(invocation));
  }
  return interruptible((interruption) => {
    interruption.listen(() =>
      log.info(
        interruption.twice.aborted ? 'Hurrying.' : 'Stopping, and saving the work. Signal again to hurry.',
      ),
    );
    return new Working(invocation, entry, job, {
      gateway: new Gateway(systemMachine, connect),
      interruption,
      log,
    }).run();
  });
}
