import { costPerMerge, firstTries } from '../../../insight/report/figures.js';
import type { Report } from '../../../insight/report/report.js';
import { RESULTS } from '../../../insight/report/results.js';
import { plural } from '../../../protocol/text.js';
import {
  caveatsOf,
  describePeriod,
  money,
  RESULT_NAMES,
  tablesOf,
  warningsOf,
  type ReportTable,
} from '../report-tables.js';
import { cellHtml, Html, markup } from './html.js';
import { spendChart } from './spend-chart.js';
import { STYLE } from './style.js';
import { timeline } from './timeline.js';

/** The page needs no script and no network, so the browser is told to allow neither. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** A table with more rows scrolls in a box of its own, so that the sections after it stay in reach. */
const LONG_TABLE = 20;

/** The classes of columns, by their heading. A narrow screen does without the minor ones. */
const COLUMNS: Partial<Record<string, string>> = {
  Issue: 'short',
  'Pull request': 'short',
  Chains: 'number minor',
  Merged: 'number',
  Cost: 'number',
  Title: 'prose',
  Why: 'prose',
  'To clear it': 'command',
};

function table({ header, rows }: ReportTable, style = ''): Html {
  const kinds = header.map((name) => COLUMNS[name]);
  const body = rows.map((row) => {
    const cells = row.map(cellHtml).map((cell, at) => {
      return markup`<td class="${kinds[at]}">${kinds[at] === 'command' ? markup`<code>${cell}</code>` : cell}</td>`;
    });
    return markup`<tr>${cells}</tr>`;
  });
  return markup`<div class="${rows.length > LONG_TABLE ? 'long' : 'scroll'}"><table class="${style}">
    <thead><tr>${header.map((name, at) => markup`<th class="${kinds[at]}">${name}</th>`)}</tr></thead>
    <tbody>${body}</tbody></table></div>`;
}

function section(title: string, content: Html, note?: string): Html {
  return markup`<section><h2>${title} <small>${note}</small></h2>${content}</section>`;
}

function tiles(report: Report): Html {
  const { total, merged, byResult, waiting } = report;
  const each = costPerMerge(report);
  const first = firstTries(report);
  const all: [name: string, value: string | number, note: Html | string][] = [
    ['Spent', money(total.cost), `on ${plural(total.chains, 'chain')}`],
    ['Merged', merged.length, merged.length === 1 ? 'pull request' : 'pull requests'],
    ['Ready at the first try', `${first.ready} of ${first.opened}`, `${first.merged} of those merged`],
    ['For each merge', each ? money(each) : '-', 'failures included'],
    ['Spent on nothing', money(byResult.nothing.cost), `in ${plural(byResult.nothing.chains, 'chain')}`],
    [
      'Needs a person',
      waiting.length,
      waiting.length > 0 ? markup`<a href="#waiting">see what to do</a>` : 'nothing waits',
    ],
  ];
  return markup`<dl class="tiles">${all.map(
    ([name, value, note]) => markup`<div><dt>${name}</dt><dd>${value}<small>${note}</small></dd></div>`,
  )}</dl>`;
}

function spend(report: Report, days: ReportTable): Html {
  const { byResult, total } = report;
  const legend = RESULTS.filter((result) => byResult[result].chains > 0).map(
    (result) =>
      markup`<li class="${result}">${RESULT_NAMES[result]} <span>${money(byResult[result].cost)}</span></li>`,
  );
  return markup`<ul class="legend">${legend}</ul>
    ${total.cost.usd ? spendChart(report.days) : markup`<p>No cost has been reported, so there is nothing to draw.</p>`}
    <details><summary>As a table</summary>${table(days)}</details>`;
}

/** One self-contained page. */
export function reportPage(report: Report): string {
  const { waiting, repos, waste, merged, days } = tablesOf(report);
  const name = [...report.repos.keys()].join(', ');
  const charts =
    report.worked.length > 0
      ? [section('Spend by day', spend(report, days)), section('Chains by issue', ...timeline(report))]
      : section(
          'Nothing was worked',
          markup`<p>No chain ran in this period. To look further back, use <code>--since 30d</code>.</p>`,
        );
  return markup`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${name}: issue-claims report</title><style>${new Html(STYLE)}</style></head>
    <body><header><h1>${name}</h1><p>What the agents did from ${describePeriod(report)}</p></header>
    <main>${tiles(report)}
    ${warningsOf(report).map((warning) => markup`<p class="warn">${warning}</p>`)}
    <p>${caveatsOf(report).join(' ')}</p>
    ${charts}
    ${waiting.rows.length > 0 && markup`<div id="waiting">${section(waiting.title, table(waiting, 'stacked'))}</div>`}
    ${[repos, waste, merged].map((one) => one.rows.length > 0 && section(one.title, table(one), one === merged ? 'The dearest first, with the failed chains before each.' : undefined))}
    </main></body></html>
  `.source;
}
