import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inputEnv } from '../harness/action-inputs.js';
import { cloneOf } from '../harness/clone.js';
import { world } from '../harness/world.js';
import { connect } from '../mcp/client.js';
import { blocksOf, gitUrl, NPMS, shellIn, tarball } from './installing.js';
import { appSettings, serve } from './serve.js';

const [INSTALL] = blocksOf('README.md')[0].split('\n');

test.each(
  NPMS.flatMap((npm) => [
    { npm, from: 'a tarball', source: tarball },
    { npm, from: 'a git URL', source: gitUrl },
  ]),
)("the README's line installs it from $from with $npm.name, and it runs", async ({ npm, source }) => {
  const here = await world();
  const { sandbox } = here;
  const issue = here.repo.addIssue({ number: 195 });
  const { sh, prefix, env } = shellIn(here, { npm, address: await source(sandbox) });
  await sh(INSTALL);

  // A copy, not a link back to the checkout.
  const installed = join(prefix, 'lib', 'node_modules', 'issue-claims');
  expect(realpathSync(installed)).toBe(installed);
  expect(readdirSync(installed)).toEqual(expect.arrayContaining(['app.yml', '.env.example', 'LICENSE']));

  const { cwd } = sandbox;
  const cli = (...args: string[]) => sh(`issue-claims ${args.join(' ')}`);
  expect((await cli('next', '--session', 'a')).stdout).toBe('195\n');
  expect(issue.labels).toEqual(['in-progress']);
  expect((await cli('doctor')).stdout).toContain('one of two racing swaps won');
  await cli('finish', '195', '--session', 'a', '--outcome', 'failure', '--cost', '2');
  await cli('report', '--html', 'report.html');
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain('class="ct-bar"');

  const clone = await cloneOf(here);
  const inClone = (...args: string[]) => sh(`issue-claims ${args.join(' ')}`, { cwd: clone.folder });
  await inClone('work', '195', '--', 'touch', 'done');
  expect(here.repo.pulls).toHaveLength(1);

  // The server is started as `init` has registered it, and the copy of the Action is whole enough to run.
  await inClone('init', '--mcp');
  const { command } = JSON.parse(clone.read('.mcp.json')).mcpServers['issue-claims'];
  const { client, call } = await connect(here, { command: [command], env });
  expect((await call('claim', { key: 'tidy' })).json).toMatchObject({ claimed: true });
  await client.close();
  const job = here.job();
  const copy = join(clone.folder, '.github/actions/issue-claims/program');
  const step = await job.step([copy], { env: inputEnv({ command: 'status', token: job.token }) });
  expect(step).toMatchObject({ code: 0, stdout: expect.stringContaining('#195') });

  const settings = await appSettings(here);
  const app = await serve(['issue-claims-app'], { cwd, env: { ...env, ...settings }, port: settings.PORT });
  expect(app.ping).toBe('PONG');
  expect(await app.stop()).toBe(0);
});
