import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BRANCH, bytesOf, COMMIT, filesOn, PRIVATE, published, publishingStage, recordOf } from './stage.js';

const withFix = (repo) => ({ ...filesOn(repo, 'main'), 'fix.txt': '1\n' });

describe('under work', () => {
  test.each([
    ['pops the stash', 'git stash; git stash pop || true'],
    ['merges main', 'git merge main'],
    ["fetches the user's main from their clone", 'git pull -q --no-rebase --no-edit "$CLONE" main'],
    [
      'collects garbage, and sets all that it can',
      'git config user.name Me; git tag mine; git gc -q --prune=now',
    ],
  ])(
    "an agent that %s publishes nothing of the user's, and leaves the clone as it was",
    async (_, script) => {
      const { repo, clone, work } = await publishingStage();
      await clone.commit({ 'unpushed.txt': PRIVATE });
      clone.write({ 'a.txt': PRIVATE });
      await clone.git('stash');
      clone.write({ 'notes.txt': PRIVATE, 'README.md': PRIVATE });
      const before = bytesOf(clone.folder);
      const { code, stderr } = await work(['1'], `${script}; echo 1 > fix.txt`, {
        env: { CLONE: clone.folder },
      });
      expect(code, stderr).toBe(0);
      expect([filesOn(repo, BRANCH), repo.pulls.length]).toEqual([withFix(repo), 1]);
      expect(published(repo)).not.toContain(PRIVATE);
      expect(bytesOf(clone.folder)).toEqual(before);
    },
  );

  test("a rework goes on while the user has the pull request's branch checked out", async () => {
    const { repo, sim, clone, work, pullFor } = await publishingStage({
      issues: 2,
      files: { '.github/claims.yml': 'max-reworks: 1\n' },
    });
    await work(['--once'], 'echo 1 > fix.txt');
    await clone.git('fetch', '-q');
    await clone.git('switch', BRANCH);
    await clone.commit({ 'trial.txt': PRIVATE });
    repo.addCollaborator('reviewer');
    pullFor().review('CHANGES_REQUESTED', { by: 'reviewer' });
    sim.advance({ minutes: 1 });
    const before = bytesOf(clone.folder);
    expect(await work([], 'echo 2 >> fix.txt')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/#1 review.*\n#2 review/),
    });
    expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': '1\n2\n' });
    expect(bytesOf(clone.folder)).toEqual(before);
  });
});

describe("in the user's own clone", () => {
  async function onPrivateBranch() {
    const stage = await publishingStage({ files: { '.gitignore': 'keys/\n' } });
    const { clone, inClone } = stage;
    await clone.git('switch', '-c', 'private');
    await clone.commit({ 'draft.txt': PRIVATE });
    clone.write({ 'notes.txt': PRIVATE, 'keys/mine.json': PRIVATE, 'README.md': PRIVATE });
    expect((await inClone(['claim', '1'])).code).toBe(0);
    return stage;
  }

  test('a claim on a private branch with no work delivers nothing', async () => {
    const { repo, clone, deliver, tip } = await onPrivateBranch();
    const head = await clone.head();
    await deliver();
    expect([tip(), repo.pulls, await clone.head()]).toEqual([undefined, [], head]);
  });

  test.each([
    ['leaves', 'echo 1 > fix.txt'],
    ['commits with all else', `echo 1 > fix.txt; git add -f keys; ${COMMIT} All`],
    ["commits on the claim's branch", `git switch -qc ${BRANCH}; echo 1 > fix.txt; ${COMMIT} All`],
  ])('of a private branch, only what the agent %s is delivered', async (_, script) => {
    const { repo, clone, agent, deliver } = await onPrivateBranch();
    await agent(script);
    const { code, stderr } = await deliver();
    expect(code, stderr).toBe(0);
    expect([filesOn(repo, BRANCH), repo.pulls.length]).toEqual([withFix(repo), 1]);
    expect(published(repo)).not.toContain(PRIVATE);
    for (const name of ['draft.txt', 'notes.txt', 'README.md']) expect(clone.read(name)).toBe(PRIVATE);
  });

  test('one push after another from a private branch adds only what is new', async () => {
    const { repo, agent, inClone } = await onPrivateBranch();
    for (const n of [1, 2, 3]) {
      await agent(`echo ${n} >> fix.txt; git add fix.txt; git commit -qm 'Step ${n}'`);
      expect((await inClone(['push', '1'])).code).toBe(0);
    }
    expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': '1\n2\n3\n' });
    expect(
      repo
        .history(`refs/heads/${BRANCH}`)
        .slice(0, 3)
        .map(({ message }) => message),
    ).toEqual(['Step 3', 'Step 2', 'Step 1']);
  });

  test.each([
    ["edits the user's edit", 'echo more >> README.md'],
    ["changes the user's unpushed file", 'echo more >> draft.txt; git commit -qm More draft.txt'],
    [
      'works in a worktree on a branch of its own naming',
      `git worktree add -qb mine "$OUT/tree" origin/main; cd "$OUT/tree"; echo 1 > fix.txt; ${COMMIT} Fix`,
    ],
  ])(
    'where the agent %s, the delivery is refused with the remedy, and the claim is kept',
    async (_, script) => {
      const { repo, agent, deliver, tip } = await onPrivateBranch();
      await agent(script);
      expect(await deliver()).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/cannot be told from your own.*agent\/issue-1/),
      });
      expect([tip(), recordOf(repo).state]).toEqual([undefined, 'working']);
    },
  );

  test("an agent's worktree on the claim's branch is delivered, and the user's edits stay where they are", async () => {
    const { repo, clone, inClone, agent, deliver } = await publishingStage();
    clone.write({ 'README.md': PRIVATE });
    await inClone(['claim', '1']);
    const main = await clone.head();
    await agent(
      `git worktree add -qb ${BRANCH} "$OUT/tree"; cd "$OUT/tree"; echo 1 > fix.txt; ${COMMIT} Fix; echo 2 > left.txt`,
    );
    clone.write({ 'later.txt': PRIVATE });
    expect((await deliver()).code).toBe(0);
    expect(filesOn(repo, BRANCH)).toEqual({ ...withFix(repo), 'left.txt': '2\n' });
    expect([await clone.head(), await clone.git('status', '--porcelain')]).toEqual([
      main,
      'M README.md\n?? later.txt',
    ]);
  });

  test.each([
    ["pops the user's stash", 'git stash; git stash pop; echo 1 > fix.txt'],
    ["goes back to the user's branch, and edits there", 'git switch -q main; echo 1 > fix.txt'],
  ])('after a checkout, an agent that %s publishes nothing of it', async (_, script) => {
    const { repo, clone, by } = await publishingStage();
    clone.write({ 'a.txt': PRIVATE });
    await clone.git('stash');
    expect((await by('finish --deliver', script)).code).toBe(1);
    expect(published(repo)).not.toContain(PRIVATE);
    expect(repo.pulls).toEqual([]);
  });

  test("a claim that was made elsewhere is delivered only from the claim's branch", async () => {
    const { repo, clone, cli, inClone } = await publishingStage();
    await cli(['claim', '1', '--session', 'a']);
    clone.write({ 'fix.txt': '1\n' });
    const deliver = () => inClone(['finish', '1', '--session', 'a', '--deliver', '--outcome', 'success']);
    expect(await deliver()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not made in this checkout'),
    });
    await clone.git('switch', '-c', BRANCH);
    expect((await deliver()).code).toBe(0);
    expect(filesOn(repo, BRANCH)).toEqual(withFix(repo));
  });

  test('an agent that tells git of another working tree publishes nothing from there', async () => {
    const { repo, clone, by } = await publishingStage();
    const above = join(clone.folder, '..');
    await by(
      'finish --deliver',
      `echo ${PRIVATE} > ../diary.txt; echo 1 > fix.txt; git config core.worktree "${above}"`,
    );
    expect(filesOn(repo, BRANCH)).toEqual(withFix(repo));
  });
});

