import { dirname } from 'node:path';
import { createInterface } from 'node:readline/promises';
import type { Typed } from '../commands/options.js';
import { type Choices, earlierChoices, isRegistered, parseAgent, parseUses } from '../init/choices.js';
import { plan, type InitPlan } from '../init/plan.js';
import { type Change, Project } from '../init/project.js';
import { BUNDLES } from '../programs.js';
import { messageOf, UsageError } from '../protocol/errors.js';
import { AGENT_NAMES, PRESETS } from '../runner/agents/registry.js';
import { outputOf } from './github.js';
import type { Terminal } from './terminal.js';

/** Gives the answer to a question, or undefined if the default is wanted. */
type Ask = <T>(question: string, parse: (text: string) => T) => Promise<T | undefined>;

const VERBS: Record<Change['action'], [done: string, planned: string]> = {
  create: ['created', 'would create'],
  update: ['updated', 'would update'],
  unchanged: ['unchanged', 'unchanged'],
  keep: ['kept', 'would keep'],
};

function parseYes(text: string): boolean {
  if (/^(?:y|yes|n|no)$/i.test(text)) return /^y/i.test(text);
  throw new UsageError('Answer y or n.');
}

async function choose(project: Project, typed: Typed, ask: Ask): Promise<Choices> {
  const given = {
    agent: typed.agent === undefined ? undefined : parseAgent(typed.agent),
    uses: typed.uses === undefined ? undefined : parseUses(typed.uses),
  };
  const { agent: usual = 'claude', uses: before } = earlierChoices(project);
  const agent =
    given.agent ?? (await ask(`Which agent: ${AGENT_NAMES.join(', ')}? [${usual}]`, parseAgent)) ?? usual;
  const where = `Where is the Action published, as OWNER/REPO@REF? [${before ?? 'copy it into this repository'}]`;
  const uses = given.uses ?? (await ask(where, parseUses)) ?? before;
  const offer = `Register the MCP server, so that ${PRESETS[agent].title} can claim issues in your own sessions? [y/N]`;
  const mcp =
    typed.mcp === undefined
      ? isRegistered(project, agent) || (await ask(offer, parseYes))
      : typed.mcp === 'true';
  return { agent, uses, mcp: mcp ?? false };
}

/** Asks at a terminal only, and again after an answer that will not do. */
async function withQuestions<T>(terminal: Terminal, act: (ask: Ask) => Promise<T>): Promise<T> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return act(() => Promise.resolve(undefined));
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  // Unlike `question`, the iterator keeps answers that were typed ahead, and ends on Ctrl-C and Ctrl-D.
  const answers = reader[Symbol.asyncIterator]();
  const ask: Ask = async (question, parse) => {
    reader.setPrompt(`${question} `);
    reader.prompt();
    const answer = await answers.next();
    if (answer.done) throw new Error('init was stopped, and nothing was written.');
    try {
      return answer.value.trim() ? parse(answer.value.trim()) : undefined;
    } catch (error) {
      terminal.info(messageOf(error));
      return ask(question, parse);
    }
  };
  return act(ask).finally(() => reader.close());
}

function linesOf({ changes, todo }: InitPlan, dryRun: boolean): string[] {
  return [
    ...changes.map(
      ({ path, action, note }) => `${VERBS[action][dryRun ? 1 : 0]} ${path}${note ? `. ${note}` : ''}`,
    ),
    '',
    'Left to do:',
    ...todo.map((step, at) => `${at + 1}. ${step}`),
  ];
}

/** Sets up the project around the working directory. It never asks GitHub anything. Gives the exit code. */
export async function init(typed: Typed, terminal: Terminal): Promise<number> {
  const project = new Project(outputOf('git', 'rev-parse', '--show-toplevel') ?? process.cwd());
  const installed = new Project(dirname(BUNDLES));
  const choices = await withQuestions(terminal, (ask) => choose(project, typed, ask));
  const planned = plan(project, installed, choices);
  const dryRun = typed['dry-run'] !== undefined;
  for (const change of dryRun ? [] : planned.changes) {
    try {
      project.apply(change);
    } catch (cause) {
      throw new Error(
        `${change.path} could not be written. Fix that, and run init again. ${messageOf(cause)}`,
        { cause },
      );
    }
  }
  if (!choices.mcp)
    terminal.info('To let your own agent sessions claim issues too, run: issue-claims init --mcp');
  const files = planned.changes.map(({ path, action, note }) => ({ path, action, note }));
  await (typed.json
    ? terminal.json({ ...choices, dryRun, files, todo: planned.todo })
    : terminal.lines(linesOf(planned, dryRun)));
  return 0;
}
