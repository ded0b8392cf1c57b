import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { BRANCH, COMMIT, filesOn, publishingStage, recordOf } from '../scenarios/publishing/stage.js';
import { requireIsolation } from './preconditions.js';

// It starts no real agent, but only here may a test mount a disk.
test.each([
  ['an ignored file', 'build.log'],
  ['a file of its work', 'data.bin'],
])('an agent that fills the disk with %s has the rest of its work pushed', async (_, name) => {
  requireIsolation();
  const { repo, sandbox, work } = await publishingStage({ files: { '.gitignore': '*.log\n' } });
  const disk = sandbox.folder('disk');
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=100m', 'tmpfs', disk]);
  onTestFinished(() => void execFileSync('umount', [disk]));
  const script = `echo 1 > fix.txt; ${COMMIT} Fix; echo 2 > left.txt; cat /dev/urandom > ${name}`;
  const { stderr } = await work(['1'], script, { env: { XDG_STATE_HOME: disk } });
  expect(filesOn(repo, BRANCH), stderr).toEqual({
    ...filesOn(repo, 'main'),
    'fix.txt': '1\n',
    'left.txt': '2\n',
  });
  expect(recordOf(repo).state).toBe('free');
});
