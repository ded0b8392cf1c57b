import { describe, expect, test } from 'vitest';
import { AGENT_SESSION, conversation, executionFile, FORMS, SUCCESS } from '../agents/messages.js';
import {
  branchOf,
  heldBy,
  historyOf,
  labelEvents,
  recordOf,
  RELEASED,
  showing,
  successorIn,
} from '../harness/inspect.js';
import { world } from '../harness/world.js';
import { oldBundles } from './old-bundles.js';

const oldIn = oldBundles();

const costing = (usd: number, fields = {}) =>
  executionFile(FORMS.array(conversation({ total_cost_usd: usd, ...fields })));

async function succeeding(running) {
  const result = await running;
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result;
}

/** One release as a user would drive it. Every command must succeed, and is followed by ten quiet minutes. */
function driver({ sim }, { cli, action }) {
  const then = async (running) => {
    const result = await succeeding(running);
    sim.advance({ minutes: 10 });
    return result;
  };
  return {
    cli,
    /** Gives the command's JSON. */
    run: async (line: string, ...rest: string[]) =>
      JSON.parse((await then(cli([...line.split(' '), ...rest, '--json']))).stdout),
    step: (inputs, options?) => then(action(inputs, options)),
  };
}

async function fleet(issues = 1) {
  const made = await world();
  made.repo.addIssues(issues);
  return { ...made, old: driver(made, oldIn(made)), today: driver(made, made) };
}

/** Each leaves an issue in one state, with a session of the state's name. */
const leave = {
  reserved: (_, by, issue = 1) => by.run(`reserve ${issue} --session reserved`),
  async working(_, by, issue = 1) {
    return (await by.step({ command: 'claim', issue, session: 'working' })).job;
  },
  async handoff({ repo }, by, issue = 1) {
    const { job } = await by.step({ command: 'claim', issue, session: 'handoff', continuations: 2 });
    repo.push(branchOf(issue));
    await by.step({ command: 'finish', 'execution-file': costing(1.25) }, { job });
    job.run.complete('success');
    return job;
  },
  async review({ repo }, by, issue = 1) {
    await by.run(`claim ${issue} --session review`);
    repo.push(branchOf(issue));
    const pull = repo.openPull({ head: branchOf(issue), closes: [issue] });
    await by.run(`finish ${issue} --session review --execution-file`, costing(12.5, SUCCESS));
    return pull;
  },
  async free(_, by, issue = 1) {
    await by.run(`claim ${issue} --session free`);
    await by.run(`finish ${issue} --session free --execution-file`, costing(2));
  },
};
const STATES = Object.keys(leave);

