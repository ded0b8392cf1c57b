import {
  costPerMerge,
  firstTries,
  sumOf,
  type Subject,
  type Sum,
  type WorkedChain,
} from '../../insight/report/figures.js';
import type { Report } from '../../insight/report/report.js';
import { RESULTS } from '../../insight/report/results.js';
import type { Cost } from '../../protocol/record/record.js';
import { isIssue } from '../../protocol/target.js';
import { dayOf, timestamp } from '../../protocol/time.js';
import { targetJson } from './claim.js';
import { attentionJson } from './fleet.js';
import { chainJson } from './history.js';

const dollars = ({ usd, unpricedRuns }: Cost) => ({ costUsd: usd ?? null, unpricedRuns });
const sumJson = ({ chains, cost }: Sum) => ({ chains, ...dollars(cost) });
const subjectJson = ({ repo, target, title }: Subject) => ({ repo, ...targetJson(target), title });

function workedJson(worked: WorkedChain) {
  const { chain, cost } = worked;
  return {
    ...subjectJson(worked),
    result: chain.result,
    waste: chain.waste,
    ...chainJson({ ...chain, cost: { usd: cost.usd, unpricedRuns: cost.unpricedRuns } }),
    wholeCostUsd: chain.cost.usd ?? null,
  };
}

/** The three totals are numbers, so that a script can divide one by another. The lists have other names. */
export function reportJson(report: Report) {
  const { period, total, worked, merged, byResult } = report;
  return {
    chains: total.chains,
    merged: merged.length,
    ...dollars(total.cost),
    costPerMergedUsd: costPerMerge(report)?.usd ?? null,
    firstTry: firstTries(report),
    complete: report.gaps.length === 0,
    since: timestamp(period.from),
    until: timestamp(period.to),
    repos: [...report.repos.keys()].map((repo) => ({
      repo,
      ...sumJson(sumOf(worked.filter((one) => one.repo === repo))),
      merged: merged.filter((one) => one.repo === repo).length,
    })),
    results: Object.fromEntries(RESULTS.map((result) => [result, sumJson(byResult[result])])),
    days: report.days.map(({ at, cost }) => ({ day: dayOf(at), ...dollars(cost) })),
    pullRequests: merged.map(({ repo, pull, at, subjects, ...sum }) => ({
      repo,
      pullRequest: pull,
      issues: subjects.map(({ target }) => target).filter(isIssue),
      keys: subjects.map(({ target }) => target).filter((target) => !isIssue(target)),
      mergedAt: timestamp(at),
      ...sumJson(sum),
    })),
    waste: report.waste.map(({ why, ...sum }) => ({ why, ...sumJson(sum) })),
    waiting: report.waiting.map(attentionJson),
    stops: report.stops,
    gaps: report.gaps.map(({ problem, ...subject }) => ({ ...subjectJson(subject), why: problem })),
    worked: worked.map(workedJson),
  };
}
