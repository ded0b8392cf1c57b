import type { Context } from '../../claims/context.js';
import { readTarget } from '../../claims/read/observe.js';
import { footprintRequest } from '../../claims/read/fact-loader.js';
import { plural } from '../../protocol/text.js';
import type { Issue } from '../../protocol/view.js';
import { saying, type Checklist, type Trial } from './checklist.js';

const NO_ISSUE = { skipped: 'there is no open issue to read' };

/** Gives the oldest open issue, which the other reads are tried on. */
async function checkLists(context: Context, list: Checklist): Promise<Issue | undefined> {
  const { board, access } = context;
  const { label } = (await context.loadSettings()).settings;
  let oldest: Issue | undefined;
  await list.run('issue lists', async () => {
    const { pages, milestones } = await board.list([{}, { labels: [label] }], {
      milestone: 'doctor',
      closedWith: label,
    });
    await board.list([{ milestone: milestones[0] ?? 1 }]);
    oldest = pages[0]?.issues[0];
    return `${plural(pages[0]?.total ?? 0, 'open issue')}; lists by label and by milestone are answered too`;
  });
  const later = async () => {
    const source = await access.laterPage();
    return source ? saying('a later page is answered', () => board.list([source]))() : NO_ISSUE;
  };
  await list.run('later pages', list.given('issue lists', later));
  return oldest;
}

async function checkIssueReads(context: Context, list: Checklist, issue: Issue | undefined): Promise<void> {
  const { board, branches, ledger, access, repo } = context;
  const { branch } = (await context.loadSettings()).settings;
  const onIssue = (what: string, read: (number: number) => Promise<unknown>): Trial =>
    issue ? saying(`${what} of #${issue.number}`, () => read(issue.number)) : () => Promise.resolve(NO_ISSUE);

  await list.run(
    'detailed read',
    onIssue('read the state and the record', async (target) => {
      await readTarget(context, { target, oid: await ledger.head(target) });
      await board.read({ issues: [target], oids: [] });
    }),
  );
  await list.run(
    'events',
    onIssue('read the events and edits', (number) =>
      board.events([number]).then(() => board.allEvents(number)),
    ),
  );
  await list.run(
    'notices',
    onIssue('read the comments and their edit history', (number) => access.readNotices(number)),
  );
  await list.run(
    'relations',
    onIssue('read the relations', async (number) => {
      await board.related([{ repo, number }]);
      if (!access.lackingFields().includes('parent')) await board.ancestors([number]);
    }),
  );
  // GitHub answers for a number that it does not have, so this query needs no issue.
  const request = { ...footprintRequest({ target: issue?.number ?? 1 }, branch), pull: 1 };
  await list.run(
    'work',
    list.given(
      'pull-requests: read',
      saying('read branches with their pull requests', () => branches.footprints([request])),
    ),
  );
}

/** Sends each kind of read that the commands send, but for those of records. It changes nothing. */
export async function checkReads(context: Context, list: Checklist): Promise<void> {
  const { board, branches, access } = context;
  const { viewer, defaultBranch, defaultHead } = await board.repository();
  const { base, 'max-reworks': reworks } = (await context.loadSettings()).settings;
  const issue = await checkLists(context, list);
  await checkIssueReads(context, list, issue);
  if (reworks > 0) {
    const tryRework = () => context.feedback.tryChecks().then(() => context.feedback.pulls([1]));
    await list.run('rework', saying('checks, statuses and reviews can be read', tryRework));
  }

  const lacking = access.lackingFields();
  if (lacking.length > 0) {
    list.add('issue fields', 'warning', `this server lacks ${lacking.join(', ')}, so next cannot go by them`);
  }
  await list.run('comparison', async () => {
    const head = (await branches.head(defaultBranch)) ?? defaultHead;
    if (await branches.ownCommits(head, base)) return `compared ${defaultBranch} with ${base ?? 'itself'}`;
    throw new Error(`GitHub cannot compare with ${base ?? defaultBranch}. Check that the branch exists.`);
  });
  await list.run(
    'activity',
    saying('the latest pushes can be read', () => branches.lastPush()),
  );
  const login = issue?.author?.bot === false ? issue.author.login : viewer;
  await list.run(
    'permissions',
    saying("an author's permission can be read", () => board.canWrite(login)),
  );
  await list.run(
    'collaborators',
    saying('they can be listed', () => board.writers()),
    { vital: false },
  );
  await list.run(
    'runs and jobs',
    list.given('actions: read', async () => {
      const id = await access.readRun();
      return id === undefined ? { skipped: 'there is no run to read' } : `read run ${id} and its jobs`;
    }),
  );
}
