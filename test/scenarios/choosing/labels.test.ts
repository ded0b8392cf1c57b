import { expect, test } from 'vitest';
import { agent, recordOf, stage } from '../../harness/stage.js';
import { VirtualWorld } from '../../runner/virtual.js';
import { toReview } from '../rework/scenery.js';

const OPT_IN = { scope: { labels: [], optIn: true } };

/** #1 has no label, #2 has `agent`, #3 has `agent` and `bug`, and #4 has `bug`. */
function backlog(settings?: string) {
  const made = stage({ settings });
  for (const labels of [['Agent'], ['Agent', 'bug'], ['bug']])
    made.repo.addIssue({ labels, milestone: 'v1' });
  return made;
}

test.each([
  [undefined, {}, [1, 2, 3, 4]],
  ['labels: [agent]', {}, [2, 3]],
  ['labels: AGENT', { labels: 'bug' }, [3]],
  ['labels: agent, bug', {}, [3]],
  ['labels: [b*]', { milestone: 'v1' }, [3, 4]],
])('under the settings %j, next with %j takes %j', async (settings, inputs, taken) => {
  expect(await backlog(settings).drain(inputs)).toEqual(taken);
});

test.each([
  [undefined, {}, [2, 3]],
  [undefined, { labels: ['bug'] }, [3, 4]],
  [undefined, { milestone: 'v1' }, [2, 3, 4]],
  ['labels: [bug]', {}, [3, 4]],
])('under the settings %j, a caller that opts in with %j takes %j', async (settings, asked, taken) => {
  const { repo } = backlog(settings);
  expect(await agent(repo, 'a').next({ scope: { ...OPT_IN.scope, ...asked }, count: 9 })).toEqual(taken);
});

test.each(['label: agent', 'label: Agent', 'label: ready\nlabels: [ready]'])(
  '%j is refused, with what was meant',
  async (settings) => {
    await expect(backlog(settings).command('next')).rejects.toThrow(
      /put on a claimed issue.*write labels: \[/,
    );
  },
);

test('status and unselectable-work follow the setting, and next says how to choose an issue', async () => {
  const { repo, command, unselectable } = backlog('labels: [agent]');
  for (const number of [1, 2, 3]) repo.issue(number).label('blocked');
  expect(Object.keys(await unselectable())).toEqual(['2', '3']);
  expect((await command('status')).text).toContain('Only issues with the label agent are taken.');
  expect((await command('status', { issue: 4 })).text).toContain('it lacks the label agent');
  expect((await stage({ settings: 'labels: [agent]' }).command('next')).shortfall.message).toContain(
    '--add-label agent',
  );
});

test('20 labelled issues among 1,000 cost no more requests than a plain backlog', async () => {
  const cost = async (settings) => {
    const { sim, repo } = stage({ settings, issues: 980 });
    repo.addIssues(20, { labels: ['agent'] });
    const [number] = await agent(repo, 'a').next();
    return [number, sim.log.entries.length];
  };
  const [, plain] = await cost('continuations: 1');
  expect(await cost('labels: [agent]')).toEqual([981, plain]);
  expect(await cost('labels: [ag*]')).toEqual([981, plain + 2]);
});

test("a rework needs no label, and an outsider's issue that was named gets one", async () => {
  const { repo } = stage({ issues: 0, settings: 'labels: [agent]\nmax-reworks: 1' });
  repo.addIssue({ author: 'stranger' });
  (await toReview(repo)).check('unit', 'failure');
  expect(await agent(repo, 'b').next(OPT_IN)).toEqual([1]);
});

test('a chain is not continued once its label is off, and nothing is counted', async () => {
  const { repo, issue, newcomer, successor } = stage();
  issue.label('agent');
  const first = newcomer();
  await first.next(OPT_IN);
  first.work();
  expect(await first.finish()).toMatchObject({ decision: 'continue' });
  issue.unlabel('agent');
  expect(await successor().next(OPT_IN)).toEqual([]);
  expect(recordOf(repo)).toMatchObject({ ending: { cause: 'deselected' }, tally: { failures: 0 } });
  expect([recordOf(repo).tally.fruitless, issue.labels]).toEqual([undefined, []]);
});

test('a skip label stops a supervised agent within two minutes, and the loss of a label that did not select it does not', async () => {
  const world = new VirtualWorld();
  const issue = world.repo.issue(1);
  issue.label('agent');
  const job = world.computer().run(1);
  await world.pass({ minutes: 1 });
  issue.unlabel('agent');
  await world.pass({ minutes: 9 });
  expect(job.agent.state).toBe('working');
  issue.label('blocked');
  await world.pass({ minutes: 2 });
  expect([job.agent.state, job.end.decision]).toEqual(['stopped', 'release']);
  expect(recordOf(world.repo)).toMatchObject({ ending: { cause: 'skip-label', count: 'uncounted' } });
});
