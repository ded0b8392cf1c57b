// A report as words and tables, which the terminal, the job summary and the page each lay out in their own way.
import {
  costPerMerge,
  dearestFirst,
  firstTries,
  groupBy,
  type Subject,
  subjectKey,
  sumOf,
  type WorkedChain,
} from '../../insight/report/figures.js';
import type { Report } from '../../insight/report/report.js';
import { type ChainResult, RESULTS } from '../../insight/report/results.js';
import { type Cost, describeCost } from '../../protocol/record/record.js';
import { isIssue, nameOf } from '../../protocol/target.js';
import { clip, markdown, plural, someOf } from '../../protocol/text.js';
import { dayOf, timestamp } from '../../protocol/time.js';
import { summariseUnknowns } from '../../protocol/view.js';
import { type Cell, markdownTable, type Table, textOf, textTable } from './table.js';

/** Of a list that is sorted by cost, a terminal shows this many rows. */
const TERMINAL_ROWS = 15;
/** Five tables of this many rows fit into a job summary's 1 MiB, whatever their text. */
const SUMMARY_ROWS = 100;
const TITLE_WIDTH = 60;
const EXAMPLES = 4;

export const RESULT_NAMES: Record<ChainResult, string> = {
  merged: 'Merged',
  review: 'In review',
  working: 'At work',
  unharvested: 'Commits, no pull request',
  done: 'Closed, no pull request',
  nothing: 'Came to nothing',
};

export interface ReportTable extends Table {
  title: string;
  /** Its rows are the dearest first, so the later ones can be left out. */
  ranked?: boolean;
}

export function minuteOf(at: number): string {
  return timestamp(at).slice(0, 16).replace('T', ' ');
}

/** A cost of which nothing has been recorded is that of a run under way, and is no more known than any other. */
export function money(cost: Cost): string {
  return cost.usd === undefined ? 'unknown' : describeCost(cost);
}

function numbered({ repos }: Report, repo: string, kind: 'issues' | 'pull', number: number): Cell {
  return {
    text: `${repos.size > 1 ? repo : ''}#${number}`,
    url: `${repos.get(repo) ?? ''}/${kind}/${number}`,
  };
}

export function subjectCell(report: Report, { repo, target }: Subject): Cell {
  if (isIssue(target)) return numbered(report, repo, 'issues', target);
  return report.repos.size > 1 ? `${repo} ${nameOf(target)}` : nameOf(target);
}

function examplesOf(report: Report, subjects: Subject[]): string {
  return someOf(
    subjects.map((subject) => textOf(subjectCell(report, subject))),
    EXAMPLES,
  );
}

/** Each target's chains, in the order in which the targets were first worked. */
export function bySubject({ worked }: Report): [WorkedChain, ...WorkedChain[]][] {
  return [...groupBy(worked, subjectKey).values()];
}

export function describePeriod({ period }: Report): string {
  return `${minuteOf(period.from)} to ${minuteOf(period.to)} UTC`;
}

function inRepo({ repos }: Report, repo: string, words: string): string {
  return repos.size > 1 ? `${repo}: ${words}` : words;
}

export function describeGaps(report: Report): string | undefined {
  return summariseUnknowns(report.gaps.map(({ repo, problem }) => inRepo(report, repo, problem)));
}

/** What a reader must not miss: that the report is incomplete, or that a fleet stands still. */
export function warningsOf(report: Report): string[] {
  const stops = report.stops.map(({ repo, why }) => inRepo(report, repo, why));
  return [describeGaps(report) ?? [], stops].flat();
}

/** What the sums leave out. */
export function caveatsOf(report: Report): string[] {
  const { unpricedRuns } = report.total.cost;
  const underWay = report.worked.filter(({ chain }) => chain.state === 'working').length;
  return [
    unpricedRuns > 0 &&
      `${plural(unpricedRuns, 'run')} reported no cost. A sum that leaves one out ends in +.`,
    underWay > 0 &&
      `${plural(underWay, 'run')} ${underWay > 1 ? 'have' : 'has'} yet to end and report a cost.`,
  ].filter((text) => typeof text === 'string');
}

