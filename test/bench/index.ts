// `npm run bench` measures every row; `npm run bench -- claim crowd-30` measures some, by name or family.
import { messageOf } from '../../src/protocol/errors.js';
import { appRows } from './app.js';
import { commandRows, executionFileRow, sweepRow } from './commands.js';
import { baselineRows, crowdRows } from './crowds.js';
import { monthRows } from './month/rows.js';
import { format, header, type Result, type Row } from './report.js';
import { reportRow } from './reporting.js';
import { reworkRows } from './rework.js';
import { scaleRows } from './scale.js';
import { startUpRows } from './start-up.js';
import { supervisionRows } from './supervision.js';
import { workRows } from './work.js';
import { workspaceRows } from './workspace.js';

// Start-up comes first, while this process is still small and so quick to fork.
const ROWS = [
  ...startUpRows,
  ...commandRows,
  ...baselineRows,
  ...crowdRows,
  sweepRow,
  ...reworkRows,
  ...scaleRows,
  reportRow,
  ...supervisionRows,
  ...workRows,
  ...monthRows,
  ...workspaceRows,
  ...appRows,
  executionFileRow,
];

const names = process.argv.slice(2);
const selects = (wanted: string, { name }: Row) => name === wanted || name.startsWith(`${wanted}-`);
const unknown = names.find((wanted) => !ROWS.some((row) => selects(wanted, row)));
if (unknown !== undefined) {
  console.error(`No row is named "${unknown}". The rows are:\n${ROWS.map(({ name }) => name).join('\n')}`);
  process.exit(2);
}

console.log(header());
for (const row of ROWS.filter((each) => !names.length || names.some((wanted) => selects(wanted, each)))) {
  const result = await row.measure().catch((error: unknown): Result => {
    console.error(`${row.name}: ${messageOf(error)}`);
    return { limits: [{ text: 'runs to its end', holds: false }] };
  });
  console.log(format(row, result));
  if (result.limits.some(({ holds }) => !holds)) process.exitCode = 1;
}
