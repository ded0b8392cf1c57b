import { describe, expect, test } from 'vitest';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import { bringAbout, STATE_NAMES } from './claim-states.js';

describe('the board', () => {
  test('names holder, state, age, cost, evidence, run and remedy, and writes nothing', async () => {
    const { sim, repo, cli } = await world();
    await bringAbout(
      (['live', 'review', 'manual', 'unclaimed'] as const).map((state) => [repo.addIssue(), state]),
    );
    const [run] = repo.runs.values();
    sim.log.clear();

    const { code, stdout, stderr } = await cli(['status']);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^#1 +working +3h \d+m +- +session-1 +kept until the run ends$/m);
    expect(stdout).toContain(`run ${run.id} is in progress`);
    expect(stdout).toContain(run.url);
    expect(stdout).toMatch(/^#2 +review +3h \d+m +\$1\.25 +session-2 /m);
    expect(stdout).toMatch(/^#3 +manual .*issue-claims release 3$/m);
    expect(stdout).toMatch(/issue-claims release \S+ --force/);
    expect(stdout).not.toMatch(/^#4/m);
    expect(sim.log.writes).toEqual([]);
  });

  test('foretells exactly what the next sweep releases', async () => {
    const { repo, command } = stage({ issues: 0 });
    await bringAbout(STATE_NAMES.map((state) => [repo.addIssue(), state]));
    const { claims } = (await command('status')).json;
    const foretold = claims.filter(({ settlement }) => settlement === 'release').map(({ issue }) => issue);
    expect(foretold.length).toBeGreaterThan(3);
    expect((await command('sweep')).json.released).toEqual(foretold);
  });

  test('says so when it is empty', async () => {
    const { repo, command } = stage({ issues: 0 });
    await bringAbout([[repo.addIssue(), 'released']]);
    expect(await command('status')).toMatchObject({
      text: expect.stringMatching(/\nNothing is claimed\.$/),
      json: { claims: [] },
    });
  });

  test('still shows the rest when one run cannot be read, and fails', async () => {
    const { sim, repo, command } = stage({ issues: 0 });
    await bringAbout([
      [repo.addIssue(), 'live'],
      [repo.addIssue(), 'local'],
    ]);
    sim.faults.fail({ path: '/actions/runs', times: 'forever' });
    const { json, shortfall } = await command('status');
    expect(json.claims.map(({ settlement }) => settlement)).toEqual(['unknown', 'keep']);
    expect(shortfall).toMatchObject({ kind: 'failed', message: expect.stringMatching(/#1.*502/) });
  });

  test('does not call itself complete when labels applied by hand could not be listed', async () => {
    const { sim, repo, command } = stage({ issues: 0 });
    repo.addIssue({ labels: ['in-progress'] });
    sim.faults.fail({ graphql: 'states: [OPEN]', times: 'forever' });
    const outcome = await command('status').then(
      ({ shortfall }) => shortfall?.kind,
      () => 'failed',
    );
    expect(outcome).toBe('failed');
  });

  test('lists labels applied by hand past the first page', async () => {
    const { repo, command } = stage({ issues: 0 });
    repo.addIssues(120, { labels: ['in-progress'] });
    expect((await command('status')).json.claims).toHaveLength(120);
  });

  test('reports its progress as it scans', async () => {
    const { repo, operator } = stage({ issues: 0 });
    await bringAbout(repo.addIssues(2).map((issue) => [issue, 'live']));
    await operator.sweep({ dryRun: true });
    expect(operator.progress.at(-1)).toContain('2 of 2');
  });

  test('goes into the job summary, as a table and a Mermaid timeline', async () => {
    const { repo, action } = await world();
    await bringAbout([
      [repo.addIssue(), 'live'],
      [repo.addIssue(), 'reserved'],
    ]);
    const [run] = repo.runs.values();
    const { code, summary } = await action({ command: 'status' });
    expect(code).toBe(0);
    expect(summary).toMatch(/^\| #1\b.*\| working \| session-1 \|/m);
    expect(summary).toContain(`[${run.id}](${run.url})`);

    const [, chart] = /```mermaid\ngantt\n([^]*?)```/.exec(summary);
    const bars = [...chart.matchAll(/^ +(.+) :(\S+), (\S+)$/gm)].map(([, name, from, to]) => [
      name,
      Date.parse(to) - Date.parse(from) > 3 * 3_600_000,
    ]);
    expect(bars).toEqual([
      ['issue 1 working', true],
      ['issue 2 reserved', false],
    ]);
  });
});

describe("one claim's history", () => {
  test('runs from the oldest write, and shows who forced a release and why', async () => {
    const { sim, repo, command } = stage({ issues: 0 });
    const run = repo.startRun();
    const mine = { issue: repo.addIssue().number, session: 'a' };
    for (const name of ['reserve', 'start', 'renew']) {
      await command(name, mine, { run });
      sim.advance({ minutes: 5 });
    }
    await command('release', { issue: 1, force: true, reason: 'wrong approach' });

    const { json, text, summary } = await command('status', { issue: '#1' });
    expect(json.history).toMatchObject([
      { event: 'reserve', state: 'reserved', session: 'a', runUrl: run.url, by: 'github-actions[bot]' },
      { event: 'start', state: 'working' },
      { event: 'renew', state: 'working' },
      { event: 'release', state: 'free', by: 'maintainer', forced: true, note: 'wrong approach' },
    ]);
    expect(text).toMatch(/release \(forced\) +free +a +maintainer\n[^]*wrong approach/);
    expect(summary).toContain('```mermaid');
  });

  test('says when it is cut short', async () => {
    const { repo, command } = stage({ issues: 0 });
    const ref = 'refs/claims/keys/docs';
    await command('claim', { key: 'docs' });
    const { message } = repo.head(ref);
    for (let write = 0; write < 99; write++) repo.writeCommit(ref, message);
    expect((await command('status', { key: 'docs' })).text).not.toContain('Only the last');
    repo.writeCommit(ref, message);
    const { json, text } = await command('status', { key: 'docs' });
    expect(json.history).toHaveLength(100);
    expect(text).toContain('Only the last 100 writes');
  });

  test('reads through an unreadable record', async () => {
    const { repo, command } = stage({ issues: 0 });
    await bringAbout([[repo.addIssue(), 'unreadable']]);
    await command('release', { issue: 1, force: true });
    const { history } = (await command('status', { issue: 1 })).json;
    expect(history.map(({ state }) => state)).toEqual(['unreadable', 'free']);
  });

  test.each([
    ['parked', /parked/i],
    ['cooling', /cooling/i],
    ['unharvested', /agent\/issue-1/],
  ] as const)('explains why next passes over an issue that is %s', async (state, explanation) => {
    const { repo, command } = stage({ issues: 0 });
    await bringAbout([[repo.addIssue(), state]]);
    expect((await command('status', { issue: 1 })).text).toMatch(explanation);
  });

  test('tells an issue that was never claimed from one that does not exist', async () => {
    const { repo, command } = stage({ issues: 0 });
    repo.addIssue();
    expect((await command('status', { issue: 1 })).text).toContain('no history');
    await expect(command('status', { issue: 2 })).rejects.toThrow('#2 does not exist');
  });
});
