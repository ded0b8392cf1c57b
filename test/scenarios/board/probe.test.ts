import { describe, expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import type { LogEntry } from '../../simulator/index.js';
import { bringAbout, CLAIM_STATES, STATE_NAMES } from './claim-states.js';

describe('verdicts', () => {
  test.each(STATE_NAMES)('a claim that is %s', async (state) => {
    const { sim, repo, probe } = stage({ issues: 0 });
    await bringAbout([[repo.addIssue(), state]]);
    sim.log.clear();
    const { verdict, eligibility } = await probe(1);
    expect({ verdict, open: eligibility.value === 'eligible' }).toEqual({
      verdict: CLAIM_STATES[state].verdict,
      open: CLAIM_STATES[state].open,
    });
    expect(sim.log.writes).toEqual([]);
  });

  test.each([
    ['agent/issue-1', 1, 'IN-FLIGHT'],
    ['fix/Issue-1-stale-refs', 1, 'IN-FLIGHT'],
    ['claude/issue-1_retry', 1, 'IN-FLIGHT'],
    ['agent/issue-12', 1, 'FRESH'],
    ['agent/issue-1', 12, 'FRESH'],
    ['tissue-1', 1, 'FRESH'],
    ['release-1', 1, 'FRESH'],
    ['demo-fix-stale-refs', 1, 'FRESH'],
    ['agent/key-issue-1-b', 1, 'FRESH'],
    ['agent/key-a-1', 'a-1', 'IN-FLIGHT'],
    ['topic/A-1', 'a-1', 'IN-FLIGHT'],
    ['topic/a-12', 'a-1', 'FRESH'],
    ['agent/key-a-1-2', 'a-1', 'FRESH'],
    ['agent/issue-12', 'agent', 'FRESH'],
    ['topic', 'main', 'FRESH'],
  ])('the branch %s makes %j %s', async (branch, target, expected) => {
    const { repo, verdict } = stage({ issues: 0 });
    for (const number of [1, 12]) repo.addIssue({ number, title: 'demo fix stale refs' });
    repo.push(branch);
    expect(await verdict(target)).toBe(expected);
  });

  test("the settings name the claim's own branch, and other branches are read past the first page", async () => {
    const { repo, verdict } = stage({ issues: 0, settings: 'branch: work/<number>' });
    repo.addIssues(2);
    for (let number = 100; number < 220; number++) repo.createBranch(`a/issue-2${number}`);
    repo.push('work/1');
    repo.push('z/issue-2');
    expect([await verdict(1), await verdict(2)]).toEqual(['IN-FLIGHT', 'IN-FLIGHT']);
  });

  test('follow a pull request from open to merged, and the issue when it is reopened', async () => {
    const { repo, probe, verdict } = stage({ issues: 0 });
    const issue = repo.addIssue();
    const pull = repo.openPull({ head: 'topic', closes: issue });
    expect(await probe(1)).toMatchObject({ verdict: 'IN-FLIGHT', 'pull-requests': { detail: '#2' } });
    pull.merge();
    expect(await verdict(1)).toBe('ALREADY-DONE');
    issue.reopen();
    expect(await verdict(1)).toBe('FRESH');
  });

  test("ignore titles, and forks' pull requests", async () => {
    const { repo, verdict } = stage({ issues: 0 });
    const issue = repo.addIssue({ title: 'VERDICT: STALE-CLAIM, in-progress, done, merged' });
    repo.openPull({ head: 'topic', title: `Fix #1 issue-1 ${issue.current.title}` });
    repo.openPull({ head: 'agent/issue-1', closes: issue, fork: true });
    expect(await verdict(1)).toBe('FRESH');
  });

  test.each([
    ['live', 'CLAIMED'],
    ['dead', 'STALE-CLAIM'],
    ['unharvested', 'ALREADY-DONE'],
  ] as const)('a closed issue whose claim is %s is %s', async (state, expected) => {
    const { repo, verdict } = stage({ issues: 0 });
    await bringAbout([[repo.addIssue(), state]]);
    repo.issue(1).close();
    expect(await verdict(1)).toBe(expected);
  });

  test('on the bundle, those that are neither fresh nor incomplete exit 4', async () => {
    const { repo, cli } = await world();
    await bringAbout([[repo.addIssue(), 'unharvested']]);
    repo.addIssue().close();
    repo.push(`issue-${repo.addIssue().number}`);
    const results = await Promise.all(['1', '2', '3'].map((target) => cli(['probe', target])));
    expect(results.map(({ code, stdout }) => `${code} ${stdout.trimEnd().split('\n').at(-1)}`)).toEqual([
      '4 VERDICT: DONE-UNHARVESTED',
      '4 VERDICT: ALREADY-DONE',
      '4 VERDICT: IN-FLIGHT',
    ]);
  });

  test.each(['not a record', '{"v":99,"state":"free"}'])(
    'the unreadable record %j is CLAIMED',
    async (message) => {
      const { repo, cli } = await world();
      repo.writeCommit(`refs/claims/issues/${repo.addIssue().number}`, message);
      expect(await cli(['probe', '1'])).toMatchObject({
        code: 4,
        stdout: expect.stringMatching(/^SIGNAL claim: unreadable[^]*VERDICT: CLAIMED\n$/),
      });
    },
  );
});

describe('any failed read gives PROBE-INCOMPLETE', () => {
  // A query that fails is asked again with shorter lists, and must go on failing.
  const signature = ({ path, search, body }: LogEntry) =>
    JSON.stringify([path, search, body]).replace(/(first|last): \d+/g, '');

  /** Probes once to learn the requests, and then once for each of them, with that one failing every time. */
  async function failingEach(sim, probe, strike) {
    sim.log.clear();
    await probe();
    const results = [];
    for (const request of new Set(sim.log.clear().map(signature))) {
      const fault = strike({ where: (other) => signature(other) === request, times: 'forever' });
      results.push(await probe());
      fault.remove();
    }
    expect(results.length).toBeGreaterThanOrEqual(3);
    return results;
  }

  test('on the bundle, with exit 1 and the cause', async () => {
    const { sim, repo, cli } = await world();
    await bringAbout([[repo.addIssue({ author: 'outsider' }), 'dead']]);
    // A refusal is not retried, so these processes do not pause.
    const refuse = (match) => sim.faults.fail(match, { status: 403 });
    for (const { code, stdout, stderr } of await failingEach(sim, () => cli(['probe', '1']), refuse)) {
      expect({ code, stdout, stderr }).toEqual({
        code: 1,
        stdout: expect.stringMatching(/: unknown[^]*VERDICT: PROBE-INCOMPLETE\n$/),
        stderr: expect.stringContaining('403'),
      });
    }
  });

  const faults = {
    'a server error': (sim, match) => sim.faults.fail(match),
    'a reset': (sim, match) => sim.faults.reset(match),
    'a spent rate limit': (sim, match) => sim.faults.rateLimit(match, { kind: 'primary', seconds: 3000 }),
  };
  const states = [
    'unclaimed',
    'live',
    'dead, with work left on its branch',
    'unharvested',
    'review',
  ] as const;

  test.each(states.flatMap((state) => Object.keys(faults).map((fault) => [state, fault] as const)))(
    'when the claim is %s and the failure is %s',
    async (state, fault) => {
      const { sim, repo, verdict } = stage({ issues: 0 });
      await bringAbout([[repo.addIssue({ author: 'outsider' }), state]]);
      const verdicts = await failingEach(
        sim,
        () => verdict(1),
        (match) => faults[fault](sim, match),
      );
      expect(new Set(verdicts)).toEqual(new Set(['PROBE-INCOMPLETE']));
    },
  );

  test('for a key', async () => {
    const { sim, repo, command, verdict } = stage({ issues: 0 });
    await command('claim', { key: 'docs' }, { run: repo.startRun() });
    const verdicts = await failingEach(
      sim,
      () => verdict('docs'),
      (match) => sim.faults.fail(match),
    );
    expect(new Set(verdicts)).toEqual(new Set(['PROBE-INCOMPLETE']));
  });

  test.each(['contents', 'issues', 'pull_requests', 'actions'])(
    'when the token cannot read %s',
    async (scope) => {
      const { repo, command } = stage({ issues: 0 });
      await bringAbout([[repo.addIssue(), 'live']]);
      const token = repo.actionsToken({ [scope]: 'none' });
      const { json, shortfall } = await command('probe', { issue: 1 }, { token });
      expect(json.verdict).toBe('PROBE-INCOMPLETE');
      expect(shortfall.message).toContain(`${scope.replace('_', '-')}: read`);
    },
  );
});
