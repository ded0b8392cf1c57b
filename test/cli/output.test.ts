import { afterEach, describe, expect, test, vi } from 'vitest';
import { Terminal } from '../../src/cli/terminal.js';
import { COMMANDS } from '../../src/commands/index.js';
import { cloneOf } from '../harness/index.js';
import { world } from '../harness/world.js';

test('with --json, every command prints one JSON document and nothing else on stdout', async () => {
  const stage = await world();
  const { sim, repo, cli } = stage;
  const { folder: cwd } = await cloneOf(stage);
  repo.addIssues(3);
  const tried = new Set();
  const json = async (line: string, code = 0) => {
    const args = line.split(' ');
    tried.add(args[0]);
    const result = await cli(args.toSpliced(1, 0, '--json'), { cwd, env: { CLAIM_SESSION: 'a' } });
    expect(result.code, `${line}: ${result.stderr}`).toBe(code);
    return JSON.parse(result.stdout);
  };

  expect(await json('next')).toMatchObject({ claimed: true, issue: 1, issues: [1], session: 'a' });
  expect(await Promise.all([json('reserve 2'), json('reserve 3'), json('claim --key docs')])).toMatchObject([
    { issue: 2, state: 'reserved' },
    { issue: 3, state: 'reserved' },
    { key: 'docs', state: 'working', branch: 'agent/key-docs' },
  ]);
  sim.advance({ minutes: 1 });
  const reads = ['next', 'probe 1', 'status', 'unselectable-work', 'sweep', 'doctor'];
  expect(await Promise.all(reads.map((line, at) => json(line, [3, 4][at])))).toMatchObject([
    { claimed: false, issues: [] },
    { issue: 1, verdict: 'CLAIMED' },
    { claims: [{ issue: 1 }, { issue: 2 }, { issue: 3 }, { key: 'docs' }] },
    { issues: [{ issue: 1 }, { issue: 2 }, { issue: 3 }] },
    { released: [] },
    { ok: true },
  ]);
  expect(
    await Promise.all(['verify 1', 'start 2', 'cancel 3', 'renew --key docs'].map((line) => json(line))),
  ).toMatchObject([
    { verified: true },
    { state: 'working' },
    { released: [3] },
    { renewed: [{ key: 'docs' }] },
  ]);
  expect(await Promise.all([json('finish 1'), json('release 2')])).toMatchObject([
    { decision: 'release' },
    { released: [2] },
  ]);
  expect(await json('retry 1')).toMatchObject({ retried: true });
  expect(await json('pause')).toMatchObject({ paused: true });
  expect(await json('resume')).toMatchObject({ wasPaused: true });
  expect(await json('push --key docs')).toMatchObject({ pushed: false });
  await json('claim 3');
  expect(await json('ask 3 --question Why?')).toMatchObject({ asked: true });
  expect(await json('work 2 -- tee prompt.md')).toMatchObject({ chains: [{ issue: 2, decision: 'review' }] });
  expect(await json('report')).toHaveProperty('chains');
  expect(tried).toEqual(new Set(COMMANDS.keys()));
});

test.each([
  [['claim', '7'], 1, 'failed', /#7 does not exist/],
  [['verify', '1'], 2, 'usage', /--session/],
  [['next', '--milstone', '6'], 2, 'usage', /--milstone/],
  [['start', '1', '--session', 'a'], 4, 'held', /#1 is not claimed/],
])('%j exits %i, with its cause in JSON and on stderr', async (args, exit, kind, cause) => {
  const { repo, cli } = await world();
  repo.addIssue();
  const { code, stdout, stderr } = await cli([...args, '--json']);
  expect({ code, stderr }).toEqual({ code: exit, stderr: expect.stringMatching(cause) });
  expect(JSON.parse(stdout)).toEqual({ error: { kind, message: expect.stringMatching(cause) } });
});

test('help needs no token or repository, and lists every command and exit code', async () => {
  const { cli } = await world();
  const bare = { token: null, env: { GITHUB_REPOSITORY: undefined } };
  const [help, none] = await Promise.all([cli(['--help'], bare), cli([], bare)]);
  expect([help.code, none.code]).toEqual([0, 2]);
  for (const name of [...COMMANDS.keys(), 'run'])
    expect(help.stdout).toMatch(new RegExp(`^  ${name}\\b`, 'm'));
  expect(help.stdout).toContain('Exit codes');
});

describe('progress', () => {
  const { isTTY } = process.stderr;
  afterEach(() => {
    process.stderr.isTTY = isTTY;
    vi.restoreAllMocks();
  });

  function scan(terminal: boolean) {
    process.stderr.isTTY = terminal;
    const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const report = new Terminal();
    report.progress('quick');
    clock.mockReturnValue(1000);
    report.progress('slow');
    report.info('done');
    return write.mock.calls.map(([text]) => text).join('');
  }

  test('shows in a terminal once a scan is slow, and is wiped before the next message', () => {
    expect(scan(true)).toBe('\r\u001b[Kslow\r\u001b[Kdone\n');
  });

  test('stays out of logs and pipes', () => {
    expect(scan(false)).toBe('done\n');
  });
});

test('a release whose #12 the shell has swallowed does not give back every claim', async () => {
  const { repo, cli } = await world();
  const issues = repo.addIssues(2);
  const env = { CLAIM_SESSION: 'mine' };
  await cli(['next', '--count', '2'], { env });
  expect(await cli(['release'], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("'#12'"),
  });
  expect(issues.map(({ labels }) => labels)).toEqual([['in-progress'], ['in-progress']]);
});
