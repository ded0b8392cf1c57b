import { describe, expect, test } from 'vitest';
import { HeldError } from '../../../src/protocol/errors.js';
import { SETTINGS_PATH } from '../../../src/protocol/settings.js';
import { until } from '../../harness/processes.js';
import { stage } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import { bringAbout } from './claim-states.js';

const TIDY = 'label: agent-busy\nskip-labels: [on hold]\npriority-labels:\n  - p0\nbranch: work/<number>\n';
const AS_SAVED =
  '\ufeff# Agents\r\nlabel :  Agent-Busy  \r\n\r\nskip-labels: [ ON HOLD , ] \r\npriority-labels: \r\n-  P0\t\r\nbranch: "work/<number> "';

test.each([
  ['tidy', TIDY],
  ['saved with a BOM, CRLF, stray spaces and other letter case', AS_SAVED],
])('the Action and the CLI read a file alike when it is %s', async (_, text) => {
  const { repo, cli, action } = await world();
  repo.setFile(SETTINGS_PATH, text);
  repo.addLabel('agent-busy');
  for (const labels of [['on hold', 'p0'], ['agent-busy'], ['blocked'], ['p0']]) repo.addIssue({ labels });

  expect((await action()).outputs).toMatchObject({ issue: '4', branch: 'work/4' });
  expect(JSON.parse((await cli(['next', '--count', '9', '--json'])).stdout)).toMatchObject({
    issues: [3],
    branch: 'work/3',
  });
  expect([repo.issue(3).labels, repo.issue(4).labels]).toEqual([
    ['blocked', 'agent-busy'],
    ['p0', 'agent-busy'],
  ]);
});

