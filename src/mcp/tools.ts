import * as z from 'zod';
import type { Result } from '../commands/command.js';
import { OUTCOMES } from '../protocol/chain/agent-report.js';

export interface Tool {
  description: string;
  /** The arguments, under the names of the command's own options. */
  input: Record<string, z.ZodType>;
  /** `takes` may win a claim, `holds` acts on one that is held, and `reads` writes nothing. */
  does: 'takes' | 'holds' | 'reads';
  /** What the agent should do next, after a result with no shortfall. */
  advice?: (result: Result) => string;
}

const target = {
  issue: z.union([z.number(), z.string()]).optional().describe("The issue's number or URL."),
  key: z.string().optional().describe('A name for work that has no issue, in place of issue.'),
};
const checkout = z.boolean().optional().describe("Also put the working tree on the claim's branch.");
const FREE = 'Do no more work on it. Call next for another issue.';

const working = ({ claims: [claim] = [] }: Result) =>
  `It is yours, and is renewed for you. Commit your work, and call push to save it on ${claim?.record.policy.branch ?? ''}. When it is done, call finish with deliver, a title and a summary, which opens the pull request. To give it up, call release.`;

/** Each tool is the command of the same name. None can force a claim away from its holder, or run a program. */
export const TOOLS: Record<string, Tool> = {
  next: {
    description:
      'Claim the next GitHub issue that needs work, so that no other agent takes it. Call this before starting on the backlog.',
    input: {
      milestone: z.union([z.string(), z.number()]).optional().describe('Only issues in this milestone.'),
      labels: z
        .union([z.array(z.string()), z.string()])
        .optional()
        .describe('Only issues with all of these labels.'),
      checkout,
    },
    does: 'takes',
    advice: working,
  },
  claim: {
    description:
      'Claim one GitHub issue before working on it, so that no other agent takes it. The answer says if another has it.',
    input: { ...target, checkout },
    does: 'takes',
    advice: working,
  },
  status: {
    description: "Show who holds which issue, or one issue's history and cost.",
    input: target,
    does: 'reads',
  },
  push: {
    description:
      "Push your commits to the issue's branch. Use it in place of git push: it refuses if the issue is no longer yours.",
    input: target,
    does: 'holds',
  },
  ask: {
    description:
      "Post a question on the issue when you cannot go on without a person's decision. That ends your claim, and the issue comes back once it is answered.",
    input: {
      ...target,
      question: z.string().describe('The question, with all that is needed to answer it.'),
    },
    does: 'holds',
  },
  finish: {
    description:
      'End your work on an issue. With a pull request open it is held for review, and otherwise it goes back to the backlog.',
    input: {
      ...target,
      outcome: z.enum(OUTCOMES).default('success').describe('success if the work is done, else failure.'),
      title: z
        .string()
        .optional()
        .describe("A title for the pull request, in the style of the repository's commits."),
      summary: z
        .string()
        .optional()
        .describe('What you changed and why, and how you checked it, in Markdown.'),
      'summary-file': z.string().optional().describe('A file that has the summary, in place of summary.'),
      deliver: z
        .boolean()
        .optional()
        .describe(
          'First commit all that is left in the working tree and push it. After a success, also open the pull request.',
        ),
    },
    does: 'holds',
    advice: ({ outputs }) => {
      if (outputs?.decision === 'continue') return 'The claim goes on. Keep working, and call finish again.';
      const pull = outputs?.['pull-request'];
      return pull ? `The pull request is #${pull}. ${FREE}` : FREE;
    },
  },
  release: {
    description: 'Give an issue that you hold back to the backlog, without finishing it.',
    input: { ...target, reason: z.string().optional().describe('Why. It is posted on the issue.') },
    does: 'holds',
    advice: () => FREE,
  },
};
