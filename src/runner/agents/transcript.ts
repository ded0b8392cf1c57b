import type { AgentReport } from '../../protocol/chain/agent-report.js';
import { ClaudeReader } from './claude.js';
import { CodexReader } from './codex.js';
import { GeminiReader } from './gemini.js';
import { fieldsOf, type Reader } from './reader.js';

/** Tells from the messages which agent wrote them, and hands them to that agent's reader. */
export class Transcript {
  private readonly readers: Reader[] = [new ClaudeReader(), new CodexReader(), new GeminiReader()];
  private reader: Reader | undefined;

  add(value: unknown): void {
    const message = fieldsOf(value);
    // An opening message is the surest sign, so it overrules a choice that was made from stray JSON before it.
    this.reader =
      this.readers.find((reader) => reader.isOpening(message)) ??
      this.reader ??
      this.readers.find((reader) => reader.recognizes(message));
    this.reader?.add(message);
  }

  /** Gives undefined if no message was an agent's. `whole` says that no message was lost. */
  report({ whole }: { whole: boolean }): AgentReport | undefined {
    return this.reader?.report(whole);
  }
}
