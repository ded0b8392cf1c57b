import type { Outcome } from './outcome.js';

/** All that leaves an execution file: counts and IDs. Each is absent if the file does not show it. */
export interface AgentReport {
  outcome?: Outcome;
  usedTools?: boolean;
  agentSessionId?: string;
  costUsd?: number;
}