describe('what the old bundles wrote', () => {
  test('shows in status as it did, in all five states, with its chains and cost', async () => {
    const made = await fleet(5);
    const { repo, old, today } = made;
    for (const [at, state] of STATES.entries()) await leave[state](made, old, at + 1);
    const stored = () => STATES.map((_, at) => recordOf(repo, at + 1));
    expect(stored()).toMatchObject(STATES.map((state) => ({ v: 1, state })));
    const before = stored();

    const board = async (by) =>
      (await by.run('status')).claims.map(({ issue, state, session, continuation, runId, settlement }) => ({
        issue,
        state,
        session,
        continuation,
        runId,
        settlement,
      }));
    const shown = await board(today);
    expect(shown.map(({ state }) => state)).toEqual(STATES.slice(0, -1));
    expect(shown).toEqual(await board(old));

    const chains = [
      { state: 'reserved', costUsd: null },
      { state: 'working', costUsd: null, runs: [before[1].run.id] },
      { state: 'handoff', costUsd: 1.25, continuations: 1, agentSessionId: AGENT_SESSION },
      { state: 'review', costUsd: 12.5, rung: 3, why: 'rung 3: success', pullRequest: 6 },
      { state: 'ended', costUsd: 2, rung: 5, why: before[4].reason },
    ];
    for (const [at, state] of STATES.entries()) {
      const chain = chains[at];
      const status = await today.run(`status ${at + 1}`);
      expect(status).toMatchObject({
        claim: { state },
        costUsd: chain.costUsd,
        chains: [{ session: state, ...chain }],
      });
      expect(status.history.map(({ event, reason }) => [event, reason])).toEqual(
        historyOf(repo, at + 1).map(({ event, reason }) => [event, reason]),
      );
    }
    expect(stored()).toEqual(before);
  });

  test('a reservation keeps rivals out, and starts', async () => {
    const made = await fleet();
    const { repo, old, today } = made;
    await leave.reserved(made, old);
    const { policy } = recordOf(repo);
    expect((await today.cli(['claim', '1', '--session', 'rival'])).code).toBe(4);
    await today.run('start 1 --session reserved');
    expect(recordOf(repo)).toMatchObject({ v: 2, event: 'start', policy });
    expect(showing(repo)).toEqual(heldBy('reserved'));
  });

  test('a working claim is finished by a later step of its job', async () => {
    const made = await fleet();
    const { repo, old, today } = made;
    const job = await leave.working(made, old);
    await today.step({ command: 'finish', 'execution-file': costing(3) }, { job });
    expect(showing(repo)).toEqual(RELEASED);
    expect(recordOf(repo)).toMatchObject({
      v: 2,
      total: { usd: 3, unpricedRuns: 0 },
      ending: { session: 'working', outcome: 'max-turns', count: 'failure', runs: [job.run.id] },
    });
  });

  test('a working claim is kept while its run lives, and settled when it dies', async () => {
    const made = await fleet();
    const { repo, old, today } = made;
    const job = await leave.working(made, old);
    await today.run('sweep');
    expect(recordOf(repo)).toMatchObject({ v: 1, state: 'working' });
    job.run.complete('failure');
    await today.run('sweep');
    expect(showing(repo)).toEqual(RELEASED);
    expect(recordOf(repo)).toMatchObject({ v: 2, tally: { failures: 1 }, total: { unpricedRuns: 1 } });
  });

  test('a handoff resumes with its session, continuation, cost and agent session', async () => {
    const made = await fleet(2);
    const { repo, old, today } = made;
    const first = await leave.handoff(made, old, 2);
    const { outputs, job } = await today.step({ command: 'next' }, { run: successorIn(repo).begin() });
    expect(outputs).toMatchObject({
      issue: '2',
      session: 'handoff',
      resumed: 'true',
      continuation: '1',
      'agent-session-id': AGENT_SESSION,
    });
    expect(recordOf(repo, 2)).toMatchObject({ v: 2, policy: { continuations: 2 }, total: { usd: 1.25 } });
    expect(labelEvents(repo, 2)).toEqual(['labeled']);

    // The resumed agent session reports a total that includes the first run's.
    await today.step({ command: 'finish', 'execution-file': costing(4) }, { job });
    expect(showing(repo, 2)).toEqual(RELEASED);
    expect(await today.run('status 2')).toMatchObject({
      costUsd: 4,
      chains: [
        { session: 'handoff', cause: 'no-progress', continuations: 1, runs: [first.run.id, job.run.id] },
      ],
    });
  });

  test('a review ends with its merge, and keeps its cost in the archive', async () => {
    const made = await fleet();
    const { sim, repo, old, today } = made;
    const pull = await leave.review(made, old);
    pull.merge();
    sim.advance({ minutes: 20 });
    await today.run('sweep');
    expect([repo.refs('refs/claims/'), repo.issue(1).labels]).toEqual([[], []]);
    expect(await today.run('status 1')).toMatchObject({
      costUsd: 12.5,
      chains: [{ state: 'ended', cause: 'merged', pullRequest: pull.number, agentSessionId: AGENT_SESSION }],
    });
  });

  test('a free record is claimed with its tally, its cost and its comment', async () => {
    const made = await fleet();
    const { repo, old, today } = made;
    await leave.free(made, old);
    await today.run('claim 1 --session new');
    expect(showing(repo)).toEqual(heldBy('new'));
    expect(recordOf(repo)).toMatchObject({ v: 2, tally: { failures: 1 }, total: { usd: 2 } });
  });

  describe('several chains', () => {
    async function claimedAfterTwo() {
      const made = await fleet();
      await leave.free(made, made.old);
      await leave.free(made, made.old);
      await made.today.run('claim 1 --session new');
      return made;
    }

    test('all show in status, and add up', async () => {
      const { today } = await claimedAfterTwo();
      expect(await today.run('status 1')).toMatchObject({
        costUsd: 4,
        chains: [{ costUsd: 2 }, { costUsd: 2 }, { session: 'new', costUsd: null }],
      });
    });

    test('are all in the total, although a version 1 record holds only the last', async () => {
      expect(recordOf((await claimedAfterTwo()).repo).total.usd).toBe(4);
    });
  });
});

