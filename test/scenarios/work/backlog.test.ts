import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cloneOf, filesOn } from '../../harness/index.js';
import { branchOf, recordOf, showing, UNTOUCHED } from '../../harness/inspect.js';
import { COMMIT, SOLVES, stateOf, workStage } from './stage.js';

test('four workers take 12 issues to 12 pull requests, and leave the clone as it was', async () => {
  const { repo, clone, work, pullFor, kept } = await workStage({ issues: 12 });
  await clone.git('checkout', '-qb', 'mine');
  await clone.commit({ 'private.txt': 'not for agents' });
  clone.write({ 'README.md': 'An edit\n', 'notes.txt': 'untracked' });
  const before = await stateOf(clone);

  // No agent goes on until four have begun, so the first four are at work at once.
  const together = 'touch "$OUT/$CLAIM_ISSUE"; until [ "$(ls "$OUT" | wc -l)" -ge 4 ]; do sleep 0.1; done';
  const script = `${together}; ${SOLVES}; ${COMMIT} "Solve $CLAIM_ISSUE"`;
  const { code, stdout, stderr } = await work(['--workers', '4', '--json'], script);
  expect(code, stderr).toBe(0);

  const { chains } = JSON.parse(stdout);
  expect(new Set(chains.map(({ session }) => session)).size).toBe(12);
  expect(repo.pulls).toHaveLength(12);
  const base = repo.history('refs/heads/main').length;
  for (let issue = 1; issue <= 12; issue++) {
    expect(pullFor(issue).current.body.split('\n')).toContain(`Closes #${issue}`);
    expect(filesOn(repo, branchOf(issue))).toEqual({
      ...filesOn(repo, 'main'),
      [`issue-${issue}.txt`]: `${issue}\n`,
    });
    const own = repo.history(`refs/heads/${branchOf(issue)}`).slice(0, -base);
    expect(own.map(({ message }) => message.trim())).toEqual([`Solve ${issue}`]);
    expect(recordOf(repo, issue).state).toBe('review');
  }
  expect(await stateOf(clone)).toEqual(before);
  expect(kept()).toEqual([]);
  expect(await work([], SOLVES)).toMatchObject({ code: 3, stdout: '' });
}, 180_000);

test('two processes share one clone', async () => {
  const { repo, work, kept } = await workStage({ issues: 4 });
  const exits = await Promise.all([1, 2].map(() => work(['--workers', '2'], SOLVES)));
  for (const { code, stderr } of exits) expect([0, 3], stderr).toContain(code);
  expect(repo.pulls.map(({ pull }) => pull.head).sort()).toEqual([1, 2, 3, 4].map(branchOf));
  expect(kept()).toEqual([]);
});

test('a target, --once and --count bound the work, and a dry run writes nothing', async () => {
  const { repo, sim, work, cli } = await workStage({ issues: 6 });
  expect(await work(['--dry-run', '--workers', '2'], SOLVES)).toMatchObject({ code: 0, stdout: '1\n2\n' });
  expect(sim.log.writes).toEqual([]);
  expect(await work(['#5'], SOLVES)).toMatchObject({ code: 0, stdout: '#5 review, pull request #7\n' });
  expect((await work(['--once'], SOLVES)).stdout).toBe('#1 review, pull request #8\n');
  expect((await work(['--count', '2'], SOLVES)).stdout).toMatch(/^#2 review.*\n#3 review.*\n$/);
  expect(showing(repo, 4)).toEqual(UNTOUCHED);
  await cli(['claim', '6']);
  expect(await work(['6'], SOLVES)).toMatchObject({ code: 4, stderr: expect.stringContaining('session') });
});

test('a key gets a pull request too', async () => {
  const { repo, work, kept } = await workStage();
  const { code, stderr } = await work(['--key', 'Docs/../x'], 'echo "$CLAIM_KEY" > key.txt');
  expect(code, stderr).toBe(0);
  expect(repo.pulls).toHaveLength(1);
  expect(kept()).toEqual([]);
});

test('a continuation goes on in the same worktree and log', async () => {
  const { repo, work } = await workStage();
  const script = 'echo "run $CLAIM_CONTINUATION" | tee -a README.md; [ "$CLAIM_CONTINUATION" = 1 ]';
  const { stdout, stderr } = await work(['--continuations', '1', '--json'], script);
  const [chain] = JSON.parse(stdout).chains;
  expect(chain, stderr).toMatchObject({ issue: 1, decision: 'review', agentExitCode: 0 });
  expect(filesOn(repo, branchOf(1))['README.md']).toBe('Hello\nrun 0\nrun 1\n');
  expect(readFileSync(chain.log, 'utf8')).toMatch(/^run 0$[^]*^run 1$/m);
});

test('a claim that cannot be checked out is given back uncounted, and the backlog is left alone', async () => {
  const { repo, clone, work, kept } = await workStage({ issues: 5 });
  const before = await stateOf(clone);
  const { code, stderr } = await work(['--base', 'gone'], SOLVES);
  expect(code).toBe(1);
  expect(stderr).toMatch(/error: Work on #1 could not begin, so it was given back.*gone does not exist/);
  expect(recordOf(repo, 1)).toMatchObject({
    state: 'free',
    ending: { count: 'uncounted' },
    tally: { failures: 0, falseStarts: 0 },
  });
  expect(recordOf(repo, 1).total.assumedUsd).toBeUndefined();
  for (const issue of [2, 3, 4, 5]) expect(showing(repo, issue)).toEqual(UNTOUCHED);
  expect(await stateOf(clone)).toEqual(before);
  expect(kept()).toEqual([]);
});

test('an agent that does nothing stops the work after three issues', async () => {
  const { repo, work } = await workStage({ issues: 5 });
  const { code, stderr } = await work([], 'echo "unknown flag" >&2; exit 2');
  expect(code).toBe(1);
  expect(stderr).toContain('The agent exited with 2, after: unknown flag');
  expect(stderr).toContain('On 3 issues in a row');
  expect(showing(repo, 4)).toEqual(UNTOUCHED);
});

test.each([
  [[], 'either --agent'],
  [['--agent', 'claude', '--', 'true'], 'not both'],
  [['--agent', 'copilot'], 'one of claude, codex, gemini'],
  [['--agent', 'Codex'], '"codex" was not found'],
  [['--agent', 'gemini', '--agent-args', '"open'], 'Quote as in a shell'],
  [['--', './missing.sh'], 'Check its path'],
  [['--prompt-file', 'missing.md', '--', 'true'], 'prompt-file cannot be read'],
  [['--workers', '0', '--', 'true'], 'from 1 to 100'],
  [['1', '--watch', '--', 'true'], 'a target or watch'],
  [['--once', '--workers', '2', '--', 'true'], 'Leave out --workers'],
  [['--session', 'a', '--', 'true'], 'a session of its own'],
])('work %j is refused before any request', async (flags, message) => {
  const { sim, work, install } = await workStage();
  install('gemini', 'true');
  sim.log.clear();
  expect(await work(flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(sim.log.entries).toEqual([]);
});

test('it needs a clone, which may be shallow, and finds a script from where the user is', async () => {
  const stage = await workStage();
  const { sandbox, work, pullFor } = stage;
  expect(await work([], SOLVES, { cwd: sandbox.cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs a clone'),
  });
  const { folder } = await cloneOf(stage, { shallow: true });
  writeFileSync(join(folder, 'agent.sh'), `#!/bin/sh\n${SOLVES}\n`, { mode: 0o755 });
  expect(await work(['--', './agent.sh'], undefined, { cwd: folder })).toMatchObject({ code: 0 });
  expect(pullFor(1)).toBeDefined();
});
