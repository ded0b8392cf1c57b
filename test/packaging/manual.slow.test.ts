import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { cloneOf, filesOn } from '../harness/clone.js';
import { world } from '../harness/world.js';
import { blocksOf, gitUrl, ROOT, shellIn } from './installing.js';

const GH = `#!/usr/bin/env node
fetch(process.env.GH_STAND_IN, { method: 'POST', body: JSON.stringify(process.argv.slice(2)) })
  .then(async (answer) => process.stdout.write(await answer.text(), () => process.exit(answer.ok ? 0 : 1)));`;

const CLAUDE = `#!/bin/sh
if grep -q 'empty list'; then touch empty.txt; else touch done.txt; fi
issue-claims finish --summary 'It is done.'
echo '{"type":"result","subtype":"success","num_turns":2,"total_cost_usd":1.5}'`;

/** A user in a clone of an npm project. `gh` and `claude` are stood in, and `gh` has the only token. */
async function user() {
  const here = await world();
  const { sim, repo, sandbox, token } = here;
  repo.setFile('package.json', '{ "scripts": { "test": "true" } }');
  const issue = repo.addIssue({ number: 12 });
  const secrets = [];
  const commands = {
    'auth token': () => token,
    'secret set': (name) => void secrets.push(name),
    'label create': (name) => void repo.addLabel(name),
    'issue edit --add-label': (number, label) => repo.issue(Number(number)).label(label),
    'pr comment --body': (branch, body) => void repo.pullsFrom(branch)[0].comment(body),
    'pr merge --squash': (branch) => repo.pullsFrom(branch)[0].merge({ squash: true }),
  };
  const server = createServer(async (request, response) => {
    const [noun, verb, target, flag, value] = await json(request);
    const command = commands[[noun, verb, ...(noun === 'auth' ? [] : [flag ?? []])].flat().join(' ')];
    response.writeHead(command ? 200 : 400).end(command?.(target, value));
    sim.catchUp();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());

  const bin = sandbox.folder('bin');
  writeFileSync(join(bin, 'gh'), GH, { mode: 0o755 });
  writeFileSync(join(bin, 'claude'), CLAUDE, { mode: 0o755 });
  const clone = await cloneOf(here, { storedToken: token });
  await clone.git('config', 'user.name', 'maintainer');
  await clone.git('config', 'user.email', 'maintainer@example.com');
  const { sh } = shellIn(here, { address: await gitUrl(sandbox), path: [bin] });
  const more = {
    GH_STAND_IN: `http://127.0.0.1:${server.address().port}`,
    GITHUB_TOKEN: undefined,
    GITHUB_REPOSITORY: undefined,
  };
  const types = async (block: string) => (await sh(block, { cwd: clone.folder, more })).stdout;
  return { repo, issue, secrets, types };
}

test("the README's first commands lead to a ready pull request", async () => {
  const { repo, types } = await user();
  await types(blocksOf('README.md')[0]);
  expect(repo.pulls.map(({ current }) => [current.draft, current.body])).toEqual([
    [false, expect.stringContaining('npm test')],
  ]);
});

test("its other commands are this project's scripts, which .ci/run and the demo's test run", () => {
  const [, block, ...others] = blocksOf('README.md');
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect([block.replace(/ +#.*/g, ''), others]).toEqual(['npm ci\nnpm run demo\nnpm test\n', []]);
  expect(readFileSync(join(ROOT, '.ci/run'), 'utf8')).toMatch(/^npm ci$[^]*^npm test$/m);
  expect(scripts.demo).toBe('tsx test/demo/index.ts');
});

test("the guide's commands lead through a review to a merge", async () => {
  const { repo, issue, secrets, types } = await user();
  let last;
  for (const block of blocksOf('docs/guide.md')) last = await types(block);
  const files = filesOn(repo, repo.defaultBranch);
  expect(Object.keys(files)).toEqual(expect.arrayContaining(['done.txt', 'empty.txt']));
  for (const name of secrets)
    expect(files['.github/workflows/agent-claude.yml']).toContain(`secrets.${name}`);
  expect([issue.state, secrets.length]).toEqual(['closed', 2]);
  expect(last).toContain('$3.00');
});
