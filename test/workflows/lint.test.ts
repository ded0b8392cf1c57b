import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { agentWorkflow } from '../../src/init/templates.js';
import { PRESETS } from '../../src/runner/agents/registry.js';
import { ACTION, example, ROOT, stepsOf, workflowsIn } from './workflow-file.js';

const examples = workflowsIn('examples');

function workflowsInReadme(): [string, string][] {
  const path = join(ROOT, 'README.md');
  const readme = existsSync(path) ? readFileSync(path, 'utf8') : '';
  return [...readme.matchAll(/^```ya?ml\n(.*?)^```/gms)]
    .map(([, text], at): [string, string] => [`yaml block ${at + 1} of README.md`, text])
    .filter(([, text]) => /^on:/m.test(text) && /^jobs:/m.test(text));
}

/** What actionlint has against a workflow. It knows the inputs and outputs of a local action, so ours is made one. */
function problemsIn(text: string): string {
  const cwd = mkdtempSync(join(tmpdir(), 'issue-claims-lint-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const folder of ['.git', '.github/workflows', 'ours/dist/action'])
    mkdirSync(join(cwd, folder), { recursive: true });
  for (const file of ['action.yml', 'dist/action/index.js'])
    copyFileSync(join(ROOT, file), join(cwd, 'ours', file));
  writeFileSync(join(cwd, '.github/workflows/checked.yml'), text.replaceAll(ACTION, './ours'));
  const { status, stdout, stderr } = spawnSync('actionlint', ['-no-color'], { cwd, encoding: 'utf8' });
  return status === 0 ? '' : `exit ${status}\n${stdout}${stderr}`;
}

test.each([...examples, ...workflowsIn('.github/workflows'), ...workflowsInReadme()])(
  'actionlint accepts %s',
  (_, text) => expect(problemsIn(text)).toBe(''),
);

test("actionlint checks this Action's inputs and outputs", () => {
  const text = new Map(examples).get('own-agent-step.yml')!;
  expect(problemsIn(text.replace('chain-budget:', 'budget:'))).toContain('input "budget" is not defined');
  expect(problemsIn(text.replace('outputs.budget', 'outputs.ref'))).toContain(
    'property "ref" is not defined',
  );
});

test.each(examples)("%s expands nothing into a script, and none of an event's text anywhere", (_, text) => {
  expect(stepsOf(parse(text)).filter(({ run }) => run?.includes('${{'))).toEqual([]);
  expect(text).not.toMatch(/\$\{\{[^}]*(?<!!)github\.event\.(?!issue\.number\b)/);
});

test('the release example listens for every other example, and for the workflow from init', () => {
  const { name, on } = example('release-without-app.yml');
  const others = examples.map(([file]) => example(file).name).filter((other) => other !== name);
  others.push(parse(agentWorkflow('claude', { uses: ACTION, timeoutMinutes: 60 })).name);
  expect(on.workflow_run?.workflows?.toSorted()).toEqual(others.sort());
});

test('the examples install the version of Claude Code that init does', () => {
  const { name, version } = PRESETS.claude.package;
  const installed = examples.flatMap(([, text]) => text.match(/(?<=npm install .* )\S+$/gm) ?? []);
  expect(new Set(installed)).toEqual(new Set([`${name}@${version}`]));
});
