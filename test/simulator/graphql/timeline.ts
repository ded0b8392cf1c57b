import { timestamp } from '../clock.js';
import { Gap } from '../messages.js';
import { allows, authorize, canSee } from '../state/access.js';
import type { Issue, IssueEvent, IssueView } from '../state/issue.js';
import { type Stamp, visible } from '../state/versioned.js';
import { connection } from './connection.js';
import { type Args, type Context, type Fields, rejectUnsupported } from './resolver.js';
import { actor, issueOrPull, needToRead } from './views.js';

const EVENT_TYPES: Record<IssueEvent['type'], string> = {
  labeled: 'LabeledEvent',
  unlabeled: 'UnlabeledEvent',
  milestoned: 'MilestonedEvent',
  demilestoned: 'DemilestonedEvent',
  closed: 'ClosedEvent',
  reopened: 'ReopenedEvent',
  renamed_title: 'RenamedTitleEvent',
  cross_referenced: 'CrossReferencedEvent',
  connected: 'ConnectedEvent',
  assigned: 'AssignedEvent',
  unassigned: 'UnassignedEvent',
};

interface EventView {
  __typename: string;
  event: IssueEvent;
  on: IssueView;
}

function showsSource(source: Issue, { sim, credential }: Context): boolean {
  if (source.current.gone || !canSee(credential, source.repo)) return false;
  return !sim.variant.hidesForbiddenLinks || allows(credential, source.repo, needToRead(source));
}

export function timelineItems(on: IssueView, args: Args, context: Context) {
  rejectUnsupported(args, ['skip'], 'timelineItems');
  const wanted: string[] | undefined = args.itemTypes?.map((type: string) =>
    type.replace(/_EVENT$/, '').toLowerCase(),
  );
  if (!wanted?.every((type) => type in EVENT_TYPES))
    throw new Gap(`timeline items of the types ${args.itemTypes ?? 'all'}`);
  const since = args.since ? Date.parse(args.since) : -Infinity;
  let linkHorizon: Stamp | undefined;
  const isShown = ({ type, stamp, source }: IssueEvent) => {
    if (!wanted.includes(type) || stamp.at < since || !visible(stamp, on.horizon)) return false;
    if (!source) return true;
    linkHorizon ??= context.sim.horizon('pullLinks');
    return visible(stamp, linkHorizon) && showsSource(source, context);
  };
  const views = on.issue.events
    .filter(isShown)
    .map((event): EventView => ({ __typename: EVENT_TYPES[event.type], event, on }));
  return connection(views, args, ({ event }) => event.stamp.sequence);
}

function follow(issue: Issue | undefined, { horizon }: IssueView, { credential }: Context) {
  const view = issue?.view(horizon);
  if (!view || !canSee(credential, view.issue.repo)) return null;
  authorize(credential, view.issue.repo, needToRead(view.issue));
  return issueOrPull(view);
}

const Event: Fields<EventView> = {
  createdAt: ({ event }) => timestamp(event.stamp.at),
  actor: ({ event }) => actor(event.actor),
  label: ({ event }) => event.label,
  milestoneTitle: ({ event }) => event.milestone?.title,
  previousTitle: ({ event }) => event.titles?.[0],
  currentTitle: ({ event }) => event.titles?.[1],
  stateReason: ({ event }) => event.stateReason?.toUpperCase(),
  closer: ({ event, on }, _, context) => follow(event.closer, on, context),
  isCrossRepository: ({ event, on }) => event.source!.repo !== on.issue.repo,
};

const CrossReferencedEvent: Fields<EventView> = {
  ...Event,
  referencedAt: ({ event }) => timestamp(event.stamp.at),
  source: ({ event, on }, _, context) => follow(event.source, on, context),
  target: ({ on }) => issueOrPull(on),
  // It tells what a merge would do now, so it turns false once the pull request or the issue has closed.
  willCloseTarget: ({ event: { source }, on: { issue, state, horizon } }) =>
    state.state === 'open' &&
    source!.view(horizon)?.state.state === 'open' &&
    source!.pull?.base === source!.repo.defaultBranch &&
    issue.closers.some(({ pull }) => pull === source),
};

/** On an issue's timeline, the issue is the source and the pull request is the subject. */
const ConnectedEvent: Fields<EventView> = {
  ...Event,
  source: ({ on }) => issueOrPull(on),
  subject: ({ event, on }, _, context) => follow(event.source, on, context),
};

export const timelineTypes = {
  ...Object.fromEntries(Object.values(EVENT_TYPES).map((type) => [type, Event])),
  CrossReferencedEvent,
  ConnectedEvent,
};
