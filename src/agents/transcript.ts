import type { Outcome } from '../protocol/outcome.js';
import type { AgentReport } from '../protocol/agent-report.js';

/** The ID goes into a public ref and onto command lines, so anything that does not look like one is dropped. */
const SESSION_ID = /^\w[\w.-]{0,127}$/;

type Fields = Partial<Record<string, unknown>>;

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? value : {};
}

function outcomeOf({ subtype, is_error: isError }: Fields): Outcome {
  if (subtype === 'error_max_turns') return 'max-turns';
  return subtype === 'success' && isError !== true ? 'success' : 'failure';
}

/** Reduces a Claude agent's messages to counts and IDs. It keeps none of their text. */
export class Transcript {
  private readonly found: AgentReport = {};
  private conversation = false;
  private turns: number | undefined;

  add(value: unknown): void {
    const message = fieldsOf(value);
    const { type, session_id: id, num_turns: turns, total_cost_usd: cost } = message;
    const init = type === 'system' && message.subtype === 'init';
    if ((init || type === 'result') && typeof id === 'string' && SESSION_ID.test(id))
      this.found.agentSessionId = id;
    this.conversation ||= init || type === 'assistant';
    if (type === 'assistant') {
      const { content } = fieldsOf(message.message);
      if (Array.isArray(content) && content.some((block) => fieldsOf(block).type === 'tool_use'))
        this.found.usedTools = true;
    }
    if (type === 'result') {
      this.found.outcome = outcomeOf(message);
      if (typeof cost === 'number' && cost >= 0 && cost < 1e9) this.found.costUsd = cost;
      if (typeof turns === 'number') this.turns = turns;
    }
  }

  /** Undefined if there was no message of an agent's. */
  report({ whole }: { whole: boolean }): AgentReport | undefined {
    const { found, conversation, turns } = this;
    if (!conversation && !found.outcome) return undefined;
    // A result alone shows no calls, but only a tool call leads to a second turn.
    const inferred = conversation ? false : turns === undefined ? undefined : turns > 1;
    return { ...found, usedTools: found.usedTools ?? (whole ? inferred : undefined) };
  }
}
