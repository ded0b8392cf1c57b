const TASK = `You are working unattended on the task below, in a git worktree that is on the task's own branch.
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
