import type { Attention, FleetStatus } from '../../insight/fleet-status.js';
import { describeScope } from '../../protocol/backlog/scope.js';
import { describePause, type Limit, type Pause } from '../../protocol/fleet/limits.js';
import { describeRest } from '../../protocol/fleet/pool.js';
import { dollars } from '../../protocol/record/record.js';
import { nameOf } from '../../protocol/target.js';
import { timestamp } from '../../protocol/time.js';
import { targetJson } from './claim.js';
import type { Table } from './table.js';

const timeJson = (time: number | undefined) => (time === undefined ? undefined : timestamp(time));

export function limitJson({ name, why, until }: Limit) {
  return { name, why, until: timeJson(until) };
}

export function pauseJson({ since, until, by, reason }: Pause) {
  return { since: timestamp(since), until: timeJson(until), by, reason };
}

export function attentionJson({ target, since, ...rest }: Attention) {
  return { ...targetJson(target), ...rest, since: timestamp(since) };
}

export function fleetJson({
  labels,
  pause,
  limit,
  active,
  review,
  exclusive,
  today,
  issueUsd,
  resting,
  waiting,
}: FleetStatus) {
  return {
    labels: labels.length > 0 ? labels : undefined,
    paused: pause !== undefined,
    pause: pause && pauseJson(pause),
    limit: limit && limitJson(limit),
    active: active.used,
    maxActive: active.allowed,
    inReview: review.used,
    maxReview: review.allowed,
    exclusive: exclusive.map(({ label, target }) => ({ label, ...targetJson(target) })),
    spentTodayUsd: today.used,
    dailyBudgetUsd: today.allowed,
    issueBudgetUsd: issueUsd,
    resting: resting.map(({ pool, kind, until }) => ({ pool, kind, until: timestamp(until) })),
    waiting: waiting.map(attentionJson),
  };
}

function headlines({
  labels,
  pause,
  limit,
  active,
  review,
  exclusive,
  today,
  issueUsd,
  assumedUsd,
  resting,
}: FleetStatus): string[] {
  const of = ({ used, allowed }: FleetStatus['active'], show: (value: number) => string = String) =>
    show(used) + (allowed === undefined ? '' : ` of ${show(allowed)}`);
  const inUse = exclusive.map(({ label, target }) => `${label} (${nameOf(target)})`).join(', ');
  return [
    pause
      ? describePause(pause)
      : limit
        ? `The fleet takes no new issue. ${limit.why}`
        : 'The fleet is not paused.',
    `At work: ${of(active)}. In review: ${of(review)}.${inUse && ` Exclusive labels in use: ${inUse}.`}`,
    ...(labels.length > 0 ? [`Only issues${describeScope({ labels })} are taken.`] : []),
    `Spent in the last 24 hours: ${of(today, dollars)}.${issueUsd === undefined ? '' : ` Each issue may cost ${dollars(issueUsd)}.`}`,
    ...(assumedUsd === undefined
      ? []
      : [`A run that reported no cost is counted as ${dollars(assumedUsd)}.`]),
    ...resting.map((rest) => `${describeRest(rest)} To wake it, run: issue-claims resume`),
  ];
}

export function fleetParts(fleet: FleetStatus): [string[], Table] {
  const rows = fleet.waiting.map(({ target, why, command }) => [nameOf(target), why, command]);
  return [
    headlines(fleet),
    { header: ['Waiting', 'For a person', 'To clear it'], notes: ['To clear it'], rows },
  ];
}
