import type { Context } from '../claims/context.js';
import { renew } from '../claims/operations/renew.js';
import { HeldError, messageOf } from '../protocol/errors.js';
import type { Run } from '../protocol/record/record.js';
import { nameOf, type Target } from '../protocol/target.js';
import { HOUR } from '../protocol/time.js';
import type { Claim } from '../protocol/view.js';
import type { Supervisor } from '../runner/lease/gateway.js';
import { Lease, type LeaseEnd } from '../runner/lease/lease.js';

/** An agent that has not been heard from for this long is no longer vouched for, and its claims run out. */
const LONGEST_SILENCE = 8 * HOUR;

/**
 * The leases of an agent that this process did not start, and so cannot stop. Where a supervisor would stop its
 * agent, this has news for the next time that the agent calls. A lease is closed while the agent is silent.
 */
export class KeptClaims {
  private readonly leases = new Map<Target, Lease>();
  private readonly unread = new Map<Target, string>();
  private heardAt: number;
  private readonly stopTicking: () => void;

  constructor(private readonly supervisor: Supervisor) {
    const { clock, machine } = supervisor.gateway;
    this.heardAt = clock.most();
    this.stopTicking = machine.everyTick(() => {
      if (clock.most() - this.heardAt > LONGEST_SILENCE) this.closeAll();
    });
  }

  get targets(): Target[] {
    return [...this.leases.keys()];
  }

  add(claim: Claim, run: Run | undefined): void {
    this.drop(claim.target);
    const lease = new Lease(this.supervisor, claim, run);
    this.leases.set(claim.target, lease);
    lease.signal.addEventListener('abort', () => this.ended(lease, lease.end));
  }

  drop(target: Target): void {
    void this.leases.get(target)?.close();
    this.leases.delete(target);
    this.unread.delete(target);
  }

  /** Notes a call from the agent. It renews the claims whose leases are closed, which shows whether they are still held. */
  async heard(): Promise<void> {
    const { gateway, interruption } = this.supervisor;
    this.heardAt = gateway.clock.most();
    for (const lease of [...this.leases.values()].filter(({ closed }) => closed)) {
      const { claim, caller } = lease;
      const news = this.unread.get(claim.target);
      try {
        const renewing = (context: Context) => renew(context, { target: claim.target, caller });
        const [renewed = claim] = await gateway.call(renewing, { hurry: interruption.ever });
        this.add(renewed, caller.run);
        if (news) this.unread.set(claim.target, news);
      } catch (error) {
        this.ended(
          lease,
          error instanceof HeldError ? { cause: 'lost', why: error.message, error } : undefined,
        );
      }
    }
  }

  /** What the agent must be told. The loss of a claim is told once, and a risk for as long as it lasts. */
  news(): string[] {
    const risks = [...this.leases.values()]
      .filter(({ atRisk }) => atRisk)
      .map(
        ({ claim }) =>
          `The claim on ${nameOf(claim.target)} could not be renewed, and may pass to another agent.`,
      );
    const told = [...this.unread.values()];
    this.unread.clear();
    return [...told, ...risks];
  }

  /** Stops renewing. The claims stay as they are. */
  close(): void {
    this.stopTicking();
    this.closeAll();
  }

  private closeAll(): void {
    for (const lease of this.leases.values()) void lease.close();
  }

  private ended(lease: Lease, end: LeaseEnd | undefined): void {
    const { claim, caller } = lease;
    const name = nameOf(claim.target);
    if (end?.cause === 'lost') {
      this.drop(claim.target);
      this.unread.set(
        claim.target,
        `Stop work on ${name}, which is no longer yours. ${messageOf(end.error)}`,
      );
    } else if (end?.cause === 'closed' || end?.cause === 'withdrawn') {
      void lease.close();
      this.unread.set(claim.target, `${end.why}. Stop work on it, and finish it.`);
    } else {
      // The agent works on past any lease, so its claim is kept for as long as it can be.
      this.add(claim, caller.run);
    }
  }
}
