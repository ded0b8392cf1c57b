import { parseSince } from '../insight/report/period.js';
import { DECISIONS, isAgentSessionId, MAX_QUESTION, OUTCOMES } from '../protocol/chain/agent-report.js';
import { MAX_SUMMARY, MAX_TITLE } from '../protocol/chain/proposal.js';
import { UsageError } from '../protocol/errors.js';
import { parseDollars, parseDuration, workflowFile } from '../protocol/settings.js';
import { clip, splitList, withoutSecrets } from '../protocol/text.js';
import { DAY, HOUR, SECOND } from '../protocol/time.js';
import { AGENT_NAMES } from '../runner/agents/registry.js';

const MAX_COUNT = 256;
const MAX_WORKERS = 100;
const MAX_REASON = 500;

interface Option<T> {
  about: string;
  /** The placeholder for its value. A switch has none. */
  value?: string;
  expects: string;
  read(text: string): T | undefined;
}

const option = <T>(spec: Option<T>) => spec;

const flag = (about: string) =>
  option({
    about,
    expects: 'true or false',
    read: (text) => (/^(true|yes|1)$/i.test(text) ? true : /^(false|no|0)$/i.test(text) ? false : undefined),
  });

const whole = (about: string, most: number) =>
  option({
    about,
    value: 'N',
    expects: `a whole number from 1 to ${most}`,
    read: (text) =>
      /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most ? Number(text) : undefined,
  });

const words = (about: string, value: string, most = Infinity) =>
  option({
    about,
    value,
    expects: `at most ${most} characters`,
    read: (text) => (text.length <= most ? text : undefined),
  });

