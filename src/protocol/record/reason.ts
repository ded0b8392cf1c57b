import * as z from 'zod/mini';
import { OUTCOMES, type Outcome } from '../chain/agent-report.js';
import { span } from '../time.js';

interface Particulars {
  outcome?: Outcome;
  detail?: string;
  pull?: number;
  used?: number;
  allowed?: number;
}

export const OUTCOME_WORDS: Record<Outcome, string> = {
  success: 'the agent succeeded',
  failure: 'the agent failed',
  cancelled: 'the run was cancelled',
  skipped: 'the agent never started',
  timeout: 'the agent ran out of time',
  'max-turns': 'the agent ran out of turns',
  outage: "the agent's provider had an outage",
};

/** What is wrong with a pull request, by the cause of its rework. */
export const REWORK_WORDS: Partial<Record<string, string>> = {
  review: 'has changes requested',
  conflict: 'conflicts with its base',
  checks: 'has failed checks',
};

const limit =
  (describe: (used: number, allowed: number) => string) =>
  ({ outcome, used = 0, allowed = 0 }: Particulars) =>
    `${outcome ? `${OUTCOME_WORDS[outcome]}, and ` : ''}${describe(used, allowed)}`;

const budget = (name: string) =>
  limit((used, allowed) => `${name} is used up (${used.toFixed(2)} of ${allowed.toFixed(2)} USD)`);

/** Every cause of a change to a claim, and how it reads. The names are stored in records, so they never change. */
const WORDING = {
  closed: () => 'the issue is closed',
  gone: ({ detail }) => `the issue is ${detail ?? 'gone'}`,
  merged: ({ pull }) => `pull request #${pull ?? '?'} was merged`,
  'pull-closed': ({ pull }) => `pull request #${pull ?? '?'} is no longer open`,
  reopened: ({ pull }) => `pull request #${pull ?? '?'} was reopened`,

  'caller-released': () => 'the caller decided to release',
  'caller-continued': () => 'the caller decided to continue',
  success: () => OUTCOME_WORDS.success,
  'no-pull-request': () => 'the agent succeeded, but left no open pull request',
  cancelled: () => OUTCOME_WORDS.cancelled,
  outage: () => "an outage at the agent's provider",
  'skip-label': ({ detail }) => `the issue was given the label ${detail ?? 'to skip it'}`,
  deselected: ({ detail }) => `the label ${detail ?? 'that selected it'} was taken off the issue`,
  question: ({ detail }) => `the agent has asked a question${detail === undefined ? '' : `: ${detail}`}`,
  answered: ({ detail }) => `${detail ?? 'a collaborator'} has replied to the agent's question`,
  edited: () => "the issue is an outsider's, and has been edited since it was let in",
  'max-reworks': ({ pull, detail, used = 0, allowed = 0 }) =>
    `pull request #${pull ?? '?'} ${REWORK_WORDS[detail ?? ''] ?? 'needs rework'}, and max-reworks is used up (${used} of ${allowed})`,
  workflows: () => 'a person must push the changes to workflows',
  unpushed: () => 'a person must see to the work that could not be pushed',
  withheld: () => 'a person must see to the files that were withheld',
  'branch-deleted': () => 'its branch was deleted during the chain',
  unconfirmed: () => 'the agent did not say that it had finished',
  'check-failed': () => 'the agent finished, but the check fails',
  unchecked: () => 'the agent finished, but the check has not run on the latest commit',
  'never-started': () => OUTCOME_WORDS.skipped,
  continuations: limit((used, allowed) =>
    allowed === 0
      ? 'the setting continuations allows no further run'
      : `its continuations are used up (${used} of ${allowed})`,
  ),
  'chain-deadline': limit((_, allowed) => `its chain-deadline of ${span(allowed)} has passed`),
  'chain-budget': budget('chain-budget'),
  'issue-budget': budget('issue-budget'),
  'daily-budget': budget('daily-budget'),
  pause: limit(() => 'the fleet is paused'),
  'no-tool-call': () => 'the agent made no tool call',
  'checkout-progress': () => 'the agent made progress in the checkout',
  'branch-progress': () => 'the agent pushed progress to the branch',
  judge: () => 'the judge said to continue',
  'no-progress': () => 'the agent stopped short, and no progress was pushed',

  started: () => 'started',
  'no-successor': () => 'its next run has not appeared',
  'successor-ended': () => 'the next run ended without taking over',
  undispatchable: ({ detail }) => `the chain would go on, but ${detail ?? 'no run can be dispatched'}`,

  'reservation-cancelled': () => 'the reservation was cancelled',
  'reservation-unused': () => 'the reservation was never started',

  window: ({ allowed = 0 }) => `it is past the window of ${span(allowed)}`,
  'label-removed': () => 'a person removed the label',
  'release-completed': () => 'a release that was cut short has been completed',
  'given-back': () => 'given back by its holder',
  requested: () => 'given back on request',
  undelivered: () => 'its claimant could not be told of the claim',
  unlabelled: () => 'the label could not be applied',
  'manual-cleared': () => 'a label applied by hand was cleared',
  retried: () => 'handed back to the agents',
  unreadable: ({ detail }) => detail ?? 'its record could not be read',
  other: ({ detail }) => detail ?? 'no reason recorded',
} satisfies Record<string, (figures: Particulars) => string>;

export type Cause = keyof typeof WORDING;

/** Why a claim changed. A name that only a later release knows does not make the record unreadable. */
export const reasonShape = z.object({
  cause: z.catch(z.enum(Object.keys(WORDING) as [Cause]), 'other'),
  /** The rung of the ladder that decided, if the ladder did. */
  rung: z.optional(z.int()),
  /** How the last run of the agent ended, if that is known. */
  outcome: z.catch(z.optional(z.enum(OUTCOMES)), undefined),
  pull: z.optional(z.int()),
  /** For a limit: how much was used, and how much is allowed. Times are in milliseconds. */
  used: z.optional(z.number()),
  allowed: z.optional(z.number()),
  /** What a settler saw of the holder, such as that its run had ended. */
  evidence: z.optional(z.string()),
  /** Words that no field can hold, such as GitHub's own for a refusal. */
  detail: z.optional(z.string()),
});

export type Reason = z.infer<typeof reasonShape>;

/** Whether a chain was stopped by what stops every chain, which says nothing about its issue. */
export function isFleetWide({ cause }: Reason): boolean {
  return cause === 'pause' || cause === 'daily-budget';
}

/** Whether a person has stopped a chain by a label, which says nothing about how its agent was doing. */
export function isWithdrawn({ cause }: Reason): boolean {
  return cause === 'skip-label' || cause === 'deselected';
}

export function describeReason(reason: Reason): string {
  const { cause, rung, evidence } = reason;
  const words = WORDING[cause](reason);
  // The words of a migrated record name their own rung.
  const step = rung === undefined || cause === 'other' ? words : `${words} (ladder rung ${rung})`;
  return evidence === undefined ? step : `${evidence}; ${step}`;
}

/** The same for those who read an issue, to whom a rung of the ladder means nothing. */
export const inPlainWords = (reason: Reason) => describeReason({ ...reason, rung: undefined });
