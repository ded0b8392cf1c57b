import * as z from 'zod/mini';
import { isAnswered } from '../chain/rework.js';
import { describeParking } from '../chain/tally.js';
import { describeRest } from '../fleet/pool.js';
import { PARKED_LABEL } from '../settings.js';
import { commandFor, type Target } from '../target.js';
import { code, jsonEscape, link, markdown } from '../text.js';
import { timestamp } from '../time.js';
import type { Actor, LabelNotice } from '../view.js';
import { inPlainWords, REWORK_WORDS } from './reason.js';
import {
  readable,
  reasonOf,
  runOf,
  type ClaimRecord,
  type EndedRecord,
  type Entry,
  type Run,
  type FreeRecord,
  type HeldRecord,
} from './record.js';

/** It must be on the last line and at its start, so that a reply which quotes the comment is not taken for it. */
const MARKER = /(?:^|\n)<!-- issue-claims (\{.*\}) -->\s*$/;

const parking = (record: EndedRecord) =>
  `Parked ${describeParking(record)}${record.asked ? '' : `: remove ${code(PARKED_LABEL)} to let agents try again`}.`;

/** What is still to happen for a chain that has ended. */
function awaited(record: EndedRecord): (string | false | undefined)[] {
  return [
    record.note && `Reason given: ${code(record.note)}.`,
    record.undelivered && 'After the rest, the delivery is tried again with no agent.',
    record.rest && markdown(describeRest(record.rest)),
    record.tally.parked && parking(record),
  ];
}

const inRun = (run: Run | undefined) => (run ? ` (${link(`run ${run.id}`, run.url)})` : '');

function heldLine(record: HeldRecord): string {
  const { continuation, rework, pull } = record.chain;
  if (record.state === 'review') {
    const { tally } = record;
    const isOpen = rework && !isAnswered(rework, tally);
    return sentences([
      `**In review** as pull request #${record.pull}${inRun(record.run)}${because(record)}`,
      ...awaited(record),
      !tally.parked && (isOpen ? 'An agent will be sent back to it.' : 'It waits for a review.'),
    ]);
  }
  const purpose = rework ? `, since pull request #${pull ?? '?'} ${REWORK_WORDS[rework.cause] ?? ''}` : '';
  const lead = {
    reserved: '**Reserved** for an agent',
    working: `**Claimed** by an agent${purpose}${continuation ? `, continuation ${continuation}` : ''}`,
    handoff: '**Claimed** by an agent, waiting for its next run',
  }[record.state];
  return `${lead}${inRun(runOf(record))}${because(record)}`;
}

function freeLine(record: FreeRecord, target: Target): string {
  const { ending, tally, unharvested, merged, draft } = record;
  return sentences([
    `**Released**${record.forced ? ' by force' : ''}${inRun(ending?.run)}${because(record)}`,
    unharvested &&
      `Its work is on ${code(unharvested.branch)}: open a pull request from that branch, or delete it.`,
    merged &&
      `The issue is still open, but agents pass over it as merged. Close it, or to have it worked on again, run ${code(commandFor('retry', target))}.`,
    draft !== undefined && !tally.parked && `The next agent goes on with the draft #${draft}.`,
    ...awaited(record),
    tally.coolUntil !== undefined &&
      `Cooling down until ${timestamp(tally.coolUntil)} after ${tally.falseStarts} false starts.`,
  ]);
}

const sentences = (all: (string | false | undefined)[]) => all.filter(Boolean).join(' ');

function because(record: ClaimRecord): string {
  const reason = reasonOf(record);
  return reason ? `: ${markdown(inPlainWords(reason).replace(/\.$/, ''))}.` : '.';
}

export interface CommentOptions {
  target: Target;
  /** The label had been taken off, and is being put back. */
  restored?: boolean;
  /** The write of the claim's label that goes in the same request. */
  notice?: Pick<LabelNotice, 'type' | 'replaces'> & {
    /** GitHub keeps no revision for an edit that changes nothing, so each request needs its own. */
    nonce: string;
  };
}

/** One readable line and the hidden marker. */
export function statusComment(record: ClaimRecord, { target, restored, notice }: CommentOptions): string {
  const free = record.state === 'free';
  const marker = JSON.stringify({
    state: record.state,
    session: free ? record.ending?.session : record.session,
    runUrl: (free ? record.ending?.run : runOf(record))?.url,
    label: notice?.type,
    replaces: notice?.replaces,
    nonce: notice?.nonce,
  });
  // Whatever could close the HTML comment or open another is written as a JSON escape.
  const inert = marker.replace(/[<>\u2028\u2029]|-(?=-)/g, jsonEscape);
  const force = ` The label was put back. To end the claim, run ${code(commandFor('release', target, '--force'))}.`;
  return `${free ? freeLine(record, target) : heldLine(record)}${restored ? force : ''}\n\n<!-- issue-claims ${inert} -->`;
}

/** The marker of any other comment of ours, which is placed in the same way. */
const OTHER_MARKER = /(?:^|\n)<!-- issue-claims-[a-z]+ \w+ -->\s*$/;

/** A comment of ours from its paragraphs. Its `key` tells it from the same words about another chain. */
export function marked(kind: string, key: string, paragraphs: (string | false | undefined)[]): string {
  return [...paragraphs, `<!-- issue-claims-${kind} ${key} -->`].filter(Boolean).join('\n\n');
}

/** An agent may work under the login of the person who answers it, so our comments are told by their markers and not by their author. */
export function isOurs(body: string): boolean {
  return MARKER.test(body) || OTHER_MARKER.test(body);
}

const noticeShape = z.object({ label: z.enum(['labeled', 'unlabeled']), replaces: z.optional(z.string()) });

/** The label write that a revision of the status comment came with, if it came with one. */
export function noticeIn(body: string): Pick<LabelNotice, 'type' | 'replaces'> | undefined {
  try {
    const { label, replaces } = noticeShape.parse(JSON.parse(MARKER.exec(body)?.[1] ?? ''));
    return { type: label, replaces };
  } catch {
    return undefined;
  }
}

export interface Comment {
  id: string;
  body: string;
  author?: Actor;
  /** Its author is the reader, the repository's owner, a member of its organisation or a collaborator. */
  byInsider: boolean;
}

/**
 * The status comments among an issue's comments. Anyone can post a comment with a marker in it,
 * and to edit or believe an outsider's would let them speak for the claim.
 */
export function statusComments<C extends Comment>(comments: C[], entry: Entry | undefined): C[] {
  const { comment: recorded, by } = readable(entry) ?? {};
  // A private member of an organisation looks like an outsider, but the record names its own writer.
  const trusted = ({ author, byInsider }: C) =>
    byInsider || (author !== undefined && (author.bot || author.login === by));
  return comments.filter(
    (comment) => comment.id === recorded || (trusted(comment) && MARKER.test(comment.body)),
  );
}

/** The other status comments that a race has made, and that may be deleted. One by another person may be their own copy. */
export function twinsOf<C extends Comment>(kept: C, all: C[]): C[] {
  return all.filter(
    (other) => other !== kept && (other.author?.bot || other.author?.login === kept.author?.login),
  );
}
