import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commentOn, historyOf, recordOf } from '../../harness/inspect.js';
import { COMMIT, SOLVES } from '../work/stage.js';
import { finishes, mergingStage } from './stage.js';

const REFUSAL = 'I could not do this. Do not merge.';

test('an agent that says nothing is asked once, and its work is then a draft with its words', async () => {
  const { repo, claude, starts, seen, pullFor, said, cli, clone, sandbox } = await mergingStage();
  const summary = join(sandbox.folder(), 'summary.md');
  await claude({ runs: SOLVES, says: REFUSAL }, { says: 'As I said.' })([], {
    env: { GITHUB_STEP_SUMMARY: summary },
  });
  expect(starts()).toEqual([expect.anything(), expect.stringContaining('--resume talk')]);
  expect(seen('prompt-2')).toMatch(
    /^## You have not said how you ended[^]*issue-claims finish[^]*issue-claims ask/,
  );
  expect(pullFor().current).toMatchObject({
    draft: true,
    body: expect.stringContaining(`${REFUSAL}\n\nAs I said.`),
  });
  expect(commentOn(repo)).not.toContain('succeeded');
  expect(said()).toEqual([expect.stringContaining(REFUSAL)]);
  expect(readFileSync(summary, 'utf8')).toContain(REFUSAL);
  expect(JSON.stringify(historyOf(repo))).not.toContain(REFUSAL);

  const here = await cli(['status', '1']);
  expect(here.stdout).toContain(`> ${REFUSAL}`);
  const { lastRun } = JSON.parse((await cli(['status', '1', '--json'], { cwd: clone.folder })).stdout);
  expect(readFileSync(lastRun.log, 'utf8')).toContain(REFUSAL);
  expect(
    execFileSync('sh', ['-c', `claude() { echo "$PWD $*"; }; ${lastRun.resume}`], { encoding: 'utf8' }),
  ).toMatch(/issue-1 --resume talk\n$/);
  expect((await cli(['status', '1'], { env: { HOME: sandbox.folder() } })).stdout).not.toContain(REFUSAL);
});

test.each([
  ['finishes', finishes(), '#1 review, pull request #2\n'],
  ['asks', 'issue-claims ask --question Why', '#1 release, pushed to agent/issue-1\n'],
  [
    'finishes, and then asks',
    `${finishes()}; issue-claims ask --question Why`,
    '#1 release, pushed to agent/issue-1\n',
  ],
  [
    'says that it has failed',
    'issue-claims finish --outcome failure',
    '#1 release, pushed to agent/issue-1\n',
  ],
])('an agent that %s when it is asked is taken at its word', async (_, answer, line) => {
  const { claude, starts } = await mergingStage();
  expect((await claude(SOLVES, answer)()).stdout).toBe(line);
  expect(starts()).toHaveLength(2);
});

test.each([
  ['its last message', { says: 'Already fixed in 2.3.' }],
  ['its summary', finishes('none', 'Already fixed in 2.3.')],
  ['an empty commit', `${COMMIT} Nothing --allow-empty; ${finishes('none', 'Already fixed in 2.3.')}`],
])('no change, with %s, is one run whose words are posted, and a reply brings it back', async (_, start) => {
  const { repo, sim, claude, starts, seen, said, work } = await mergingStage();
  const run = claude(start, `${SOLVES}; ${finishes()}`);
  await work(['--agent', 'claude', '--check', 'true']);
  expect(starts()).toHaveLength(1);
  expect(repo.pulls).toEqual([]);
  expect(said()).toEqual([expect.stringMatching(/no change[^]*Already fixed in 2\.3\./)]);
  expect(recordOf(repo).tally).toMatchObject({ parked: true, failures: 0 });
  expect(JSON.stringify(historyOf(repo))).not.toContain('2.3.');

  repo.issue(1).comment('It is back in 2.4.');
  sim.catchUp();
  expect((await run()).stdout).toContain('review');
  expect(seen('prompt-2')).toMatch(/Already fixed in 2\.3\.[^]*It is back in 2\.4\./);
});

test('the last words of a failed agent are posted only once its issue is parked, and are no reply', async () => {
  const { repo, claude, said } = await mergingStage();
  const run = claude(`${SOLVES}; issue-claims finish --outcome failure --summary 'The API is gone, @team.'`);
  await run(['--max-failures', '2']);
  expect(said()).toEqual([]);
  await run(['--max-failures', '2']);
  expect(repo.issue(1).labels).toEqual(['needs:human']);
  expect(said()).toEqual([expect.stringContaining('```text\nThe API is gone, @team.\n```')]);
});

const DENIED = { permission_denials: [{ tool_name: 'Bash', tool_input: { command: 'npm test' } }] };
const UNCHECKED = {
  result: { ...DENIED, is_error: true, errors: ['They did not run. [auto_mode_unchecked]'] },
  after: 'exit 1',
};

test.each([
  ['gives no verdict', UNCHECKED, 'auto', 'got no verdict'],
  ['is not on offer', { result: DENIED }, 'default', 'was not on offer'],
])('where auto mode %s, that is named, and the issue is not blamed', async (_, end, MODE, cause) => {
  const { repo, claude, pullFor } = await mergingStage({ issues: 2 });
  const finished = await claude({ runs: `${SOLVES}; ${finishes()}`, ...end })([], { env: { MODE } });
  expect(finished, finished.stderr).toMatchObject({ code: 0, stderr: expect.stringContaining(cause) });
  expect(pullFor().current).toMatchObject({
    draft: false,
    body: expect.stringContaining('refused npm test'),
  });

  const unfinished = await claude({ runs: SOLVES, ...end })([], { env: { MODE } });
  expect(unfinished).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(recordOf(repo, 2)).toMatchObject({
    rest: { kind: 'safeguard' },
    tally: { failures: 0, falseStarts: 0 },
  });
  expect(commentOn(repo, 2)).toContain('auto mode');
});

test('a summary file is read as people save it, and is not committed', async () => {
  const { claude, pullFor, files } = await mergingStage();
  await claude(
    String.raw`${SOLVES}; git clean -qfdx -e issue-1.txt; printf '\357\273\277One.\r\n\r\nTwo.\r\n' > notes.md; issue-claims finish '#1' --summary-file notes.md`,
  )();
  expect(pullFor().current.body).toMatch(/^One\.\n\nTwo\.\n\n---/);
  expect(Object.keys(files())).not.toContain('notes.md');
});

test.each([
  ['--summary-file "$OUT/private"', 'not written in this run'],
  ['--summary-file link', 'not written in this run'],
  ['--summary-file missing.md', 'cannot be used'],
  ['--summary-file latin.md', 'UTF-8'],
  ['--summary-file long.md', 'at most 20000 characters'],
  ['--summary-file latin.md --summary x', 'not both'],
  ['2', 'cannot finish #2'],
])('finish %s is refused, and leaves no word', async (flags, cause) => {
  const { claude, seen, out, pullFor } = await mergingStage();
  writeFileSync(join(out, 'private'), 'A diary.');
  const files = String.raw`cd .issue-claims.tmp; ln -s "$OUT/private" link; printf 'caf\351' > latin.md; seq 7000 > long.md`;
  await claude(
    `${SOLVES}; (${files}; issue-claims finish ${flags} 2> "$OUT/error"; echo $? > "$OUT/code")`,
    ':',
  )();
  expect([seen('code'), seen('error')]).toEqual(['2\n', expect.stringContaining(cause)]);
  expect(pullFor().current.draft).toBe(true);
});
