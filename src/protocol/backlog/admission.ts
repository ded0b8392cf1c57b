import type { Facts } from '../facts.js';
import { LAG } from '../lag.js';
import { DEFAULTS, type Settings } from '../settings.js';
import { labelsMatching, sameName } from '../text.js';
import {
  ACTIONS_BOT,
  EVENTS_READ,
  hasLabel,
  isLoginOf,
  type Issue,
  type IssueEvent,
  type IssueView,
  mayBeTampered,
} from '../view.js';
import { isNarrowed, type Scope } from './scope.js';

/** An issue's text becomes an agent's instructions, so only text that the project has accepted is let in. */
export type Admission = { kind: 'admitted' } | { kind: 'outsider' | 'edited' | 'bot'; why: string };

export interface AdmissionTerms {
  settings: Settings;
  /** The login of the caller's token. */
  viewer: string;
  scope?: Scope;
  /** Each author's permission costs a request, so only the first few who seem strangers are looked up. */
  sparing?: boolean;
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
export async function admission(view: IssueView, facts: Facts, terms: AdmissionTerms): Promise<Admission> {
  const { settings, viewer, scope } = terms;
  const { issue } = view;
  const { author } = issue;
  if (author?.owner) return ADMITTED;
  // A workflow or the caller itself files work on purpose, and so does a bot whose issues the caller asks for.
  if (author?.bot && (author.login === ACTIONS_BOT.login || isLoginOf(author, viewer) || isNarrowed(scope)))
    return ADMITTED;

  const marked = issue.labels.length > 0 || issue.milestone !== undefined;
  const events = marked ? await facts.events(view) : [];
  let found = byEvents(issue, events, settings);
  if (found === ADMITTED) return found;
  if (author && !author.bot && (await facts.authorWrites(author, terms))) return ADMITTED;
  // Each claim adds two events, so the one that let the issue in can be far back.
  if (events.length >= EVENTS_READ) found ??= byEvents(issue, await facts.allEvents(issue), settings);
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

/**
 * Whether an outsider has changed their issue during a chain, and no collaborator has let it in since.
 * Whoever claimed the issue accepted the text that it had then, even if `next` would not have.
 */
export async function isTampered(
  view: IssueView,
  startedAt: number,
  facts: Facts,
  terms: AdmissionTerms,
): Promise<boolean> {
  if (!mayBeTampered(view.issue)) return false;
  // The claimant read the issue a moment before its chain began.
  const edited = (await facts.events(view)).some(
    ({ type, actor, at }) =>
      type === 'edited' && actor?.login === view.issue.author?.login && at >= startedAt - LAG.refs,
  );
  return edited && (await admission(view, facts, terms)).kind !== 'admitted';
}
