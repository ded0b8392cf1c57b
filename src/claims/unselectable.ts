import type { Issue, View } from '../protocol/facts.js';
import { lastEvent } from '../protocol/label.js';
import { windowOf } from '../protocol/liveness.js';
import { hasMilestone, type Obstacle, type Scope } from '../protocol/selection.js';
import { PARKED_LABEL } from '../protocol/settings.js';
import { sameName } from '../protocol/text.js';
import { span } from '../protocol/time.js';
import { openBacklog } from './backlog.js';
import { validSettings, type Context } from './context.js';
import { glance } from './observe.js';
import { obstaclesTo } from './obstacles.js';
import { Survey } from './survey.js';

export interface Reason {
  code: Obstacle['code'] | 'no-milestone' | 'unknown';
  why: string;
  /** Its label has been on for longer than the window, so it may have been forgotten. */
  neglected?: boolean;
}

export interface Unselectable {
  issue: Issue;
  reasons: Reason[];
}

/** The open issues that `next` cannot pick, each with its reasons, in the order that `next` would try them. */
export async function unselectableWork(context: Context, scope: Scope): Promise<Unselectable[]> {
  const [heads, { batches }] = await Promise.all([context.ledger.list(), openBacklog(context, scope)]);
  const window = windowOf((await validSettings(context))['session-cap']);
  const listed: Issue[] = [];
  for await (const batch of batches) context.report.progress(`Listed ${listed.push(...batch)} open issues`);

  const numbers = new Set<unknown>(listed.map(({ number }) => number));
  const recorded = (await glance(context, { heads: heads.filter(({ target }) => numbers.has(target)) }))
    .views;
  const views = listed.map((issue): View => recorded.get(issue.number) ?? { target: issue.number, issue });
  const survey = new Survey(context);
  survey.expect(views);

  const explain = async (view: View, { code, why, label }: Obstacle): Promise<Reason> => {
    if (label === undefined || sameName(label, PARKED_LABEL)) return { code, why };
    const applied = lastEvent(await survey.trail(view), label, 'labeled')?.at ?? view.issue?.createdAt ?? 0;
    const age = context.now() - applied;
    return age > window
      ? { code, why: `${why}, untouched for ${span(age)}`, neglected: true }
      : { code, why };
  };

  const byMilestones = listed.some(hasMilestone);
  const found: Unselectable[] = [];
  for (const [at, view] of views.entries()) {
    context.report.progress(`Checking issue ${at + 1} of ${views.length}`);
    const { issue } = view;
    if (!issue?.open) continue;
    const settlement = await survey.assess(view);
    const verdict =
      settlement.kind === 'unknown'
        ? settlement
        : await obstaclesTo(context, survey, { view: { ...view, issue }, settlement });
    const reasons: Reason[] = [];
    if (verdict.kind === 'unknown') reasons.push({ code: 'unknown', why: `a read failed. ${verdict.why}` });
    else for (const obstacle of verdict.obstacles) reasons.push(await explain(view, obstacle));
    if (byMilestones && !hasMilestone(issue)) {
      reasons.push({ code: 'no-milestone', why: 'it is in no milestone, so no next --milestone reaches it' });
    }
    if (reasons.length > 0) found.push({ issue, reasons });
  }
  return found;
}
