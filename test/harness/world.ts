import { onTestFinished } from 'vitest';
import { createWorld, type World, type WorldOptions } from './create-world.js';

/** A world that skips pauses, and closes when the calling test ends. Outside vitest, use `createWorld`. */
export async function world(options?: WorldOptions): Promise<World> {
  const created = await createWorld({ skipPauses: true, ...options });
  onTestFinished(() => created.close());
  return created;
}
