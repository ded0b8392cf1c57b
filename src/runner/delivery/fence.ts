import type { Context } from '../../claims/context.js';
import type { Carrier, RecordWriter, SwapResult } from '../../claims/ports.js';
import { retrying } from '../../claims/waiting.js';
import { DeniedError, messageOf, UnclearError } from '../../protocol/errors.js';
import type { ClaimRecord, Entry } from '../../protocol/record/record.js';
import { encodeRecord, type RefUpdate } from '../../protocol/record/storage.js';
import { slugOf, type Target } from '../../protocol/target.js';
import type { BranchNames, Outgoing, PushAnswer, Workspace } from './workspace.js';

/** A push takes longer than a renewal, so one that has lost this often may never win. */
const LOSSES_BEFORE_UPLOAD = 2;
/** A stand-in is refused only if the default branch's workflow files have changed again since it was made. */
const STAND_IN_TRIES = 3;

/** Ends a swap whose push GitHub has refused for a cause that can be mended. */
class Mendable extends Error {
  constructor(readonly answer: PushAnswer) {
    super(answer.kind);
  }
}

class NotUploaded extends UnclearError {}

export interface FenceOptions {
  target: Target;
  /** Where the work under this record goes. */
  names(record: ClaimRecord): Promise<BranchNames>;
  /** What to push. It is asked before each swap, and may change the checkout. */
  outgoing(names: BranchNames): Promise<Outgoing>;
  /** Work whose workflow files GitHub refuses is pushed as a stand-in, in place of an error. */
  mayStandIn?: boolean;
}

/**
 * Writes a record so that a branch moves with it, or neither moves. The record is always a new commit,
 * since git drops a ref that does not change from a push, and with it the comparison.
 *
 * Both go in one atomic push. Where that cannot win, because the repository takes one ref at a time or the
 * holder's own renewals keep overtaking it, the commits are uploaded first, and the API swaps both refs.
 */
export class Fence implements RecordWriter {
  private aimed?: { names: BranchNames; outgoing: Outgoing };
  private uploads = false;
  /** The scratch ref that keeps uploaded commits until the swap, once there may be one. */
  private scratch?: string;
  private losses = 0;
  private standIns = 0;

  constructor(
    private readonly context: Context,
    private readonly workspace: Workspace,
    private readonly options: FenceOptions,
  ) {}

  /** What the latest swap set out to push. */
  get outgoing(): Outgoing {
    if (!this.aimed) throw new Error('Nothing has been pushed.');
    return this.aimed.outgoing;
  }

  async commit<R extends ClaimRecord>(decided: R, parent: Entry | undefined): Promise<Entry<R>> {
    const { ledger, runtime } = this.context;
    if (!this.aimed || this.scratch === undefined) await this.aim(await this.options.names(decided));
    const record = this.move ? { ...decided, event: 'push' } : decided;
    if (!this.move || this.uploads || !parent) return ledger.commit(record, parent);
    // Every record is dated by GitHub's clock, and this machine's may be wrong.
    const at = Math.max(this.context.now(), parent.at);
    const oid = await this.workspace.commitOn(parent.oid, {
      message: encodeRecord(record, runtime.nonce()),
      at,
    });
    return { oid, at, parent: parent.oid, record };
  }

  async swap(updates: RefUpdate[]): Promise<SwapResult> {
    const { ledger } = this.context;
    const { move } = this;
    if (!move) return ledger.swap(updates);
    const all = [...updates, move];
    if (this.uploads) return ledger.swap(all).catch((error: unknown) => this.lostByBranch(error));
    const carry: Carrier = async () => {
      const answer = await this.workspace.push(all);
      if (answer.kind === 'pushed') return { won: true };
      if (answer.kind === 'unclear') return { won: false, words: answer.words };
      if (answer.kind !== 'stale') throw new Mendable(answer);
      const lost = updates.some(({ ref }) => answer.unmoved.includes(ref));
      return { won: false, exists: true, lost, words: answer.words };
    };
    try {
      const result = await ledger.swap(all, carry);
      if (result === 'lost' && ++this.losses === LOSSES_BEFORE_UPLOAD) this.uploads = true;
      return result;
    } catch (error) {
      if (!(error instanceof Mendable)) throw error;
      await this.mend(error.answer);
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

  private get move(): RefUpdate | undefined {
    const { branch, before, after } = this.aimed?.outgoing ?? {};
    return branch === undefined || before === after ? undefined : { ref: `heads/${branch}`, before, after };
  }

  /** Settles what the next swap pushes, and uploads what must be there before it. */
  private aim(names: BranchNames): Promise<void> {
    const { workspace, options } = this;
    return retrying(
      this.context.runtime,
      async () => {
        const outgoing = await (this.standIns > 0 ? workspace.standIn(names) : options.outgoing(names));
        this.aimed = { names, outgoing };
        if (outgoing.after !== undefined) await workspace.uploadLargeFiles(outgoing.after, names);
        if (!this.uploads || !this.move) return;
        this.scratch = `claim-uploads/${slugOf(String(options.target))}`;
        const answer = await workspace.push([
          { ref: this.scratch, after: outgoing.after, unconditional: true },
        ]);
        if (answer.kind === 'pushed') return;
        await this.mend(answer);
        throw new NotUploaded(`Could not upload the commits (${answer.words}). Try again.`);
      },
      { when: (error) => error instanceof NotUploaded },
    );
  }

  /** The API does not say why a swap failed, and the ledger looks only at the record. The branch may be what moved. */
  private async lostByBranch(error: unknown): Promise<SwapResult> {
    const { branch = '', before } = this.aimed?.outgoing ?? {};
    if (!(error instanceof UnclearError) || (await this.context.branches.head(branch)) === before)
      throw error;
    this.aimed = undefined;
    return 'lost';
  }

  private async mend(answer: PushAnswer): Promise<void> {
    if (answer.kind === 'too-many-refs') this.uploads = true;
    if (answer.kind !== 'workflows' || !this.aimed) return;
    const { workspace, context } = this;
    let remedy =
      'To change workflow files, pass a token with the permission "workflows", which GITHUB_TOKEN never has.';
    if (this.standIns === 0) {
      try {
        const done = await workspace.updateWorkflows(this.aimed.names);
        if (done !== undefined) {
          context.log.info(`${done}, since this token cannot push older workflow files.`);
          return;
        }
      } catch (error) {
        remedy = messageOf(error);
      }
    }
    if (!this.options.mayStandIn || this.standIns++ === STAND_IN_TRIES)
      throw new DeniedError(`GitHub refused the push (${answer.words}). ${remedy}`);
  }
}
