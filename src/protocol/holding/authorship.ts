import type { Facts } from '../facts.js';
import { sameName } from '../text.js';
import { SECOND } from '../time.js';
import { hasLabel, type IssueEvent, type View } from '../view.js';

/**
 * How far the date of a label's event can be from that of the comment that came with it. They are written
 * in that order by one request, which GitHub ends after 10 seconds, and dates are whole seconds.
 */
export const NOTICE_SPAN = { before: SECOND, after: 10 * SECOND };

export type LabelAuthor =
  /** `replaces` is the commit that the writer set out to replace. */
  | { kind: 'ours'; replaces?: string }
  | { kind: 'person' | 'bot' }
  /** The event is not shown, or the issue has no status comment that could have vouched for it. */
  | { kind: 'unclear' };

/** The event that put a label on an issue, or took it off if it is not there. It may be too old or too new to show. */
export function lastWrite({ issue }: View, label: string, events: IssueEvent[]): IssueEvent | undefined {
  const event = events.findLast((each) => each.label !== undefined && sameName(each.label, label));
  return event?.type === (hasLabel(issue, label) ? 'labeled' : 'unlabeled') ? event : undefined;
}

/**
 * Whose the latest write of a label was. People, scripts and this product can all write it with the same
 * token, so the actor does not tell. But this product always writes its status comment in the same request:
 * a write that came with the status comment is ours, and any other is somebody else's.
 */
export async function authorOf(view: View, label: string, facts: Facts): Promise<LabelAuthor> {
  const own = hasLabel(view.issue, label) ? view.ownWrites?.add : view.ownWrites?.remove;
  if (own?.some((name) => sameName(name, label))) return { kind: 'ours' };

  const events = await facts.events(view);
  const event = lastWrite(view, label, events);
  if (!event?.actor) return { kind: 'unclear' };
  const found = await facts.notices(view, event.at);

  const { type, at, actor } = event;
  const alike = (other: Omit<IssueEvent, 'label'>) =>
    other.type === type && other.actor?.login === actor.login && other.at >= at - NOTICE_SPAN.before;
  const notices = found.notices.filter((notice) => alike(notice) && notice.at <= at + NOTICE_SPAN.after);
  // A notice vouches for one event, so a person's label just after ours does not pass for ours as well.
  const writes = events.filter((other) => alike(other) && sameName(other.label ?? '', label));
  if (notices.length >= writes.length) return { kind: 'ours', replaces: notices.at(-1)?.replaces };
  if (!found.hasComment) return { kind: 'unclear' };
  return { kind: actor.bot ? 'bot' : 'person' };
}
