import { describe, expect, test } from 'vitest';
import { filesOn } from '../harness/index.js';
import { branchOf, recordOf } from '../harness/inspect.js';
import { FINISH } from './model.js';
import { presetStage } from './stage.js';

const CHECK = [
  '--check',
  'if grep -s wrong fix.txt; then echo "the-answer-is-$((6 * 7))"; exit 1; fi; echo "passes-$((2 * 3))"',
];
const DONE = { says: 'Done.' };
const SUMMARY = 'It uses `42` now, as the check asks.';
const writes = (text: string) => ({ writes: 'fix.txt', text });

describe.each(['claude', 'codex', 'gemini'])('%s, with its default model and its safeguards', (agent) => {
  const stageOf = (steps) => presetStage(agent, steps, { defaultModel: true });

  test('fails a check, is resumed with its output, mends it, and ends with a ready pull request in its own words', async () => {
    const { work, repo, model, here } = await stageOf([
      ...[writes('wrong'), FINISH, DONE],
      ...[
        writes('right'),
        { runs: 'check', verdict: 'flagged' },
        { writes: '.issue-claims.tmp/summary.txt', text: SUMMARY },
      ],
      {
        runs: "issue-claims finish --title 'fix: answer 42' --summary-file .issue-claims.tmp/summary.txt",
        verdict: 'flagged',
      },
      DONE,
    ]);
    // With GITHUB_SHA set, as in Actions, Gemini hides most variables from its commands.
    const { stdout, stderr } = await work(CHECK, { ...here, GITHUB_SHA: '1'.repeat(40) });
    expect(stdout, stderr).toBe('#1 review, pull request #2\n');
    expect(stderr).not.toContain('afresh');
    expect(model.requests[3]).toMatch(/fix: mend it[^]*the-answer-is-42/);
    expect(model.requests[5]).toContain('passes-6');
    expect(repo.pulls[0].current).toMatchObject({
      draft: false,
      title: 'fix: answer 42',
      body: expect.stringContaining(SUMMARY),
    });
    expect(filesOn(repo, branchOf(1))).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': 'right' });
    expect(recordOf(repo).ending.cost.tokens).toEqual({ input: 800, output: 160 });
  });

  test('that never mends it ends as a draft', async () => {
    const { work, repo, model } = await stageOf([writes('wrong'), FINISH, DONE, FINISH, DONE, FINISH, DONE]);
    const { stdout, stderr } = await work(CHECK);
    expect(stdout, stderr).toBe('#1 release, draft pull request #2\n');
    expect(model.requests).toHaveLength(7);
    expect(repo.pulls[0].current).toMatchObject({
      draft: true,
      body: expect.stringContaining('the-answer-is-42'),
    });
  });

  test('that says not to merge is asked once, and ends as a draft with those words', async () => {
    const { work, repo, model } = await stageOf([
      writes('half'),
      { says: 'I could not do this. Do not merge.' },
    ]);
    await work();
    expect(model.requests).toHaveLength(3);
    expect(repo.pulls[0].current).toMatchObject({
      draft: true,
      body: expect.stringMatching(/^I could not do this\. Do not merge\.\n\n---/),
    });
  });
});

test.each([
  ['gives no verdict', true, 'got no verdict'],
  ['is not on offer', false, 'was not on offer'],
])(
  "where claude's auto mode %s, that is named, finished work is delivered, and no issue is blamed",
  async (_, defaultModel, cause) => {
    const tests = { runs: 'python3 -m unittest', verdict: 'none' };
    const steps = [writes('right'), tests, { ...FINISH, verdict: 'none' }, DONE, writes('half'), tests, DONE];
    const { work, repo } = await presetStage('claude', steps, { defaultModel });
    const second = repo.addIssue();
    expect(await work(['1'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('review'),
      stderr: expect.stringContaining(cause),
    });
    expect(await work(['2'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('python3 -m unittest'),
    });
    expect(recordOf(repo, second.number)).toMatchObject({
      rest: { kind: 'safeguard' },
      tally: { failures: 0 },
    });
  },
);
