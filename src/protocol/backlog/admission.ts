import type { Facts } from '../facts.js';
import { LAG } from '../lag.js';
import type { Admitted } from '../record/record.js';
import { AGENT_LABEL, type Settings } from '../settings.js';
import { labelsMatching } from '../text.js';
import {
  ACTIONS_BOT,
  type Actor,
  EVENTS_READ,
  isLoginOf,
  type Issue,
  type IssueEvent,
  type IssueView,
  mayBeTampered,
} from '../view.js';
import { isInMilestone, isNarrowed, type Scope, selectingLabels } from './scope.js';

/** An issue's text becomes an agent's instructions, so only text that the project has accepted is let in. */
export type Admission =
  /** `at` is when it was let in, if its author's standing was not enough or was not looked up. */
  { kind: 'admitted'; at?: number } | { kind: 'outsider' | 'edited' | 'bot'; why: string };

/** The caller has named the issue. If it took the name from an event, such as a label, that was somebody's doing. */
export interface Naming {
  at: number;
  by?: Actor;
}

export interface AdmissionTerms {
  settings: Settings;
  /** The login of the caller's token. */
  viewer: string;
  /** The scope for new issues. */
  scope: Scope;
  naming?: Naming;
  /** Each author's permission costs a request, so only the first few who seem strangers are looked up. */
  sparing?: boolean;
}

const ADMITTED: Admission = { kind: 'admitted' };
export const LETTING_IN = `a collaborator lets it in by applying the label ${AGENT_LABEL}`;

/** The events that gave an issue these labels and, if it counts, its milestone, the latest first. An issue form acts in its author's name. */
function markings(
  { author }: Issue,
  events: IssueEvent[],
  labels: string[],
  milestone: boolean,
): IssueEvent[] {
  const last = (test: (event: IssueEvent) => boolean) => events.findLast(test) ?? [];
  return [
    ...labels.map((name) => last(({ type, label }) => type === 'labeled' && label === name)),
    milestone ? last(({ type }) => type === 'milestoned') : [],
  ]
    .flat()
    .filter(({ actor }) => actor?.bot === false && actor.login !== author?.login)
    .sort((a, b) => b.at - a.at);
}

/** The issue's events, as far back as those that gave it these labels. Each claim adds two, so those can be far back. */
async function eventsFor(view: IssueView, facts: Facts, labels: string[], milestone: boolean) {
  const events = await facts.events(view);
  const isShort = events.length >= EVENTS_READ && (labels.length > 0 || milestone);
  return isShort && markings(view.issue, events, labels, milestone).length === 0
    ? facts.allEvents(view.issue)
    : events;
}

/** Whether anyone but a writer has edited an issue since a time. Times are whole seconds, so an edit in that second counts. */
async function isEditedSince(
  at: number,
  { author }: Issue,
  events: IssueEvent[],
  facts: Facts,
): Promise<boolean> {
  for (const { actor } of events.filter((event) => event.type === 'edited' && event.at >= at))
    if (!actor || actor.login === author?.login || !(await facts.writes(actor))) return true;
  return false;
}

/** An outsider's issue is let in by a writer who chooses it for agents, or names it, until someone else edits it. */
async function ofOutsider(view: IssueView, facts: Facts, terms: AdmissionTerms): Promise<Admission> {
  const { issue } = view;
  const { settings, scope, naming } = terms;
  const labels = labelsMatching(
    [AGENT_LABEL, ...settings.labels, ...selectingLabels(issue, scope)],
    issue.labels,
  );
  const milestone = isInMilestone(issue, scope);
  const events =
    labels.length > 0 || milestone || naming?.by ? await eventsFor(view, facts, labels, milestone) : [];
  const acts = [
    ...markings(issue, events, labels, milestone),
    ...(naming?.by ? [{ at: naming.at, actor: naming.by }] : []),
  ];
  let at: number | undefined;
  for (const act of acts)
    if (at === undefined && act.actor && (await facts.writes(act.actor))) ({ at } = act);

  // A caller that names an issue by itself accepts the text that it has now.
  if (at === undefined && naming && !naming.by) return { kind: 'admitted', at: naming.at };
  if (at === undefined)
    return {
      kind: 'outsider',
      why: `its author, ${issue.author?.login ?? 'a deleted account'}, is an outsider; ${LETTING_IN}`,
    };
  return (await isEditedSince(at, issue, events, facts))
    ? { kind: 'edited', why: `it is an outsider's, and was edited after it was let in; ${LETTING_IN} again` }
    : { kind: 'admitted', at };
}

/** A workflow or the caller itself files work on purpose. So does a bot whose issue is asked for, or that a person has labelled. */
async function ofBot(
  view: IssueView,
  bot: Actor,
  facts: Facts,
  { viewer, scope, naming }: AdmissionTerms,
): Promise<Admission> {
  const { labels, milestone } = view.issue;
  if (bot.login === ACTIONS_BOT.login || isLoginOf(bot, viewer) || isNarrowed(scope) || naming)
    return ADMITTED;
  const marks = [labels, milestone !== undefined] as const;
  const events = labels.length > 0 || milestone !== undefined ? await eventsFor(view, facts, ...marks) : [];
  if (markings(view.issue, events, ...marks).length > 0) return ADMITTED;
  const why = `the bot ${bot.login} wrote it; a collaborator lets it in by labelling it or setting its milestone, and so does a matching --label or --milestone`;
  return { kind: 'bot', why };
}

/** Whether an issue may be worked on, for who wrote it. */
export async function admission(view: IssueView, facts: Facts, terms: AdmissionTerms): Promise<Admission> {
  const { author } = view.issue;
  if (author?.owner) return ADMITTED;
  if (author?.bot) return ofBot(view, author, facts, terms);
  // Few people choose issues and many write them, so the author's permission is looked up last.
  const found = await ofOutsider(view, facts, terms);
  return found.kind !== 'admitted' && author && (await facts.writes(author, terms)) ? ADMITTED : found;
}

/** Whether an outsider's issue has been edited since it was let in for a chain, and no writer has let it in again. */
export async function isTampered(
  view: IssueView,
  { letInAt, startedAt, selectedBy = [] }: Admitted,
  facts: Facts,
  terms: AdmissionTerms,
): Promise<boolean> {
  if (!mayBeTampered(view.issue)) return false;
  // The claimant read the issue a moment before its chain began.
  const edited = await isEditedSince(
    letInAt ?? startedAt - LAG.refs,
    view.issue,
    await facts.events(view),
    facts,
  );
  return (
    edited && (await admission(view, facts, { ...terms, scope: { labels: selectedBy } })).kind !== 'admitted'
  );
}
