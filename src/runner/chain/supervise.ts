import type { Outcome } from '../../protocol/chain/agent-report.js';
import { messageOf } from '../../protocol/errors.js';
import { nameOf } from '../../protocol/target.js';
import { span } from '../../protocol/time.js';
import type { Lease, LeaseEnd } from '../lease/lease.js';
import { type Agent, exitCodeOf } from '../processes/process-tree.js';

/** What shells exit with when a command cannot be started. */
const NOT_STARTED = 127;

/** How a supervised process ended. */
export interface Exit {
  code: number;
  outcome: Outcome;
  /** It was stopped for a cause that says nothing about its issue. */
  interrupted?: boolean;
  /** The lease ran out under it. This is thrown once the end has been recorded. */
  expiry?: Error;
}

function endedWith({ cause, error }: LeaseEnd, code: number): Exit {
  if (cause === 'lost' && error) throw error;
  return { code, outcome: 'cancelled', interrupted: true, expiry: error };
}

/**
 * Runs one agent under a lease. It is paused while the claim is at risk, and stopped a `session-cap` after its run `began`,
 * by a signal, or when the lease ends. Throws `HeldError` if the claim is lost. However this ends, the agent has ended first.
 */
export async function supervise(lease: Lease, start: () => Agent, began = lease.safeTime): Promise<Exit> {
  const { gateway, interruption, log } = lease.supervisor;
  if (lease.end) return endedWith(lease.end, exitCodeOf('SIGTERM'));
  if (interruption.signal) return { code: exitCodeOf(interruption.signal), outcome: 'cancelled' };
  const name = nameOf(lease.claim.target);
  const agent = start();

  let stoppedBy: LeaseEnd | { cause: 'cap'; why: string } | undefined;
  const stop = (end = lease.end as typeof stoppedBy) => {
    if (stoppedBy ?? !end) return;
    stoppedBy = end;
    log.warn(`Stopping the command: ${end.why}.`);
    agent.stop();
  };
  let paused = false;
  const stopTicking = gateway.machine.everyTick(() => {
    const { capMs } = lease.claim.record.policy;
    if (lease.safeTime - began >= capMs)
      stop({ cause: 'cap', why: `it has reached the session-cap of ${span(capMs)}` });
    if (stoppedBy ?? paused === lease.atRisk) return;
    paused = !paused;
    agent[paused ? 'pause' : 'resume']();
    log.info(
      paused
        ? `The command is paused until GitHub confirms that ${name} is still held.`
        : `${name} is still held, and the command goes on.`,
    );
  });
  const onLeaseEnd = () => stop();
  lease.signal.addEventListener('abort', onLeaseEnd);
  const stopListening = interruption.listen((signal) => agent.stop(signal));
  const code = await agent.ended.catch((error: unknown) => {
    log.warn(`The command could not be started (${messageOf(error)}). Check its name and PATH.`);
  });
  stopTicking();
  stopListening();
  lease.signal.removeEventListener('abort', onLeaseEnd);

  if (code === undefined) return { code: NOT_STARTED, outcome: 'skipped' };
  if (stoppedBy && stoppedBy.cause !== 'cap') return endedWith(stoppedBy, code);
  if (interruption.ever.aborted) return { code, outcome: 'cancelled' };
  return { code, outcome: stoppedBy ? 'timeout' : code === 0 ? 'success' : 'failure' };
}
