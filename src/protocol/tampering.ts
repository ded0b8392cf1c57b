import { admission, type AdmissionTerms } from './admission.js';
import { isKnown, isUndecided, wanting, type Facts, type Issue, type Undecided } from './facts.js';
import { LAG } from './lag.js';

/** Whether an issue's author could be an outsider. That takes no read. */
export function mayBeTampered(issue: Issue | undefined): boolean {
  return issue !== undefined && !issue.author?.owner && !issue.author?.bot;
}

/**
 * Whether an outsider has changed their issue during a chain, and no collaborator has let it in since.
 * Whoever claimed the issue accepted the text that it had then, even if `next` would not have.
 */
export function tampering(
  issue: Issue,
  startedAt: number,
  facts: Facts,
  terms: AdmissionTerms,
): { kind: 'intact' | 'tampered' } | Undecided {
  const { author } = issue;
  if (!mayBeTampered(issue)) return { kind: 'intact' };
  if (!isKnown(facts.events)) return wanting('events', facts.events);
  // The claimant read the issue a moment before its chain began.
  const edited = facts.events.some(
    ({ type, actor, at }) =>
      type === 'edited' && actor?.login === author?.login && at >= startedAt - LAG.refs,
  );
  if (!edited) return { kind: 'intact' };
  const admitted = admission(issue, facts, terms);
  return isUndecided(admitted) ? admitted : { kind: admitted.kind === 'admitted' ? 'intact' : 'tampered' };
}