export function tablesOf(report: Report) {
  const { repos, worked, merged, byResult } = report;
  const subject = (one: Subject) => [subjectCell(report, one), one.title ?? ''];
  return {
    waiting: {
      title: 'Needs a person',
      header: ['Issue', 'Title', 'Why', 'To clear it'],
      notes: ['Why', 'To clear it'],
      rows: report.waiting.map((need) => [...subject(need), need.why, need.command]),
    },
    repos: {
      title: 'By repository',
      header: ['Repository', 'Chains', 'Merged', 'Cost'],
      rows: [...(repos.size > 1 ? repos : [])].map(([repo, url]) => {
        const { chains, cost } = sumOf(worked.filter((one) => one.repo === repo));
        const pulls = merged.filter((one) => one.repo === repo);
        return [{ text: repo, url }, String(chains), String(pulls.length), money(cost)];
      }),
    },
    results: {
      title: 'Where it went',
      header: ['Result', 'Chains', 'Cost'],
      rows: RESULTS.filter((result) => byResult[result].chains > 0).map((result) => [
        RESULT_NAMES[result],
        String(byResult[result].chains),
        money(byResult[result].cost),
      ]),
    },
    waste: {
      title: 'Spent on nothing',
      header: ['Why', 'Chains', 'Cost', 'Issues'],
      rows: report.waste.map(({ why, chains, cost, subjects }) => [
        why,
        String(chains),
        money(cost),
        examplesOf(report, subjects),
      ]),
      ranked: true,
    },
    merged: {
      title: 'Merged',
      header: ['Pull request', 'Issue', 'Chains', 'Cost', 'Title'],
      rows: merged.map(({ repo, pull, chains, cost, subjects }) => [
        numbered(report, repo, 'pull', pull),
        subjects[0] && subjects.length === 1
          ? subjectCell(report, subjects[0])
          : examplesOf(report, subjects),
        String(chains),
        money(cost),
        subjects[0]?.title ?? '',
      ]),
      ranked: true,
    },
    worked: {
      title: 'Worked',
      header: ['Issue', 'Chains', 'Cost', 'Last result', 'Title'],
      rows: bySubject(report)
        .map((chains) => ({ ...sumOf(chains), last: chains.at(-1) ?? chains[0] }))
        .sort(dearestFirst)
        .map(({ chains, cost, last }) => [
          subjectCell(report, last),
          String(chains),
          money(cost),
          RESULT_NAMES[last.chain.result],
          last.title ?? '',
        ]),
      ranked: true,
    },
    days: {
      title: 'By day',
      header: ['Day', 'Cost'],
      rows: worked.length > 0 ? report.days.map(({ at, cost }) => [dayOf(at), money(cost)]) : [],
    },
  } satisfies Record<string, ReportTable>;
}

function headline(report: Report): string[] {
  const { total, merged, byResult, waiting } = report;
  const each = costPerMerge(report);
  const { opened, ready, merged: landed } = firstTries(report);
  const warnings = warningsOf(report);
  return [
    `${[...report.repos.keys()].join(', ')}: ${describePeriod(report)}`,
    total.chains + merged.length === 0
      ? 'Nothing was worked, merged or spent.'
      : `${plural(total.chains, 'chain')}, ${plural(merged.length, 'pull request')} merged. Cost: ${money(total.cost)} in all, ` +
        `${each ? `${money(each)} for each merge, ` : ''}${money(byResult.nothing.cost)} on nothing.`,
    ...(opened > 0
      ? [
          `Of ${plural(opened, 'pull request')} opened, ${ready} ${ready === 1 ? 'was' : 'were'} ready at the first try, and ${landed} of those merged.`,
        ]
      : []),
    ...caveatsOf(report),
    ...warnings,
    ...(waiting.length + warnings.length === 0 ? ['Nothing needs a person.'] : []),
  ];
}

/** The first rows of a table, with their longer cells cut short, and a line about the rest. */
function shortened(table: ReportTable, most: number, width: number): ReportTable {
  // A note has a line of its own, and a command in it must be copied whole.
  const cut = (cell: Cell, at: number) =>
    typeof cell === 'string' && !(width === TITLE_WIDTH && table.notes?.includes(table.header[at] ?? ''))
      ? clip(cell, width)
      : cell;
  const left = table.rows.length - most;
  const footer = left > 0 ? [`and ${left} more, which --json and --html show`] : [];
  return { ...table, rows: table.rows.slice(0, most).map((row) => row.map(cut)), footer };
}

export function reportText(report: Report): string[] {
  // What needs a person comes last, where a terminal leaves it in view.
  const { waiting, ...others } = tablesOf(report);
  const sections = [...Object.values<ReportTable>(others), waiting as ReportTable]
    .filter(({ rows }) => rows.length > 0)
    .flatMap((table) => [
      '',
      table.title,
      ...textTable(shortened(table, table.ranked ? TERMINAL_ROWS : Infinity, TITLE_WIDTH)),
    ]);
  return [...headline(report), ...sections];
}

export function reportMarkdown(report: Report): string {
  const tables = tablesOf(report);
  const sections = Object.values<ReportTable>(tables)
    .filter(({ rows }) => rows.length > 0)
    .flatMap((table) => [
      `#### ${table.title}`,
      markdownTable(shortened(table, table === tables.days ? Infinity : SUMMARY_ROWS, 300)),
    ]);
  return [...headline(report).map(markdown), ...sections].join('\n\n');
}
