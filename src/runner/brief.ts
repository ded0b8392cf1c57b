import { type Context, selectionTerms } from '../claims/context.js';
import type { Discussion, Seen } from '../claims/ports.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { byCollaborators } from '../claims/read/writers.js';
import { admission } from '../protocol/backlog/admission.js';
import { askedIn, isByPerson, remarksAfter } from '../protocol/chain/question.js';
import type { Remark } from '../protocol/chain/requests.js';
import { tamperedRefusal } from '../protocol/holding/authority.js';
import { inPlainWords, type Reason } from '../protocol/record/reason.js';
import type { Chain, Question } from '../protocol/record/record.js';
import { isOurs } from '../protocol/record/status-comment.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { clip, code, plain, verbatim } from '../protocol/text.js';
import { type Claim, type Issue, isLoginOf } from '../protocol/view.js';
import { aboutPull, quoted, remarksOn, section, type Showing } from './brief-pull.js';

/** A longer brief is left to its file, so that it fills neither the agent's context nor the answer to a tool. */
const LONGEST_INLINE = 64_000;

type IssueText = Pick<Issue, 'number' | 'title' | 'body'>;

/** All that a brief is made from. Its texts are as a person sees them, and only those that are trusted. */
interface Briefing {
  target: Target;
  issue?: IssueText;
  parent?: IssueText;
  branch: string;
  /** Oldest first. */
  comments: Remark[];
  /** Some comments were not read, or their authors were not looked up. */
  incomplete?: boolean;
  continuation?: { number: number; reason?: Reason };
  /** How the chain before this one ended, unless that was in a review or a rejection. */
  earlier?: Reason;
  /** `answers` are among the comments. */
  question?: Question & { answers?: Remark[] };
  /** What is said of its pull request. */
  pull?: string[];
}

function whyBack({ continuation, earlier, question, pull = [] }: Briefing, answers: Remark[]): string[] {
  const because = (reason?: Reason) => (reason ? `: ${clip(plain(inPlainWords(reason)), 600)}.` : '.');
  const outcome = (reason?: Reason) => (reason?.outcome ? ` Its outcome was ${reason.outcome}.` : '');
  const blocks: string[] = [];
  if (continuation) {
    blocks.push(
      `This is continuation ${continuation.number}: the last run stopped before the work was done.${outcome(continuation.reason)} Go on from what is on the branch.`,
    );
  }
  if (earlier && !question) {
    blocks.push(
      `An earlier attempt ended${because(earlier)}${outcome(earlier)} Whatever it pushed is on the branch.`,
    );
  }
  blocks.push(...pull);
  if (question) {
    const answer = answers.map((one) => quoted(one));
    blocks.push('### Question', 'An earlier attempt stopped to ask:', verbatim(question.text), '### Answer');
    blocks.push(
      ...(answer.length > 0 ? answer : ['It was handed back with no reply. Read the issue again.']),
    );
  }
  return blocks;
}

