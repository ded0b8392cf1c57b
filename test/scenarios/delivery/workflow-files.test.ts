import { expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import {
  agent,
  BRANCH,
  CI,
  cloneOf,
  commentOn,
  DELIVER,
  deliveryStage,
  filesOn,
  inJob,
  recordOf,
} from './stage.js';

const PROPOSED = '.github/proposed-workflows/ci.yml';

const sideBranches = (repo) =>
  repo.git
    .refs('refs/heads/')
    .flatMap(({ name }) => (name.startsWith(`refs/heads/${BRANCH}-`) ? name.slice(11) : []));

/** A holder whose token is a run's, with an ordinary commit made. */
async function working(arrange = (repo) => void repo.setFile(CI, 'one')) {
  const made = await deliveryStage();
  arrange(made.repo);
  const holder = await made.worker('a', { token: made.repo.actionsToken() });
  await holder.take();
  await holder.clone.commit({ 'a.txt': 'work' });
  return { ...made, holder, clone: holder.clone };
}

/** Runs the commands that a problem gives in a person's clone, and gives the ID of the files that result. */
async function follow(made, problem: string) {
  const person = await cloneOf(made);
  for (const command of /run: (.*)\. Then/.exec(problem)[1].split(' && '))
    await person.git(...command.match(/"[^"]*"|\S+/g).slice(1));
  return person.git('rev-parse', '@{upstream}^{tree}');
}

test('work that changes a workflow is saved beside the branch, explained, and not paid for again', async () => {
  const { sim, repo, clone, step, action, tip } = await inJob();
  const head = await clone.commit({ [CI]: 'mine' });
  Object.assign(sim.lag, { refs: 2, issueLists: 12 });
  expect(await step({ ...DELIVER, cost: 2 })).toMatchObject({ code: 1, outputs: { decision: 'release' } });
  const [side] = sideBranches(repo);
  expect(filesOn(repo, side)).toEqual({ ...filesOn(repo, 'main'), 'a.txt': 'work', [PROPOSED]: 'mine' });
  expect([tip(), repo.pulls, recordOf(repo).total.usd]).toEqual([undefined, [], 2]);
  expect([await clone.head(), await clone.git('status', '--porcelain')]).toEqual([head, '']);
  expect(commentOn(repo)).toMatch(
    new RegExp(`"workflows".*${side}.*git mv.*Parked since its work changes workflows`),
  );
  sim.advance({ minutes: 600 });
  expect((await action({ command: 'next' })).outputs.claimed).toBe('false');
});

test.each([
  ['adds the first workflow', ({ clone }) => clone.write({ [CI]: 'mine' }), () => undefined],
  ['deletes the last', ({ clone }) => clone.git('rm', CI)],
  ['renames one', ({ clone }) => clone.git('mv', CI, '.github/workflows/prüfen "it".yml')],
  ['uses the name of the other folder', ({ clone }) => clone.write({ [CI]: 'mine', [PROPOSED]: 'notes' })],
  [
    'changes one that the default branch has changed too',
    ({ clone, repo }) => (clone.write({ [CI]: 'mine' }), repo.setFile(CI, 'two')),
  ],
  ['has pushed before', async ({ clone, holder }) => (await holder.push(), clone.write({ [CI]: 'mine' }))],
  [
    'may push only one ref at a time',
    ({ clone, repo }) => ((repo.mostRefsInPush = 1), clone.write({ [CI]: 'mine' })),
  ],
  [
    'conflicts with new commits on the branch',
    ({ clone, repo }) => (clone.write({ [CI]: 'mine' }), repo.push(BRANCH, { files: { 'a.txt': 'theirs' } })),
  ],
])(
  "where the agent %s, the commands in the comment give exactly the agent's files",
  async (_, act, arrange) => {
    const made = await working(arrange);
    await act(made);
    const { problem, branch } = await made.holder.deliver();
    expect(sideBranches(made.repo)).toEqual([branch]);
    expect(await follow(made, problem)).toBe(await made.clone.git('rev-parse', 'HEAD^{tree}'));
  },
);

test('a change that the agent has undone is refused for its history, and the work is saved whole', async () => {
  const { repo, holder, clone } = await working();
  await clone.commit({ [CI]: 'mine' });
  await clone.commit({ [CI]: 'one' });
  await expect(holder.push()).rejects.toThrow('permission "workflows"');
  const { branch, problem } = await holder.deliver();
  expect(filesOn(repo, branch)).toEqual({ ...filesOn(repo, 'main'), 'a.txt': 'work' });
  expect(problem).toContain('as one commit: open a pull request');
});

test.each([false, true])(
  "the chain's open pull request is told once that it lacks the work, and is not held for review, once (its answer lost: %s)",
  async (lost) => {
    const { sim, repo, holder, clone, tip } = await working();
    await holder.deliver();
    const before = tip();
    await clone.commit({ [CI]: 'mine' });
    await holder.deliver();
    sim.advance({ minutes: 1 });
    if (lost)
      sim.faults.reset(
        { where: ({ body }) => JSON.stringify(body ?? '').includes('lacks the latest') },
        { after: true },
      );
    await holder.end();
    expect([tip(), sideBranches(repo).length]).toEqual([before, 1]);
    expect(repo.issue(2).comments.map(({ body }) => body)).toEqual([
      expect.stringMatching(/lacks the latest work.*git mv/),
    ]);
    expect(recordOf(repo)).toMatchObject({ state: 'free', tally: { parked: true } });
  },
);

test.each([{ outcome: 'failure' }, { outcome: 'failure', decision: 'continue' }])(
  'after %j the issue is parked too, since another run would start without the work',
  async (ending) => {
    const { repo, holder, clone } = await working();
    clone.write({ [CI]: 'mine' });
    await holder.finish({ ...ending, delivery: await holder.deliver(false) }, 1);
    expect([recordOf(repo).state, sideBranches(repo).length]).toEqual(['free', 1]);
    expect(repo.issue(1).labels).toContain('needs:human');
  },
);

test('the record names the branch, though GitHub does not list it yet', async () => {
  const { sim, repo, holder, clone } = await working();
  clone.write({ [CI]: 'mine' });
  sim.advance({ minutes: 1 });
  sim.lag.refs = 10;
  await holder.end();
  expect([recordOf(repo).unharvested.branch]).toEqual(sideBranches(repo));
});

test('the saving is fenced', async () => {
  const { sim, repo, holder, clone } = await working();
  clone.write({ [CI]: 'mine' });
  const hold = sim.faults.hold({ path: '/git-receive-pack', nth: 2 });
  const delivering = holder.deliver();
  await hold.arrived;
  await agent(repo).release(1, { force: true });
  hold.release();
  await expect(delivering).rejects.toThrow(HeldError);
  expect(sideBranches(repo)).toEqual([]);
});

test('it is made again if a workflow changes on the default branch meanwhile', async () => {
  const { sim, repo, holder, clone } = await working();
  clone.write({ [CI]: 'mine' });
  sim.faults.add({ path: '/git-receive-pack', nth: 2 }, (_, proceed) => (repo.setFile(CI, 'two'), proceed()));
  expect(filesOn(repo, (await holder.deliver()).branch)).toMatchObject({ [CI]: 'two', [PROPOSED]: 'mine' });
});
