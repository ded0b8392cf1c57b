import type { Context } from '../../claims/context.js';
import type { Carrier, RecordWriter, SwapResult } from '../../claims/ports.js';
import { retrying } from '../../claims/waiting.js';
import { messageOf, UnclearError } from '../../protocol/errors.js';
import type { ClaimRecord, Entry } from '../../protocol/record/record.js';
import { encodeRecord, type RefUpdate } from '../../protocol/record/storage.js';
import { slugOf, type Target } from '../../protocol/target.js';
import type { Outgoing, PushAnswer, Pusher, Rejection } from './workspace.js';

/** A push takes longer than a renewal, so one that has lost this often may never win. */
const LOSSES_BEFORE_UPLOAD = 2;

/** Ends a swap whose push GitHub has refused. */
class Rejected extends Error {
  constructor(readonly answer: PushAnswer) {
    super(answer.kind);
  }
}

class NotUploaded extends UnclearError {}

/** What goes through the fence. */
export interface Cargo {
  pusher: Pusher;
  /** What to push. It is asked before each swap. */
  outgoing(): Promise<Pick<Outgoing, 'branch' | 'before' | 'after' | 'kept'>>;
  /** Changes what `outgoing` will say, or throws if there is nothing else to try. */
  rejected(rejection: Rejection): void;
}

/** The ref under which a target's commits lie that are on no branch. */
export const uploadRef = (target: Target) => `claim-uploads/${slugOf(String(target))}`;

/**
 * Writes a record so that a branch moves with it, or neither moves. The record is always a new commit,
 * since git drops a ref that does not change from a push, and with it the comparison.
 *
 * Both go in one atomic push. Where that cannot win, because the repository takes one ref at a time, the holder's own
 * renewals keep overtaking it or the disk has no room for the record, the commits are uploaded first, and the API
 * swaps both refs.
 */
export class Fence implements RecordWriter {
  private cargo?: Cargo;
  private move?: RefUpdate;
  private isAimed = false;
  private uploads = false;
  /** The scratch ref that keeps uploaded commits until the swap, once there may be one. */
  private scratch?: string;
  private losses = 0;

  /** `load` is asked once, when the caller is known to hold this record. */
  constructor(
    private readonly context: Context,
    private readonly target: Target,
    private readonly load: (record: ClaimRecord) => Promise<Cargo>,
  ) {}

  async commit<R extends ClaimRecord>(decided: R, parent: Entry | undefined): Promise<Entry<R>> {
    const { ledger, runtime } = this.context;
    const cargo = (this.cargo ??= await this.load(decided));
    if (!this.isAimed || this.scratch === undefined) await this.aim(cargo);
    const record = this.move ? { ...decided, event: 'push' } : decided;
    if (!this.move || this.uploads || !parent) return ledger.commit(record, parent);
    // Every record is dated by GitHub's clock, and this machine's may be wrong.
    const at = Math.max(this.context.now(), parent.at);
    try {
      const oid = await cargo.pusher.commitOn(parent.oid, {
        message: encodeRecord(record, runtime.nonce()),
        at,
      });
      return { oid, at, parent: parent.oid, record };
    } catch (error) {
      if (!/no space left|quota exceeded|unable to write/i.test(messageOf(error))) throw error;
      this.uploads = true;
      return this.commit(decided, parent);
    }
  }

  async swap(updates: RefUpdate[]): Promise<SwapResult> {
    const { ledger } = this.context;
    const { move, cargo } = this;
    if (!move || !cargo) return ledger.swap(updates);
    const all = [...updates, move];
    if (this.uploads)
      return ledger.swap(all).catch((error: unknown) => this.failedByBranch(error, move, cargo));
    const carry: Carrier = async () => {
      const answer = await cargo.pusher.push(all);
      if (answer.kind === 'pushed') return { won: true };
      if (answer.kind === 'unclear') return { won: false, words: answer.words };
      if (answer.kind !== 'stale') throw new Rejected(answer);
      const lost = updates.some(({ ref }) => answer.unmoved.includes(ref));
      return { won: false, exists: true, lost, words: answer.words };
    };
    try {
      const result = await ledger.swap(all, carry);
      if (result === 'lost' && ++this.losses === LOSSES_BEFORE_UPLOAD) this.uploads = true;
      return result;
    } catch (error) {
      if (!(error instanceof Rejected)) throw error;
      this.mend(error.answer, cargo);
      return 'lost';
    }
  }

  /** Deletes the scratch ref, if there is one. The next upload for the target replaces one that is left. */
  async close(): Promise<void> {
    if (this.scratch === undefined) return;
    await this.context.access.discard(this.scratch).catch((error: unknown) => {
      this.context.log.warn(messageOf(error));
    });
  }

  /** Settles what the next swap pushes, and uploads what must be there before it. */
  private aim(cargo: Cargo): Promise<void> {
    return retrying(
      this.context.runtime,
      async () => {
        const { branch, before, after, kept } = await cargo.outgoing();
        const update = kept
          ? { ref: kept, after, unconditional: true }
          : { ref: `heads/${branch}`, before, after };
        this.move = before === after ? undefined : update;
        this.isAimed = true;
        if (!this.uploads || !this.move) return;
        this.scratch = uploadRef(this.target);
        const answer = await cargo.pusher.push([{ ref: this.scratch, after, unconditional: true }]);
        if (answer.kind === 'pushed') return;
        this.mend(answer, cargo);
        throw new NotUploaded(`Could not upload the commits (${answer.words}). Try again.`);
      },
      { when: (error) => error instanceof NotUploaded },
    );
  }

  /** The API does not say why a swap failed, and the ledger looks only at the record. The branch may have moved, or a rule guards it. */
  private async failedByBranch(
    error: unknown,
    { ref, before }: RefUpdate,
    cargo: Cargo,
  ): Promise<SwapResult> {
    if (!(error instanceof UnclearError) || !ref.startsWith('heads/')) throw error;
    const hasMoved = (await this.context.branches.head(ref.slice('heads/'.length))) !== before;
    if (!hasMoved) cargo.rejected({ kind: 'branch', words: 'its API would not move the branch' });
    this.isAimed = false;
    return 'lost';
  }

  private mend(answer: PushAnswer, cargo: Cargo): void {
    if (answer.kind === 'too-many-refs') this.uploads = true;
    else if (answer.kind !== 'pushed' && answer.kind !== 'stale' && answer.kind !== 'unclear')
      cargo.rejected(answer);
  }
}
