import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cloneOf } from '../../harness/index.js';
import { recordOf, showing, UNTOUCHED } from '../../harness/inspect.js';
import { SOLVES } from '../work/stage.js';
import { mergingStage } from './stage.js';

const ONLY_DELIVERY = {
  contents: 'write',
  pull_requests: 'write',
  issues: 'none',
  actions: 'none',
  checks: 'none',
  statuses: 'none',
};

async function inJob(stage, inputs) {
  const job = stage.job();
  await cloneOf(stage, { shallow: true, folder: job.workspace });
  stage.sim.log.clear();
  return stage.action(
    { command: 'work', all: true, ...inputs },
    { job, env: { ...stage.agentEnv, MINE: inputs['delivery-token'] } },
  );
}

test('the delivery token only pushes and opens the pull request, and the agent does not see it', async () => {
  const stage = await mergingStage();
  const { sim, repo, seen } = stage;
  repo.actionsMayOpenPulls = false;
  const token = sim.personToken('maintainer', ONLY_DELIVERY);
  const { code, stdout } = await inJob(stage, {
    'delivery-token': token,
    'agent-command': `env > "$OUT/env"; ${SOLVES}`,
  });
  expect([code, repo.pulls[0].author.login, repo.issue(1).comments[0].author.login], stdout).toEqual([
    0,
    'maintainer',
    'github-actions[bot]',
  ]);
  expect(sim.log.by(token).map(({ method, path }) => `${method} ${path}`)).toEqual([
    'POST /repos/acme/backlog/pulls',
  ]);
  const git = (mine: boolean) =>
    new Set(
      sim.log.git
        .filter((one) => (one.token === token) === mine)
        .map(({ path, search }) => /\w+-pack/.exec(path + search)[0]),
    );
  expect([git(true), git(false)]).toEqual([new Set(['receive-pack']), new Set(['upload-pack'])]);
  expect(seen('env')).not.toContain(token);
});

test('one that has expired loses no work, blames no issue, and rests the pool', async () => {
  const stage = await mergingStage();
  const { code, stdout } = await inJob(stage, {
    'delivery-token': 'github_pat_expired',
    'agent-command': SOLVES,
  });
  expect([code, stage.files()['issue-1.txt'], showing(stage.repo).labels]).toEqual([1, '1\n', []]);
  expect(stdout).toContain('The delivery-token must not have expired');
  expect(recordOf(stage.repo)).toMatchObject({ undelivered: { next: 'review' }, rest: { kind: 'delivery' } });
});

test("what a check prints of the user's .env, or of a private key, is masked in the draft", async () => {
  const { clone, work, pullFor } = await mergingStage();
  clone.write({ '.env': 'STRIPE_KEY="sk9live8value7"\nNAME=ordinary\n' });
  const key = `printf -- '-----BEGIN PRIVATE KEY-----\\n%s\\n%s\\n-----END PRIVATE KEY-----\\n' ${'$(printf MIIE%060d 7) '.repeat(2)}`;
  await work(
    ['--setup', 'cp "$CLAIM_SOURCE/.env" .', '--check', `cat .env; ${key}; ! test -f issue-1.txt`],
    SOLVES,
  );
  expect(pullFor().current.body).toMatch(/STRIPE_KEY="\*\*\*"\nNAME=ordinary\n\*\*\*-----END/);
});

test.each([
  ['in UTF-16', Buffer.from('\ufeffBe brief.', 'utf16le')],
  ['in Windows-1252', Buffer.from('Café', 'latin1')],
])('a prompt-file %s is refused before any claim', async (_, bytes) => {
  const { repo, work, out } = await mergingStage();
  writeFileSync(join(out, 'prompt'), bytes);
  const exit = await work(['--prompt-file', join(out, 'prompt')], SOLVES);
  expect([exit.code, exit.stderr, showing(repo)]).toEqual([
    2,
    expect.stringContaining('not saved as UTF-8'),
    UNTOUCHED,
  ]);
});

test('on Windows, work is refused before any claim', async () => {
  const { sim, work, out } = await mergingStage();
  writeFileSync(join(out, 'windows.cjs'), "Object.defineProperty(process, 'platform', { value: 'win32' });");
  sim.log.clear();
  const exit = await work([], SOLVES, { env: { NODE_OPTIONS: `--require=${join(out, 'windows.cjs')}` } });
  expect([exit.code, exit.stderr, sim.log.entries]).toEqual([2, expect.stringContaining('WSL'), []]);
});

test('brief-file has what is trusted, and a claim whose brief cannot be written is given back', async () => {
  const { repo, cli, out } = await mergingStage({ repo: { private: false } });
  repo.issue(1).comment('Mine.');
  repo.issue(1).comment('Theirs.', 'stranger');
  expect((await cli(['next', '--brief-file', join(out, 'no/brief')])).stderr).toContain(
    'so it was given back',
  );
  await cli(['claim', '1', '--brief-file', join(out, 'brief')]);
  expect(readFileSync(join(out, 'brief'), 'utf8').match(/Mine|Theirs/g)).toEqual(['Mine']);
});

test.each([
  ['pass', 'touch tool', 'test -f tool && test -f README.md && test -z "$GITHUB_TOKEN"', ['ok', 'ok']],
  ['fail at the check', 'true', 'echo "3 failed"; exit 2', ['ok', 'failed']],
  ['fail at the setup', 'false', 'true', ['failed', 'skipped']],
])(
  'doctor --live tries commands that %s on the base, and names the rules in the way',
  async (_, setup, check, results) => {
    const { repo, cli } = await mergingStage();
    repo.setFile('.github/claims.yml', JSON.stringify({ setup, check }));
    repo.branchRules.push(
      ...['required_signatures', 'non_fast_forward'].map((rule) => ({ branches: /^agent\/issue/, rule })),
    );
    const found = async (...flags: string[]) => {
      const { checks } = JSON.parse((await cli(['doctor', '--json', ...flags])).stdout);
      return (name: string) => checks.find((one) => one.name === name);
    };
    const live = await found('--live');
    expect([live('setup').status, live('check').status]).toEqual(results);
    if (results[1] === 'failed')
      expect(live('check').detail).toContain('exited with 2 on the base (3 failed)');
    const plain = await found();
    expect([plain('setup'), plain('branch rules').detail]).toEqual([
      undefined,
      expect.stringContaining('push: required_signatures. Exclude'),
    ]);
  },
);
