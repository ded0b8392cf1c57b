import { expect, test } from 'vitest';
import { BRANCH, COMMIT, filesOn, publishingStage, WAITS } from '../scenarios/publishing/stage.js';

const SCRIPT = `echo 1 > fix.txt; ${COMMIT} Fix; echo 2 > left.txt; ${WAITS}`;

// These need git 2.46 or later, beside the Node that runs them.
test.each(['work', 'the Action', 'finish --deliver'])(
  "by %s, a clone that keeps its refs in a reftable delivers, and merges a person's push",
  async (way) => {
    const { sandbox, repo, clone, by, meanwhile } = await publishingStage();
    const env = sandbox.baseEnv();
    sandbox.baseEnv = () => ({ ...env, GIT_DEFAULT_REF_FORMAT: 'reftable' });
    await clone.git('refs', 'migrate', '--ref-format=reftable', '--no-reflog');
    const running = by(way, SCRIPT);
    await meanwhile(() => repo.push(BRANCH, { files: { 'theirs.txt': 't' } }));
    const { code, stderr, clone: job } = await running;
    expect(code, stderr).toBe(0);
    expect([filesOn(repo, BRANCH), repo.pulls.length]).toMatchObject([
      { 'fix.txt': '1\n', 'left.txt': '2\n', 'theirs.txt': 't' },
      1,
    ]);
    const used = job ?? clone;
    expect(await used.git('rev-parse', '--show-ref-format')).toBe('reftable');
    expect(await used.git('branch', '--show-current')).toBe(way === 'finish --deliver' ? BRANCH : 'main');
    expect(await used.git('status', '--porcelain')).toBe('');
  },
);
