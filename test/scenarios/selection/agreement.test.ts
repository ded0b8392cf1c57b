import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import type { Issue } from '../../simulator/index.js';
import { bringAbout, CLAIM_STATES, STATE_NAMES } from '../board/claim-states.js';

const STUCK = 'dead, with its run stuck in progress';
const PRIORITIES = ['P0', 'P1'];
/** Set BOARDS for a longer search. */
const BOARDS = Number(process.env.BOARDS ?? 30);

const closedIssue = (issue: Issue) => {
  const other = issue.repo.addIssue();
  other.close();
  return other;
};
const openIssue = (issue: Issue) => issue.repo.addIssue({ labels: ['blocked'] });
const pullFor = (issue: Issue, fork = false) =>
  issue.repo.openPull({ head: `topic-${issue.number}`, closes: issue, fork });

/** Things that happen to an issue, and whether each keeps `next` away. */
const TWISTS = {
  blocked: [true, (issue) => issue.label('Blocked')],
  'open blocker': [true, (issue) => issue.addBlocker(openIssue(issue))],
  'closed blocker': [false, (issue) => issue.addBlocker(closedIssue(issue))],
  'open sub-issue': [true, (issue) => issue.addSubIssue(openIssue(issue))],
  'closed sub-issue': [true, (issue) => issue.addSubIssue(closedIssue(issue))],
  assigned: [true, (issue) => issue.assign('maintainer')],
  'open pull request': [true, (issue) => pullFor(issue)],
  'closed pull request': [false, (issue) => pullFor(issue).close()],
  'pull request from a fork': [false, (issue) => pullFor(issue, true)],
  closed: [true, (issue) => issue.close()],
} satisfies Record<string, [boolean, (issue: Issue) => unknown]>;

const sometimes = <T>(...values: T[]) => fc.option(fc.constantFrom(...values), { freq: 2, nil: undefined });

const issues = fc.array(
  fc.record({
    state: fc.constantFrom(...STATE_NAMES),
    twist: sometimes(...(Object.keys(TWISTS) as (keyof typeof TWISTS)[])),
    author: fc.constantFrom('maintainer', 'member', 'helper[bot]', 'outsider'),
    triaged: fc.boolean(),
    chosen: fc.boolean(),
    priority: sometimes('p0', 'P1'),
    milestone: fc.constantFrom('label', 'native', 'other', undefined),
    daysOld: fc.integer({ min: 0, max: 3 }),
  }),
  { minLength: 1, maxLength: 8, size: 'max' },
);

async function lay(specs) {
  const board = stage({ issues: 0, settings: `priority-labels: [${PRIORITIES}]` });
  const { sim, repo } = board;
  repo.addPrivateMember('member');
  const laid = specs.map((spec) => {
    const labels = [
      spec.priority,
      spec.milestone === 'label' && 'milestone:6',
      spec.chosen && 'agent',
    ].filter(Boolean);
    const milestone = { native: '6', other: '60' }[spec.milestone];
    const issue = repo.addIssue({
      author: spec.author,
      triagedBy: spec.triaged ? 'maintainer' : undefined,
      labels,
      milestone,
      createdAt: sim.now() - spec.daysOld * 86_400_000,
    });
    return { ...spec, issue, vetted: spec.triaged && (labels.length > 0 || milestone !== undefined) };
  });
  await bringAbout(laid.map(({ issue, state }) => [issue, state]));
  for (const { issue, twist } of laid) if (twist) TWISTS[twist][1](issue);
  return { ...board, laid };
}

/** The rules of selection, restated from what was generated and with none of the product's code. */
function oracle(laid, scoped: boolean): number[] {
  const rank = ({ priority }) => (priority ? PRIORITIES.indexOf(priority.toUpperCase()) : PRIORITIES.length);
  return laid
    .filter(({ state, twist }) => CLAIM_STATES[state].open && !TWISTS[twist]?.[0])
    .filter(({ author, vetted }) => author !== 'helper[bot]' || scoped || vetted)
    .filter(({ author, triaged, chosen }) => author !== 'outsider' || (triaged && (chosen || scoped)))
    .filter(({ milestone }) => !scoped || milestone === 'label' || milestone === 'native')
    .sort((a, b) => rank(a) - rank(b) || b.daysOld - a.daysOld || a.issue.number - b.issue.number)
    .map(({ issue }) => issue.number);
}

