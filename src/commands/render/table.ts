import { link, markdown, plain } from '../../protocol/text.js';

/** A job summary may be 1 MiB. */
const MAX_SUMMARY_ROWS = 500;

export type Cell = string | { text: string; url: string };

export const textOf = (cell: Cell) => (typeof cell === 'string' ? cell : cell.text);

/** One table, for a terminal and for Markdown. */
export interface Table {
  header: string[];
  rows: Cell[][];
  /** In a terminal, these columns go on lines of their own under the second, so that the table fits. */
  notes?: string[];
  /** In a terminal, the other columns, if they come in another order. */
  columns?: string[];
  footer?: string[];
}

export function textTable({ header, rows, notes = [], footer = [], ...table }: Table): string[] {
  const { columns = header.filter((name) => !notes.includes(name)) } = table;
  const pick = (row: Cell[], names: string[]) => names.map((name) => row[header.indexOf(name)] ?? '');
  const all = [
    { cells: columns.map((name) => name.toUpperCase()), beneath: [] },
    ...rows.map((row) => ({
      cells: pick(row, columns).map((cell) => plain(textOf(cell))),
      beneath: pick(row, notes)
        .map((cell) => (typeof cell === 'string' ? cell : cell.url))
        .filter(Boolean),
    })),
  ];
  const widths = columns.map(
    (_, at) => all.reduce((most, { cells }) => Math.max(most, cells[at]?.length ?? 0), 0) + 2,
  );
  const indent = ' '.repeat(widths[0] ?? 0);
  const lines = all.flatMap(({ cells, beneath }) => [
    cells
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('')
      .trimEnd(),
    ...beneath.map((note) => `${indent}- ${plain(note)}`),
  ]);
  return [...lines, ...footer];
}

export function markdownTable({ header, rows, footer = [] }: Table): string {
  const cell = (value: Cell) => (typeof value === 'string' ? markdown(value) : link(value.text, value.url));
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const hidden = rows.length - MAX_SUMMARY_ROWS;
  const table = [
    header,
    header.map(() => '---'),
    ...rows.slice(0, MAX_SUMMARY_ROWS).map((row) => row.map(cell)),
  ];
  const more = hidden > 0 ? [`${hidden} more rows are in the step's log.`] : [];
  return [table.map(line).join('\n'), ...more, ...footer.map(markdown)].join('\n\n');
}

/** Sentences and tables, as a terminal shows them and as the job summary does. Empty ones are left out. */
export function layOut(...parts: (string[] | Table)[]): { lines: string[]; summary: string } {
  const shown = parts.filter((part) => (Array.isArray(part) ? part : part.rows).length > 0);
  return {
    lines: shown.flatMap((part) => ['', ...(Array.isArray(part) ? part : textTable(part))]).slice(1),
    summary: shown
      .map((part) =>
        Array.isArray(part) ? part.map((line) => `- ${markdown(line)}`).join('\n') : markdownTable(part),
      )
      .join('\n\n'),
  };
}
