import { type Context, selectionTerms, validSettings } from '../claims/context.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { readTargets } from '../claims/read/observe.js';
import { openBacklog } from '../claims/select/candidates.js';
import { type Exclusion, whyPassedOver } from '../protocol/backlog/eligibility.js';
import { hasMilestone, type Scope } from '../protocol/backlog/scope.js';
import { lastWrite } from '../protocol/holding/labels.js';
import { windowOf } from '../protocol/holding/liveness.js';
import { PARKED_LABEL } from '../protocol/settings.js';
import { sameName } from '../protocol/text.js';
import { span } from '../protocol/time.js';
import { type Issue, orUnknown, type View } from '../protocol/view.js';

export interface Explanation {
  code: Exclusion['code'] | 'no-milestone' | 'unknown';
  why: string;
  /** Its label has been on for longer than the window, so it may have been forgotten. */
  neglected?: boolean;
}

export interface Unselectable {
  issue: Issue;
  reasons: Explanation[];
}

/** The open issues in scope that `next` cannot pick, each with its reasons, in the order that `next` would try them. */
export async function unselectableWork(
  context: Context,
  { scope }: { scope: Scope },
): Promise<{ found: Unselectable[]; scope: Scope }> {
  const [{ heads }, { batches }] = await Promise.all([context.ledger.list(), openBacklog(context, scope)]);
  const window = windowOf((await validSettings(context))['session-cap']);
  const listed: Issue[] = [];
  for await (const batch of batches) context.log.progress(`Listed ${listed.push(...batch)} open issues`);

  const numbers = new Set<unknown>(listed.map(({ number }) => number));
  const recorded = (await readTargets(context, { heads: heads.filter(({ target }) => numbers.has(target)) }))
    .views;
  const views = listed.map((issue): View => recorded.get(issue.number) ?? { target: issue.number, issue });
  const facts = new FactLoader(context);
  facts.expect(views);

  const explain = async (view: View, { code, why, label }: Exclusion): Promise<Explanation> => {
    if (label === undefined || sameName(label, PARKED_LABEL)) return { code, why };
    const applied = lastWrite(view, label, await facts.events(view))?.at ?? view.issue?.createdAt ?? 0;
    const age = context.now() - applied;
    return age > window
      ? { code, why: `${why}, untouched for ${span(age)}`, neglected: true }
      : { code, why };
  };

  const byMilestones = listed.some(hasMilestone);
  const found: Unselectable[] = [];
  for (const [at, view] of views.entries()) {
    context.log.progress(`Checking issue ${at + 1} of ${views.length}`);
    const { issue } = view;
    if (!issue?.open) continue;
    const terms = await selectionTerms(context, scope);
    const exclusions = await orUnknown(
      whyPassedOver({ ...view, issue }, await facts.assess(view), facts, terms),
    );
    const reasons: Explanation[] = [];
    if (Array.isArray(exclusions))
      for (const exclusion of exclusions) reasons.push(await explain(view, exclusion));
    else reasons.push({ code: 'unknown', why: `a read failed. ${exclusions.why}` });
    if (byMilestones && !hasMilestone(issue)) {
      reasons.push({ code: 'no-milestone', why: 'it is in no milestone, so no next --milestone reaches it' });
    }
    if (reasons.length > 0) found.push({ issue, reasons });
  }
  return { found, scope: (await selectionTerms(context, scope)).scope };
}
