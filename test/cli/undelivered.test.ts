import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bundlePath } from '../harness/index.js';
import { agent, heldBy, recordOf, RELEASED, showing } from '../harness/stage.js';
import { world } from '../harness/world.js';

/** Runs the CLI with its stdout redirected by a shell, and gives the CLI's own exit code. */
function redirected({ sandbox, env }, args, redirection) {
  const script = `set -o pipefail; "$0" "$@" ${redirection}`;
  const argv = JSON.stringify(['-c', script, process.execPath, bundlePath('cli'), ...args]);
  const code = `process.exitCode = child_process.spawnSync('bash', ${argv}, { stdio: 'inherit' }).status`;
  return sandbox.start(['-e', code], { env });
}

describe.runIf(existsSync('/dev/full'))('a result that cannot be written', () => {
  test.each([
    ['next --json', '>/dev/full'],
    ['next --count 2', '>/dev/full'],
    ['claim 1', '>/dev/full'],
    ['reserve 1', '>/dev/full'],
    ['next', '| true'],
  ])('%s %s exits 1, and gives the claim back uncounted', async (command, redirection) => {
    const made = await world();
    made.repo.addIssues(2);
    const { code, stderr } = await redirected(made, command.split(' '), redirection);
    expect(code).toBe(1);
    expect(stderr).toMatch(/could not be written.*#1.* was given back/);
    expect(showing(made.repo)).toEqual(RELEASED);
    expect(made.repo.issue(2).labels).toEqual([]);
    expect(recordOf(made.repo).tally).toMatchObject({ failures: 0, falseStarts: 0 });
  });

  test('keeps a claim that the session held already', async () => {
    const made = await world();
    made.repo.addIssue();
    await agent(made.repo, 'a').claim();
    expect((await redirected(made, ['claim', '1', '--session', 'a'], '>/dev/full')).code).toBe(1);
    expect(showing(made.repo)).toEqual(heldBy('a'));
  });

  test.each([
    ['>/dev/full', 1],
    ['| true', 0],
  ])('status %s exits %i', async (redirection, code) => {
    expect((await redirected(await world(), ['status'], redirection)).code).toBe(code);
  });

  test.each(['GITHUB_OUTPUT', 'GITHUB_ENV'])(
    'fails the Action and gives the claim back if it is %s',
    async (file) => {
      const { repo, action } = await world();
      repo.addIssue();
      const { code, stdout } = await action({}, { env: { [file]: '/dev/full' } });
      expect([code, showing(repo)]).toEqual([1, RELEASED]);
      expect(stdout).toContain('was given back');
    },
  );
});
