import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { filesOn } from '../harness/clone.js';
import { BRANCH, CI, commentOn, deliveryStage, recordOf } from '../scenarios/delivery/stage.js';

const ATTRIBUTES = '*.bin filter=lfs diff=lfs merge=lfs -text\n';
const BATCH = { path: '/objects/batch', times: 'forever' };
const DELIVER = ['finish', '1', '--deliver', '--outcome', 'success'];

/** A repository with one file in Git LFS, on a machine where git-lfs is installed. Its clones start with pointers. */
async function withLfs({ used = true } = {}) {
  const made = await deliveryStage();
  const { sandbox, repo } = made;
  const bin = sandbox.folder('lfs-bin');
  symlinkSync(execFileSync('which', ['git-lfs'], { encoding: 'utf8' }).trim(), join(bin, 'real'));
  const calls = join(bin, 'calls');
  writeFileSync(calls, '');
  writeFileSync(join(bin, 'git-lfs'), `#!/bin/sh\necho "$@" >>${calls}\nexec ${bin}/real "$@"\n`, {
    mode: 0o755,
  });
  const env = sandbox.baseEnv();
  sandbox.baseEnv = () => ({ ...env, PATH: `${bin}:${env.PATH}` });
  const git = (...args: string[]) =>
    execFileSync('git', args, { env: sandbox.baseEnv(), cwd: bin, encoding: 'utf8' });
  if (used) {
    writeFileSync(join(bin, 'old'), 'old content');
    const pointer = git('lfs', 'pointer', '--file=old');
    repo.lfsObjects.set(/sha256:(\w+)/.exec(pointer)[1], Buffer.from('old content'));
    repo.push('main', { files: { '.gitattributes': ATTRIBUTES, 'old.bin': pointer, [CI]: 'one' } });
  }
  const token = repo.actionsToken();
  const shell = async (session: string, options = {}) => {
    rmSync(join(sandbox.home, '.gitconfig'), { force: true });
    const one = await made.shell(session, { token, ...options });
    git('lfs', 'install', '--skip-repo');
    git('config', '--global', 'credential.helper', 'store');
    git('config', '--global', 'lfs.transfer.maxretries', '1');
    writeFileSync(calls, '');
    return one;
  };
  const stored = (path: string, branch = BRANCH) =>
    repo.lfsObjects.get(/sha256:(\w+)/.exec(filesOn(repo, branch)[path])[1])?.toString();
  /** The files of this machine that hold the token. They include the command lines that git-lfs was given. */
  const leaks = () =>
    readdirSync(sandbox.root, { recursive: true })
      .map((name) => join(sandbox.root, name))
      .filter((path) => !path.endsWith('/real') && statSync(path).isFile())
      .filter((path) =>
        [token, btoa(`x-access-token:${token}`)].some((text) => readFileSync(path).includes(text)),
      );
  return { ...made, token, shell, stored, leaks, calls: () => readFileSync(calls, 'utf8') };
}

test('objects are uploaded before the push, and another clone downloads only those of the branch', async () => {
  const { repo, sim, shell, stored, leaks } = await withLfs();
  const odd = 'art/a, [b] ü.bin';
  const first = await shell('a', { shallow: true, storedToken: sim.personToken('stranger') });
  await first.ok('claim', '1', '--checkout');
  await first.clone.commit({ 'new.bin': 'first version' });
  first.clone.write({ 'new.bin': 'second version', [odd]: 'odd' });
  await first.cli('finish', '1', '--deliver', '--outcome', 'cancelled');
  expect([stored('new.bin'), stored(odd), repo.lfsObjects.size]).toEqual(['second version', 'odd', 4]);

  const second = await shell('b', { shallow: true, storedToken: sim.personToken('stranger') });
  const { stderr } = await second.ok('claim', '1', '--checkout');
  expect([second.clone.read('new.bin'), second.clone.read(odd)], stderr).toEqual(['second version', 'odd']);
  expect(second.clone.read('old.bin')).toContain('oid sha256:');
  expect([await second.clone.git('status', '--porcelain'), leaks()]).toEqual(['', []]);
});

