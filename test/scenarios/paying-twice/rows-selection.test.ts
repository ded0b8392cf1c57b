// Issues that `next` once took, or passed over, wrongly, each tried on the bundles.
import { expect, test } from 'vitest';
import { agent } from '../../harness/stage.js';
import { bundleStage } from './scenery.js';

const empty = () => bundleStage({ issues: 0, repo: { private: false } });

test('"Blocked by #2" in the body of #1 sends next to #2', async () => {
  const { repo, cliNext } = await empty();
  repo.addIssue({ body: 'Blocked by #2' });
  repo.addIssue();
  expect(await cliNext()).toBe(2);
});

test('a task list of open issues is passed over for the first of them', async () => {
  const { repo, cliNext } = await empty();
  repo.addIssue({ body: '- [ ] #2\n- [ ] #3\n' });
  repo.addIssues(2);
  expect(await cliNext()).toBe(2);
});

test('an issue whose sub-issues are all closed is passed over', async () => {
  const { repo, cliNext } = await empty();
  for (const child of repo.addIssues(2, { parent: repo.addIssue() })) child.close();
  expect(await cliNext()).toBeUndefined();
});

test("Renovate's dashboard is passed over", async () => {
  const { repo, cliNext } = await empty();
  repo.addIssue({ title: 'Dependency Dashboard', author: 'renovate[bot]', labels: ['dependencies'] });
  repo.addIssue();
  expect(await cliNext()).toBe(2);
});

test("a maintainer's wontfix does not let a stranger's issue in", async () => {
  const { repo, cliNext } = await empty();
  repo.addIssue({ author: 'stranger' }).label('wontfix');
  expect(await cliNext()).toBeUndefined();
});

test("a stranger's issue that is rewritten after its label waits to be labelled again", async () => {
  const { sim, repo, cliNext } = await empty();
  const issue = repo.addIssue({ author: 'stranger', labels: ['agent'], triagedBy: 'maintainer' });
  sim.advance({ minutes: 5 });
  issue.edit({ body: 'Something else altogether.' }, 'stranger');
  expect(await cliNext()).toBeUndefined();
  sim.advance({ minutes: 5 });
  issue.unlabel('agent');
  issue.label('agent');
  expect(await cliNext()).toBe(1);
});

test("a stranger's issue stays let in after 50 claims and releases", async () => {
  const { sim, repo, cliNext } = await empty();
  repo.addIssue({ author: 'stranger', labels: ['agent'], triagedBy: 'maintainer' });
  const holder = agent(repo, 'a');
  for (let turn = 0; turn < 50; turn++) {
    await holder.claim();
    await holder.release();
    sim.advance({ minutes: 10 });
  }
  expect(await cliNext()).toBe(1);
});

test('with no work, next says on stderr how many issues it passed over for each reason', async () => {
  const { repo, cli } = await empty();
  repo.addIssues(3, { labels: ['question'] });
  repo.addIssues(2, { author: 'stranger' });
  repo.addIssue({ body: 'Depends on #1' });
  expect(await cli(['next'])).toMatchObject({
    code: 3,
    stdout: '',
    stderr: expect.stringContaining('Passed over: 3 with a skip label, 2 by outsiders, 1 blocked.'),
  });
});

test('retry exits 4 on an issue that is held', async () => {
  const { repo, cli } = await bundleStage();
  await agent(repo, 'a').claim();
  expect(await cli(['retry', '1'])).toMatchObject({ code: 4, stderr: expect.stringContaining('is held by') });
});
