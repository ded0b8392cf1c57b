import { HeldError } from '../errors.js';
import { describeReason } from '../record/reason.js';
import { isHeld, readable, reasonOf } from '../record/record.js';
import { commandFor, nameOf } from '../target.js';
import type { Unknown } from '../unknown.js';
import type { View } from '../view.js';
import { type Caller, describeHolder } from './authority.js';
import type { LabelState } from './labels.js';

/** Says who or what has the target instead of the caller, and what to do about it. */
export function refusal(
  view: View,
  label: LabelState | Unknown,
  caller: Caller,
  evidence?: string,
): HeldError {
  const { target, entry } = view;
  const say = (text: string) => new HeldError(`${nameOf(target)} ${text}`);
  const force = commandFor('release', target, '--force');

  if (entry?.record.state === 'unreadable') {
    return say(
      `counts as held: ${entry.record.problem}. Upgrade issue-claims, or replace the record with: ${force}`,
    );
  }
  if (isHeld(entry)) {
    const { record } = entry;
    const holder = `${describeHolder(record)}${evidence ? `: ${evidence}` : ''}`;
    if (record.state === 'review') {
      return say(
        `is in review for session ${record.session}, by pull request #${record.pull}. To work on it again, run: ${commandFor('claim', target)}. To end the review, run: ${force}`,
      );
    }
    if (record.session === caller.session) {
      return say(
        `has passed to another run of ${holder}. Leave it to that run, or end the claim with: ${force}`,
      );
    }
    return say(
      `is held by ${holder}. Wait, pass that session if it is yours, or end the claim with: ${force}`,
    );
  }
  if (label.kind === 'manual') {
    return say(
      `has the ${label.name} label, applied by hand or by another tool. Remove the label, or run: ${force}`,
    );
  }
  const free = readable(entry);
  const reason = free && reasonOf(free);
  return say(
    `is not claimed${reason ? ` (released: ${describeReason(reason)})` : ''}. To work on it, run: ${commandFor('claim', target)}`,
  );
}

/** The error for a pull request's number, which names the issues that it is for. */
export function pullRefusal({ target }: View, issues: number[]): Error {
  const remedy =
    issues[0] === undefined
      ? 'Give the number of the issue that it belongs to.'
      : `It is for ${issues.map(nameOf).join(', ')}. To work on that, run: ${commandFor('claim', issues[0])}`;
  return new Error(`${nameOf(target)} is a pull request, not an issue. ${remedy}`);
}

/** Throws if the target is not an issue of this repository. */
export function requirePresent({ target, absence }: View, repo: string): void {
  if (!absence) return;
  if (absence === 'pull request') throw pullRefusal({ target }, []);
  const cause = {
    deleted: 'was deleted. Choose another issue.',
    transferred: 'was transferred to another repository. Use its new number there, with --repo.',
    missing: `does not exist in ${repo}, or was transferred to a repository that this token cannot see. Check the number and the repository.`,
  }[absence];
  throw new Error(`${nameOf(target)} ${cause}`);
}

/** The error for a run that would start on an outsider's new text. */
export function tamperedRefusal({ target }: View): HeldError {
  return new HeldError(
    `${nameOf(target)} is not given to an agent: ${describeReason({ cause: 'edited' })}. A collaborator lets it in again by labelling it or setting its milestone.`,
  );
}

export function requireOpen(view: View, repo: string): void {
  requirePresent(view, repo);
  if (view.issue?.open === false) {
    throw new Error(`${nameOf(view.target)} is closed. Reopen it, or choose another issue.`);
  }
}
