// What runs cost, and which later chain may go on with the agent's own session.
import { expect, test } from 'vitest';
import { fixtureOf } from '../../agents/recordings.js';
import { agent, branchOf, recordOf, runner, stage } from '../../harness/stage.js';
import { atWork, runOnce } from './scenery.js';

const ID = 'thread-7';

/** A session at a terminal, each of whose runs pushes and then finishes with the given inputs. */
async function chainOf(runs: object[], settings = '') {
  const { repo, command } = stage({ settings: `continuations: 9\n${settings}` });
  const holder = agent(repo, 'a');
  await holder.claim();
  const decisions = [];
  const messages = [];
  for (const inputs of runs) {
    holder.work();
    const finished = await command('finish', { issue: 1, session: 'a', outcome: 'max-turns', ...inputs });
    decisions.push(finished.json.decision);
    messages.push(finished.messages);
  }
  return { decisions, said: messages.join('\n'), status: (await command('status', { issue: 1 })).json };
}

test.each([
  ['costs add up', [{ cost: 4 }, { cost: '$1.50' }], { costUsd: 5.5, unpricedRuns: 0 }],
  [
    '--cost is of one run, even in one agent session',
    [4, 5].map((cost) => ({ cost, 'agent-session-id': ID })),
    { costUsd: 9, chains: [{ agentSessionId: ID }] },
  ],
  ['a cost of zero is known', [{ cost: 0 }], { costUsd: 0, unpricedRuns: 0 }],
  ['no cost is unknown', [{}, {}], { costUsd: null, unpricedRuns: 2, assumedUsd: 10 }],
  ['the two are kept apart', [{ cost: 2 }, {}], { costUsd: 2, unpricedRuns: 1, assumedUsd: 5 }],
  [
    '--cost overrides the file',
    [{ cost: 3, 'execution-file': fixtureOf({ agent: 'claude', name: 'max-turns' }) }],
    { costUsd: 3 },
  ],
])('%s', async (_, runs, expected) => {
  expect((await chainOf(runs)).status).toMatchObject(expected);
});

test.each([
  ['5', ['continue', 'release']],
  ['10', ['release']],
  ['0', ['continue', 'continue', 'continue']],
])('with assumed-cost: %s, a chain-budget of 10 gives %j', async (assumed, expected) => {
  const runs = expected.map(() => ({}));
  expect((await chainOf(runs, `chain-budget: 10\nassumed-cost: ${assumed}\n`)).decisions).toEqual(expected);
});

test.each(['codex', 'gemini'])(
  'the tokens of %s are kept, and no dollars is no cause to warn',
  async (name) => {
    const file = fixtureOf({ agent: name, name: 'success' });
    const { status, said } = await chainOf([{ outcome: 'success', 'execution-file': file }]);
    expect(status).toMatchObject({ costUsd: null, tokens: { input: 200, output: 40 } });
    expect(said).toMatch(/^#1: release \(.*\)\.$/);
  },
);

test.each([
  ['a false start', 1, undefined],
  ['a run of 20 minutes', 20, 5],
])('%s that dies is assumed to have cost: %s', async (_, minutes, assumedUsd) => {
  const { repo, operator } = stage();
  (await atWork(repo, { minutes })).run.complete('failure');
  await operator.sweep();
  expect(recordOf(repo).total).toEqual({ unpricedRuns: 1, assumedUsd });
});

test.each([
  ['an outage', 'outage', 'agent.yml', ID],
  ['an outage, in another pool', 'outage', 'other.yml', undefined],
  ['a review', 'success', 'agent.yml', ID],
  ['a review, in another pool', 'success', 'other.yml', undefined],
  ['a failure', 'failure', 'agent.yml', undefined],
])("a chain after %s gets the agent's session, or does not", async (_, outcome, workflow, expected) => {
  const { sim, repo, command } = stage();
  const during = () => outcome === 'success' && repo.openPull({ head: branchOf(1) });
  await runOnce(repo, { outcome, report: { agentSessionId: ID } }, { during });
  sim.advance({ hours: 1 });
  const { json } = await command('claim', { issue: 1 }, { run: repo.startRun({ workflow }) });
  expect(json.agentSessionId).toBe(expected);
});

test("an agent session's running totals are counted once across chains", async () => {
  const { sim, repo } = stage();
  for (const [outcome, costUsd] of [
    ['outage', 4],
    ['outage', 7],
    ['failure', 9],
  ] as const) {
    const tokens = { input: costUsd * 100, output: costUsd };
    await runOnce(repo, {
      outcome,
      report: { agentSessionId: ID, costUsd, tokens, tokensAreOfSession: true },
    });
    sim.advance({ hours: 1 });
  }
  expect(recordOf(repo)).toMatchObject({
    ending: { cost: { usd: 2 } },
    total: { usd: 9, tokens: { input: 900, output: 9 } },
  });
});

test('a later chain that starts a new agent session pays all of its cost', async () => {
  const { sim, repo } = stage();
  await runOnce(repo, { outcome: 'outage', report: { agentSessionId: ID, costUsd: 4 } });
  sim.advance({ hours: 1 });
  await runOnce(repo, { outcome: 'failure', report: { agentSessionId: 'another', costUsd: 6 } });
  expect(recordOf(repo).total.usd).toBe(10);
});

test('a finish that is repeated adds no cost', async () => {
  const { repo } = stage();
  const holder = runner(repo, 'a');
  await holder.claim();
  for (let turn = 0; turn < 2; turn++) await holder.finish({ outcome: 'failure', report: { costUsd: 3 } });
  expect(recordOf(repo).total.usd).toBe(3);
});
