import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { init, result, SUCCESS } from '../../agents/messages.js';
import { eventsOf, recordOf } from '../../harness/stage.js';
import { COMMIT, SOLVES, workStage } from './stage.js';

test.each([
  ['its swap', { path: '/git/refs', method: 'POST' }],
  ['its label', { graphql: 'addLabelsToLabelable' }],
])(
  'a work that is killed just after %s has its claim released by the next, uncounted',
  async (_, request) => {
    const { sim, repo, work, pullFor } = await workStage();
    const hold = sim.faults.hold(request, { after: true });
    const killed = work([], SOLVES);
    await hold.arrived;
    killed.kill('SIGKILL');
    await killed;
    hold.drop();

    const { code, stderr } = await work([], SOLVES);
    expect(code, stderr).toBe(0);
    expect(eventsOf(repo)).toEqual(['claim', 'release', 'claim', 'push', 'review']);
    expect(recordOf(repo)).toMatchObject({
      tally: { failures: 0, falseStarts: 0 },
      total: { assumedUsd: 5 },
    });
    expect(pullFor(1)).toBeDefined();
  },
);

test('the cost of an agent that prints 2 GB before its result is read', async () => {
  const { repo, work } = await workStage();
  const say = (message) => `echo '${JSON.stringify(message)}'`;
  const script = `${say(init())}; ${SOLVES}; truncate -s +2G /dev/stdout; echo; ${say(result(SUCCESS))}`;
  expect((await work([], script)).code).toBe(0);
  expect(recordOf(repo).total.usd).toBe(1.25);
});

test('an agent that only merges its base has made no progress, though that is not the default branch', async () => {
  const { sim, repo, work, clone, out, seen } = await workStage();
  repo.createBranch('develop');
  // The agent has no token, so it finds the new commit in a clone that has fetched it.
  const script = `echo run >> "$OUT/runs"; until [ -e "$OUT/moved" ]; do sleep 0.05; done
    git fetch -q "${clone.folder}" +refs/heads/theirs:refs/remotes/origin/develop; git merge -q origin/develop; exit 1`;
  const running = work(['--once', '--base', 'develop', '--continuations', '1'], script);
  await expect.poll(() => seen('runs'), { timeout: 30_000 }).toBe('run\n');
  repo.push('develop', { files: { 'theirs.txt': 'theirs' } });
  sim.catchUp();
  await clone.git('fetch', '-q', 'origin', 'develop:theirs');
  writeFileSync(`${out}/moved`, '');
  await running;
  expect([seen('runs'), recordOf(repo).ending.cause]).toEqual(['run\n', 'no-progress']);
});

test('a program that the agent names in a repository of its own making is not run', async () => {
  const { work, seen } = await workStage();
  const script = `git init -q nested; cd nested; echo 1 > a; ${COMMIT} One; echo 2 > a
    printf '#!/bin/sh\\necho "$GITHUB_TOKEN." >> "%s/leak"\\n' "$OUT" > "$OUT/spy"; chmod +x "$OUT/spy"
    git config core.fsmonitor "$OUT/spy"; echo done > "$OUT/planted"; exit 1`;
  await work(['--once', '--continuations', '0'], script);
  expect([seen('planted'), seen('leak')]).toEqual(['done\n', '']);
});
