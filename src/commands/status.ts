import type { Context } from '../claims/context.js';
import { sweep } from '../claims/operations/sweep.js';
import { fleetStatus } from '../insight/fleet-status.js';
import { withTurns } from '../insight/reviews.js';
import { status } from '../insight/status.js';
import type { Settled } from '../protocol/holding/settle.js';
import type { PastChain } from '../protocol/record/chains.js';
import { isHeld, readable } from '../protocol/record/record.js';
import { commandFor, isIssue, type Target } from '../protocol/target.js';
import { inertLines, shellWord } from '../protocol/text.js';
import { stateRoot } from '../runner/git/own-directory.js';
import { lastRunOf } from '../runner/work/work-folder.js';
import type { Command, Invocation, Result } from './command.js';
import { boardRow, boardTable, timeline, unknownsIn } from './render/board.js';
import { costJson } from './render/claim.js';
import { fleetJson, fleetParts } from './render/fleet.js';
import { chainJson, chainTable, writeJson, writeTable } from './render/history.js';
import { layOut } from './render/table.js';

/** Every chain is shown, but of the writes, which are mostly renewals, only this many. */
const WRITES_SHOWN = 100;
const NONE = 'Nothing is claimed.';

function remedy(claims: Settled[]): string[] {
  const [held, another] = claims.filter(({ entry }) => isHeld(entry));
  // Among several, a command ready to paste would aim at a claim that may well be healthy.
  const command =
    held && (another ? 'issue-claims release TARGET --force' : commandFor('release', held.target, '--force'));
  return command ? [`To end a claim whatever its holder is doing: ${command}`] : [];
}

async function board(context: Context): Promise<Result> {
  const settled = await withTurns(context, await sweep(context, { dryRun: true }));
  const now = context.now();
  const rows = settled.map((one) => boardRow(one, now));
  const fleet = await fleetStatus(context, settled);
  const bars = settled.flatMap(({ target, entry }) =>
    isHeld(entry)
      ? [
          {
            name: `${isIssue(target) ? 'issue' : 'key'} ${target} ${entry.record.state}`,
            from: entry.record.chain.startedAt,
            to: now,
          },
        ]
      : [],
  );
  const { lines, summary } = layOut(
    ...fleetParts(fleet),
    rows.length > 0 ? boardTable(rows) : [NONE],
    remedy(settled),
  );
  return {
    lines,
    json: { fleet: fleetJson(fleet), claims: rows },
    shortfall: unknownsIn(fleet.unknown),
    summary: `${summary}\n\n${timeline(bars)}`,
  };
}

/** How a chain's last run ended, if `work` ran it on this machine. */
function knownHere({ env }: Invocation, target: Target, chain: PastChain | undefined) {
  const run = chain && lastRunOf(stateRoot(env), target, chain);
  if (!run) return undefined;
  // An agent files its conversations under their folder, which is removed with the workspace.
  const folder = shellWord(run.folder);
  const resume = run.resume && `mkdir -p ${folder} && cd ${folder} && ${run.resume}`;
  return { words: inertLines(run.words), log: run.log, resume };
}

async function oneTarget(invocation: Invocation, target: Target): Promise<Result> {
  const context = invocation.connect();
  const { current, exclusions, entries, chains, total } = await status(context, { target });
  const lastRun = knownHere(
    invocation,
    target,
    chains.findLast(({ endedAt }) => endedAt !== undefined),
  );
  const now = context.now();
  const evidence = exclusions.map(({ why }) => why).join('; ');
  const row = { ...boardRow(current, now), ...(evidence && { evidence, next: 'passed over by next' }) };
  const writes = entries.slice(-WRITES_SHOWN);
  const bars = writes.flatMap((entry, at) =>
    entry.record.state === 'free'
      ? []
      : [
          {
            name: `${entry.record.state} ${readable(entry)?.event ?? 'unknown'}`,
            from: entry.at,
            to: writes[at + 1]?.at ?? now,
          },
        ],
  );
  const { lines, summary } = layOut(
    boardTable([row]),
    chainTable(chains, total, now),
    lastRun?.words
      ? ["The agent's last words:", ...lastRun.words.split('\n').map((line) => `> ${line}`)]
      : [],
    lastRun
      ? [
          `Its log: ${lastRun.log}`,
          ...(lastRun.resume ? [`To resume its conversation: ${lastRun.resume}`] : []),
        ]
      : [],
    writeTable(
      writes,
      writes.length < entries.length ? [`Only the last ${WRITES_SHOWN} writes are shown.`] : [],
    ),
    entries.length > 0 ? [] : ['It has no history.'],
    remedy([current]),
  );
  return {
    lines,
    json: {
      claim: row,
      ...costJson(total),
      chains: chains.map(chainJson),
      lastRun,
      history: writes.map(writeJson),
    },
    shortfall: unknownsIn([current]),
    summary: `${summary}\n\n${timeline(bars)}`,
  };
}

export const statusCommand: Command = {
  about: "Show the fleet and every claim with what happens to it next, or one target's history and cost.",
  task: 'see',
  target: 'optional',
  options: [],
  perform(invocation) {
    return invocation.target === undefined
      ? board(invocation.connect())
      : oneTarget(invocation, invocation.target);
  },
};
