import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cloneOf, filesOn } from '../harness/clone.js';
import { workStage } from '../scenarios/work/stage.js';
import { initialised } from './initialised.js';
import { ROOT } from './workflow-file.js';

const installed = (name: string) => [name, `file:${join(ROOT, 'node_modules', name)}`];

/** Each has a bug, and an agent that needs what `setup` has installed, and that mends the bug once the check has shown it. */
const PROJECTS = {
  'an npm project with commitlint and a template': {
    setup: 'npm install --offline --no-audit',
    check: 'npm test && npx --no -- commitlint --from main',
    files: {
      '.gitignore': 'node_modules\n',
      '.github/pull_request_template.md': '## What\n\n## Risks\n',
      'package.json': JSON.stringify({
        type: 'module',
        scripts: { test: 'node --test' },
        commitlint: { extends: ['@commitlint/config-conventional'] },
        devDependencies: Object.fromEntries(
          ['@commitlint/cli', '@commitlint/config-conventional'].map(installed),
        ),
      }),
      'sum.js': 'export const sum = (a, b) => a - b;\n',
    },
    work: ['sum.js', 'sum.test.js'],
    agent: `test -x node_modules/.bin/commitlint
      echo "import assert from 'assert'; import { sum } from './sum.js'; assert.equal(sum(1, 2), 3);" > sum.test.js
      title='Mend the sum'
      if grep -q AssertionError "$CLAIM_BRIEF"; then sed -i 's/a - b/a + b/' sum.js; fi
      if grep -q type-empty "$CLAIM_BRIEF"; then title='fix: add in place of subtracting'; fi`,
    title: 'fix: add in place of subtracting',
  },
  'a Python project that ignores nothing': {
    setup: 'python3 -m venv --without-pip .venv',
    check: '.venv/bin/python -m unittest',
    files: { 'total.py': 'def total(a, b):\n    return a - b\n' },
    work: ['test_total.py', 'total.py'],
    agent: `test -x .venv/bin/python
      printf 'import unittest, total\\nclass T(unittest.TestCase):\\n    def test(self): self.assertEqual(total.total(1, 2), 3)\\n' > test_total.py
      title='Add in place of subtracting'
      if grep -q AssertionError "$CLAIM_BRIEF"; then sed -i 's/a - b/(a + b)/' total.py; fi
      check || true`,
    title: 'Add in place of subtracting',
  },
};

const SUMMARY = `## What\n\n${'The sum was a difference, and a new test shows it. '.repeat(3)}\n\n## Risks\n\nNone.`;
const ENDING = `printf '%s' '${SUMMARY}' > .issue-claims.tmp/summary.md
  issue-claims finish --title "$title" --summary-file .issue-claims.tmp/summary.md
  echo '{"type":"result","subtype":"success","total_cost_usd":1}'`;

describe.each(Object.entries(PROJECTS))('%s', (_, { setup, check, files, work, agent, title }) => {
  const script = `${agent}\n${ENDING}`;
  const adopt = (repo) =>
    repo.push('main', { files: { ...files, '.github/claims.yml': JSON.stringify({ setup, check }) } });

  /** The maintainer's own clone of the pull request passes the project's checks. */
  async function expectMergeable(stage) {
    const { repo, sandbox } = stage;
    const [{ current }] = repo.pulls;
    expect(current).toMatchObject({ draft: false, title, body: expect.stringContaining(SUMMARY) });
    const [base, branch] = [filesOn(repo, 'main'), filesOn(repo, 'agent/issue-1')];
    expect(
      Object.keys(branch)
        .filter((path) => branch[path] !== base[path])
        .sort(),
    ).toEqual(work);
    const clone = await cloneOf(stage);
    await clone.git('switch', 'agent/issue-1');
    execFileSync('sh', ['-ec', `${setup}\n${check}`], {
      cwd: clone.folder,
      env: { ...sandbox.baseEnv(), PATH: process.env.PATH },
    });
  }

  test('gets a pull request that passes its own checks, on a laptop', async () => {
    const stage = await workStage();
    adopt(stage.repo);
    stage.install('claude', `set -e\n${script}`);
    const PATH = `${stage.agentEnv.PATH}:${process.env.PATH}`;
    const { stdout, stderr } = await stage.work(['--agent', 'claude'], undefined, { env: { PATH } });
    expect(stdout, stderr + stage.pullFor()?.current.body).toBe('#1 review, pull request #2\n');
    await expectMergeable(stage);
  });

  test('gets one under act', async () => {
    const stage = await initialised();
    adopt(stage.repo);
    stage.repo.addIssue({ labels: ['agent'] });
    expect((await stage.act(stage.queue('agent-claude.yml'), { agent: script })).conclusion).toBe('success');
    await expectMergeable(stage);
  });
});
