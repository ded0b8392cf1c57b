import type { Context } from '../claims/context.js';
import type { Seen } from '../claims/ports.js';
import { FactLoader } from '../claims/read/fact-loader.js';
import { byCollaborators } from '../claims/read/writers.js';
import {
  failingChecks,
  type PullFeedback,
  type Remark,
  requestsForChanges,
  type ReviewThread,
} from '../protocol/chain/rework.js';
import { remarksAfter } from '../protocol/chain/question.js';
import { tamperedRefusal } from '../protocol/holding/authority.js';
import { describeReason, type Reason } from '../protocol/record/reason.js';
import type { Question, Rework } from '../protocol/record/record.js';
import { isIssue, nameOf, type Target } from '../protocol/target.js';
import { clip, code, cutTo, link, plain, plural, verbatim } from '../protocol/text.js';
import { timestamp } from '../protocol/time.js';
import { type Claim, isKnown, type Issue } from '../protocol/view.js';

/** The most bytes for each part. Together they stay below the 128 KB that Linux allows one argument of a command. */
const BYTES = {
  body: 40_000,
  remark: 8000,
  comments: 16_000,
  answers: 12_000,
  reviews: 20_000,
  checks: 4000,
};

/** All that a brief is made from. Its remarks are collaborators' only, but for those in `pull`. */
export interface Briefing {
  target: Target;
  issue?: Pick<Issue, 'number' | 'title' | 'body'>;
  branch: string;
  /** Oldest first. */
  comments: Remark[];
  /** Some comments were not read, or their authors were not looked up. */
  incomplete?: boolean;
  continuation?: { number: number; reason?: Reason };
  /** How the chain before this one ended. */
  earlier?: Reason;
  /** `answers` are among the comments. */
  question?: Question & { answers?: Remark[] };
  rework?: Rework['cause'];
  pull?: PullFeedback & { threads: ReviewThread[] };
}

const quoted = ({ author, at, body }: Remark) =>
  `${plain(author?.login ?? '')} wrote at ${timestamp(at)}:\n\n${verbatim(cutTo(body, BYTES.remark))}`;

/** As many of the last blocks as fit, since the latest word counts most. */
function lastOf(blocks: string[], bytes: number, noun: string): string[] {
  const encoder = new TextEncoder();
  let left = bytes;
  const cut = blocks.findLastIndex((block) => (left -= encoder.encode(block).length + 2) < 0) + 1;
  return cut === 0 ? blocks : [`[Left out for length: ${plural(cut, noun)}.]`, ...blocks.slice(cut)];
}

const section = (heading: string, blocks: string[]) => (blocks.length > 0 ? [heading, ...blocks] : []);

function aboutPull(pull: NonNullable<Briefing['pull']>): string[] {
  const { number, base, conflicts, checks, threads } = pull;
  const failing = failingChecks(pull).map(({ name, workflow, url }) => {
    const check = code(clip(workflow === undefined ? name : `${workflow} / ${name}`, 200));
    return `- ${check}${url === undefined ? '' : ` (${link('details', url)})`}`;
  });
  const onLines = threads
    .filter(({ resolved }) => !resolved)
    .flatMap(({ path, line, remarks }) =>
      remarks.map(
        (remark) => `On ${code(clip(path, 300))}${line ? `, line ${line}` : ''}, ${quoted(remark)}`,
      ),
    );
  const requests = requestsForChanges(pull).map((request) =>
    quoted({ ...request, body: request.body.trim() || 'Changes are requested.' }),
  );
  return [
    `Pull request #${number} is open for this issue. Add to it, and do not open another.`,
    ...section('### Failing checks', lastOf(failing, BYTES.checks, 'check')),
    ...(isKnown(checks) ? [] : [`Its checks may be failing. ${checks.failed}`]),
    ...section(
      '### Conflict',
      conflicts ? [`It conflicts with ${code(base)}. Merge that branch in, and resolve the conflict.`] : [],
    ),
    ...section('### Review', lastOf([...onLines, ...requests], BYTES.reviews, 'comment')),
  ];
}

const TROUBLE = {
  review: 'a collaborator has requested changes',
  conflict: 'it conflicts with its base',
  checks: 'its checks have failed',
};

