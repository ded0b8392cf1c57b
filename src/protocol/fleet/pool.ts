import type { Outage } from '../chain/agent-report.js';
import { endingOf, type ClaimRecord, type HeldRecord, type Rest, type Run } from '../record/record.js';
import { sameName, shellWord } from '../text.js';
import { DAY, HOUR, MINUTE, timestamp } from '../time.js';

const FIRST_REST = 15 * MINUTE;
const LONGEST_DOUBLED_REST = 4 * HOUR;
/** Providers' longest limits are weekly, so a reset time beyond this is wrong. */
const LONGEST_REST = 8 * DAY;
/** An outage this long after the last rest is a new one, even if nothing shows that the provider recovered. */
const FORGOTTEN_AFTER = DAY;

/** A pool is a set of workers that share a provider's account, and so its outages. */
export function poolName({
  setting,
  run,
  login,
}: {
  setting?: string;
  run?: Run;
  login?: string;
}): string | undefined {
  return (setting ?? run?.workflow?.file ?? login)?.toLowerCase();
}

export function poolOf({ policy, run, chain }: HeldRecord): string | undefined {
  return poolName({ setting: policy.pool, run, login: chain.login });
}

export function isResting(rest: Rest | undefined, now: number): boolean {
  return rest !== undefined && rest.until > now;
}

/** Whether an outage now could be the one that began the pool's last rest, going on. */
export function mayGoOn(last: Rest | undefined, now: number): boolean {
  return last !== undefined && last.until <= now && now - last.until < FORGOTTEN_AFTER;
}

/** Whether a record shows that the provider has served the pool since its last rest began. */
export function showsRecovery(record: ClaimRecord, last: Rest): boolean {
  const { pool = '', startedAt = 0, outcome, count } = endingOf(record) ?? {};
  const served =
    outcome !== undefined && outcome !== 'outage' && outcome !== 'skipped' && count !== 'false-start';
  return served && !record.rest && sameName(pool, last.pool) && startedAt >= last.since;
}

export interface OutageSeen {
  pool: string;
  outage?: Pick<Rest, 'kind'> & Pick<Outage, 'resetAt'>;
  /** The pool's last rest, and whether the provider has served the pool since. */
  last?: Rest;
  recovered: boolean;
  now: number;
}

/** The rest that an outage calls for: until the provider's reset time, or else twice as long as the last. */
export function restAfter({ pool, outage, last, recovered, now }: OutageSeen): Rest {
  const { kind, resetAt = 0 } = outage ?? {};
  const reset = resetAt > now ? Math.min(Math.round(resetAt), now + LONGEST_REST) : undefined;
  // Workers that were under way together meet the same outage, which is no reason to rest for longer.
  if (last && isResting(last, now))
    return { ...last, kind: kind === 'delivery' ? kind : last.kind, until: Math.max(last.until, reset ?? 0) };
  const streak = last && mayGoOn(last, now) && !recovered ? last.streak + 1 : 0;
  const until = reset ?? now + Math.min(FIRST_REST * 2 ** streak, LONGEST_DOUBLED_REST);
  return { pool, kind, since: now, until, streak };
}

const KINDS = {
  limit: "its provider's usage limit",
  overload: 'an overload at its provider',
  credentials: 'its provider refused its key',
  balance: 'its balance at its provider ran out',
  delivery: 'GitHub refused to take its work',
  start: 'its agent could not start',
  setup: 'setup failed on the base',
  check: 'the check failed on the base',
  safeguard: "its agent's auto mode could not check its commands",
};

export function describeRest({ pool, kind, until }: Rest): string {
  return `The pool ${shellWord(pool)} is resting until ${timestamp(until)}, after ${kind ? KINDS[kind] : 'an outage'}.`;
}

/** What a worker that is turned away is told. */
export function restRefusal(rest: Rest): string {
  return `${describeRest(rest)} Wait, or set pool to another name if this worker has another account.`;
}
