import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { world } from '../../harness/world.js';
import { delivers, fails } from './scenery.js';

async function twoRepos() {
  const made = await world({ skipPauses: true });
  const [api, web] = ['acme/api', 'acme/web'].map((name) => made.sim.createRepo(name));
  for (const repo of [api, web]) repo.addIssue();
  (await delivers(api, 3)).merge();
  for (const usd of [1, 2, 4]) await fails(web, usd);
  return { ...made, api, web };
}

test('several repositories add up, however they are listed', async () => {
  const { cli, action, token } = await twoRepos();
  for (const flags of [
    ['--repo', 'acme/api', '--repo', 'acme/web'],
    ['--repo', ' acme/api, ACME/Web,\r\nhttps://github.com/acme/API.git\n'],
  ]) {
    const { stdout, stderr } = await cli(['report', '--json', ...flags]);
    expect(JSON.parse(stdout), stderr).toMatchObject({
      chains: 4,
      merged: 1,
      costUsd: 10,
      repos: [
        { repo: 'acme/api', costUsd: 3 },
        { repo: 'acme/web', costUsd: 7 },
      ],
      waiting: [{ repo: 'acme/web', issue: 1, command: 'issue-claims retry 1 --repo acme/web' }],
    });
  }
  const { summary } = await action({ command: 'report', repo: 'acme/api\nacme/web' }, { token });
  expect(summary).toContain('Cost: \\$10.00 in all');
  expect(summary).toContain('[acme/web#1](');
});

test('the command that the report offers clears what waits', async () => {
  const { cli } = await twoRepos();
  const waiting = async () =>
    JSON.parse((await cli(['report', '--json', '--repo', 'acme/web'])).stdout).waiting;
  const [{ command }] = await waiting();
  expect(await cli(command.split(' ').slice(1))).toMatchObject({ code: 0 });
  expect(await waiting()).toEqual([]);
});

test('one repository that cannot be read leaves no sum at all', async () => {
  const { cli } = await twoRepos();
  const { code, stdout } = await cli(['report', '--json', '--repo', 'acme/api,acme/gone']);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual({
    error: { kind: 'failed', message: expect.stringContaining('acme/gone') },
  });
});

test.each([
  [['report', '--since', 'soon'], 'a time such as 7d'],
  [['report', '--repo', 'acme/api,web'], '"web" does not name a repository'],
  [['report', '--repo', ','], 'does not name a repository'],
  [['sweep', '--repo', 'acme/api,acme/web'], 'does not name a repository'],
  [['sweep', '--repo', 'acme/api', '--repo', 'acme/web'], 'given twice'],
])('%j is refused before any request', async (args, message) => {
  const { sim, cli } = await world();
  expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(sim.log.entries).toEqual([]);
});

test('a page that cannot be written fails the command, and the report is still printed', async () => {
  const { cli, sandbox } = await world({ skipPauses: true });
  const { code, stdout, stderr } = await cli(['report', '--html', sandbox.cwd]);
  expect(code).toBe(1);
  expect(stdout).toContain('Nothing was worked');
  expect(stderr).toContain('The page was not written');
});

test('titles and keys stay text, and the page loads nothing', async () => {
  const { repo, cli, action, sandbox } = await world({ skipPauses: true });
  const title = '<img src=x> "a" | @me \u001b[2J ##[error]';
  (await delivers(repo, 3, repo.addIssue({ title }).number)).merge();
  await fails(repo, 1, '<script>x</script>');
  const html = join(sandbox.cwd, 'report.html');

  const { stdout } = await cli(['report', '--html', html]);
  expect(stdout).toContain('<img src=x> "a" | @me  [2J ## [error]');
  const page = readFileSync(html, 'utf8');
  expect(page).toContain('title="&#60;img src=x&#62; &#34;a&#34; |');
  expect(page).toContain('key &#60;script&#62;');
  expect(page).not.toMatch(/<(img|script|link|iframe)|url\(|@import/);
  const { summary } = await action({ command: 'report' });
  expect(summary).toContain('&lt;img src=x> "a" \\| @\u200bme');
  expect(summary).not.toMatch(/<(img|script)/);
});
