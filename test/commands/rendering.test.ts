import { expect, test } from 'vitest';
import { markdownTable, textTable } from '../../src/commands/render/table.js';
import { timeline } from '../../src/commands/render/board.js';

test('a text table aligns its columns, and puts notes under the second', () => {
  const rows = [
    ['#195', 'two\nlines', 'note'],
    ['#1', 'x', ''],
  ];
  expect(textTable({ header: ['A', 'B', 'C'], notes: ['C'], rows })).toEqual([
    'A     B',
    '#195  two lines',
    '      - note',
    '#1    x',
  ]);
});

test('a Markdown table links only to web addresses', () => {
  const table = markdownTable({
    header: ['Run'],
    rows: ['https://example.com/1', 'javascript:x', 'https://a/) [b'].map((url) => [{ text: 'run', url }]),
  });
  expect(table.split('\n').slice(2)).toEqual(['| [run](https://example.com/1) |', '| run |', '| run |']);
});

test('a Markdown table stops at 500 rows, and says how many it left out', () => {
  const table = markdownTable({ header: ['N'], rows: Array.from({ length: 503 }, (_, at) => [String(at)]) });
  expect(table.match(/^\| \d/gm)).toHaveLength(500);
  expect(table).toContain('3 more rows');
});

test('a timeline keeps its last 50 bars, gives each a length, and is left out when there is none', () => {
  const bars = Array.from({ length: 51 }, (_, at) => ({ name: `issue ${at}`, from: 0, to: 0 }));
  const tasks = timeline(bars).match(/issue .*/g);
  expect([tasks.length, tasks[0]]).toEqual([50, 'issue 1 :1970-01-01T00:00:00, 1970-01-01T00:00:01']);
  expect(timeline([])).toBe('');
});