test('the App reads it too: it leaves a stale claim for a person, and releases a dead one', async () => {
  const { repo, startApp } = await world();
  await bringAbout([
    [repo.addIssue(), 'stale'],
    [repo.addIssue(), 'dead'],
  ]);
  repo.setFile(SETTINGS_PATH, '\ufeffStale:  Report \r\n');
  const app = await startApp();
  await app.waitFor(/swept \d+ claims/);
  expect(app.logs()).toMatch(/#1 .*left for a person/);
  expect([repo.issue(1).labels, repo.issue(2).labels]).toEqual([['in-progress'], []]);
});

test('a misspelt key is named by all three, and stops new claims but not the settling of recorded ones', async () => {
  const { repo, cli, action, startApp } = await world();
  await bringAbout([
    [repo.addIssue(), 'unclaimed'],
    [repo.addIssue(), 'dead'],
  ]);
  repo.setFile(SETTINGS_PATH, 'skip-lables: [later]');
  const named = expect.stringMatching(/claims\.yml.*skip-lables.*skip-labels/);

  const [terminal, step] = await Promise.all([cli(['next']), action()]);
  expect(terminal).toMatchObject({ code: 1, stdout: '', stderr: named });
  expect(step).toMatchObject({ code: 1, stdout: named, outputs: { claimed: 'false' } });
  expect(repo.refs('refs/claims')).toEqual(['refs/claims/issues/2']);

  const app = await startApp();
  await until(() => repo.issue(2).labels.length === 0);
  await app.waitFor('skip-lables');
});

describe('a broken file', () => {
  const broken = 'session-cap: 3h\nchain-deadline: 90m';

  test.each([
    ['next', {}],
    ['next', { 'dry-run': true }],
    ['claim', { issue: 1 }],
    ['reserve', { key: 'docs' }],
    ['unselectable-work', {}],
  ])('stops %s %j, naming both timings', async (name, inputs) => {
    const { sim, repo, command } = stage({ issues: 0, settings: broken });
    repo.addIssue();
    await expect(command(name, inputs)).rejects.toThrow(
      /claims\.yml.*chain-deadline \(90m\).*session-cap \(3h\)/,
    );
    expect(sim.log.writes).toEqual([]);
  });

  test('stops next even when there is no work, so that it is noticed', async () => {
    await expect(stage({ issues: 0, settings: broken }).command('next')).rejects.toThrow('chain-deadline');
  });

  test('lets recorded claims go on and end, under the label that they were made with', async () => {
    const { sim, repo, command } = stage({ issues: 0, settings: 'label: wip' });
    const issues = repo.addIssues(4);
    const mine = (issue: number) => ({ issue, session: 'a' });
    for (const { number } of issues) await command('reserve', mine(number));
    repo.setFile(SETTINGS_PATH, broken);

    for (const name of ['start', 'renew', 'verify', 'finish']) await command(name, mine(1));
    await command('cancel', mine(2));
    await command('release', mine(3));
    sim.advance({ hours: 3 });
    const { json, messages } = await command('sweep');
    expect(json.released).toEqual([4]);
    expect(messages).toContain('chain-deadline');
    expect(issues.flatMap(({ labels }) => labels)).toEqual([]);
  });

  test('counts for nothing on another branch', async () => {
    const { repo, drain } = stage({ issues: 0 });
    repo.push('topic', { files: { [SETTINGS_PATH]: broken } });
    repo.addIssue();
    expect(await drain()).toEqual([1]);
  });
});

test('claims.yaml is read where there is no claims.yml, and is named when it is broken', async () => {
  const { repo, command, drain } = stage({ issues: 0 });
  repo.setFile('.github/claims.yaml', 'skip-labels: [later]');
  repo.addIssue({ labels: ['later'] });
  expect(await drain()).toEqual([]);
  repo.setFile('.github/claims.yaml', 'lable: wip');
  await expect(command('next')).rejects.toThrow('claims.yaml');
  repo.setFile(SETTINGS_PATH, 'stale: release');
  expect(await drain()).toEqual([1]);
});

test('claims made under an earlier label stay held, and lose that label when they end', async () => {
  const { repo, drain } = stage({ issues: 0 });
  await bringAbout([
    [repo.addIssue(), 'live'],
    [repo.addIssue(), 'dead'],
  ]);
  repo.setFile(SETTINGS_PATH, 'label: wip');
  expect(await drain()).toEqual([2]);
  expect([repo.issue(1).labels, repo.issue(2).labels]).toEqual([['in-progress'], ['wip']]);
});

test('a flag that contradicts the file is refused, naming both', async () => {
  const { repo, command } = stage({ issues: 0, settings: 'chain-deadline: 2h' });
  repo.addIssue();
  await expect(command('next', { 'session-cap': '3h' })).rejects.toThrow(/chain-deadline.*session-cap/);
});

test("a claim keeps its own window when the file's session-cap is lowered", async () => {
  const { sim, repo, command, verdict } = stage({ issues: 0, settings: 'session-cap: 4h' });
  await command('claim', { issue: repo.addIssue().number });
  repo.setFile(SETTINGS_PATH, 'session-cap: 10');
  sim.advance({ hours: 7 });
  expect(await verdict(1)).toBe('CLAIMED');
  sim.advance({ hours: 2 });
  expect(await verdict(1)).toBe('STALE-CLAIM');
});

describe('stale: report', () => {
  async function board() {
    const made = stage({ issues: 0, settings: 'stale: report' });
    await bringAbout([
      [made.repo.addIssue(), 'stale'],
      [made.repo.addIssue(), 'dead'],
    ]);
    return made;
  }

  test('leaves a claim past its window to a person, but not one whose run has ended', async () => {
    const { command, drain, verdict } = await board();
    const { json, messages } = await command('sweep');
    expect(json.released).toEqual([2]);
    expect(messages).toMatch(/#1 .*left for a person/);
    expect(await drain()).toEqual([2]);
    await expect(command('claim', { issue: 1 })).rejects.toThrow(HeldError);
    expect(await verdict(1)).toBe('STALE-CLAIM');
    expect((await command('release', { issue: 1 })).json.released).toEqual([1]);
  });

  test('yields to the flag', async () => {
    const { command } = await board();
    expect((await command('sweep', { stale: 'release' })).json.released).toEqual([1, 2]);
  });

  test('outlives a broken file, since the record carries it', async () => {
    const { repo, command } = await board();
    repo.setFile(SETTINGS_PATH, 'stale: [');
    expect((await command('sweep')).json.released).toEqual([2]);
  });
});