describe('the old bundles', () => {
  test('treat a new record as held, in all five states and at any age', async () => {
    const made = await fleet(6);
    const { sim, repo, old, today } = made;
    for (const [at, state] of STATES.entries()) await leave[state](made, today, at + 1);
    const stored = () => STATES.map((_, at) => [recordOf(repo, at + 1), showing(repo, at + 1)]);
    const before = stored();
    expect(before.map(([record]) => record)).toMatchObject(STATES.map((state) => ({ v: 2, state })));
    sim.advance({ days: 40 });

    for (const [at, session] of STATES.entries()) {
      expect(await old.cli(['claim', `${at + 1}`, '--session', session])).toMatchObject({
        code: 4,
        stderr: expect.stringContaining('needs a newer issue-claims'),
      });
    }
    expect((await old.run('next --count 6')).issues).toEqual([6]);
    await old.run('sweep');
    expect(stored()).toEqual(before);
  });

  test('do not delete the new record of a closed issue, and ignore the archive', async () => {
    const made = await fleet();
    const { repo, old, today } = made;
    await leave.free(made, today);
    repo.issue(1).close();
    await old.run('sweep');
    expect(recordOf(repo)).toMatchObject({ v: 2, state: 'free' });

    await today.run('sweep');
    const archive = repo.refs('refs/archived-claims/');
    expect(archive).toEqual(Array(2).fill(expect.stringMatching(/^refs\/archived-claims\//)));
    await old.run('sweep');
    expect(await old.run('status')).toEqual({ claims: [] });
    expect(repo.refs('refs/archived-claims/')).toEqual(archive);
    expect(repo.refs('refs/claims/')).toEqual([]);

    repo.issue(1).reopen();
    await old.run('claim 1 --session old');
    expect(await today.run('status 1')).toMatchObject({
      costUsd: 2,
      chains: [{ session: 'free' }, { session: 'old', state: 'working' }],
    });
  });
});

test('three chains of version 1 all count against issue-budget, and only once', async () => {
  const { repo, old, today } = await fleet();
  for (const session of ['a', 'b', 'c']) {
    await old.run(`claim 1 --session ${session} --max-failures 9`);
    await old.run(`finish 1 --session ${session} --outcome failure --execution-file`, costing(7));
  }
  repo.setFile('.github/claims.yml', 'issue-budget: 20\n');
  expect(await today.cli(['next'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('1 over budget'),
  });
  expect(await today.cli(['claim', '1'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('$21.00 of $20.00'),
  });

  repo.setFile('.github/claims.yml', 'issue-budget: 30\n');
  await today.run('claim 1 --session d');
  expect(recordOf(repo).chain.leftUsd).toBe(9);
  await today.run('finish 1 --session d --outcome failure --cost 1');
  expect(recordOf(repo)).toMatchObject({ total: { usd: 22 }, tally: { usd: 22 } });
  expect((await today.run('status 1')).costUsd).toBe(22);
});
