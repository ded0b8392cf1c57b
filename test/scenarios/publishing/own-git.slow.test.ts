import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Clone, cloneOf } from '../../harness/clone.js';
import { BRANCH, COMMIT, filesOn, published, publishingStage, WAITS, WAYS } from './stage.js';

const SPY = `printf '#!/bin/sh\\necho "$0 $*" >> "%s/ran"; cat\\n' "$OUT" > "$OUT/spy"; chmod +x "$OUT/spy"`;

describe.each(WAYS)('by %s', (way) => {
  test.each(['', '--global'])(
    'our git uses nothing that the agent sets with git config %s',
    async (scope) => {
      const { sim, repo, by, seen, meanwhile } = await publishingStage();
      const settings = [
        'filter.x.clean "$OUT/spy"',
        'filter.x.smudge "$OUT/spy"',
        'merge.x.driver "$OUT/spy"',
        'diff.x.textconv "$OUT/spy"',
        'commit.gpgSign true',
        'gpg.program "$OUT/spy"',
        'core.fsmonitor "$OUT/spy"',
        'core.sshCommand "$OUT/spy"',
        'core.hooksPath "$OUT"',
        'http.proxy http://127.0.0.1:9',
        `url.ssh://127.0.0.1:9/.insteadOf ${sim.urls.server}/acme/backlog.git`,
        'hook.spy.command "$OUT/spy"',
        'hook.spy.event reference-transaction',
      ];
      const script = `${SPY}; cp "$OUT/spy" "$OUT/reference-transaction"; cp "$OUT/spy" "$OUT/pre-push"
      git init -q nested; (cd nested; echo 1 > n; echo '* filter=y' > .gitattributes; git add -A; git -c user.name=A -c user.email=a@example.com commit -qm N; git config filter.y.clean "$OUT/spy"; echo 2 > n)
      echo '* filter=x merge=x diff=x' > .gitattributes; echo eight >> a.txt; ${WAITS}
      ${settings.map((setting) => `git config ${scope} ${setting}`).join('; ')}`;
      const running = by(way, script);
      await meanwhile(() => repo.push(BRANCH, { files: { 'theirs.txt': 't' } }));
      const { code, stderr } = await running;
      expect(code, stderr).toBe(0);
      expect([seen('ran'), filesOn(repo, BRANCH)]).toMatchObject([
        '',
        { 'theirs.txt': 't', 'nested/n': '2\n' },
      ]);
    },
  );

  test("a filter of the user's own, whose key is in the git directory, still hides its files", async () => {
    const { repo, clone, by, inActions } = await publishingStage({
      files: { '.gitattributes': '*.secret filter=crypt\n', 'old.secret': 'byq\n' },
    });
    const unlock = async (one) => {
      one.write({ '.git/crypt/key': 'n-za-m' });
      for (const side of ['clean', 'smudge'])
        await one.git(
          'config',
          `filter.crypt.${side}`,
          'tr a-z "$(cat "$(git rev-parse --git-common-dir)/crypt/key")"',
        );
      one.write({ 'old.secret': 'old\n' });
      await one.git('add', '-u');
    };
    await unlock(clone);
    const script = 'cat old.secret old.secret > new.secret';
    const { code, stderr } = await (way === 'the Action'
      ? inActions(script, { before: unlock })
      : by(way, script));
    expect(code, stderr).toBe(0);
    expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'new.secret': 'byq\nbyq\n' });
  });

  test('a sparse checkout stays sparse, and deletes nothing', async () => {
    const { repo, clone, by, inActions, seen } = await publishingStage({
      files: { 'in/x': 'x', 'out/y': 'y' },
    });
    const sparse = (one) => one.git('sparse-checkout', 'set', 'in');
    await sparse(clone);
    const script = 'ls > "$OUT/ls"; echo 1 > in/fix.txt';
    const { code, stderr } = await (way === 'the Action'
      ? inActions(script, { before: sparse })
      : by(way, script));
    expect(code, stderr).toBe(0);
    expect([seen('ls'), filesOn(repo, BRANCH)]).toEqual([
      'README.md\na.txt\nin\n',
      { ...filesOn(repo, 'main'), 'in/fix.txt': '1\n' },
    ]);
  });
});

test.each([
  ['partial', ['--filter=blob:none', '--no-checkout']],
  ['shallow', ['--depth=1']],
  ['borrowing', ['--reference', 'OTHER']],
])('a %s clone with no credentials works, though the base has moved on', async (_, flags) => {
  const { repo, sandbox, clone: other, work } = await publishingStage();
  const clone = new Clone(sandbox, repo, sandbox.folder('special'));
  await clone.git('clone', '-q', ...flags.map((flag) => flag.replace('OTHER', other.folder)), repo.url, '.');
  repo.setFile('newer.txt', 'newer\n');
  const script = `test ! -e "$(git rev-parse --git-dir)/objects/info/alternates"; cat newer.txt a.txt > fix.txt; ${COMMIT} Fix`;
  const { code, stderr } = await work(['1'], script, { cwd: clone.folder });
  expect(code, stderr).toBe(0);
  expect(filesOn(repo, BRANCH)['fix.txt']).toMatch(/^newer\none/);
});

