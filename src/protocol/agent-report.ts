import type { Outcome } from './outcome.js';

/** A refusal by the model's provider that ended a run, and that would have ended a run on any other issue too. */
export interface Outage {
  kind: 'limit' | 'overload' | 'credentials' | 'balance';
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
  /** `input` includes cached tokens. Codex counts a resumed session's earlier runs too, and the others do not. */
  tokens?: { input: number; output: number };
  /** This is present exactly when the outcome is `outage`. */
  outage?: Outage;
}
