import { link, markdown, plain } from '../../protocol/text.js';

/** A job summary may be 1 MiB. */
const MAX_SUMMARY_ROWS = 500;

export type Cell = string | { text: string; url: string };

export interface TextRow {
  cells: string[];
  /** Longer text, on lines of its own under the second column, so that the table fits a terminal. */
  notes?: string[];
}

export function textTable(header: string[], rows: TextRow[]): string[] {
  const all = [{ cells: header }, ...rows].map((row) => ({ ...row, cells: row.cells.map(plain) }));
  const widths = header.map(
    (_, at) => all.reduce((most, { cells }) => Math.max(most, cells[at]?.length ?? 0), 0) + 2,
  );
  const indent = ' '.repeat(widths[0] ?? 0);
  return all.flatMap(({ cells, notes = [] }) => [
    cells
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('')
      .trimEnd(),
    ...notes.map((note) => `${indent}- ${plain(note)}`),
  ]);
}

export function markdownTable(header: string[], rows: Cell[][]): string {
  const cell = (value: Cell) => (typeof value === 'string' ? markdown(value) : link(value.text, value.url));
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const hidden = rows.length - MAX_SUMMARY_ROWS;
  return [
    line(header),
    line(header.map(() => '---')),
    ...rows.slice(0, MAX_SUMMARY_ROWS).map((row) => line(row.map(cell))),
    ...(hidden > 0 ? ['', `${hidden} more rows are in the step's log.`] : []),
  ].join('\n');
}