/** What an agent is told of its task, in Markdown. Whatever people wrote stands in blocks that it cannot leave. */
function renderBrief(briefing: Briefing): string {
  const { target, issue, parent, branch, comments, question, incomplete } = briefing;
  const answers = question?.answers ?? [];
  const others = comments.filter((comment) => !answers.includes(comment));
  const described = (heading: string, { number, title, body }: IssueText) => [
    `${heading} #${number}: ${plain(title)}`,
    body.trim() ? verbatim(body) : 'It has no description.',
  ];
  return `${[
    ...(issue ? described('# Issue', issue) : [`# ${code(String(target))}`]),
    `The work belongs on the branch ${code(branch)}.`,
    ...(parent
      ? [...described('## Its parent, issue', parent), 'That is only for context, and is not the task.']
      : []),
    ...section('## Comments', [
      ...(incomplete ? ['[The issue has many comments, and some are left out.]'] : []),
      ...others.map((one) => quoted(one)),
    ]),
    ...section('## Why it is back', whyBack(briefing, answers)),
  ].join('\n\n')}\n`;
}

/** What an outsider wrote on their own issue before it was let in, and has not changed since. */
function isAccepted({ author, at, editedAt = at }: Remark, issue: Issue, { letInAt = 0 }: Chain): boolean {
  return author !== undefined && author.login === issue.author?.login && editedAt < letInAt;
}

/** The parent, if an agent could be given it as an issue of its own. */
async function trustedParent(
  context: Context,
  facts: FactLoader,
  { parent }: Discussion,
): Promise<Issue | undefined> {
  if (!parent) return undefined;
  const view = { target: parent.issue.number, issue: parent.issue, detail: { events: parent.events } };
  const terms = { ...(await selectionTerms(context)), scope: { labels: [] } };
  return (await admission(view, facts, terms)).kind === 'admitted' ? parent.issue : undefined;
}

/**
 * What the agent of a claim is told, in Markdown: the issue, its parent, the comments that are trusted, and why it is back.
 * Throws if the issue is gone, and `HeldError` if it has been edited since it was let in. No agent should then start.
 */
export async function brief(context: Context, { target, record }: Claim): Promise<string> {
  const { chain, policy } = record;
  const { question } = chain;
  const basics: Briefing = {
    target,
    branch: policy.branch,
    comments: [],
    earlier: chain.earlier,
    continuation: chain.continuation > 0 ? { number: chain.continuation, reason: record.reason } : undefined,
  };
  if (!isIssue(target)) return renderBrief(basics);

  const found = await context.feedback.discussion(target, { pull: chain.pull ?? chain.rejected, question });
  if (!found)
    throw new Error(`${nameOf(target)} was deleted or transferred, so there is nothing to work on.`);
  const { issue, events, comments, hasEarlier, pull } = found;
  const seen: Seen = { target, issue, detail: { events } };
  const facts = new FactLoader(context);
  if (await facts.tampered(seen, chain)) throw tamperedRefusal({ target });
  const parent = await trustedParent(context, facts, found);

  const { visibleText, visibleTitle } = await import('../protocol/backlog/visible-text.js');
  const asSeen = <T extends { body: string }>(one: T): T => ({ ...one, body: visibleText(one.body) });
  const textOf = (one: Issue) => ({ ...asSeen(one), title: visibleTitle(one.title) });
  const { 'review-bots': bots } = (await context.loadSettings()).settings;
  const onPull = pull ? remarksOn(pull) : [];
  if (chain.continuation === 0) context.writers.know(chain.rework?.reviewers ?? []);
  const { remarks, incomplete } = await byCollaborators(context.writers, [...comments, ...onPull], bots);
  const accepted = comments.filter((comment) => isByPerson(comment) && isAccepted(comment, issue, chain));
  const replies = onPull.filter(({ author, body }) => isOurs(body) && isLoginOf(author, chain.login));
  const known = new Set([...remarks, ...accepted, ...replies]);
  const show: Showing = (remark, { anyone } = {}) =>
    (anyone ?? false) || known.has(remark) ? (remark.hidden ? undefined : asSeen(remark)) : undefined;
  const trusted = (some: Remark[]) => some.flatMap((remark) => (isByPerson(remark) && show(remark)) || []);
  const answers = question && remarksAfter(question, comments).filter((remark) => remarks.includes(remark));
  return renderBrief({
    ...basics,
    issue: textOf(issue),
    parent: parent && textOf(parent),
    comments: trusted(comments),
    question: question && { ...question, text: askedIn(question, comments), answers: trusted(answers ?? []) },
    incomplete: incomplete || hasEarlier,
    earlier:
      (pull?.open && chain.draft === undefined) || chain.earlier?.cause === 'pull-closed'
        ? undefined
        : chain.earlier,
    pull: pull && (await aboutPull(context, pull, chain, show)),
  });
}

/** A brief as it goes into a message: whole or, if it is long, as its heading and the file that `fileOf` says has it. */
export function briefInMessage(brief: string, fileOf: () => string): string {
  if (Buffer.byteLength(brief) <= LONGEST_INLINE) return brief;
  const heading = brief.slice(0, brief.indexOf('\n'));
  return `${heading}\n\nThe task is too long to give here. Read all of ${fileOf()} before you start.\n`;
}