const choice = <T extends string>(about: string, value: string, choices: readonly T[]) =>
  option({
    about: `${about}: ${choices.map((one) => `\`${one}\``).join(', ')}.`,
    value,
    expects: `one of ${choices.join(', ')}`,
    read: (text) => {
      const typed = text
        .toLowerCase()
        .replace(/[_ ]/g, '-')
        .replace('canceled', 'cancelled')
        .replace('timed-out', 'timeout');
      return choices.find((one) => one === typed);
    },
  });

/** The options that belong to particular commands. The CLI's flags and the Action's inputs both come from here. */
export const OPTIONS = {
  milestone: words(
    'Only issues with the label `milestone:M`, or in the GitHub milestone titled M.',
    'M',
    255,
  ),
  labels: option({
    about:
      'Only issues with all of these labels, as a comma or newline list. It adds to the setting `labels`.',
    value: 'L',
    expects: '1 to 20 label names',
    read: (text) => {
      const labels = splitList(text);
      return labels.length >= 1 && labels.length <= 20 ? labels : undefined;
    },
  }),
  all: flag('Take any eligible issue, and not only those labelled `agent`.'),
  count: whole(
    'Claim up to this many issues. By default `next` claims one, and `work` has no limit.',
    MAX_COUNT,
  ),
  'dry-run': flag('Say what would happen, and write nothing.'),
  checkout: flag("Put the working tree on the claim's branch, as the remote has it or started from `base`."),
  'brief-file': words(
    'Write the brief to this file: the issue and the words that are trusted, for an agent of your own.',
    'F',
  ),
  deliver: flag('First commit what is left and push it. After a success, also open the pull request.'),
  agent: choice('The coding agent to run', 'A', AGENT_NAMES),
  'agent-args': words(
    'More arguments for the agent, quoted as in a shell. Nothing in them is expanded.',
    'ARGS',
  ),
  'agent-command': words('A shell script to run in place of `agent`.', 'SCRIPT'),
  'prompt-file': words(
    'A file of instructions for the agent, in place of the default ones. The issue follows them.',
    'F',
  ),
  'pass-token': flag('Give the agent the GitHub token, as `GITHUB_TOKEN` and `GH_TOKEN`.'),
  peek: flag(
    'Run no agent, and need no checkout. Do what takes neither, and give in `issue` what an agent would get next.',
  ),
  workers: whole('Run this many agents at once. The default is 1.', MAX_WORKERS),
  once: flag('Do one chain, and exit.'),
  watch: flag('Wait for more work, and do not exit when there is none.'),
  dispatch: option({
    about:
      'A workflow to start. `start` hands it the reservation. `work` starts it if work and room are left, after a pull request, a reply, a parking or a `peek`.',
    value: 'WORKFLOW',
    expects: "a workflow's file name, such as agent.yml",
    read: workflowFile,
  }),
  outcome: choice('How the agent ended', 'O', OUTCOMES),
  'execution-file': words('The JSON that Claude Code, claude-code-action, Codex or Gemini wrote.', 'F'),
  cost: option({
    about: 'What this run of the agent cost, where no execution file says.',
    value: 'USD',
    expects: 'US dollars, such as 1.25',
    read: parseDollars,
  }),
  'agent-session-id': option({
    about: "The agent's own session ID, where no execution file says, for the run that resumes it.",
    value: 'ID',
    expects: 'at most 128 letters, digits, dots, hyphens and underscores',
    read: (text) => (isAgentSessionId(text) ? text : undefined),
  }),
  decision: choice('Decide in place of the ladder', 'D', DECISIONS),
  judge: words(
    'A shell command that is asked when there was no progress. Exit 0 continues the chain.',
    'COMMAND',
  ),
  title: words(
    "The agent's title for its work, which its pull request and its last commit get.",
    'TEXT',
    MAX_TITLE,
  ),
  summary: words(
    "The agent's account of its work, in Markdown. It is the pull request's body, and is posted if the issue is parked.",
    'TEXT',
    MAX_SUMMARY,
  ),
  'summary-file': words('A file that has the summary, in UTF-8. It is not committed.', 'F'),
  question: words(
    'What the agent needs a person to decide. It is as public as the issue.',
    'TEXT',
    MAX_QUESTION,
  ),
  reason: option({
    about: 'Why, for the comment and the history. It is as public as the repository.',
    value: 'R',
    expects: `at most ${MAX_REASON} characters`,
    read: (text) => (text.length <= MAX_REASON ? withoutSecrets(text) : undefined),
  }),
  for: option({
    about: 'Lift the pause by itself after this long.',
    value: 'TIME',
    expects: 'a time with its unit, such as 90m, 2h or 3d, of at most 365d',
    read: (text) => {
      const ms = parseDuration(text, NaN);
      return ms >= SECOND && ms <= 365 * DAY ? ms : undefined;
    },
  }),
  force: flag('Release whoever holds it, alive or not. The history records this.'),
  live: flag(
    'Go on to a whole cycle of claims on a scratch issue, which is then closed, and run `setup` and `check` on the base.',
  ),
  since: option({
    about: 'The start of the period, such as `24h`, `2 weeks` or a date in UTC. The default is `7d`.',
    value: 'TIME',
    expects: 'a time such as 7d, 24h or 2 weeks, or a date such as 2026-03-09',
    read: parseSince,
  }),
  html: words('Also write the report to this file, as one page with charts.', 'FILE'),
  'older-than': option({
    about: "Use this window in place of each claim's own. It must be longer than `session-cap`.",
    value: 'HOURS',
    expects: 'hours, or a time such as 90m',
    read: (text) => parseDuration(text, HOUR) || undefined,
  }),
};

export type OptionName = keyof typeof OPTIONS;
export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];
export type Options = { [Name in OptionName]?: NonNullable<ReturnType<(typeof OPTIONS)[Name]['read']>> };

/** Flags or inputs by name, as they were typed. */
export type Typed = Partial<Record<string, string>>;

/** An empty value, as an unset workflow expression gives, leaves its option unset. So does a switch set to false. */
export function parseOptions(typed: Typed): Options {
  const options: Record<string, unknown> = {};
  for (const name of OPTION_NAMES) {
    const text = typed[name]?.trim();
    if (!text) continue;
    const value = OPTIONS[name].read(text);
    if (value === undefined)
      throw new UsageError(`${name} is "${clip(text, 80)}", but must be ${OPTIONS[name].expects}.`);
    if (value !== false) options[name] = value;
  }
  return options;
}
