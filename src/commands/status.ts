import type { Context } from '../claims/context.js';
import { sweep } from '../claims/operations/sweep.js';
import type { Settled } from '../claims/write/settle.js';
import { fleetStatus } from '../insight/fleet-status.js';
import { status } from '../insight/status.js';
import { describeCost } from '../protocol/record/cost.js';
import { isHeld, readable } from '../protocol/record/record.js';
import { commandFor, isIssue, type Target } from '../protocol/target.js';
import { plural } from '../protocol/text.js';
import type { Invocation, Result } from './invocation.js';
import { boardMarkdown, boardRow, boardText, unknownsIn } from './render/board.js';
import { costJson } from './render/claim.js';
import { fleetJson, fleetMarkdown, fleetText } from './render/fleet.js';
import { CHAIN_HEADER, chainJson, chainRow, WRITE_HEADER, writeJson, writeRow } from './render/history.js';
import { markdownTable, textTable, type TextRow } from './render/table.js';
import { timeline } from './render/timeline.js';

/** Every chain is shown, but of the writes, which are mostly renewals, only this many. */
const WRITES_SHOWN = 100;
const NONE = 'Nothing is claimed.';

function remedy(claims: Settled[]): string[] {
  const [held, another] = claims.filter(({ entry }) => isHeld(entry));
  // Among several, a command ready to paste would aim at a claim that may well be healthy.
  const command =
    held && (another ? 'issue-claims release TARGET --force' : commandFor('release', held.target, '--force'));
  return command ? ['', `To end a claim whatever its holder is doing: ${command}`] : [];
}

async function board(context: Context): Promise<Result> {
  const settled = await sweep(context, { dryRun: true });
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
  return {
    lines: [...fleetText(fleet), '', ...(rows.length > 0 ? boardText(rows) : [NONE]), ...remedy(settled)],
    json: { fleet: fleetJson(fleet), claims: rows },
    shortfall: unknownsIn(fleet.unknown),
    summary: `${fleetMarkdown(fleet)}\n\n${rows.length > 0 ? `${boardMarkdown(rows)}\n\n${timeline(bars)}` : NONE}`,
  };
}

async function oneTarget(context: Context, target: Target): Promise<Result> {
  const { current, exclusions, entries, chains, total } = await status(context, { target });
  const now = context.now();
  const evidence = exclusions.map(({ why }) => why).join('; ');
  const row = { ...boardRow(current, now), ...(evidence && { evidence, next: 'passed over by next' }) };
  const writes = entries.slice(-WRITES_SHOWN);
  const tables: [header: string[], rows: TextRow[], footer: string[]][] = [
    [
      CHAIN_HEADER,
      chains.map((chain, at) => chainRow(chain, at, now)),
      [`Cost of ${plural(chains.length, 'chain')}: ${describeCost(total)}`],
    ],
    [
      WRITE_HEADER,
      writes.map(writeRow),
      writes.length < entries.length ? [`Only the last ${WRITES_SHOWN} writes are shown.`] : [],
    ],
  ];
  const shown = tables.filter(([, rows]) => rows.length > 0);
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
  return {
    lines: [
      ...boardText([row]),
      ...shown.flatMap(([header, rows, footer]) => [
        '',
        ...textTable(
          header.map((name) => name.toUpperCase()),
          rows,
        ),
        ...footer,
      ]),
      ...(shown.length > 0 ? [] : ['', 'It has no history.']),
      ...remedy([current]),
    ],
    json: { claim: row, ...costJson(total), chains: chains.map(chainJson), history: writes.map(writeJson) },
    shortfall: unknownsIn([current]),
    summary: [
      boardMarkdown([row]),
      ...shown.flatMap(([header, rows, footer]) => [
        markdownTable(
          [...header, 'Why'],
          rows.map(({ cells, notes = [] }) => [...cells, notes.join('; ')]),
        ),
        ...footer,
      ]),
      timeline(bars),
    ].join('\n\n'),
  };
}

export function performStatus(invocation: Invocation): Promise<Result> {
  return invocation.target === undefined
    ? board(invocation.connect())
    : oneTarget(invocation.connect(), invocation.target);
}
