import { renderBrief, type Briefing } from '../../protocol/brief.js';
import { remarksAfter } from '../../protocol/question.js';
import { tamperedRefusal } from '../../protocol/refusal.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import type { Context } from '../context.js';
import { byCollaborators } from '../read/collaborators.js';
import { FactLoader } from '../read/fact-loader.js';
import type { Claim } from '../write/acquire.js';

/**
 * What the agent of a claim is told, in Markdown: the issue, collaborators' comments, and why it is back.
 * Throws if the issue is gone, and `HeldError` if an outsider has changed it since the claim. No agent should then start.
 */
export async function brief(context: Context, { target, record }: Claim): Promise<string> {
  const { chain, policy } = record;
  const { question } = chain;
  const basics: Briefing = {
    target,
    branch: policy.branch,
    comments: [],
    earlier: chain.earlier,
    rework: chain.rework?.cause,
    continuation: chain.continuation > 0 ? { number: chain.continuation, reason: record.reason } : undefined,
  };
  if (!isIssue(target)) return renderBrief(basics);

  const found = await context.feedback.discussion(target, { pull: chain.pull, question });
  if (!found)
    throw new Error(`${nameOf(target)} was deleted or transferred, so there is nothing to work on.`);
  const { issue, events, comments, hasEarlier, pull } = found;
  const facts = new FactLoader(context);
  if (await facts.isTampered({ target, issue, detail: { events } }, chain)) throw tamperedRefusal({ target });

  const onLines = pull?.threads.flatMap(({ resolved, remarks }) => (resolved ? [] : remarks)) ?? [];
  const { remarks, incomplete } = await byCollaborators(facts.writers, [...comments, ...onLines]);
  const trusted = (some: typeof remarks) => some.filter((remark) => remarks.includes(remark));
  return renderBrief({
    ...basics,
    issue,
    comments: trusted(comments),
    question: question && { ...question, answers: trusted(remarksAfter(question, comments)) },
    incomplete: incomplete || hasEarlier,
    pull: pull && {
      ...pull,
      threads: pull.threads.map((thread) => ({ ...thread, remarks: trusted(thread.remarks) })),
    },
  });
}
