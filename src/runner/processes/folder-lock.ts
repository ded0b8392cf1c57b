import { existsSync, mkdirSync, readdirSync, readlinkSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '../../digest.js';
import { MINUTE, SECOND } from '../../protocol/time.js';
import { birthOf, newMark, treeLives } from './process-tree.js';

const TOUCH_INTERVAL = 30 * SECOND;
/** An owner whose processes cannot be seen, as in another container, is dead once its file has been left this long. */
const UNTOUCHED = 10 * MINUTE;
/** The guard of a killed supervisor takes about 10 seconds to stop an agent that ignores its signal. */
const ORPHAN_WAIT = 20 * SECOND;
const PAUSE = SECOND / 5;
/** Two that ask at the same moment both step back, so each asks this often before it believes in the other. */
const TRIES = 5;

/** The right to run agents in one folder. */
export interface Lock {
  /** Every agent that is started under the lock must bear this mark. */
  mark: number;
  release(): void;
}

/** Who has a folder: a supervisor by its process ID, or only the agent of one that has died. */
export interface LockHolder {
  pid?: number;
}

/** Names the processes that can see each other's IDs. */
function processSpace(): string {
  const link = '/proc/self/ns/pid';
  const space = hostname() + (existsSync(link) ? readlinkSync(link) : '');
  return digest(space, 12);
}

function isRunning(pid: number, born: string): boolean {
  if (born) return birthOf(pid) === born;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** All that is known of an owner is in its file's name, so that no reader can find it half written. */
function holderOf(folder: string, file: string): LockHolder | undefined {
  const [, space, pid, born = '', mark] = /(?:^|\.)(\w+)-(\d+)-(\d*)-(\d+)$/.exec(file) ?? [];
  if (!space) return undefined;
  const path = join(folder, file);
  const touchedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (space === processSpace() ? isRunning(Number(pid), born) : Date.now() - touchedAt < UNTOUCHED)
    return { pid: Number(pid) };
  if (treeLives(Number(mark))) return {};
  rmSync(path, { force: true });
  return undefined;
}

/**
 * Each asker adds a file of its own to the folder, and has the lock if it then finds no living owner of another.
 * So a dead owner's lock is never taken over, which two could do at once.
 */
function tryLock(folder: string, prefix: string): Lock | LockHolder {
  const mark = newMark();
  const own = prefix + [processSpace(), process.pid, birthOf(process.pid), mark].join('-');
  const path = join(folder, own);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, '');
  const others = readdirSync(folder).filter((file) => file.startsWith(prefix) && file !== own);
  const holder = others.map((file) => holderOf(folder, file)).find(Boolean);
  if (holder) {
    rmSync(path, { force: true });
    return holder;
  }
  const touch = () => void utimes(path, new Date(), new Date()).catch(() => undefined);
  const timer = setInterval(touch, TOUCH_INTERVAL).unref();
  return {
    mark,
    release() {
      clearInterval(timer);
      rmSync(path, { force: true });
    },
  };
}

/**
 * Takes the lock whose files are in `folder`, or says who has it. A lock lasts as long as its owner or any of its
 * agents does. It waits `patience` for a living owner, and in any case a short time for a dead one's agent.
 * Locks that each have a `name`, with no dot in it, can share a folder.
 */
export async function lockFolder(
  folder: string,
  { name, patience = 0, signal }: { name?: string; patience?: number; signal?: AbortSignal } = {},
): Promise<Lock | LockHolder> {
  const began = performance.now();
  for (let tries = 1; ; tries++) {
    const result = tryLock(folder, name === undefined ? '' : `${name}.`);
    if ('mark' in result || signal?.aborted) return result;
    const limit = result.pid === undefined ? Math.max(patience, ORPHAN_WAIT) : patience;
    if (tries >= TRIES && performance.now() - began >= limit) return result;
    await sleep(PAUSE * Math.random() * Math.min(tries, 4));
  }
}

export function describeLockHolder({ pid }: LockHolder): string {
  return pid === undefined ? 'an agent whose supervisor has died' : `process ${pid}`;
}
