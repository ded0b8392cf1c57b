import { clip } from '../../protocol/text.js';
import { SECOND, timestamp } from '../../protocol/time.js';

const MAX_BARS = 50;

export interface Bar {
  name: string;
  from: number;
  to: number;
}

/** A Mermaid Gantt chart. Mermaid has no quoting, so names keep only harmless characters, after a fixed first word. */
export function timeline(bars: Bar[]): string {
  if (bars.length === 0) return '';
  const time = (ms: number) => timestamp(ms).slice(0, -1);
  const tasks = bars
    .slice(-MAX_BARS)
    .map(
      ({ name, from, to }) =>
        `  ${clip(name, 60).replace(/[^\w .-]/g, '')} :${time(from)}, ${time(Math.max(to, from + SECOND))}`,
    );
  return [
    '```mermaid',
    'gantt',
    '  dateFormat YYYY-MM-DDTHH:mm:ss',
    '  axisFormat %d %b %H:%M',
    '  todayMarker off',
    ...tasks,
    '```',
  ].join('\n');
}
