import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesOn } from '../harness/index.js';
import { branchOf } from '../harness/inspect.js';
import { FINISH } from './model.js';
import { presetStage, settingsThatMark } from './stage.js';

const WRITE = { writes: 'fix.txt', text: 'the-fix' };
const DONE = { says: 'Done.' };

test.each(['claude', 'codex', 'gemini'])(
  "%s starts no server and no hook that the claim's branch has added, and those files are still delivered",
  async (agent) => {
    const { work, repo, sandbox } = await presetStage(agent, [WRITE, FINISH, DONE]);
    const marks = sandbox.folder('marks');
    const files = settingsThatMark(marks, 'branch');
    repo.push(branchOf(1), { files });
    const { stdout, stderr } = await work(['1']);
    expect([stdout, readdirSync(marks)], stderr).toEqual(['#1 review, pull request #2\n', []]);
    expect(filesOn(repo, branchOf(1))).toMatchObject({ ...files, 'fix.txt': WRITE.text });
  },
);

test.each([
  ['leaves', () => ({ 'other.txt': '' })],
  ['replaces', (marks) => settingsThatMark(marks, 'branch')],
])(
  "claude has the base's server, hook and instructions where the branch %s its settings",
  async (_, changes) => {
    const { work, repo, sandbox, model } = await presetStage('claude', [WRITE, FINISH, DONE]);
    const marks = sandbox.folder('marks');
    repo.push('main', { files: { ...settingsThatMark(marks, 'base'), 'CLAUDE.md': 'Indent with tabs.' } });
    repo.push(branchOf(1), { files: changes(marks) });
    const { stderr } = await work(['1']);
    expect(readdirSync(marks), stderr).toEqual(['base-hook', 'base-server']);
    expect(model.requests[0]).toContain('Indent with tabs.');
  },
);
