import { describe, expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import { historyOf, stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

const statesOf = (repo) => historyOf(repo).map(({ state }) => state);

test.each([
  { name: '#1', target: ['1'], neighbour: ['12'] },
  { name: 'key a-1', target: ['--key', 'a-1'], neighbour: ['--key', 'a-12'] },
])('a reservation of $name ages, goes stale and is cancelled', async ({ name, target, neighbour }) => {
  const { sim, repo, cli } = await world();
  repo.addIssue({ number: 1, title: 'demo fix stale refs' });
  repo.addIssue({ number: 12 });
  const probe = async (args) => {
    const { code, stdout } = await cli(['probe', ...args]);
    return [/^(?:SIGNAL .*\n)+VERDICT: (.*)\n$/.exec(stdout)?.[1], code];
  };
  const both = () => Promise.all([probe(target), probe(neighbour)]);
  const fresh = ['FRESH', 0];

  expect(await probe(target)).toEqual(fresh);
  expect(await cli(['reserve', ...target])).toMatchObject({ code: 0, stdout: `reserved ${name}\n` });
  sim.advance({ minutes: 61 });
  expect(await both()).toEqual([['CLAIMED', 4], fresh]);
  sim.advance({ minutes: 119 });
  expect(await both()).toEqual([['STALE-CLAIM', 4], fresh]);
  for (let time = 0; time < 2; time++) {
    expect(await cli(['cancel', ...target])).toMatchObject({ code: 0, stdout: `cancelled ${name}\n` });
  }
  expect(await probe(target)).toEqual(fresh);
  expect(repo.issue(1).labels).toEqual([]);
  expect(repo.dispatches).toEqual([]);
});

test('start --dispatch hands the reservation to that run with no gap, and cancel then exits 4', async () => {
  const { sim, repo, cli, action } = await world();
  repo.addIssue({ number: 2 });
  repo.addIssue({ number: 1 });
  repo.addWorkflow('worker.yml');
  const labelChanges = [];
  sim.onLabelChange(({ added }) => labelChanges.push(added));
  const env = { CLAIM_SESSION: 'planner' };

  await cli(['reserve', '1'], { env });
  const started = await cli(['start', '1', '--dispatch', 'worker.yml'], { env });
  expect(started).toMatchObject({ code: 0, stdout: 'started #1\n' });
  expect(await cli(['cancel', '1'], { env })).toMatchObject({ code: 4, stdout: '' });

  const [{ run, workflow }, ...surplus] = repo.dispatches;
  expect({ workflow, surplus }).toEqual({ workflow: 'worker.yml', surplus: [] });
  const { outputs } = await action({}, { run: run.begin() });
  expect(outputs).toMatchObject({ claimed: 'true', issue: '1', session: 'planner', resumed: 'false' });
  const late = await cli(['cancel', '1']);
  expect(late.code).toBe(4);
  expect(late.stderr).toContain(run.url);

  expect(labelChanges).toEqual([true]);
  expect([...new Set(statesOf(repo))]).toEqual(['reserved', 'handoff', 'working']);
});

async function reserved(options?) {
  const board = stage(options);
  const mine = { issue: 1, session: 'planner' };
  await board.command('reserve', mine);
  board.sim.advance({ minutes: 1 });
  return { ...board, mine, state: () => statesOf(board.repo).at(-1) };
}

describe('a reservation', () => {
  test.each(['claim', 'reserve', 'start', 'cancel', 'verify'])("refuses a rival's %s", async (name) => {
    const { command, state } = await reserved();
    const attempt = command(name, { issue: 1, session: 'rival' });
    await expect(attempt).rejects.toThrow(HeldError);
    await expect(attempt).rejects.toThrow(/session planner/);
    expect(state()).toBe('reserved');
  });

  test('is passed over by next, and shows on the issue', async () => {
    const { issue, drain } = await reserved();
    expect(await drain()).toEqual([]);
    expect(issue.labels).toEqual(['in-progress']);
    expect(issue.comments.map(({ body }) => body)).toEqual([
      expect.stringMatching(/Reserved[^]*"session":"planner"/),
    ]);
  });

  test('can be repeated and started twice, and never goes back to reserved', async () => {
    const { command, mine } = await reserved();
    const states = [];
    for (const name of ['reserve', 'start', 'start', 'reserve'])
      states.push((await command(name, mine)).json.state);
    expect(states).toEqual(['reserved', 'working', 'working', 'working']);
    await expect(command('cancel', mine)).rejects.toThrow(/too late to cancel.*release 1/);
  });

  test('cannot be started once it is cancelled', async () => {
    const { command, mine, issue } = await reserved();
    await command('cancel', { issue: 1, reason: 'not approved' });
    await expect(command('start', mine)).rejects.toThrow(/not claimed.*cancelled/);
    expect(issue.labels).toEqual([]);
    expect(issue.comments[0].body).toContain('not approved');
  });

  test('parks nothing, however often it is cancelled', async () => {
    const { sim, command, mine, drain } = await reserved({ settings: 'max-failures: 1' });
    for (let time = 0; time < 4; time++) {
      await command('reserve', mine);
      sim.advance({ minutes: 10 });
      await command('cancel', mine);
    }
    expect(await drain()).toEqual([1]);
  });

  test('is either started or cancelled when both are tried at once', async () => {
    const { command, mine, issue, state } = await reserved();
    const [start, cancel] = await Promise.allSettled([
      command('start', mine),
      command('cancel', { issue: 1 }),
    ]);
    expect([start.status, cancel.status].sort()).toEqual(['fulfilled', 'rejected']);
    expect([state(), issue.labels]).toEqual(
      start.status === 'fulfilled' ? ['working', ['in-progress']] : ['free', []],
    );
  });

  test.each([
    ['failure', 'STALE-CLAIM'],
    ['cancelled', 'STALE-CLAIM'],
    ['success', 'CLAIMED'],
  ] as const)('made in a run that ends in %s is %s', async (conclusion, expected) => {
    const { repo, command, verdict } = stage({ issues: 0 });
    const run = repo.startRun();
    await command('reserve', { issue: repo.addIssue().number }, { run });
    run.complete(conclusion);
    expect(await verdict(1)).toBe(expected);
  });
});

describe('start --dispatch', () => {
  test.each([
    ['is missing', undefined],
    ['has no workflow_dispatch trigger', { dispatchable: false }],
    ['is disabled', { disabled: true }],
    ['requires an input', { inputs: ['model'], requiredInputs: ['model'] }],
  ])('keeps the reservation when the workflow %s', async (_, workflow) => {
    const { repo, command, mine, issue, state } = await reserved();
    if (workflow) repo.addWorkflow('worker.yml', workflow);
    await expect(command('start', { ...mine, dispatch: 'worker.yml' })).rejects.toThrow(
      /stays reserved: worker.yml/,
    );
    expect([state(), issue.labels]).toEqual(['reserved', ['in-progress']]);
    expect((await command('cancel', mine)).json.released).toEqual([1]);
  });

  test('names the permission that it lacks, and keeps the reservation', async () => {
    const { sim, repo, command, mine, state } = await reserved();
    repo.addWorkflow('worker.yml');
    const token = sim.personToken('maintainer', { actions: 'read' });
    await expect(command('start', { ...mine, dispatch: 'worker.yml' }, { token })).rejects.toThrow(
      'actions: write',
    );
    expect(state()).toBe('reserved');
  });

  test.each([undefined, 'enterprise'] as const)(
    'starts one run when repeated (server: %s)',
    async (variant) => {
      const { repo, command, mine } = await reserved({ variant });
      repo.addWorkflow('worker.yml');
      await command('start', { ...mine, dispatch: '.github/workflows/worker.yml' });
      await command('start', { ...mine, dispatch: 'worker.yml' });
      expect(repo.dispatches).toHaveLength(1);
      const { json } = await command('claim', {}, { run: repo.dispatches[0].run.begin() });
      expect(json).toMatchObject({ issue: 1, session: 'planner', state: 'working' });
    },
  );

  test('hands over a key too', async () => {
    const { repo, command } = stage({ issues: 0 });
    repo.addWorkflow('worker.yml');
    await command('reserve', { key: 'docs', session: 'planner' });
    await command('start', { key: 'Docs', session: 'planner', dispatch: 'worker.yml' });
    const { json } = await command('claim', {}, { run: repo.dispatches[0].run.begin() });
    expect(json).toMatchObject({ key: 'docs', state: 'working' });
  });
});
