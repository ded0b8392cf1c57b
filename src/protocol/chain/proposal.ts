/** What a run proposes to a maintainer: whether it is ready, and the text of its pull request. */
import { type Cost, describeCost } from '../record/record.js';
import { marked } from '../record/status-comment.js';
import { PARKED_LABEL } from '../settings.js';
import { isIssue, nameOf, type Target } from '../target.js';
import { clip, code, harmless, markdown, oneLine, verbatim, someOf } from '../text.js';
import type { AgentReport } from './agent-report.js';

/** GitHub's limit on a title, and a summary that leaves room for the facts within its limit on a body. */
export const MAX_TITLE = 256;
export const MAX_SUMMARY = 20_000;

/** What an agent says of its work. No record holds it, since records are permanent. */
export interface Account {
  title?: string;
  summary?: string;
}

/** How `setup` or `check` has failed. */
export interface Failure {
  name: 'setup' | 'check';
  command: string;
  /** Such as `exited with 1`. */
  how: string;
  output: string;
}

/** The words for a command that has failed. With no exit code, it has run out of time. */
export const howItFailed = (code: number | undefined) =>
  code === undefined ? 'was stopped at the session-cap' : `exited with ${code}`;

/** The end of a command's output, for a message of one line. */
export const endOfOutput = (output: string) => oneLine(output).slice(-500);

interface CheckResult {
  commit: string;
  failure?: Failure;
  failsOnBase?: boolean;
}

/** The end of a run that went well, as far as its agent's process can tell. */
export interface Proposal extends Account {
  /** The agent has not said that it finished. The summary is then its last message. */
  silent?: boolean;
  /** It is absent if no check is set. */
  check?: { command: string; result?: CheckResult };
  agent?: string;
  report?: AgentReport;
  /** What kept the agent from using its tools. */
  hindrance?: string;
}

type DraftCause = 'unconfirmed' | 'check-failed' | 'unchecked';

/** Why a pull request at this commit is not ready. This alone decides whether one is. */
export function whyDraft({ silent, check }: Proposal, head: string): DraftCause | undefined {
  if (silent) return 'unconfirmed';
  if (!check) return undefined;
  if (check.result?.failure) return 'check-failed';
  return check.result?.commit === head ? undefined : 'unchecked';
}

/** What is known of some work beyond its agent's word. The summary is harmless Markdown by now. */
export interface Evidence extends Proposal {
  target: Target;
  head: string;
  cost?: Cost;
  /** The changed files that decide what workflows or agents do. */
  sensitive?: string[];
  remark?: string;
  /** The setting `max-reworks` lets a review send an agent back. */
  reworks?: boolean;
}

export interface PullText {
  title: string;
  body: string;
}

/** Where the plan has no drafts, a pull request is one for as long as its title starts with this. */
export const DRAFT_MARK = '[Draft] ';
/** It tells a draft of ours from one that a person or the agent has made. */
const DRAFT_MARKER = '<!-- issue-claims-draft -->';

export const isDraft = (flag: boolean | undefined, title: string) =>
  flag === true || title.startsWith(DRAFT_MARK);
export const isOurDraft = (body: string) => body.includes(DRAFT_MARKER);
export const closingLine = (issue: number) => `Closes #${issue}`;

/** The first of these that says anything. A squash makes it a commit's subject. */
export function titleFrom(target: Target, ...candidates: (string | undefined)[]): string {
  const title = candidates.map((one) => oneLine(one ?? '')).find(Boolean) ?? nameOf(target);
  return clip(harmless(title), MAX_TITLE);
}

const NOT_READY: Record<DraftCause, string> = {
  unconfirmed: 'The agent did not say that it had finished.',
  'check-failed': 'The check fails.',
  unchecked: 'The check has not run on the latest commit.',
};

function aboutCheck({ command, result }: NonNullable<Proposal['check']>): string {
  const name = `The check ${code(clip(command, 200))}`;
  if (!result) return `${name} was not run.`;
  const { commit, failure, failsOnBase } = result;
  if (!failure) return `${name} passed on ${commit}.`;
  return `${name} failed on ${commit}: it ${failure.how}.${failsOnBase ? ' It fails on the base too.' : ''}`;
}

/** The agent's account and, set apart from it, the facts. */
function accountAndFacts(evidence: Evidence): string[] {
  const { summary, head, check, agent, cost, hindrance, sensitive = [], remark } = evidence;
  const draft = whyDraft(evidence, head);
  const output = check?.result?.failure?.output;
  const price = cost?.usd === undefined ? undefined : describeCost(cost);
  const facts = [
    draft && `**Not ready.** ${NOT_READY[draft]}`,
    check && aboutCheck(check),
    (agent ?? price) &&
      `Written by ${agent ?? 'an agent'}, ${price ? `for ${price}` : 'which reported no cost'}.`,
    hindrance && markdown(hindrance),
    sensitive.length > 0 && `**It changes workflows or agents' settings:** ${code(someOf(sensitive))}.`,
    remark && code(remark),
  ].flatMap((fact) => (fact ? `- ${fact}` : []));
  return [
    ...(summary ? [summary, '---'] : []),
    harmless(facts.join('\n'), 'code'),
    output ? harmless(verbatim(output), 'code') : '',
  ];
}

function howToSendBack(evidence: Evidence): string | undefined {
  const { target, head, reworks } = evidence;
  if (!isIssue(target)) return undefined;
  const request = `comment on a line of the change, or write a comment that starts with ${code('/agent')}`;
  if (whyDraft(evidence, head))
    return `To have an agent go on with it, remove ${code(PARKED_LABEL)} from #${target}${reworks ? `, ${request}` : ''}.`;
  return reworks
    ? `To send the agent back, ${request}.`
    : `To send the agent back, comment on #${target} and run ${code(`issue-claims work ${target}`)}.`;
}

export function pullBody(evidence: Evidence): string {
  const { target, head } = evidence;
  return [
    ...accountAndFacts(evidence),
    isIssue(target) && closingLine(target),
    howToSendBack(evidence),
    whyDraft(evidence, head) && DRAFT_MARKER,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** What a later run adds to a pull request that is open. It is undefined if there is nothing to say. */
export function laterAccount(evidence: Evidence): string | undefined {
  const { summary, silent, check } = evidence;
  return summary || silent || check ? accountAndFacts(evidence).filter(Boolean).join('\n\n') : undefined;
}

const HELD = /^.*\n\n.*\n\n([^]*)\n\n<!-- issue-claims-held ([\da-f]+) -->\s*$/;

/** The comment that keeps a pull request's text on its issue, until GitHub lets it be opened. */
export function heldComment({ title, body }: PullText): string {
  return marked('held', Buffer.from(title).toString('hex'), [
    '**The pull request could not be opened yet.** This is its text.',
    `## ${markdown(title)}`,
    body,
  ]);
}

export function heldTextIn(comment: string): PullText | undefined {
  const [, body, title] = HELD.exec(comment.replaceAll('\r\n', '\n')) ?? [];
  return body && title ? { title: Buffer.from(title, 'hex').toString(), body } : undefined;
}
