import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { isAlive } from '../../cli/run-stage.js';
import { branchOf, historyOf, recordOf } from '../../harness/inspect.js';
import { bundlePath, until } from '../../harness/processes.js';
import { COMMIT, SOLVES } from '../work/stage.js';
import { mergingStage } from './stage.js';

test('the agent has what setup has made, and none of that is its work, though it commits everything', async () => {
  const { repo, work, files, pullFor } = await mergingStage();
  repo.setFile(
    '.github/claims.yml',
    'setup: |\r\n  mkdir deps\r\n  echo tool > deps/tool\r\n  echo local >> README.md\r\n',
  );
  const { code, stderr } = await work(
    ['--check', 'test -f deps/tool'],
    `cp deps/tool copy.txt; ${COMMIT} Copy`,
  );
  expect(code, stderr).toBe(0);
  expect(files()).toMatchObject({ 'copy.txt': 'tool\n', 'README.md': 'Hello\n' });
  expect(files()['deps/tool']).toBeUndefined();
  expect(pullFor().current).toMatchObject({
    draft: false,
    body: expect.stringContaining(`passed on ${pullFor().current.headOid}`),
  });
  expect(JSON.stringify(historyOf(repo))).not.toContain('deps');
});

test('setup and check know the checkout and the worker, and get no token and no key, even through the agent', async () => {
  const { work, seen, clone, token } = await mergingStage({ issues: 2 });
  const key = 'sk-ant-a1b2c3d4e5f6';
  const env = { ANTHROPIC_API_KEY: key, COPY: `Bearer ${key}`, OPENAI_API_KEY: 'short', NPM_TOKEN: 'kept' };
  const flags = [
    '--workers',
    '2',
    '--pass-token',
    '--setup',
    'env > "$OUT/setup-$CLAIM_WORKER"',
    '--check',
    'env >> "$OUT/check"',
  ];
  const both = 'until [ -f "$OUT/setup-1" ] && [ -f "$OUT/setup-2" ]; do sleep 0.05; done';
  await work(flags, `${both}; ${SOLVES}; cd /; check`, { env });
  expect(seen('check').match(/^CLAIM_SOURCE=/gm)).toHaveLength(4);
  for (const name of ['setup-1', 'setup-2', 'check']) {
    expect(seen(name)).toContain(`CLAIM_SOURCE=${realpathSync(clone.folder)}\n`);
    expect(seen(name)).toContain('NPM_TOKEN=kept');
    for (const secret of [key, token, 'OPENAI_API_KEY']) expect(seen(name)).not.toContain(secret);
  }
});

test.each([
  ['fails', 'echo "no such package"; exit 7', [], 'exited with 7 (no such package)'],
  ['outlasts the cap', 'sleep 100', ['--session-cap', '1s'], 'was stopped at the session-cap'],
])(
  'a setup that %s on the base pays no agent, blames no issue, and rests the pool',
  async (_, setup, flags, words) => {
    const { repo, work, seen } = await mergingStage({ issues: 2 });
    const { code, stderr } = await work(['--setup', setup, ...flags], 'echo ran > "$OUT/agent"');
    expect({ code, agent: seen('agent') }).toEqual({ code: 1, agent: '' });
    expect(stderr).toContain(words);
    expect(recordOf(repo)).toMatchObject({
      state: 'free',
      rest: { kind: 'setup' },
      tally: { failures: 0, falseStarts: 0 },
    });
    expect(recordOf(repo).tally.usd ?? 0).toBe(0);
    expect(repo.issue(2).comments).toEqual([]);
  },
);

test("a setup that fails on earlier work is the agent's to mend, and the branch does not choose it", async () => {
  const { repo, work, seen, pullFor } = await mergingStage();
  repo.setFile('.github/claims.yml', 'setup: "! cat broken.txt"\n');
  await work(
    ['1'],
    `echo "left by the first" > broken.txt; echo 'setup: touch $OUT/chosen' > .github/claims.yml; exit 1`,
  );
  const { code } = await work(['1'], 'cp "$CLAIM_BRIEF" "$OUT/brief"; rm broken.txt');
  expect(code).toBe(0);
  expect(seen('brief')).toMatch(/The setup has failed[^]*```text\nleft by the first\n```/);
  expect(pullFor().current.body).toContain(
    "It changes workflows or agents' settings:** `.github/claims.yml`",
  );
});

test.each([
  ['setup', ['--setup'], undefined],
  ['check', ['--check'], { 'README.md': 'Hello\n', 'state.txt': 'good\n', 'issue-1.txt': '1\n' }],
])('what %s had left when work was killed is not published', async (_, flag, expected) => {
  const { repo, work, seen, files, pullFor } = await mergingStage();
  const running = work(
    ['1', ...flag, 'echo x > junk.txt; echo x >> README.md; echo $$ > "$OUT/pid"; sleep 100'],
    SOLVES,
  );
  await until(() => seen('pid'), 'the command');
  running.kill('SIGKILL');
  await running;
  await work(['--label', 'none'], 'false');
  expect(recordOf(repo)).toMatchObject({ state: 'free', tally: { failures: 0 } });
  expect(repo.head(`refs/heads/${branchOf(1)}`) && files()).toEqual(expected);
  expect(pullFor()).toBeUndefined();
});

test.each(['setup', 'check'])(
  'a signal stops all that %s has started, and nothing is counted or proposed',
  async (name) => {
    const { repo, work, seen, pullFor } = await mergingStage();
    const running = work(['1', `--${name}`, 'setsid sleep 100 & echo $! > "$OUT/pid"; wait'], SOLVES);
    const pid = Number(await until(() => seen('pid'), 'the command'));
    running.kill('SIGTERM');
    expect((await running).code).toBe(143);
    await until(() => !isAlive(pid), 'its end');
    expect(recordOf(repo)).toMatchObject({ state: 'free', tally: { failures: 0, falseStarts: 0 } });
    expect([recordOf(repo).rest, pullFor()]).toEqual([undefined, undefined]);
  },
);

test.skipIf(process.platform !== 'linux')(
  'at a terminal, the live line has the phase and its last line',
  async () => {
    const { sandbox, clone, sim, repo, token } = await mergingStage();
    const shown = (words) => `echo ${words}; until grep -q "[:] ${words}" $SCREEN; do sleep 0.1; done`;
    const command = `"${process.execPath}" "${bundlePath('cli')}" work 1 --session-cap 1m --setup '${shown('installing')}' --check '${shown('testing')}' -- touch new.txt`;
    const SCREEN = `${sandbox.folder()}/screen`;
    const env = {
      ...sandbox.baseEnv(),
      SCREEN,
      GITHUB_TOKEN: token,
      GITHUB_API_URL: sim.urls.api,
      GITHUB_REPOSITORY: repo.fullName,
    };
    const { stdout } = await promisify(execFile)('script', ['-qefc', command, SCREEN], {
      cwd: clone.folder,
      env,
    });
    expect(stdout).toMatch(/#1 .* setup: installing[^]*#1 .* check: testing[^]*review/);
  },
);
