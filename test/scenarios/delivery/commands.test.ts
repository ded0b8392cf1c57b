import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, cloneOf, deliveryStage, filesOn, recordOf } from './stage.js';

test('the Action takes an issue to a pull request in a shallow clone with no identity and stale credentials', async () => {
  const made = await deliveryStage({ lag: 'harsh' });
  const { sim, repo, action } = made;
  const job = made.job();
  const clone = await cloneOf(made, { shallow: true, storedToken: 'ghs_expired', folder: job.workspace });
  expect((await action({ command: 'next', checkout: true }, { job })).outputs.branch).toBe(BRANCH);
  expect(await clone.git('branch', '--show-current')).toBe(BRANCH);
  sim.advance({ minutes: 1 });
  await clone.commit({ 'a.txt': 'a' });
  expect((await action({ command: 'push' }, { job })).stdout).toContain(`pushed #1 to ${BRANCH}`);
  sim.advance({ minutes: 1 });

  clone.write({ 'b.txt': 'b', 'out.json': '{}' });
  const { jumped } = sim.clock;
  const inputs = { command: 'finish', deliver: true, outcome: 'success', 'execution-file': 'out.json' };
  const { code, outputs } = await action(inputs, { job });
  expect({ code, ...outputs }).toMatchObject({ code: 0, decision: 'review', 'pull-request': '2' });
  expect(sim.clock.jumped).toBe(jumped);
  expect(Object.keys(filesOn(repo, BRANCH))).toEqual(['README.md', 'a.txt', 'b.txt']);
  expect(repo.pulls.map(({ current }) => [current.title, current.body])).toEqual([
    ['Task 1', expect.stringMatching(/^Closes #1$/m)],
  ]);
  expect(recordOf(repo)).toMatchObject({ state: 'review', pull: 2 });

  expect(await action(inputs, { job })).toMatchObject({ code: 0, outputs: { decision: 'review' } });
  expect(repo.pulls).toHaveLength(1);
});

test('selection, checkout, delivery and the review record cost at most 19 API requests', async () => {
  const { sim, repo, shell } = await deliveryStage({ issues: 2 });
  const { clone, ok } = await shell('a');
  // The first claim in a repository also makes the label and the records' tree.
  await ok('claim', '2');
  sim.log.clear();
  await ok('next', '--checkout');
  clone.write({ 'a.txt': 'a' });
  await ok('finish', '1', '--deliver', '--outcome', 'success');
  expect(recordOf(repo).state).toBe('review');
  expect(sim.log.entries.length).toBeLessThanOrEqual(19);
});

test("the token reaches no command line, file, hook or log, and only the repository's host", async () => {
  const { sim, sandbox, token, shell, tip } = await deliveryStage();
  const bin = sandbox.folder('bin');
  const spy = join(sandbox.root, 'spy.log');
  writeFileSync(join(bin, 'git'), `#!/bin/sh\necho "$@" >>${spy}\nexec /usr/bin/git "$@"\n`, { mode: 0o755 });
  const trace = join(sandbox.root, 'trace.log');
  const env = {
    PATH: `${bin}:${sandbox.baseEnv().PATH}`,
    GIT_TRACE_CURL: trace,
    GIT_TRACE_REDACT: '0',
    GITHUB_SERVER_URL: sim.urls.server.replace('127.0.0.1', 'localhost'),
  };
  const { clone, ok } = await shell('a', { env, storedToken: sim.personToken('other') });
  const global = (...args: string[]) => clone.git('config', '--global', ...args);
  await global('trace2.eventTarget', trace);
  await global('trace2.envVars', 'GIT_CONFIG_VALUE_7,GIT_CONFIG_VALUE_8,GIT_CONFIG_VALUE_9');
  await global('credential.helper', 'store');
  await global(`url.${sim.urls.server}/mirror/.insteadOf`, `${sim.urls.server}/`);
  await global('core.hooksPath', bin);
  for (const hook of ['pre-push', 'reference-transaction'])
    writeFileSync(join(bin, hook), `#!/bin/sh\nenv >>${spy}\n`, { mode: 0o755 });
  sim.log.clear();

  const exits = [await ok('claim', '1', '--checkout')];
  clone.write({ 'a.txt': 'a' });
  exits.push(await ok('finish', '1', '--deliver', '--outcome', 'success'));
  expect(tip()).toBe(await clone.head());
  expect(readFileSync(spy, 'utf8')).toContain(`${sim.urls.server}/acme/backlog.git`);
  expect(new Set(sim.log.git.map((entry) => entry.token))).toEqual(new Set([token]));
  const files = readdirSync(sandbox.root, { recursive: true, withFileTypes: true }).filter((one) =>
    one.isFile(),
  );
  const all = JSON.stringify(exits) + files.map((one) => readFileSync(join(one.parentPath, one.name))).join();
  for (const secret of [token, btoa(`x-access-token:${token}`)]) expect(all.includes(secret)).toBe(false);
  expect(existsSync(join(clone.folder, '.git/FETCH_HEAD'))).toBe(false);
});

test('a redirect is not followed with the token', async () => {
  const { sim, shell } = await deliveryStage();
  const { cli } = await shell('a');
  const moved = sim.createRepo('acme/moved');
  const headers = { location: `${moved.url}.git/info/refs?service=git-upload-pack` };
  sim.faults.fail({ path: '/info/refs' }, { status: 301, headers });
  expect((await cli('claim', '1', '--checkout')).stderr).toContain('has moved');
  expect(sim.log.git.filter(({ path }) => path.includes('moved'))).toEqual([]);
});

test('a folder that cannot be checked out leaves nothing claimed, and loses nothing', async () => {
  const made = await deliveryStage();
  const { sim, repo, shell } = made;
  expect(await made.cli(['next', '--checkout'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs a clone'),
  });
  const other = await cloneOf({ ...made, repo: sim.createRepo('acme/secret') });
  const foreign = await made.cli(['next', '--checkout'], { cwd: other.folder });
  expect([foreign.code, foreign.stderr]).toEqual([2, expect.stringContaining('No git remote')]);
  const { clone, cli } = await shell('a');
  expect((await cli('next', '--checkout', '--count', '2')).code).toBe(2);
  expect(sim.log.writes).toEqual([]);

  expect((await cli('next', '--checkout', '--base', 'nope')).stderr).toMatch(
    /given back.*nope does not exist/,
  );
  clone.write({ 'README.md': 'mine' });
  expect((await cli('next', '--checkout')).stderr).toMatch(/given back.*uncommitted edits \(README.md\)/);
  expect(clone.read('README.md')).toBe('mine');
  expect(recordOf(repo)).toMatchObject({ state: 'free', tally: { failures: 0, falseStarts: 0 } });
});

test('with several claims and no target, the branch that is checked out decides', async () => {
  const { shell, tip } = await deliveryStage({ issues: 2 });
  const { clone, cli, ok } = await shell('a');
  await ok('claim', '1');
  await ok('claim', '2');
  expect((await cli('push')).code).toBe(2);
  await ok('claim', '2', '--checkout');
  const head = await clone.commit({ 'a.txt': 'a' });
  expect(JSON.parse((await ok('push', '--json')).stdout)).toMatchObject({ issue: 2, head, pushed: true });
  expect([tip(), tip('agent/issue-2')]).toEqual([undefined, head]);
});
