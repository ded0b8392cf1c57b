import { expect, test } from 'vitest';
import { promptFor } from '../../src/runner/work/prompt.js';
import { PRESETS } from '../../src/runner/agents/registry.js';

test.each([
  ['claude', ['--permission-mode=acceptEdits'], 'auto'],
  ['codex', ['-s', 'read-only'], '--approve-for-me'],
  ['gemini', ['--yolo'], 'auto_edit'],
])("the user's own choice of safeguard replaces that of %s", (agent, extra, safeguard) => {
  expect(PRESETS[agent].argv({ extra: ['--model', 'x'] })).toContain(safeguard);
  expect(PRESETS[agent].argv({ extra })).not.toContain(safeguard);
});

test("the lower of the claim's budget and the user's own cap comes last", () => {
  const cap = (own: string) =>
    PRESETS.claude.argv({ budget: '5.00', extra: ['--max-budget-usd', own] }).at(-1);
  expect([cap('2'), cap('20')]).toEqual(['2', '5.00']);
});

test('no at sign of a brief is left unescaped, whatever stands before it', () => {
  const prompt = promptFor({ brief: String.raw`@a \@b \\@c`, briefPath: 'brief.md', canAsk: true });
  expect(prompt).toContain(String.raw`\@a \@b \\\@c`);
});