describe("in a job's checkout", () => {
  const before = async (clone) =>
    clone.write({ 'a.txt': `${PRIVATE}\ntwo\nthree\nfour\nfive\nsix\nseven\n`, 'pkg.egg-info/x': PRIVATE });
  const stateOf = (clone) =>
    Promise.all(
      ['rev-parse HEAD', 'status --porcelain --branch', 'diff', 'for-each-ref', 'config --local --list'].map(
        (words) => clone.git(...words.split(' ')),
      ),
    );

  test.each([
    ['leaves', ''],
    ['commits', `; ${COMMIT} All`],
  ])(
    "the earlier steps' changes are not among what the agent %s, and the checkout ends as it began",
    async (_, then) => {
      const { repo, inActions } = await publishingStage();
      let found;
      const script = `git config http.proxy http://127.0.0.1:9; echo eight >> a.txt; echo 1 > fix.txt${then}`;
      const { code, stderr, clone } = await inActions(script, {
        before: async (one) => (await before(one), (found = await stateOf(one))),
      });
      expect(code, stderr).toBe(0);
      expect(filesOn(repo, BRANCH)).toEqual({
        ...withFix(repo),
        'a.txt': `${filesOn(repo, 'main')['a.txt']}eight\n`,
      });
      expect(published(repo)).not.toContain(PRIVATE);
      expect([await stateOf(clone), clone.read('pkg.egg-info/x')]).toEqual([found, PRIVATE]);
    },
  );

  test('a branch that has changed the same file as an earlier step is checked out all the same', async () => {
    const { repo, inActions } = await publishingStage();
    repo.push(BRANCH, { files: { 'a.txt': 'earlier work\n' } });
    const { code, stderr, clone } = await inActions('cp a.txt copy.txt', { before });
    expect(code, stderr).toBe(0);
    expect(filesOn(repo, BRANCH)['copy.txt']).toBe('earlier work\n');
    expect(clone.read('a.txt')).toContain(PRIVATE);
  });

  test('what was installed to point at the checkout sees the edits of the agent', async () => {
    const { inActions, seen } = await publishingStage({ files: { 'code.sh': 'exit 0\n' } });
    const install = async (clone) => clone.write({ '../installed.sh': `. ${clone.folder}/code.sh` });
    await inActions('echo "exit 3" > code.sh; sh ../installed.sh || echo $? > "$OUT/tests"', {
      before: install,
    });
    expect(seen('tests')).toBe('3\n');
  });
});
