import { dearestFirst, sumOf, type WorkedChain } from '../../../insight/report/figures.js';
import type { Report } from '../../../insight/report/report.js';
import { plural } from '../../../protocol/text.js';
import { DAY, HOUR, type Period, span, timestamp } from '../../../protocol/time.js';
import { bySubject, minuteOf, money, RESULT_NAMES, subjectCell } from '../report-tables.js';
import { cellHtml, type Html, markup } from './html.js';

/** With more rows than this, those in view would all be from the first hours, so the dearest come first. */
const MOST_IN_TIME_ORDER = 100;
const MOST_TICKS = 8;
const TICK_STEPS = [HOUR / 12, HOUR / 4, HOUR, 3 * HOUR, 6 * HOUR, DAY, 2 * DAY, 7 * DAY, 14 * DAY, 28 * DAY];

/** `Mon 9 Mar`, or `9 Mar`. */
export function dayName(at: number, weekday: boolean): string {
  const [name = '', day = '', month = ''] = new Date(at).toUTCString().split(/,? /);
  return `${weekday ? `${name} ` : ''}${Number(day)} ${month}`;
}

/** How far through the period a time is, in per cent. */
function placeOf(at: number, { from, to }: Period): number {
  return Math.min(100, Math.max(0, (100 * (at - from)) / Math.max(1, to - from)));
}

function extent(start: number, end: number, period: Period): string {
  const left = placeOf(start, period);
  return `left:${left.toFixed(2)}%;width:${(placeOf(end, period) - left).toFixed(2)}%`;
}

function ticksOf({ from, to }: Period): number[] {
  const step = TICK_STEPS.find((one) => (to - from) / one <= MOST_TICKS) ?? 56 * DAY;
  const first = Math.ceil(from / step) * step;
  return Array.from({ length: Math.ceil((to - first) / step) }, (_, at) => first + at * step);
}

function bar({ chain, cost }: WorkedChain, period: Period): Html {
  const { startedAt, endedAt = period.to, result, waste, pull } = chain;
  const about = [
    `${RESULT_NAMES[result]}${waste === undefined ? '' : `: ${waste}`}`,
    ...(pull === undefined ? [] : [`pull request #${pull}`]),
    money(cost),
    `${span(endedAt - startedAt)} from ${minuteOf(startedAt)}`,
  ].join(' · ');
  return markup`<i class="${result}" style="${extent(startedAt, endedAt, period)}" title="${about}"></i>`;
}

/** One row for each target. The rows are HTML and not a drawing, so that a browser can search them and follow their links. */
export function timeline(report: Report): [chart: Html, note: string] {
  const { period } = report;
  const ticks = ticksOf(period).map((at) => ({
    left: `left:${placeOf(at, period).toFixed(2)}%`,
    // A label this near the end would run into the column of costs.
    label: placeOf(at, period) > 94 ? '' : at % DAY === 0 ? dayName(at, false) : timestamp(at).slice(11, 16),
  }));
  const mergedAt = new Map(report.merged.map(({ repo, pull, at }) => [`${repo} ${pull}`, at]));
  const review = ({ repo, chain: { result, endedAt, pull = 0 } }: WorkedChain) => {
    const until = result === 'review' ? period.to : mergedAt.get(`${repo} ${pull}`);
    if (endedAt === undefined || until === undefined || until <= endedAt) return undefined;
    const about = `Pull request #${pull}: ${span(until - endedAt)} in review`;
    return markup`<u class="${result}" style="${extent(endedAt, until, period)}" title="${about}"></u>`;
  };
  const subjects = bySubject(report);
  const ranked = subjects.length > MOST_IN_TIME_ORDER;
  if (ranked) subjects.sort((a, b) => dearestFirst(sumOf(a), sumOf(b)));
  const rows = subjects.map((chains) => {
    const [first] = chains;
    return markup`<div class="row">
      <span class="name" title="${first.title}">${cellHtml(subjectCell(report, first))} ${first.title}</span>
      <span class="track">${chains.map(review)}${chains.map((chain) => bar(chain, period))}</span>
      <span class="cost">${money(sumOf(chains).cost)}</span></div>`;
  });
  const chart = markup`<div class="timeline" tabindex="0" role="region" aria-label="Chains by issue">
    <div class="row axis"><span class="name"></span>
    <span class="track">${ticks.map(({ left, label }) => markup`<b style="${left}">${label}</b>`)}</span></div>
    <div class="rows"><div class="row grid"><span class="track">${ticks.map(({ left }) => markup`<b style="${left}"></b>`)}</span></div>
    ${rows}</div></div>`;
  const order = `${plural(subjects.length, 'issue')}, the ${ranked ? 'dearest' : 'earliest'} first.`;
  return [chart, `${order} A bar is a chain, and a line is its review. Point at one for details.`];
}