/** Among more than three long runs, `next` looks for a stuck one by lot, so that issue has no fixed place. */
function promisedOrder(laid, numbers: number[]): number[] {
  if (laid.filter(({ state }) => /^(live|dead)/.test(state)).length <= 3) return numbers;
  const stuck = laid.filter(({ state }) => state === STUCK).map(({ issue }) => issue.number);
  return numbers.filter((number) => !stuck.includes(number));
}

const ascending = (numbers: number[]) => numbers.toSorted((a, b) => a - b);

test('next, the probe and unselectable-work agree with each other, and with the rules, on any board', async () => {
  const agree = fc.asyncProperty(issues, fc.boolean(), async (specs, scoped) => {
    const { sim, laid, probe, unselectable, drain, command } = await lay(specs);
    const scope = scoped ? { milestone: 6 } : {};
    const inScope = laid
      .filter(({ milestone }) => !scoped || milestone === 'label' || milestone === 'native')
      .map(({ issue }) => issue);
    sim.log.clear();

    const eligible = [];
    for (const { number } of inScope) {
      if ((await probe(number)).eligibility.value === 'eligible') eligible.push(number);
    }
    const reasons = await unselectable(scope);
    // Being outside every milestone is advice: a `next` with no milestone still takes the issue.
    const unlisted = inScope
      .filter(
        ({ state, number }) =>
          state === 'open' && (reasons[number] ?? []).every((code) => code === 'no-milestone'),
      )
      .map(({ number }) => number);
    const foreseen = (await command('next', { ...scope, count: 256, 'dry-run': true })).json.issues;
    expect(sim.log.writes).toEqual([]);
    const taken = await drain(scope);

    const expected = oracle(laid, scoped);
    for (const answer of [taken, foreseen, unlisted]) expect(ascending(answer)).toEqual(ascending(expected));
    // The probe is given no scope, so nothing lets a bot's issue in for it.
    expect(ascending(eligible)).toEqual(
      ascending(oracle(laid, false).filter((one) => expected.includes(one))),
    );
    for (const answer of [taken, foreseen])
      expect(promisedOrder(laid, answer)).toEqual(promisedOrder(laid, expected));
    expect(sim.gaps).toEqual([]);
  });
  await fc.assert(agree, { seed: 4, numRuns: BOARDS });
});

test('the bundle gives the same three answers on a board with a claim of each kind', async () => {
  const { repo, cli } = await world();
  const states = [
    'live',
    'dead',
    'stale',
    'manual',
    'parked',
    'cooling',
    'unharvested',
    'unclaimed',
  ] as const;
  await bringAbout(states.map((state) => [repo.addIssue(), state]));
  const json = async (...args: string[]) => JSON.parse((await cli([...args, '--json'])).stdout);
  const numbers = [...repo.issues.keys()];

  const probes = await Promise.all(numbers.map((number) => json('probe', String(number))));
  const eligible = probes.filter(({ signals }) => signals.some(({ value }) => value === 'eligible'));
  const listed = (await json('unselectable-work')).issues.map(({ issue }) => issue);
  const { issues: taken } = await json('next', '--count', '8');

  expect(taken).toEqual([2, 3, 8]);
  expect(eligible.map(({ issue }) => issue)).toEqual(taken);
  expect(numbers.filter((number) => !listed.includes(number))).toEqual(taken);
});

test('a stuck run behind an older live one does not lose its turn', async () => {
  const { repo, drain } = stage({ issues: 0 });
  const states = ['live', STUCK, 'unclaimed'] as const;
  await bringAbout(states.map((state) => [repo.addIssue(), state]));
  expect(await drain()).toEqual([2, 3]);
});

test('a stuck run behind many live ones is reached before the backlog runs out', async () => {
  const { repo, drain } = stage({ issues: 0 });
  const states = ['live', 'live', 'live', 'live', STUCK] as const;
  await bringAbout(states.map((state) => [repo.addIssue(), state]));
  repo.addIssues(20);
  expect((await drain()).slice(0, -1)).toContain(5);
});
