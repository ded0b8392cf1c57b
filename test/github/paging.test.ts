import { describe, expect, test } from 'vitest';
import { Client } from '../../src/github/client.js';
import { restPages } from '../../src/github/rest-pages.js';
import { callerIn, contextFor } from '../harness/in-process.js';
import { stage } from '../harness/stage.js';

const names = (prefix, length) => Array.from({ length }, (_, at) => `${prefix}${at}`);

/** Counts the requests that match, and leaves them as they are. */
const watch = (sim, match) => sim.faults.add({ ...match, times: 'forever' }, (_, proceed) => proceed());

describe('REST lists', () => {
  test('a job on the last page decides the outcome, though that page fails and is rate limited', async () => {
    const { sim, repo } = stage();
    const run = repo.startRun({ jobs: names('job-', 250) });
    run.endJobs('failure', 'job-249').endJobs();
    sim.faults.fail({ path: '/jobs', nth: 3 });
    sim.faults.rateLimit({ path: '/jobs', nth: 4 });
    const others = watch(sim, { path: '/jobs' });
    const jobs = await contextFor(repo).runs.jobs(callerIn('a', run).run);
    expect(jobs).toMatchObject({ ended: true, outcome: 'failure' });
    expect(others.hits).toBe(3);
  });

  test('a running job on the first page saves the other pages', async () => {
    const { sim, repo } = stage();
    const run = repo.startRun({ jobs: names('job-', 250) });
    const pages = watch(sim, { path: '/jobs' });
    expect(await contextFor(repo).runs.jobs(callerIn('a', run).run)).toEqual({ ended: false });
    expect(pages.hits).toBe(1);
  });

  test.each([undefined, 'enterprise'])(
    'writers are found past the first page (variant: %s)',
    async (variant) => {
      const { sim, repo } = stage({ variant });
      const logins = names('person-', 150);
      for (const login of logins) repo.addCollaborator(login);
      const pages = watch(sim, { path: /collaborators$/ });
      const { board } = contextFor(repo);
      expect([...(await board.writers())]).toEqual(['maintainer', ...logins]);
      expect(pages.hits).toBe(2);
    },
  );

  /** Reads a list from a `Send` that gives these answers in turn, and opens no socket. */
  async function listFrom(...answers) {
    const paths = [];
    const send = async ({ path }) => ({ status: 200, headers: {}, ...answers[paths.push(path) - 1] });
    const items = [];
    const purpose = { to: 'list things', needs: 'metadata: read' };
    for await (const page of restPages(new Client(send), { path: '/things' }, purpose)) items.push(...page);
    return { paths, items };
  }
  const linkTo = (url) => ({ link: `<${url}>; rel="next"` });

  test('a link to another host gives only its query', async () => {
    const first = { data: [1], headers: linkTo('http://127.0.0.2/elsewhere?page=2') };
    expect(await listFrom(first, { data: [2] })).toEqual({
      paths: ['/things?per_page=100', '/things?page=2'],
      items: [1, 2],
    });
  });

  test('a link back to an earlier page is an error', async () => {
    const page = { data: [1], headers: linkTo('http://127.0.0.1/things?page=2') };
    await expect(listFrom(page, page)).rejects.toThrow('leads back to an earlier page');
  });

  test.each([null, {}, { total_count: 3 }])('%j is an error, not an empty list', async (data) => {
    await expect(listFrom({ data })).rejects.toThrow('no valid list');
  });
});

describe('GraphQL connections', () => {
  test('every branch that contains a word is found', async () => {
    const { repo } = stage();
    const branches = names('topic/issue-1-', 205);
    for (const branch of branches) repo.createBranch(branch);
    const [found] = await contextFor(repo).branches.footprints([{ target: 1 }]);
    expect(found.branches.map(({ name }) => name).sort()).toEqual(branches.sort());
  });

  test('the search for a milestone stops at the page that has it', async () => {
    const { sim, repo } = stage();
    for (const title of [...names('v1.', 150), 'v1', ...names('v1-', 150)]) repo.addMilestone(title);
    const pages = watch(sim, { graphql: 'milestones' });
    expect((await contextFor(repo).board.list([], { milestone: 'v1' })).milestones).toEqual([151]);
    expect(pages.hits).toBe(2);
  });

  test('a cursor that does not advance is an error', async () => {
    const { sim, repo } = stage();
    const { board } = contextFor(repo);
    await board.repository();
    const milestones = { pageInfo: { hasNextPage: true, endCursor: 'stuck' }, nodes: [] };
    sim.faults.fail(
      { graphql: '', times: 'forever' },
      { status: 200, body: { data: { repository: { milestones } } } },
    );
    await expect(board.list([], { milestone: 'v1' })).rejects.toThrow('leads back to an earlier page');
  });
});
