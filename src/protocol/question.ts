import { hasMarker } from './comment.js';
import type { Remark } from './feedback.js';
import type { Question } from './record.js';
import { PARKED_LABEL } from './settings.js';
import { code } from './text.js';
import { verbatim } from './verbatim.js';

/** It must be on the last line and at its start, so that a reply which quotes the question is not taken for one. */
const MARKER = /(?:^|\n)<!-- issue-claims-question \w+ -->\s*$/;

/** The comment that asks a question. Its `key` tells it from the same question by another chain. */
export function questionComment(text: string, key: string): string {
  return [
    '**The agent has a question.**',
    verbatim(text),
    `Reply here and an agent will go on. Only a collaborator's reply counts. Until then the issue has ${code(PARKED_LABEL)}.`,
    `<!-- issue-claims-question ${key} -->`,
  ].join('\n\n');
}

/**
 * Whether these are a person's own words. An agent may work under the login of the person who answers it,
 * so this product's comments are told by their markers and not by their author.
 */
export function isByPerson({ author, body, hidden }: Remark): boolean {
  return author?.bot === false && !hidden && !hasMarker(body) && !MARKER.test(body);
}

/** The comments that follow a question, among some that are given oldest first. */
export function remarksAfter({ comment, at }: Question, remarks: Remark[]): Remark[] {
  // Times are in whole seconds, so they decide only if the question's own comment is not there.
  const place = remarks.findIndex(({ id }) => id === comment);
  return place < 0 ? remarks.filter((remark) => remark.at > at) : remarks.slice(place + 1);
}