test("the agent's .lfsconfig sends nothing elsewhere", async () => {
  const { shell, stored } = await withLfs();
  const heard: string[] = [];
  const other = createServer((request, response) => (heard.push(request.url), response.writeHead(401).end()));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void other.close());
  const url = `http://127.0.0.1:${other.address().port}/lfs`;
  const first = await shell('a');
  await first.ok('claim', '1', '--checkout');
  const config = `[lfs]\nurl = ${url}\npushurl = ${url}\n[remote "origin"]\nlfsurl = ${url}\n`;
  first.clone.write({ '.lfsconfig': config, 'new.bin': 'new' });
  await first.ok('finish', '1', '--deliver', '--outcome', 'cancelled');
  const second = await shell('b');
  await second.ok('claim', '1', '--checkout');
  expect([stored('new.bin'), second.clone.read('new.bin'), heard]).toEqual(['new', 'new', []]);
});

test('a failed upload moves no branch and keeps the claim, and a repeat delivers', async () => {
  const { sim, repo, shell, stored, leaks, tip, token } = await withLfs();
  const { clone, cli, ok } = await shell('a');
  await ok('claim', '1', '--checkout');
  clone.write({ 'new.bin': 'new' });
  const outage = sim.faults.fail(BATCH);
  const { code, stderr } = await cli(...DELIVER);
  expect([code, tip(), recordOf(repo).state, leaks()]).toEqual([1, undefined, 'working', []]);
  expect(stderr).toContain('Could not upload the Git LFS objects');
  expect(stderr).not.toContain(token);
  outage.remove();
  await ok(...DELIVER);
  expect(stored('new.bin')).toBe('new');
});

test('a used-up LFS budget is reported, and the run still ends', async () => {
  const { sim, repo, shell } = await withLfs();
  const { clone, cli, ok } = await shell('a');
  await ok('claim', '1', '--checkout');
  clone.write({ 'new.bin': 'new' });
  const body = JSON.stringify({ message: 'This repository exceeded its LFS budget.' });
  sim.faults.add(BATCH, () => ({ status: 403, headers: { 'content-type': 'application/json' }, body }));
  expect([(await cli(...DELIVER)).code, recordOf(repo).state]).toEqual([1, 'free']);
  expect(commentOn(repo)).toContain('exceeded its LFS budget');
});

test('a failed download leaves pointers and a warning, and no token in the log of git-lfs', async () => {
  const { sim, repo, shell, leaks } = await withLfs();
  repo.push(BRANCH, { files: { 'copy.bin': filesOn(repo, 'main')['old.bin'] } });
  const { clone, ok } = await shell('a');
  sim.faults.fail(BATCH);
  expect((await ok('claim', '1', '--checkout')).stderr).toContain('git lfs pull');
  expect([clone.read('copy.bin'), leaks()]).toEqual([expect.stringContaining('oid sha256:'), []]);
});

test('work that changes a workflow is saved with its objects', async () => {
  const { shell, stored } = await withLfs();
  const { clone, cli, ok } = await shell('a');
  await ok('claim', '1', '--checkout');
  clone.write({ 'new.bin': 'new', [CI]: 'mine' });
  const { delivery } = JSON.parse((await cli(...DELIVER, '--json')).stdout);
  expect(stored('new.bin', delivery.branch)).toBe('new');
});

test("under work, the agent's workspace has the content of the files, and its objects are uploaded", async () => {
  const { sim, shell, stored } = await withLfs();
  const { clone, ok } = await shell('a');
  await clone.git('-c', `http.${sim.urls.server}/storage.extraheader=`, 'lfs', 'pull');
  await ok('work', '--all', '--', 'sh', '-ec', 'cat old.bin old.bin > new.bin');
  expect(stored('new.bin')).toBe('old contentold content');
});

test('a file in Git LFS that holds a secret is not uploaded', async () => {
  const { repo, shell, stored } = await withLfs();
  const { clone, cli, ok } = await shell('a', { env: { API_KEY: 'a-secret-of-24-characters' } });
  await ok('claim', '1', '--checkout');
  await clone.commit({ 'dump.bin': 'key=a-secret-of-24-characters', 'new.bin': 'new' });
  await cli(...DELIVER);
  expect([stored('new.bin'), repo.lfsObjects.size]).toEqual(['new', 2]);
  expect(commentOn(repo)).toContain('dump.bin');
});

test('a repository without LFS never starts git-lfs', async () => {
  const { shell, calls } = await withLfs({ used: false });
  const { clone, ok } = await shell('a');
  await ok('claim', '1', '--checkout');
  clone.write({ 'a.txt': 'a' });
  await ok(...DELIVER);
  expect(calls()).toBe('');
});
