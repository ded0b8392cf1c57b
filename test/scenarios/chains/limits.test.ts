import { describe, expect, test } from 'vitest';
import { commentOn, labelEvents, recordOf, stage } from '../../harness/stage.js';

/** Ends one 20-minute run with progress for each ending, for as long as the chain goes on. */
async function chainOf(flags, endings) {
  const { repo, working, successor } = stage({ flags });
  const decisions = [];
  let agent = await working();
  for (const ending of endings) {
    const { decision } = await agent.finish({ outcome: 'max-turns', ...ending });
    decisions.push(decision);
    if (decision !== 'continue') break;
    agent.run.complete('failure');
    agent = successor();
    await agent.next();
    agent.work();
  }
  return { repo, decisions };
}

const times = (count, ending = {}) => Array(count).fill(ending);
const spent = (agentSessionId, costUsd) => ({ report: { agentSessionId, costUsd, usedTools: true } });

test.each([
  [{}, 0, 'allows no further run'],
  [{ continuations: 3 }, 3, 'continuations are used up'],
  [{ continuations: 9, 'chain-deadline': '50m' }, 2, 'chain-deadline of 50m has passed'],
])('%j continues %i times', async (flags, count, why) => {
  const { repo, decisions } = await chainOf(flags, times(9));
  expect(decisions).toEqual([...times(count, 'continue'), 'release']);
  expect([commentOn(repo), recordOf(repo).ending.rung]).toEqual([expect.stringContaining(why), 5]);
  expect(labelEvents(repo)).toEqual(['labeled', 'unlabeled']);
  expect(recordOf(repo).tally.failures).toBe(1);
});

test('a chain keeps the limits that it was claimed under when the settings file changes', async () => {
  const { repo, working } = stage({ flags: {} });
  repo.setFile('.github/claims.yml', 'continuations: 1');
  const agent = await working();
  repo.setFile('.github/claims.yml', 'continuations: 0');
  expect((await agent.finish()).decision).toBe('continue');
});

describe('chain-budget', () => {
  const flags = { continuations: 9, 'chain-budget': 10, 'assumed-cost': 0 };

  test.each([
    [
      'one resumed agent session counts once',
      [spent('a', 4), spent('a', 8), spent('a', 9), spent('a', 11)],
      11,
    ],
    ['separate agent sessions add up', [spent('a', 4), spent('b', 4), spent('c', 4)], 12],
    ['a new session adds to a resumed one', [spent('a', 3), spent('a', 6), spent('b', 4)], 10],
    ['a run with no file forgets nothing', [spent('a', 6), {}, spent('a', 7), spent('a', 10)], 10],
    ['a run with no result forgets nothing', [spent('a', 6), spent('a'), spent('a', 7), spent('a', 10)], 10],
  ])('%s', async (_, endings, total) => {
    const { repo, decisions } = await chainOf(flags, endings);
    expect(decisions).toEqual([...times(endings.length - 1, 'continue'), 'release']);
    expect(commentOn(repo)).toContain('chain-budget is used up');
    expect(recordOf(repo).ending.cost.usd).toBe(total);
  });
});

describe('decision', () => {
  const CONTINUE = { decision: 'continue', outcome: 'success' };

  test('continue has no limit until the user sets one', async () => {
    expect((await chainOf({}, times(4, CONTINUE))).decisions).toEqual(times(4, 'continue'));
  });

  test.each([
    [{ continuations: 0 }, 0],
    [{ continuations: 2 }, 2],
    [{ 'chain-deadline': '30m' }, 1],
    [{ 'chain-budget': 5 }, 2],
  ])('continue obeys %j', async (flags, count) => {
    const { decisions } = await chainOf(flags, times(5, { ...CONTINUE, ...spent(undefined, 2) }));
    expect(decisions).toEqual([...times(count, 'continue'), 'release']);
  });

  test('release overrides progress and an open pull request', async () => {
    const { repo, working } = stage();
    const agent = await working();
    repo.openPull({ head: 'fix', closes: 1 });
    expect((await agent.finish({ decision: 'release' })).decision).toBe('release');
    expect(repo.issue(1).labels).toEqual([]);
    expect(repo.dispatches).toEqual([]);
  });

  test('continue does not outlive the issue', async () => {
    const { repo, working } = stage();
    const agent = await working();
    repo.issue(1).close();
    expect((await agent.finish(CONTINUE)).why).toMatch(/rung 1/);
    expect(repo.issue(1).labels).toEqual([]);
  });
});
