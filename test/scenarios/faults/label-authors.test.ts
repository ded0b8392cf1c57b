import { describe, expect, test } from 'vitest';
import { agent, heldBy, LABEL, recordOf, RELEASED, runner, showing, stage } from '../../harness/stage.js';

describe.each([undefined, 'harsh'])(
  'a stalled claimant adds the label after the release, and dies (lag: %s)',
  (lag) => {
    async function lateLabel({ local = false, meanwhile = () => undefined } = {}) {
      const made = stage({ lag });
      const { sim, repo, issue, operator } = made;
      const a = (local ? agent : runner)(repo, 'a', {
        token: local ? sim.personToken() : repo.actionsToken(),
      });
      const write = { token: a.token, graphql: 'addLabelsToLabelable' };
      const stall = sim.faults.hold(write);
      const claiming = a.claim().catch(() => undefined);
      await stall.arrived;
      a.run?.complete('failure');
      sim.advance({ hours: 3 });
      await meanwhile(made);
      expect(await operator.sweep()).toEqual({ 1: 'release' });
      sim.advance({ minutes: 5 });
      sim.onLabelChange(() => sim.identities.revoke(a.token));
      stall.release();
      await claiming;
      expect(issue.labels).toEqual([LABEL]);
      return made;
    }

    test.each([false, true])("the next sweep clears it (with a person's token: %s)", async (local) => {
      const { issue, operator } = await lateLabel({ local });
      expect(await operator.sweep()).toEqual({ 1: 'leftover' });
      expect(issue.labels).toEqual([]);
    });

    test.each(['next', 'claim'])('%s takes the issue', async (command) => {
      const { sim, repo } = await lateLabel();
      sim.advance({ minutes: 5 });
      await agent(repo, 'b')[command]();
      expect(showing(repo)).toMatchObject({ session: 'b', labels: [LABEL] });
    });

    test('it is cleared although the comment has been edited since', async () => {
      const { sim, issue, operator } = await lateLabel();
      sim.advance({ minutes: 5 });
      for (const comment of issue.comments) comment.edit('Tidied.\n\n<!-- issue-claims {"state":"free"} -->');
      sim.advance({ minutes: 5 });
      await operator.sweep();
      expect(issue.labels).toEqual([]);
    });

    test('it is cleared from an issue that was closed and archived meanwhile', async () => {
      const { sim, repo, issue, operator } = await lateLabel({ meanwhile: ({ issue }) => issue.close() });
      sim.advance({ minutes: 5 });
      await operator.sweep();
      expect([issue.labels, repo.refs('refs/claims/')]).toEqual([[], []]);
    });

    test('on an issue that takes no comments it is reported, and left', async () => {
      const { issue, operator } = await lateLabel({ meanwhile: ({ issue }) => issue.lock() });
      expect(await operator.sweep()).toEqual({ 1: 'manual' });
      expect(issue.labels).toEqual([LABEL]);
    });
  },
);

test.each([0, 1, 5, 600])(
  "a person's label, %i s after a release with their own token, stays",
  async (seconds) => {
    const { sim, repo, issue, operator } = stage();
    const a = agent(repo, 'a');
    await a.claim();
    await a.release();
    sim.advance({ seconds });
    issue.label(LABEL);
    expect(await operator.sweep()).toEqual({ 1: 'manual' });
    expect(await agent(repo, 'b').next()).toEqual([]);
  },
);

test("a bot with a person's token removes the label after each failed run: the issue is parked after three", async () => {
  const { sim, repo, issue, operator } = stage();
  for (let turn = 0; turn < 3; turn++) {
    const worker = runner(repo, `session-${turn}`);
    expect(await worker.next()).toEqual([1]);
    sim.advance({ minutes: 20 });
    worker.run.complete('failure');
    issue.unlabel(LABEL);
    sim.advance({ minutes: 1 });
    await operator.sweep();
  }
  expect(issue.labels).toEqual(['needs:human']);
});

describe('a removal that cannot be attributed keeps the claim', () => {
  async function unlabelled(prepare) {
    const made = stage();
    prepare(made);
    await agent(made.repo, 'a', { token: made.repo.actionsToken() }).claim();
    made.sim.advance({ minutes: 20 });
    made.issue.unlabel(LABEL);
    return made;
  }

  test('on an issue with no status comment', async () => {
    const { repo, operator } = await unlabelled(({ issue }) => issue.lock());
    expect(await operator.sweep()).toEqual({ 1: 'keep' });
    expect(showing(repo)).toMatchObject({ state: 'working', labels: [LABEL] });
  });

  test('while the comments cannot be read', async () => {
    const { sim, repo, operator } = await unlabelled(() => undefined);
    sim.faults.fail({ graphql: 'userContentEdits', times: 'forever' });
    expect(await operator.sweep()).toEqual({ 1: 'unknown' });
    expect(recordOf(repo).state).toBe('working');
  });
});

describe('the label is renamed, on GitHub and in the settings, during a claim', () => {
  async function renamed() {
    const made = stage();
    const holder = runner(made.repo, 'a');
    await holder.claim();
    made.sim.advance({ minutes: 10 });
    made.repo.renameLabel(LABEL, 'wip');
    made.repo.setFile('.github/claims.yml', 'label: wip\n');
    return { ...made, holder };
  }

  test.each([
    ['finish', ({ holder }) => holder.finish({ outcome: 'failure' })],
    ['release', ({ holder }) => holder.release()],
    ['a sweep', ({ holder, operator }) => (holder.run.complete('failure'), operator.sweep())],
  ])('%s brings the issue back', async (_, end) => {
    const made = await renamed();
    await end(made);
    expect(showing(made.repo)).toEqual(RELEASED);
    expect(await agent(made.repo, 'b').next()).toEqual([1]);
  });

  test('a dry run of next sees that it would come back', async () => {
    const { repo, holder } = await renamed();
    holder.run.complete('failure');
    expect(await agent(repo, 'b').next({ dryRun: true })).toEqual([1]);
  });

  test('the old name is not put back meanwhile', async () => {
    const { repo, holder, operator } = await renamed();
    await operator.sweep();
    await holder.renew();
    expect(showing(repo)).toEqual({ ...heldBy('a'), labels: ['wip'] });
  });
});

test("a claim under a label of its own leaves a person's in-progress alone", async () => {
  const { sim, repo, issue } = stage();
  issue.label(LABEL);
  sim.advance({ minutes: 5 });
  await agent(repo, 'a', { flags: { label: 'mine' } }).claim();
  sim.advance({ minutes: 5 });
  issue.unlabel('mine', 'labeler[bot]');
  await agent(repo, 'a').release();
  expect(issue.labels).toEqual([LABEL]);
});
