import type { Provider } from './model.js';

export const PROMPT = 'Work on the issue.';
export const DUMMY_KEY = 'dummy-key';

export interface Setup {
  /** The scripted model's address. */
  url: string;
  /** Signs Claude Code in as a subscriber, who has usage limits, and not with an API key. */
  subscription?: boolean;
  maxTurns?: number;
  /** Asks for one JSON object at the end, and not for a stream of them. */
  single?: boolean;
  /** Lets the agent ask again after a refusal. */
  retries?: boolean;
}

export interface Launch {
  argv: string[];
  /** The word that goes between `argv` and a session's ID to resume that session. */
  resume: string;
  /** Arguments that must follow the session's ID. */
  last?: string[];
  /** Only the arguments that choose the scripted model, for `work --agent-args`. */
  toModel: string[];
  env: Record<string, string>;
  /** Settings to write as JSON, by their path under the agent's home. */
  files?: Record<string, object>;
}

export interface Agent {
  provider: Provider;
  launch(setup: Setup): Launch;
}
