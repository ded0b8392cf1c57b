import { renderBrief, type Briefing } from '../../protocol/brief.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import { TAMPERED, tampering } from '../../protocol/tampering.js';
import { decided } from '../../protocol/unknown.js';
import type { Context } from '../context.js';
import { byCollaborators } from '../read/collaborators.js';
import { FactLoader } from '../read/fact-loader.js';
import { selectionTerms } from '../select/eligibility.js';
import type { Claim } from '../write/acquire.js';

/**
 * What the agent of a claim is told, in Markdown: the issue, collaborators' comments, and why it is back.
 * Throws if the issue is gone, or if an outsider has changed it since the claim. No agent should then be started.
 */
export async function brief(context: Context, { target, record }: Claim): Promise<string> {
  const { chain, policy } = record;
  const basics: Briefing = {
    target,
    branch: policy.branch,
    comments: [],
    continuation: chain.continuation > 0 ? { number: chain.continuation, reason: record.reason } : undefined,
  };
  if (!isIssue(target)) return renderBrief(basics);

  const found = await context.feedback.discussion(target, { pull: chain.pull });
  if (!found)
    throw new Error(`${nameOf(target)} was deleted or transferred, so there is nothing to work on.`);
  const { issue, events, comments, hasEarlier, pull } = found;
  const facts = new FactLoader(context);
  const view = { target, issue, detail: { events } };
  const terms = await selectionTerms(context);
  const state = await facts.decide(view, (known) => tampering(issue, chain.startedAt, known, terms));
  if (decided(view, state).kind === 'tampered') {
    throw new Error(
      `${nameOf(target)} is not given to an agent: ${TAMPERED}. A collaborator lets it in again by labelling it or setting its milestone.`,
    );
  }

  const onLines = pull?.threads.flatMap(({ resolved, remarks }) => (resolved ? [] : remarks)) ?? [];
  const { remarks, incomplete } = await byCollaborators(facts.writers, [...comments, ...onLines]);
  const trusted = (some: typeof remarks) => some.filter((remark) => remarks.includes(remark));
  return renderBrief({
    ...basics,
    issue,
    comments: trusted(comments),
    incomplete: incomplete || hasEarlier,
    pull: pull && {
      ...pull,
      threads: pull.threads.map((thread) => ({ ...thread, remarks: trusted(thread.remarks) })),
    },
  });
}