function whyBack({ continuation, earlier, question, rework, pull }: Briefing, answers: Remark[]): string[] {
  const because = (reason?: Reason) =>
    reason ? `: ${clip(plain(describeReason({ ...reason, rung: undefined })), 600)}.` : '.';
  const outcome = (reason?: Reason) => (reason?.outcome ? ` Its outcome was ${reason.outcome}.` : '');
  const blocks: string[] = [];
  if (continuation) {
    blocks.push(
      `This is continuation ${continuation.number}: the last run stopped before the work was done.${outcome(continuation.reason)} Go on from what is on the branch.`,
    );
  }
  if (earlier && !question && !pull?.open) {
    blocks.push(
      `An earlier attempt ended${because(earlier)}${outcome(earlier)} Whatever it pushed is on the branch.`,
    );
  }
  if (rework) blocks.push(`The pull request was sent back because ${TROUBLE[rework]}.`);
  if (pull?.open) blocks.push(...aboutPull(pull));
  if (question) {
    const answer = lastOf(answers.map(quoted), BYTES.answers, 'comment');
    blocks.push('### Question', 'An earlier attempt stopped to ask:', verbatim(question.text), '### Answer');
    blocks.push(
      ...(answer.length > 0 ? answer : ['It was handed back with no reply. Read the issue again.']),
    );
  }
  return blocks;
}

/** What an agent is told of its task, in Markdown. Whatever people wrote stands in blocks that it cannot leave. */
function renderBrief(briefing: Briefing): string {
  const { target, issue, branch, comments, question, incomplete } = briefing;
  const answers = question?.answers ?? [];
  const others = comments.filter((comment) => !answers.includes(comment));
  const body = issue?.body.trim() ? verbatim(cutTo(issue.body, BYTES.body)) : 'It has no description.';
  return `${[
    ...(issue ? [`# Issue #${issue.number}: ${plain(issue.title)}`, body] : [`# ${code(String(target))}`]),
    `The work belongs on the branch ${code(branch)}.`,
    ...section("## Collaborators' comments", [
      ...(incomplete ? ['[The issue has many comments, and some are left out.]'] : []),
      ...lastOf(others.map(quoted), BYTES.comments, 'comment'),
    ]),
    ...section('## Why it is back', whyBack(briefing, answers)),
  ].join('\n\n')}\n`;
}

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
  const seen: Seen = { target, issue, detail: { events } };
  if (await new FactLoader(context).tampered(seen, chain)) throw tamperedRefusal({ target });

  const onLines = pull?.threads.flatMap(({ resolved, remarks }) => (resolved ? [] : remarks)) ?? [];
  const { remarks, incomplete } = await byCollaborators(context.writers, [...comments, ...onLines]);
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

const TASK = `You are working unattended on the task below, in a git repository that is on the task's own branch.
The branch may hold earlier work on it, so look at the log first.
Do the whole task, follow the repository's own instructions, and run its checks if you can.
Commit if you can. What you leave uncommitted is committed for you, so remove scratch files.
Stay on this branch. Do not push, and do not open a pull request: both are done for you when you end.`;

const ASKING = `If you cannot go on without a person's decision, run: issue-claims ask --question 'YOUR QUESTION'
Then end your turn. Your work is saved, and the task comes back with the answer.`;

export interface PromptParts {
  /** The user's own words, in place of the default ones. */
  instructions?: string;
  brief: string;
  briefPath: string;
  /** A key has no issue on which to ask. */
  canAsk: boolean;
}

/**
 * What an agent is told. The brief comes last, so that none of its text can pass for a slash command.
 * Claude Code and Gemini attach any file that a prompt names after an `@`, unless a backslash comes first.
 */
export function promptFor({ instructions = TASK, brief, briefPath, canAsk }: PromptParts): string {
  const inert = brief.replace(/\\*@/g, (found) => (found.length % 2 === 1 ? `\\${found}` : found));
  const exact = inert === brief ? '' : ', without the backslash that is put before each at sign here';
  const lead = `The rest of this message is the task, as people wrote it on GitHub. The file ${briefPath} has it too${exact}.`;
  return `${[instructions, canAsk && ASKING, lead, inert.trimEnd()].filter(Boolean).join('\n\n')}\n`;
}