test("a workspace shares the clone's objects by links, and survives the clone's gc", async () => {
  const { repo, clone, work, meanwhile, seen } = await publishingStage();
  await clone.git('gc', '-q');
  const running = work(
    ['1'],
    `git rev-parse --git-dir > "$OUT/dir"; ${WAITS}; git fsck --full; git log -p > "$OUT/log"; echo 1 > fix.txt`,
  );
  await meanwhile(async () => {
    const packs = join(seen('dir').trim(), 'objects/pack');
    expect(readdirSync(packs).map((name) => statSync(join(packs, name)).nlink)).not.toContain(1);
    await clone.git('checkout', '-q', '--orphan', 'empty');
    await clone.git('rm', '-qrf', '.');
    await clone.git('branch', '-D', 'main');
    await clone.git('remote', 'set-head', 'origin', '-d');
    await clone.git('update-ref', '-d', 'refs/remotes/origin/main');
    await clone.git('reflog', 'expire', '--expire=now', '--all');
    await clone.git('gc', '-q', '--prune=now');
  });
  expect((await running).code).toBe(0);
  expect([seen('log'), repo.pulls.length]).toEqual([expect.stringContaining('+seven'), 1]);
});

test("the agent has the clone's identity or, with none, ours, and no stored token", async () => {
  const stage = await publishingStage({ issues: 2 });
  const { repo, work, seen, token } = stage;
  const clone = await cloneOf(stage, { storedToken: token });
  const script = `echo 1 > fix.txt; ${COMMIT} Fix; git config --list > "$OUT/config"`;
  await work(['1'], script, { cwd: clone.folder });
  await clone.git('config', 'user.email', 'me@example.com');
  await work(['2'], script, { cwd: clone.folder });
  expect([1, 2].map((n) => repo.head(`refs/heads/agent/issue-${n}`).author.email)).toEqual([
    'issue-claims@noreply.invalid',
    'me@example.com',
  ]);
  expect(seen('config')).not.toMatch(/extraheader/);
});

describe('a submodule', () => {
  async function withSubmodule() {
    const stage = await publishingStage();
    const { sandbox, clone, repo } = stage;
    const library = new Clone(sandbox, repo, sandbox.folder('library'));
    await library.git('init', '-q');
    await library.commit({ 'lib.txt': 'library\n' });
    await clone.git(
      '-c',
      'protocol.file.allow=always',
      'submodule',
      'add',
      '-q',
      library.folder,
      'vendor/lib',
    );
    await clone.git('commit', '-qm', 'Add the library');
    await clone.git('push', '-q');
    const before = (one) => one.git('-c', 'protocol.file.allow=always', 'submodule', 'update', '--init');
    return {
      ...stage,
      run: (way, script) => (way === 'work' ? stage.by(way, script) : stage.inActions(script, { before })),
    };
  }

  test.each(['work', 'the Action'])('is there for the agent of %s', async (way) => {
    const { repo, run } = await withSubmodule();
    const { code, stderr } = await run(
      way,
      `git submodule status; git -C vendor/lib status; cp vendor/lib/lib.txt fix.txt; ${COMMIT} Fix`,
    );
    expect(code, stderr).toBe(0);
    expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': 'library\n' });
  });

  test('that the agent has changed is named and kept, and its settings run nothing', async () => {
    const { repo, run, seen, kept, parked, clone } = await withSubmodule();
    const script = `${SPY}; echo 1 > fix.txt; cd vendor/lib; echo more >> lib.txt; echo '* filter=y' > .gitattributes; git config filter.y.clean "$OUT/spy"`;
    expect((await run('work', script)).code).toBe(1);
    expect([seen('ran'), parked(), kept().length, clone.read('vendor/lib/lib.txt')]).toEqual([
      '',
      true,
      1,
      'library\n',
    ]);
    expect(published(repo)).toContain('vendor/lib/ (changes inside a submodule)');
  });
});

test('a signer that waits for a passphrase is given up, and the commit is said to be unsigned', async () => {
  const { repo, clone, by, install } = await publishingStage();
  install('signer', 'sleep 100');
  await clone.git('config', 'commit.gpgSign', 'true');
  await clone.git('config', 'gpg.program', 'signer');
  expect(await by('work', 'echo 1 > fix.txt')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('The commit is unsigned'),
  });
  expect(filesOn(repo, BRANCH)['fix.txt']).toBe('1\n');
});

test('a folder in the way, such as a worktree of an earlier release, is left as it is', async () => {
  const { repo, work, kept, seen } = await publishingStage({ issues: 2 });
  await work(['2'], 'pwd > "$OUT/folder"; echo 2 > two.txt');
  const old = seen('folder').trim().replace(/2$/, '1');
  mkdirSync(old);
  writeFileSync(join(old, 'unpushed.txt'), 'old work');
  expect((await work(['1'], 'echo 1 > fix.txt')).code).toBe(0);
  expect([kept(), existsSync(join(old, 'unpushed.txt'))]).toEqual([[old], true]);
  expect(filesOn(repo, BRANCH)['unpushed.txt']).toBeUndefined();
});
