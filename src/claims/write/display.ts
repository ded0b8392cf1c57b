import { relabelled } from '../../protocol/holding/labels.js';
import { isHeld, type ClaimRecord } from '../../protocol/record/record.js';
import { statusComment } from '../../protocol/record/status-comment.js';
import { PARKED_LABEL } from '../../protocol/settings.js';
import type { LabelChange } from '../../protocol/view.js';
import type { Context } from '../context.js';
import type { Seen } from '../ports.js';

export function changesLabels({ add, remove }: LabelChange): boolean {
  return add.length + remove.length > 0;
}

/** Which way a change moves the claim's own label, if it does. */
export function claimLabelWrite({ add, remove }: LabelChange): 'labeled' | 'unlabeled' | undefined {
  const has = (labels: string[]) => labels.some((name) => name !== PARKED_LABEL);
  return has(add) ? 'labeled' : has(remove) ? 'unlabeled' : undefined;
}

/**
 * Shows a record on its issue: the labels and the status comment, in one request. A label is never
 * written without the comment, because that is how a later reader knows that the write was ours.
 */
export async function display(
  context: Context,
  seen: Seen,
  record: ClaimRecord,
  change: LabelChange,
): Promise<Seen> {
  const { target, entry, issue, detail } = seen;
  // A record that never had a holder is not worth a comment of its own.
  const worthShowing =
    record.state !== 'free' || record.ending ? true : detail.thread?.commentId !== undefined;
  if (!issue || !(worthShowing || changesLabels(change))) return seen;
  const type = claimLabelWrite(change);
  const comment = () =>
    statusComment(record, {
      target,
      restored: isHeld(entry) && entry.record !== record && type === 'labeled',
      notice: type && { type, replaces: entry?.oid, nonce: context.runtime.nonce() },
    });
  // A second comment may be the only proof that a late label is ours, so it stays until that label is taken off.
  const keepsTwins = record.state === 'free' && type === undefined;
  const thread = await context.board.show(seen, { ...change, comment, keepsTwins });
  return { ...seen, issue: relabelled(issue, change), detail: { ...detail, thread } };
}
