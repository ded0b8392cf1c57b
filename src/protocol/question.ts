import * as z from 'zod/mini';
import { hasMarker } from './comment.js';
import type { Remark } from './feedback.js';
import { PARKED_LABEL } from './settings.js';
import { code } from './text.js';
import { verbatim } from './verbatim.js';

/** It must be on the last line and at its start, so that a reply which quotes the question is not taken for one. */
const MARKER = /(?:^|\n)<!-- issue-claims-question (\w+) -->\s*$/;

export const questionShape = z.object({
  text: z.string(),
  /** When it was asked. */
  at: z.number(),
  /** The node ID of the comment that asks it. It is absent if GitHub would not take the comment. */
  comment: z.optional(z.string()),
});

export type Question = z.infer<typeof questionShape>;

/** The comment that asks a question. Its `key` lets a later attempt see that it has been posted. */
export function questionComment(text: string, key: string): string {
  return [
    '**The agent has a question.**',
    verbatim(text),
    `Reply here and an agent will go on. Only a collaborator's reply counts. Until then the issue has ${code(PARKED_LABEL)}.`,
    `<!-- issue-claims-question ${key} -->`,
  ].join('\n\n');
}

export function questionKeyIn(body: string): string | undefined {
  return MARKER.exec(body)?.[1];
}

/**
 * Whether these are a person's own words. An agent may work under the login of the person who answers it,
 * so this product's comments are told by their markers and not by their author.
 */
export function isByPerson({ author, body, hidden }: Remark): boolean {
  return author?.bot === false && !hidden && !hasMarker(body) && questionKeyIn(body) === undefined;
}

/** The comments that follow a question, among some that are given oldest first. */
export function remarksAfter({ comment, at }: Question, remarks: Remark[]): Remark[] {
  // Times are in whole seconds, so they decide only if the question's own comment is not there.
  const place = remarks.findIndex(({ id }) => id === comment);
  return place < 0 ? remarks.filter((remark) => remark.at > at) : remarks.slice(place + 1);
}
