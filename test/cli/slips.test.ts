import { expect, test } from 'vitest';
import { world } from '../harness/world.js';

test.each([
  ['release', '1', '--label', 'bug'],
  ['release', '1', '--label=bug'],
  ['claim', '1', '--label', 'bug'],
  ['sweep', '--labels', 'bug'],
])('%s %s %s is a usage error that names --claim-label, and touches nothing', async (...args) => {
  const { sim, repo, cli } = await world();
  const issue = repo.addIssue({ labels: ['bug'] });
  const { code, stderr } = await cli(args);
  expect([code, issue.labels, sim.log.entries]).toEqual([2, ['bug'], []]);
  expect(stderr).toContain('--claim-label');
});

const SECRET = 'hunter2hunter2';
const TOKEN = `ghp_${SECRET}`;
const withPassword = (path) => `http://me:${SECRET}@127.0.0.1:9${path}`;

test.each([
  ['--token=X', ['next', `--token=${SECRET}`], {}],
  ['--token X', ['claim', '--token', SECRET], {}],
  ['--token=X before the command', [`--token=${SECRET}`, 'next'], {}],
  ['another unknown flag', ['next', `--api-key=${SECRET}`], {}],
  ['a token as the target', ['claim', TOKEN], {}],
  ['a token as the command', [TOKEN], {}],
  ['a password in a target', ['claim', withPassword('/acme/backlog')], {}],
  ['a password in GITHUB_API_URL', ['next'], { GITHUB_API_URL: withPassword('') }],
  ['a password in GITHUB_GRAPHQL_URL', ['next'], { GITHUB_GRAPHQL_URL: withPassword('/graphql') }],
])('%s is refused, and never printed', async (_, args, env) => {
  const { cli } = await world();
  for (const json of [[], ['--json']]) {
    const { code, stdout, stderr } = await cli([...args, ...json], { env });
    expect(code).toBe(2);
    expect(stdout + stderr).not.toContain(SECRET);
  }
});

test.each(['GITHUB_API_URL', 'GITHUB_GRAPHQL_URL', 'GITHUB_SERVER_URL'])(
  'the Action refuses a password in %s, and neither prints nor records it',
  async (name) => {
    const { sim, repo, action } = await world();
    repo.addIssue();
    const { code, stdout, stderr } = await action({}, { env: { [name]: withPassword('') } });
    expect([code, sim.log.writes]).toEqual([1, []]);
    expect(stdout).toContain(name);
    expect(stdout + stderr).not.toContain(SECRET);
  },
);
