import { heldAmong } from '../claims/session.js';
import type { Call, Invocation, Result } from '../commands/command.js';
import { apiOf, Identity } from '../commands/environment.js';
import { HeldError, messageOf, UsageError } from '../protocol/errors.js';
import { windowOf } from '../protocol/holding/liveness.js';
import { isActive } from '../protocol/record/record.js';
import { commandFor, nameOf, type Target } from '../protocol/target.js';
import { Remembered, type StoredNote } from './remembered.js';

/** One command's use of what its checkout remembers. */
class Memory {
  /** They are read before the command acts, so that it never forgets a claim that is newer than its own work. */
  private notes: StoredNote[];

  private constructor(
    private readonly invocation: Invocation,
    private readonly store: Remembered | undefined,
  ) {
    this.notes = store?.list() ?? [];
  }

  static async open(invocation: Invocation, repo: string): Promise<Memory> {
    return new Memory(
      invocation,
      await Remembered.here(`${apiOf(invocation.env)}/${repo}`.toLowerCase(), invocation.env),
    );
  }

  /** The notes that a command means. They are all of one session. Throws if that is not clear. */
  async recall({ name, command }: Call, target: Target | undefined): Promise<StoredNote[]> {
    if (target === undefined && this.notes.length > 1) await this.dropSpent();
    const meant = this.notes.filter((note) => target === undefined || note.target === target);
    const [first] = meant;
    if (!first) return [];
    if (meant.some(({ session }) => session !== first.session)) {
      const all = meant.map((note) => `${nameOf(note.target)} (session ${note.session})`).join(', ');
      throw new UsageError(
        `This checkout has claimed ${all}, perhaps for different agents. Tell ${name} which is yours: name its target, or pass --session.`,
      );
    }
    if (target === undefined && command.recalls !== 'harmless' && meant.some(({ shared }) => shared)) {
      throw new UsageError(
        `This checkout has held several claims at once, so ${nameOf(first.target)} may be another agent's. If it is yours, run: ${commandFor(name, first.target)}`,
      );
    }
    this.change((store) => meant.forEach((note) => store.touch(note)));
    return meant;
  }

  forget(targets: Target[]): void {
    const gone = this.notes.filter(({ target }) => targets.includes(target));
    // An agent that repeats its `finish` must not find its neighbour's claim to be the only one, and end that.
    this.change((store) => {
      const others = store.list().filter(({ session }) => gone.some((note) => note.session !== session));
      for (const note of others) store.markShared(note);
      for (const note of gone) store.forget(note);
    });
  }

  async remember({ claims = [] }: Result): Promise<void> {
    if (claims.length === 0) return;
    this.change((store) => {
      for (const { target, record } of claims) {
        const earlier = this.notes.filter((note) => note.target === target);
        if (!earlier.some(({ session }) => session === record.session))
          store.add({ target, session: record.session, windowMs: windowOf(record.policy.capMs) });
        for (const note of earlier) if (note.session !== record.session) store.forget(note);
      }
    });
    this.notes = this.notes.filter((note) => !claims.some(({ target }) => target === note.target));
    // A claim has been won, and its answer matters more than tidying up.
    await this.dropSpent().catch(() => undefined);
  }

  /**
   * Forgets the claims that have ended elsewhere. An agent that has lost its claim may not know yet, so a
   * note stays for a window after its last use, and keeps that agent's commands off its neighbour's claim.
   */
  private async dropSpent(): Promise<void> {
    const idle = this.notes.filter(({ usedAt, windowMs }) => Date.now() - usedAt > windowMs);
    if (idle.length === 0) return;
    const context = this.invocation.connect();
    const { heads } = await context.ledger.list();
    const asked = heads.filter((head) => idle.some(({ target }) => target === head.target));
    const active = (await heldAmong(context, asked)).filter(({ record }) => isActive(record));
    const spent = idle.filter(
      (note) =>
        !active.some(({ target, record }) => target === note.target && record.session === note.session),
    );
    this.change((store) => spent.forEach((note) => store.forget(note)));
    this.notes = this.notes.filter((note) => !spent.includes(note));
  }

  /** An agent's sandbox may make the git directory read-only, and that must not fail a command that has run. */
  private change(write: (store: Remembered) => void): void {
    try {
      if (this.store) write(this.store);
    } catch (error) {
      this.invocation.log.warn(
        `This checkout's list of claims could not be written, so pass --session to later commands. ${messageOf(error)}`,
      );
    }
  }
}

/** Performs a command, and outside Actions lets the checkout supply its session and keep track of its claims. */
export async function performRemembering(call: Call, repo: string, invocation: Invocation): Promise<Result> {
  const { name, command } = call;
  const { identity, env, options } = invocation;
  if (identity.run) return command.perform(invocation);
  const memory = await Memory.open(invocation, repo);
  const perform = async (as: Invocation) => {
    const result = await command.perform(as);
    if (result.ended) memory.forget(result.ended);
    await memory.remember(result);
    return result;
  };
  // `--force` acts on whoever holds the target now, which an old note must not choose.
  if (!command.recalls || identity.existing().session !== undefined || options.force)
    return perform(invocation);
  const named = invocation.target ?? invocation.claimed();
  const notes = await memory.recall(call, named);
  const [note] = notes;
  if (!note) return perform(invocation);

  const target = notes.length === 1 ? note.target : undefined;
  return perform({ ...invocation, target, identity: new Identity(env, note.session) }).catch(
    (error: unknown) => {
      if (name !== 'release' || target === undefined || !(error instanceof HeldError)) throw error;
      // The remembered claim is over. A `release` that names its target still does what it does with no session.
      memory.forget([target]);
      if (named === undefined) throw error;
      return perform(invocation);
    },
  );
}
