import type { Probot } from 'probot';
import type { Log } from '../claims/ports.js';
import { plain } from '../protocol/text.js';

export interface AppLog extends Log {
  debug(message: string): void;
  error(message: string): void;
}

/** A log whose every line starts with what it is about, such as a repository's name. */
export function logAbout(app: Probot, subject: string): AppLog {
  const at = (level: 'debug' | 'info' | 'warn' | 'error') => (message: string) =>
    app.log[level](plain(`${subject}: ${message}`));
  return {
    debug: at('debug'),
    info: at('info'),
    warn: at('warn'),
    error: at('error'),
    progress: () => undefined,
  };
}
