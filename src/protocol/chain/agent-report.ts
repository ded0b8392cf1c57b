/** How one run of an agent can end. */
export const OUTCOMES = [
  'success',
  'failure',
  'cancelled',
  'skipped',
  'timeout',
  'max-turns',
  'outage',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What a caller may decide in place of the ladder. */
export const DECISIONS = ['continue', 'release'] as const;
export type Decision = (typeof DECISIONS)[number];

/** The most characters that an agent may ask in one run. */
export const MAX_QUESTION = 4000;

/** It is recorded as the question of an agent that has changed nothing. The agent's own words are only in the comment. */
export const NO_CHANGE = 'The agent ended with no change.';

export const changedNothing = (question: { text: string } | undefined) => question?.text === NO_CHANGE;

export const OUTAGE_KINDS = ['limit', 'overload', 'credentials', 'balance', 'safeguard'] as const;

/** A refusal by the model's provider that ended a run, and that would have ended a run on any other issue too. */
export interface Outage {
  kind: (typeof OUTAGE_KINDS)[number];
  /** When the provider says that a limit lifts, in milliseconds since 1970. */
  resetAt?: number;
}

/** All that leaves an execution file: counts and IDs. Each is absent if the file does not show it. */
export interface AgentReport {
  outcome?: Outcome;
  usedTools?: boolean;
  agentSessionId?: string;
  costUsd?: number;
  /** `costUsd` covers this run alone, and not the earlier runs of the same agent session (Claude Code before 2.1.277). */
  costIsOfRun?: boolean;
  /** `input` includes cached tokens. */
  tokens?: { input: number; output: number };
  /** `tokens` includes the earlier runs of the same agent session, as Codex's does. */
  tokensAreOfSession?: boolean;
  /** This is present exactly when the outcome is `outage`. */
  outage?: Outage;
  /** The start before this one, where one run has started its agent several times. */
  earlier?: AgentReport;
}

/** The report on a run that is no success, although its agent's last start may have been one. */
export function unsuccessful(report: AgentReport | undefined): AgentReport | undefined {
  return report?.outcome === 'success' ? { ...report, outcome: undefined } : report;
}

/** The report on a run whose agent has been started once more. */
export function followedBy(earlier: AgentReport | undefined, later: AgentReport | undefined) {
  return earlier ? { ...later, usedTools: earlier.usedTools === true || later?.usedTools, earlier } : later;
}

/** The ID goes into a public ref and onto command lines, so anything that does not look like one is refused. */
export function isAgentSessionId(text: string): boolean {
  return /^\w[\w.-]{0,127}$/.test(text);
}
