import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesOn } from '../harness/clone.js';
import { type Event, EVENTS } from '../harness/expressions.js';
import { recordOf } from '../harness/inspect.js';
import { statesOf } from './evidence.js';
import { initialised } from './initialised.js';
import { uvProject } from './uv-project.js';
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

const TESTED = JSON.stringify({ name: 'sum', version: '1.0.0', scripts: { test: 'node --test' } });
const NPM = {
  'package.json': TESTED,
  'package-lock.json': JSON.stringify({ name: 'sum', lockfileVersion: 3, packages: { '': { name: 'sum' } } }),
};

test.each([
  ['nothing', 'claude', {}],
  ['npm', 'codex', NPM],
  ['pnpm', 'gemini', { 'package.json': TESTED, 'pnpm-lock.yaml': '' }],
  ['uv', 'claude', { 'uv.lock': '' }],
  ['Go', 'claude', { 'go.mod': '' }],
  ['Cargo', 'claude', { 'Cargo.toml': '' }],
])(
  'in a project of %s, for %s, it passes actionlint, and zizmor finds nothing of high severity',
  async (_, agent, files) => {
    for (const flags of [[], ['--uses', 'acme/issue-claims@v1']]) {
      const { clone } = await initialised(['--agent', agent, ...flags], { files });
      const run = (program: string, ...args: string[]) =>
        spawnSync(program, args, { cwd: clone.folder, encoding: 'utf8' });
      expect(run('actionlint', '-no-color')).toMatchObject({ status: 0, stdout: '' });
      const { status, stdout } = run('zizmor', '--offline', '--min-severity=high', '.github/workflows');
      expect([status, stdout]).toEqual([0, expect.stringContaining('No findings')]);
    }
  },
);

/** Has the listener hear an event, and gives the run that it has started, if it has. */
async function heard({ repo, act, queue }, [event, payload]: Event) {
  const before = repo.dispatches.length;
  expect((await act(queue('claims-listener.yml', { event }), { event: payload })).conclusion).toBe('success');
  return repo.dispatches[before]?.run;
}

test.each(Object.keys(SECRETS))(
  "for %s, a label leads to a pull request, and its author's inline comment to a fix and a reply",
  async (agent) => {
    const here = await initialised(['--agent', agent], { files: NPM });
    const { repo, sim, act } = here;
    const run = async (event: Event, file: string) => {
      const options = scripted(agent, file);
      const secrets = { ...options.secrets, CLAIMS_TOKEN: sim.personToken() };
      expect((await act(await heard(here, event), { ...options, secrets })).conclusion).toBe('success');
    };
    repo.addIssue({ title: 'Oil the door', labels: ['agent'] });
    await run(EVENTS.issue('labeled', ['agent'], 'agent'), 'prompt');
    const [pull] = repo.pulls;
    expect(filesOn(repo, 'agent/issue-1').prompt).toContain('Oil the door');
    expect([pull.author.login, pull.current]).toMatchObject([
      'maintainer',
      { draft: false, body: expect.stringContaining('`npm test` passed') },
    ]);

    pull.review('commented', { comments: [{ path: 'prompt', line: 1, body: 'It still squeaks.' }] });
    await run(EVENTS.review('commented'), 'fix');
    expect(filesOn(repo, 'agent/issue-1').fix).toContain('It still squeaks.');
    expect(pull.comments.map(({ body }) => body)).toEqual([
      expect.stringContaining(`passed on ${pull.current.headOid}`),
    ]);
    expect([recordOf(repo).state, repo.dispatches.length]).toEqual(['review', 2]);
    expect(await heard(here, EVENTS.comment(pull.comments[0].body, { onPull: true }))).toBeUndefined();
  },
);

test('a uv project gets a ready pull request', async () => {
  const here = await initialised([], { files: uvProject() });
  const { repo, act } = here;
  repo.addIssue({ labels: ['agent'] });
  const { conclusion, log } = await act(
    await heard(here, EVENTS.issue('labeled', ['agent'], 'agent')),
    scripted('claude', 'prompt'),
  );
  expect([conclusion, log]).toEqual(['success', expect.stringContaining('The toolchain is installed')]);
  expect(repo.pulls[0].current).toMatchObject({
    draft: false,
    body: expect.stringContaining('`uv run pytest` passed'),
  });
  expect(Object.keys(filesOn(repo, 'agent/issue-1')).filter((path) => path.includes('.venv'))).toEqual([]);
});

test('with --uses and CLAIMS_TOKEN, a run that stops short is continued by the next', async () => {
  const here = await initialised(['--uses', 'acme/issue-claims@v1']);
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
  expect([dead.labels, alive.labels, repo.dispatches]).toEqual([[], ['in-progress'], []]);
  dead.label('agent');
  await act(queue(HOUSEKEEPING));
  expect(repo.dispatches.map(({ workflow }) => workflow)).toEqual(['agent-claude.yml']);

  const reason = 'It\'s "late": $HOME; `date`';
  await ask({ command: 'pause', reason });
  expect(await cli(['next'])).toMatchObject({ code: 3, stderr: expect.stringContaining(reason) });
  // With nothing to take, the agent's workflow is green, and neither installs the agent nor fetches history.
  const idle = await act(queue('agent-claude.yml'));
  expect([
    idle.conclusion,
    idle.log.includes('npm install'),
    idle.log.match(/Run Main actions\/checkout/g),
  ]).toEqual(['success', false, [expect.anything()]]);
  await ask({ command: 'resume' });
  expect((await cli(['next', '--dry-run'])).code).toBe(0);

  await ask({ command: 'retry', issue: '#3' });
  await ask({ command: 'release', issue: '2', force: 'true' });
  expect([alive.labels, parked.labels]).toEqual([[], []]);
  expect(await ask({ command: 'report' })).toContain('2 chains');
});
