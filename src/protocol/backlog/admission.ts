import { isUndecided, wanting, type Facts, type Undecided } from '../facts.js';
import { LAG } from '../lag.js';
import { DEFAULTS, type Settings } from '../settings.js';
import { labelsMatching, sameName } from '../text.js';
import {
  ACTIONS_BOT,
  EVENTS_READ,
  hasLabel,
  isKnown,
  isLoginOf,
  type Issue,
  type IssueEvent,
} from '../view.js';
import { isNarrowed, type Scope } from './scope.js';

/** An issue's text becomes an agent's instructions, so only text that the project has accepted is let in. */
export type Admission = { kind: 'admitted' } | { kind: 'outsider' | 'edited' | 'bot'; why: string };

export interface AdmissionTerms {
  settings: Settings;
  /** The login of the caller's token. */
  viewer: string;
  scope?: Scope;
}

const ADMITTED: Admission = { kind: 'admitted' };
const REMEDY = 'a collaborator lets it in by labelling it or setting its milestone';

/** When a collaborator last let the issue in. An issue form labels in its author's name, and bots do so blindly. */
function letInAt(issue: Issue, events: IssueEvent[], settings: Settings): number | undefined {
  const refusals = [...DEFAULTS['skip-labels'], ...settings['skip-labels']];
  return events.findLast(({ type, actor, label = '' }) => {
    if (!actor || actor.bot || actor.login === issue.author?.login) return false;
    if (type === 'milestoned') return issue.milestone !== undefined;
    const approves = !sameName(label, settings.label) && labelsMatching(refusals, [label]).length === 0;
    return type === 'labeled' && hasLabel(issue, label) && approves;
  })?.at;
}

function byEvents(issue: Issue, events: IssueEvent[], settings: Settings): Admission | undefined {
  const at = letInAt(issue, events, settings);
  if (at === undefined) return undefined;
  // Times are in whole seconds, and an edit in the same second may have come after.
  const edited = events.some(
    (event) => event.type === 'edited' && event.actor?.login === issue.author?.login && event.at >= at,
  );
  if (!edited || issue.author?.bot) return ADMITTED;
  return { kind: 'edited', why: `its author, an outsider, changed it after it was let in; ${REMEDY} again` };
}

/** Whether an issue may be worked on, for who wrote it. */
export function admission(
  issue: Issue,
  facts: Facts,
  { settings, viewer, scope }: AdmissionTerms,
): Admission | Undecided {
  const { author } = issue;
  if (author?.owner) return ADMITTED;
  // A workflow or the caller itself files work on purpose, and so does a bot whose issues the caller asks for.
  if (author?.bot && (author.login === ACTIONS_BOT.login || isLoginOf(author, viewer) || isNarrowed(scope)))
    return ADMITTED;

  const { events, allEvents, authorWrites } = facts;
  const marked = issue.labels.length > 0 || issue.milestone !== undefined;
  if (marked && !isKnown(events)) return wanting('events', events);
  let found = isKnown(events) ? byEvents(issue, events, settings) : undefined;
  if (found === ADMITTED) return found;

  if (!author?.bot) {
    if (!isKnown(authorWrites)) return wanting('authorWrites', authorWrites);
    if (authorWrites) return ADMITTED;
  }
  // Each claim adds two events, so the one that let the issue in can be far back.
  if (!found && isKnown(events) && events.length >= EVENTS_READ) {
    if (!isKnown(allEvents)) return wanting('allEvents', allEvents);
    found = byEvents(issue, allEvents, settings);
  }
  if (found) return found;
  return author?.bot
    ? {
        kind: 'bot',
        why: `the bot ${author.login} wrote it; ${REMEDY}, and so does a matching --label or --milestone`,
      }
    : {
        kind: 'outsider',
        why: `its author, ${author?.login ?? 'a deleted account'}, is an outsider; ${REMEDY}`,
      };
}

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
