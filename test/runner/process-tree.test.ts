import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newMark, ProcessTree } from '../../src/runner/processes/process-tree.js';
import { TREE_SCRIPT } from '../../src/runner/processes/tree-script.js';
import { isAlive, stateOf } from '../cli/run-stage.js';
import { Sandbox, until } from '../harness/index.js';

/** It notes its process ID, and then lingers. */
const CHILD = `sh -c 'echo $$ > draft; mv draft pid; exec sleep 100'`;

/** Starts a script, and waits for the child in it. */
async function started(script: string, options = {}) {
  const sandbox = new Sandbox();
  const warnings = [];
  const log = { warn: (message) => warnings.push(message) };
  const { cwd } = sandbox;
  const tree = new ProcessTree(['sh', '-c', script], {
    cwd,
    env: sandbox.baseEnv(),
    stdio: 'ignore',
    log,
    ...options,
  });
  await until(() => existsSync(join(cwd, 'pid')));
  const pid = Number(readFileSync(join(cwd, 'pid'), 'utf8'));
  onTestFinished(async () => {
    tree.stop('SIGKILL');
    if (isAlive(pid)) process.kill(pid, 'SIGKILL');
    await sandbox.close();
    expect(warnings).toEqual([]);
  });
  return { tree, pid };
}

const ESCAPES = [
  ['timeout', `timeout 100 ${CHILD} &`],
  ['setsid', `setsid ${CHILD} &`],
  ['a double fork', `(setsid ${CHILD} &);`],
  ['a double fork with no environment', `(env -i setsid ${CHILD} &);`],
  ['a double fork with limits of its own', `(prlimit --locks=9: setsid ${CHILD} &);`],
  ['setsid with neither', `prlimit --locks=9: env -i setsid ${CHILD} &`],
];

test.runIf(process.platform === 'linux').each(ESCAPES)(
  'a child that left by %s is paused, resumed and stopped',
  async (_, escape) => {
    const { tree, pid } = await started(`${escape} sleep 100`);
    tree.pause();
    await until(() => stateOf(pid).startsWith('T'));
    tree.resume();
    await until(() => !stateOf(pid).startsWith('T'));
    tree.stop();
    expect(await tree.ended).toBe(143);
    expect(isAlive(pid)).toBe(false);
  },
);

test('a paused tree can be stopped', async () => {
  const { tree } = await started(`trap 'exit 7' TERM; ${CHILD} & wait`);
  tree.pause();
  tree.stop();
  expect(await tree.ended).toBe(7);
});

test('a tree that ignores the signal, and keeps forking, is killed after its grace', async () => {
  const script = `trap '' TERM; setsid ${CHILD} & while :; do (setsid sleep 1 &); sleep 0.05; done`;
  const { tree, pid } = await started(script, { graceSeconds: 1 });
  tree.stop();
  expect(await tree.ended).toBe(137);
  expect(isAlive(pid)).toBe(false);
});

test("another tree, and the supervisor's other children, are left alone", async () => {
  const { tree } = await started(`(setsid ${CHILD} &); sleep 100`);
  const other = await started(`(setsid ${CHILD} &); sleep 100`);
  const bystander = spawn('sleep', ['100'], { stdio: 'ignore' });
  onTestFinished(() => void bystander.kill());
  tree.stop();
  await tree.ended;
  expect([other.pid, bystander.pid].map(isAlive)).toEqual([true, true]);
});

test.skipIf(process.platform !== 'linux')(
  'the guard stops a command whose supervisor died before it could name it',
  async () => {
    const mark = String(newMark());
    const variable = `ISSUE_CLAIMS_TREE_${mark}`;
    const orphan = spawn('sleep', ['60'], {
      env: { PATH: process.env.PATH, [variable]: '1' },
      stdio: 'ignore',
    });
    const args = ['-c', TREE_SCRIPT, 'issue-claims', 'guard', 'TERM', '10', 'claude', variable, mark];
    spawn('/bin/sh', args, { stdio: 'ignore' });
    expect(await once(orphan, 'exit')).toEqual([null, 'SIGTERM']);
  },
);
