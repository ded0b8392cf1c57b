import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesOn } from '../harness/clone.js';
import { recordOf } from '../harness/inspect.js';
import { statesOf } from './evidence.js';
import { initialised } from './initialised.js';
import { ROOT } from './workflow-file.js';

const HOUSEKEEPING = 'claims-housekeeping.yml';
const SECRETS = { claude: 'ANTHROPIC_API_KEY', codex: 'CODEX_API_KEY', gemini: 'GEMINI_API_KEY' };

/** An agent that needs its key, finds no token, writes a file, and prints what the real one printed. */
const scripted = (agent: string, file: string, ending = 'success') => ({
  secrets: { [SECRETS[agent]]: 'dummy-key' },
  agent: [
    `test "$${SECRETS[agent]}" = dummy-key`,
    'if { env; git config --list; } | grep -Eq "gh[sp]_|AUTHORIZATION"; then exit 1; fi',
    `cat > ${file}`,
    `test ${ending} != success || issue-claims finish`,
    `cat "${join(ROOT, 'test/agents/fixtures', agent, ending)}.txt"`,
    `test ${ending} = success`,
  ].join('\n'),
});

test.each(Object.keys(SECRETS))(
  'for %s it passes actionlint, and takes an issue to a pull request',
  async (agent) => {
    const { repo, clone, act, queue } = await initialised('--agent', agent);
    const lint = spawnSync('actionlint', ['-no-color'], { cwd: clone.folder, encoding: 'utf8' });
    expect(lint).toMatchObject({ status: 0, stdout: '' });

    repo.addIssue({ title: 'Oil the door', labels: ['agent'] });
    const { conclusion } = await act(queue(`agent-${agent}.yml`), scripted(agent, 'prompt'));
    expect(conclusion).toBe('success');
    expect(repo.pulls.map(({ pull }) => pull.head)).toEqual(['agent/issue-1']);
    expect(filesOn(repo, 'agent/issue-1').prompt).toContain('Oil the door');
    expect(recordOf(repo)).toMatchObject({ state: 'review', pull: 2 });
  },
);

test('with --uses and CLAIMS_TOKEN, a run that stops short is continued by the next', async () => {
  const here = await initialised('--uses', 'acme/issue-claims@v1');
  const { repo, sim, clone, sandbox, act, queue } = here;
  expect(existsSync(join(clone.folder, '.github/actions'))).toBe(false);
  const published = sandbox.folder('action');
  for (const path of ['action.yml', 'dist'])
    cpSync(join(ROOT, path), join(published, path), { recursive: true });
  const options = (file: string, ending?: string) => {
    const { agent, secrets } = scripted('claude', file, ending);
    const flags = ['--local-repository', `acme/issue-claims@v1=${published}`];
    return { agent, flags, secrets: { ...secrets, CLAIMS_TOKEN: sim.personToken() } };
  };

  repo.addIssue({ labels: ['agent'] });
  await act(queue('agent-claude.yml'), options('first', 'max-turns'));
  expect((await act(repo.dispatches[0].run, options('second'))).conclusion).toBe('success');
  expect(statesOf(here, 1)).toEqual(['working', 'handoff', 'working', 'review']);
  expect(Object.keys(filesOn(repo, 'agent/issue-1'))).toEqual(expect.arrayContaining(['first', 'second']));
  expect(repo.pulls.map(({ author }) => author.login)).toEqual(['maintainer']);
});

test('housekeeping sweeps on its schedule, and runs what a person asks for', async () => {
  const { repo, act, queue, action, cli } = await initialised();
  const [dead, alive] = repo.addIssues(2);
  const parked = repo.addIssue({ labels: ['needs:human'] });
  (await action({ command: 'claim', issue: 1 })).job.run.complete('failure');
  await action({ command: 'claim', issue: 2 });
  const ask = async (inputs) => {
    const { conclusion, log } = await act(queue(HOUSEKEEPING, { event: 'workflow_dispatch', inputs }));
    expect(conclusion).toBe('success');
    return log;
  };

  expect((await act(queue(HOUSEKEEPING))).conclusion).toBe('success');
  expect([dead.labels, alive.labels]).toEqual([[], ['in-progress']]);

  const reason = 'It\'s "late": $HOME; `date`';
  await ask({ command: 'pause', reason });
  expect(await cli(['next'])).toMatchObject({ code: 3, stderr: expect.stringContaining(reason) });
  // With nothing to take, the agent's workflow is green and starts no agent.
  expect((await act(queue('agent-claude.yml'))).conclusion).toBe('success');
  await ask({ command: 'resume' });
  expect((await cli(['next', '--dry-run'])).code).toBe(0);

  await ask({ command: 'retry', issue: '#3' });
  await ask({ command: 'release', issue: '2', force: 'true' });
  expect([alive.labels, parked.labels]).toEqual([[], []]);
  expect(await ask({ command: 'report' })).toContain('2 chains');
});
