import { runOf, type ClaimRecord, type FreeRecord, type HeldRecord } from './record.js';
import { PARKED_LABEL } from './settings.js';
import { commandFor, type Target } from './target.js';
import { code, counted, jsonEscape, link, markdown } from './text.js';
import { timestamp } from './time.js';

/** On the last line and at its start, so that a reply quoting the comment is not taken for it. */
const MARKER = /(?:^|\n)<!-- issue-claims (\{.*\}) -->\s*$/;

function heldLine(record: HeldRecord): string {
  const run = runOf(record);
  const who = `session ${code(record.session)}${run ? ` (${link(`run ${run.id}`, run.url)})` : ''}`;
  const { continuation } = record.chain;
  const lead = {
    reserved: `**Reserved** by ${who}`,
    working: `**Claimed** by ${who}${continuation ? `, continuation ${continuation}` : ''}`,
    handoff: `**Claimed** by ${who}, waiting for its next run`,
    review: `**In review** for ${who}${record.state === 'review' ? `, pull request #${record.pull}` : ''}`,
  }[record.state];
  return `${lead}${reasonOf(record)}`;
}

function freeLine(record: FreeRecord): string {
  const { last, tally, unharvested } = record;
  const run = last?.run ? ` (${link(`run ${last.run.id}`, last.run.url)})` : '';
  return [
    `**Released**${record.forced ? ' by force' : ''}${last ? ` from session ${code(last.session)}${run}` : ''}${reasonOf(record)}`,
    record.note && `Reason given: ${code(record.note)}.`,
    unharvested &&
      `Its work is on ${code(unharvested.branch)}: open a pull request from that branch, or delete it.`,
    tally.parked &&
      `Parked after ${counted(tally.failures, 'failed chain')}: remove ${code(PARKED_LABEL)} to let agents try again.`,
    tally.coolUntil &&
      `Cooling down until ${timestamp(tally.coolUntil)} after ${tally.falseStarts} false starts.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function reasonOf({ reason }: ClaimRecord): string {
  return reason ? `: ${markdown(reason.replace(/\.$/, ''))}.` : '.';
}

export interface Occasion {
  target: Target;
  /** The commit that the record is written over. */
  replaces?: string;
  /** The label had been taken off, and is being put back. */
  restored?: boolean;
}

/** One readable line and the hidden marker. */
export function statusComment(record: ClaimRecord, { target, replaces, restored }: Occasion): string {
  const free = record.state === 'free';
  const marker = JSON.stringify({
    state: record.state,
    session: free ? record.last?.session : record.session,
    runUrl: (free ? record.last?.run : runOf(record))?.url,
    replaces,
  });
  // JSON escapes for whatever could close the HTML comment or open another.
  const inert = marker.replace(/[<>\u2028\u2029]|-(?=-)/g, jsonEscape);
  const force = ` The label was put back. To end the claim, run ${code(commandFor('release', target, '--force'))}.`;
  return `${free ? freeLine(record) : heldLine(record)}${restored ? force : ''}\n\n<!-- issue-claims ${inert} -->`;
}

export function isStatusComment(body: string): boolean {
  return MARKER.test(body);
}

/** The commit that the comment's release set out to replace, if it announces a release. */
export function releaseIn(body: string): string | undefined {
  return /^\{"state":"free",.*"replaces":"(\w+)"\}$/.exec(MARKER.exec(body)?.[1] ?? '')?.[1];
}
