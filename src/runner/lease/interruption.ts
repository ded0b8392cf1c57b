import { setMaxListeners } from 'node:events';
import process from 'node:process';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Every agent of the process may be waiting on one signal, which Node would take for a leak. */
function sharedController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** The signals by which a person, or a job's runner, tells supervised work to stop. */
export class Interruption {
  /** The latest signal, if there has been one. */
  signal: NodeJS.Signals | undefined;
  private readonly listeners = new Set<(signal: NodeJS.Signals) => void>();
  private readonly first = sharedController();
  private readonly second = sharedController();
  private coming = sharedController();

  /** It is aborted from the first signal on. */
  get ever(): AbortSignal {
    return this.first.signal;
  }

  /** It is aborted from the second signal on. */
  get twice(): AbortSignal {
    return this.second.signal;
  }

  /** It is aborted by the next signal. What tidies up after one signal is so hurried only by another. */
  get next(): AbortSignal {
    return this.coming.signal;
  }

  readonly raise = (signal: NodeJS.Signals): void => {
    const { coming } = this;
    this.signal = signal;
    this.coming = sharedController();
    (this.ever.aborted ? this.second : this.first).abort();
    coming.abort();
    for (const listener of this.listeners) listener(signal);
  };

  /** The function given back stops the listening. */
  listen(listener: (signal: NodeJS.Signals) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** Takes this process's signals for as long as `act` lasts. Begin before any claim, so that a signal at any moment ends in a release. */
export async function interruptible<T>(act: (interruption: Interruption) => Promise<T>): Promise<T> {
  const interruption = new Interruption();
  for (const signal of STOP_SIGNALS) process.on(signal, interruption.raise);
  try {
    return await act(interruption);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interruption.raise);
  }
}
