// A week of agents at work. It keeps its own books, in whole cents, of what each run cost and what came of it.
import { agent, runner } from '../../harness/agent.js';
import { branchOf } from '../../harness/inspect.js';
import type { PullRequest, Repo } from '../../simulator/index.js';

const HOUR = 3_600_000;
const AIMS = ['Fix', 'Retry', 'Test', 'Speed up', 'Log', 'Validate', 'Document'];
const PARTS = [
  'invoice export',
  'webhook delivery',
  'the refund form',
  'tax rounding',
  'password reset',
  'CSV import',
  'plan upgrades',
  'currency lookup',
  'the audit trail',
  'receipt emails',
  'card expiry checks',
];
/** How an issue's chains end, one after another. The last is repeated for as long as the issue is handed out. */
const FATES = [
  ['pull'],
  ['failure', 'pull'],
  ['long'],
  ['pull'],
  ['develop'],
  ['pull'],
  ['rejected', 'pull'],
  ['long'],
  ['outage', 'pull'],
  ['pull'],
  ['failure'],
  ['pull'],
  ['crash', 'long'],
  ['unpriced'],
  ['pull'],
  ['commits'],
  ['empty', 'pull'],
  ['long'],
  ['pull'],
];

export interface Paid {
  issue: number;
  /** Chains are numbered in the order in which they began. */
  chain: number;
  at: number;
  /** It is undefined for a run that reported no cost. */
  cents?: number;
  pull?: PullRequest;
  leftCommits?: boolean;
}

/** Runs a chain every few hours, at a terminal or in Actions. People merge, and a sweep runs twice a day. */
export async function liveDays(repo: Repo, { days = 7, everyHours = 3 } = {}) {
  const { sim } = repo;
  const turns = (days * 24) / everyHours;
  const runs: Paid[] = [];
  const merges = new Map<PullRequest, number>();
  const open = new Map<PullRequest, string>();
  const fates = new Map<number, string[]>();
  const start = sim.now();
  const minutes = (least: number, most: number) =>
    sim.advance({ minutes: least + Math.floor(sim.random() * (most - least)) });

  for (let chain = 0; chain < turns; chain++) {
    sim.advance({ seconds: Math.max(0, start + chain * everyHours * HOUR - sim.now()) / 1000 });
    const { number } = repo.addIssue({
      title: `${AIMS[chain % AIMS.length]} ${PARTS[chain % PARTS.length]}`,
    });
    fates.set(number, [...FATES[chain % FATES.length]]);
    sim.catchUp();
    const worker =
      chain % 2
        ? runner(repo, `chain-${chain}`)
        : agent(repo, `chain-${chain}`, { flags: { continuations: 2 } });
    const [issue] = await worker.next();
    const left = fates.get(issue);
    let fate = left.length > 1 ? left.shift() : left[0];
    if (fate === 'crash' && !worker.run) fate = 'failure';

    const end = async (outcome: string, more: Partial<Paid> = {}, report = {}) => {
      const cents = fate === 'unpriced' ? undefined : 150 + Math.floor(sim.random() * 900);
      const costUsd = cents === undefined ? undefined : cents / 100;
      await worker.finish(
        {
          outcome,
          inPlace: true,
          decision: outcome === 'max-turns' ? 'continue' : undefined,
          report: { costUsd, costIsOfRun: true, usedTools: true, ...report },
        },
        issue,
      );
      runs.push({ issue, chain, at: sim.now(), cents, ...more });
    };
    minutes(15, 40);
    await worker.renew(issue);
    minutes(10, 40);
    if (fate === 'long') {
      repo.push(branchOf(issue));
      await end('max-turns');
      minutes(30, 60);
    }
    if (fate === 'crash') {
      worker.run.complete('failure');
      sim.catchUp();
      await agent(repo).sweep();
      runs.push({ issue, chain, at: sim.now() });
    } else if (fate === 'failure') await end('failure');
    else if (fate === 'empty') await end('success');
    else if (fate === 'outage') await end('outage', {}, { outage: { kind: 'overload' } });
    else if (fate === 'commits') {
      repo.push(branchOf(issue));
      await end('success', { leftCommits: true });
    } else {
      repo.push(branchOf(issue));
      const pull = repo.openPull({
        head: branchOf(issue),
        closes: issue,
        ...(fate === 'develop' && { base: 'develop' }),
      });
      await end('success', { pull });
      open.set(pull, fate);
    }
    if (fate !== 'crash') worker.run?.complete('success');

    if (chain % 4 === 1) await agent(repo).sweep();
    minutes(5, 20);
    const oldest = [...open].find(([, kind]) => kind === 'pull')?.[0];
    for (const [pull, kind] of open) {
      // The last day's pull requests wait, but for one that merges when nothing is left to notice it.
      const due = chain < turns - 8 ? sim.random() < 0.3 : chain === turns - 1 && pull === oldest;
      if (!due) continue;
      open.delete(pull);
      if (kind === 'rejected') pull.close();
      else merges.set(pull, (pull.merge({ deleteBranch: true }), sim.now()));
    }
  }
  sim.catchUp();
  return { runs, merges };
}
