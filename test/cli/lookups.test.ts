import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findRepo, findToken } from '../../src/cli/github.js';
import { world } from '../harness/world.js';

const PROBE = ['probe', '--key', 'docs'];

describe('the token', () => {
  /** Runs the CLI with a stand-in for `gh` first on PATH, so that a real one is never asked. */
  async function withGh(script: (token: string) => string) {
    const made = await world();
    const bin = made.sandbox.folder('bin');
    writeFileSync(join(bin, 'gh'), `#!/bin/sh\necho "$@" > "$0.args"\n${script(made.token)}\n`, {
      mode: 0o755,
    });
    const PATH = [bin, made.sandbox.baseEnv().PATH].join(delimiter);
    return {
      ...made,
      PATH,
      probe: (env = {}) => made.cli(PROBE, { token: null, env: { PATH, ...env } }),
      asked: () => readFileSync(join(bin, 'gh.args'), 'utf8').trim(),
    };
  }

  test('is GITHUB_TOKEN, else GH_TOKEN, without the spaces that pasting leaves', async () => {
    const { probe, token } = await withGh(() => 'echo wrong');
    const results = await Promise.all([
      probe({ GITHUB_TOKEN: token, GH_TOKEN: 'wrong' }),
      probe({ GITHUB_TOKEN: '', GH_TOKEN: ` ${token}\r\n` }),
    ]);
    expect(results.map(({ code }) => code)).toEqual([0, 0]);
  });

  test.each([
    ['https://api.github.com', 'github.com'],
    ['https://api.corp.ghe.com', 'corp.ghe.com'],
    ['https://corp.example/api/v3', 'corp.example'],
    ['https://api.corp.example/api/v3', 'api.corp.example'],
  ])('for %s is asked of gh as that of %s', async (GITHUB_API_URL, host) => {
    const { PATH, asked } = await withGh(() => 'echo token');
    vi.stubEnv('PATH', PATH);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect([findToken({ GITHUB_API_URL }), asked()]).toEqual(['token', `auth token --hostname ${host}`]);
  });

  test("else is gh's for the server in use", async () => {
    const { sim, probe, asked } = await withGh((token) => `echo ${token}`);
    expect((await probe()).code).toBe(0);
    expect(asked()).toBe(`auth token --hostname ${new URL(sim.urls.api).host}`);
  });

  test('is asked for, with the ways to give one, when gh is signed out', async () => {
    const { sim, probe } = await withGh(() => 'echo "not logged in" >&2; exit 1');
    expect(await probe()).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/GITHUB_TOKEN.*GH_TOKEN.*gh auth login/),
    });
    expect(sim.log.entries).toEqual([]);
  });

  test.each(['ghp_secret', 'ghp_secret\nsecond line'])(
    'is never printed when it is wrong: %j',
    async (token) => {
      const { code, stdout, stderr } = await (await world()).cli(['status'], { token });
      expect(code).not.toBe(0);
      expect(stdout + stderr).not.toContain('ghp_secret');
      expect(stderr).toMatch(/token/i);
    },
  );
});

describe('the repository', () => {
  function cloneWith(sandbox, remotes: Record<string, string>) {
    const cwd = sandbox.folder('clone');
    const git = (...words: string[]) => execFileSync('git', words, { cwd, env: sandbox.baseEnv() });
    git('init', '--quiet');
    for (const [name, url] of Object.entries(remotes)) git('remote', 'add', name, url);
    return cwd;
  }

  async function inClone(remotes: Record<string, string>, args: string[] = [], env = {}) {
    const { sim, sandbox, cli } = await world();
    const cwd = cloneWith(sandbox, remotes);
    const result = await cli([...PROBE, ...args], { cwd, env: { GITHUB_REPOSITORY: undefined, ...env } });
    return { ...result, requests: sim.log.entries.length };
  }
  const right = 'git@127.0.0.1:acme/backlog.git';
  const wrong = 'http://127.0.0.1/other/project';

  test.each([
    ['origin, among several remotes', { fork: wrong, origin: right }, [], {}],
    ['the only remote', { upstream: right }, [], {}],
    ['GITHUB_REPOSITORY, over the remote', { origin: wrong }, [], { GITHUB_REPOSITORY: 'Acme/Backlog' }],
    [
      '--repo, over both',
      { origin: wrong },
      ['--repo', 'acme/backlog'],
      { GITHUB_REPOSITORY: 'other/project' },
    ],
  ])('is %s', async (_, remotes, args, env) => {
    expect(await inClone(remotes, args, env)).toMatchObject({ code: 0, stderr: '' });
  });

  test('is not guessed among several remotes with no origin', async () => {
    expect(await inClone({ one: right, two: wrong })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--repo owner/name'),
      requests: 0,
    });
  });

  // Only the look-up runs here: a process with no GITHUB_API_URL could reach the real GitHub.
  test("is not read from another server's remote unless that server's API is named", async () => {
    const { sim, sandbox } = await world();
    const cwd = cloneWith(sandbox, { origin: 'http://user:secret@127.0.0.1/acme/backlog.git' });
    vi.stubEnv('GIT_DIR', join(cwd, '.git'));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(() => findRepo(undefined, {})).toThrow(/is on 127\.0\.0\.1,.*GITHUB_API_URL/);
    expect(findRepo(undefined, { GITHUB_API_URL: sim.urls.api })).toBe('acme/backlog');
  });

  test('is not taken from elsewhere when --repo is empty', async () => {
    expect(await inClone({ origin: right }, ['--repo', ''])).toMatchObject({ code: 2, requests: 0 });
  });
});

test('an API address with no scheme is a usage error', async () => {
  const { sim, cli } = await world();
  const env = { GITHUB_API_URL: new URL(sim.urls.api).host };
  expect(await cli(['status'], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('GITHUB_API_URL'),
  });
});
