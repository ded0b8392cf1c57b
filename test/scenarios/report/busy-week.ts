// Large pasts, shared with the benchmark. For speed, the core's rules make the records, and no request is sent.
import { withRunCost } from '../../../src/protocol/chain/run-end.js';
import { release } from '../../../src/protocol/chain/step.js';
import { encodeRecord } from '../../../src/protocol/record/storage.js';
import { archiveRefs } from '../../../src/protocol/record/storage.js';
import { freed, inReview, renewed } from '../../../src/protocol/record/transitions.js';
import { agent } from '../../harness/agent.js';
import { branchOf, LABEL, recordOf, refFor } from '../../harness/inspect.js';
import type { Issue, Repo } from '../../simulator/index.js';

const WEEK = 7 * 86_400;

/** Gives functions that write chains like one that the core has just made. */
export async function scribe(repo: Repo) {
  const { sim } = repo;
  const first = repo.addIssue();
  sim.catchUp();
  const holder = agent(repo, 'template');
  await holder.claim(first.number);
  const template = { ...recordOf(repo, first.number), comment: undefined };
  first.close();
  repo.setRef(refFor(first.number), undefined);

  const write = ({ number }: Issue, record) => {
    repo.writeCommit(refFor(number), encodeRecord(record, String(sim.nextId())));
    return record;
  };
  return {
    write,
    begin: (issue: Issue) =>
      write(issue, {
        ...template,
        session: `session-${sim.nextId()}`,
        policy: { ...template.policy, branch: branchOf(issue.number) },
        chain: { ...template.chain, startedAt: sim.now() },
      }),
    paid: (record, cents: number) => withRunCost(record, { at: sim.now(), report: { costUsd: cents / 100 } }),
    archive({ number }: Issue) {
      const { sha } = repo.head(refFor(number));
      for (const ref of archiveRefs(number, sha, sim.now())) repo.setRef(`refs/${ref}`, sha);
      repo.setRef(refFor(number), undefined);
    },
  };
}

/** Closed issues with one paid chain each, archived over 100 days. */
export async function longPast(repo: Repo, count: number) {
  const { write, begin, paid, archive } = await scribe(repo);
  for (const issue of repo.addIssues(count)) {
    write(issue, freed(paid(begin(issue), 700), release({ cause: 'closed' }, 'done'), repo.sim.now()));
    issue.close();
    archive(issue);
    repo.sim.advance({ seconds: (100 * 86_400) / count });
  }
  repo.sim.advance({ days: 1 });
}

/**
 * Just under a week of chains, each on an issue of its own and with 10 renewals, or 150 for one in a hundred.
 * Of every 20, 14 merge and are archived, 2 merge unswept and unlinked, 1 stays in review and 3 fail.
 */
export async function busyWeek(repo: Repo, chains: number) {
  const { sim } = repo;
  const { write, begin, paid, archive } = await scribe(repo);
  const truth = { chains, merged: 0, cents: 0 };
  for (let at = 0; at < chains; at++) {
    const issue = repo.addIssue({
      title: `Task ${at} of a busy week`,
      body: 'Steps to follow. '.repeat(120),
    });
    const working = begin(issue);
    const renewals = at % 100 === 0 ? 150 : 10;
    for (let renewal = 0; renewal < renewals; renewal++) {
      sim.advance({ seconds: (0.98 * WEEK) / chains / renewals });
      write(issue, renewed(working, 'renew'));
    }
    const cents = 50 + Math.floor(sim.random() * 1500);
    const ended = paid(working, cents);
    const kind = at % 20;
    truth.cents += cents;
    if (kind >= 17) {
      write(issue, freed(ended, release({ cause: 'no-progress', outcome: 'failure' }, 'failure'), sim.now()));
      continue;
    }
    const pull = repo.openPull({
      head: branchOf(issue.number),
      ...(kind !== 14 && kind !== 15 && { closes: issue.number }),
    });
    const review = write(
      issue,
      inReview(
        ended,
        { kind: 'review', pull: pull.number, reason: { cause: 'success', outcome: 'success' } },
        sim.now(),
      ),
    );
    if (kind !== 16) {
      pull.merge({ deleteBranch: true });
      truth.merged++;
    }
    if (kind >= 14) issue.label(LABEL);
    else {
      write(issue, freed(review, release({ cause: 'merged', pull: pull.number }, 'done'), sim.now()));
      archive(issue);
    }
  }
  sim.advance({ minutes: 10 });
  return { chains, merged: truth.merged, costUsd: truth.cents / 100 };
}
