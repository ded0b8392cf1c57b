import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cloneOf, filesOn } from '../../harness/clone.js';
import { agent, recordOf, showing } from '../../harness/stage.js';
import { world } from '../../harness/world.js';
import { PARKED, toReview } from './scenery.js';

const BRANCH = 'agent/issue-1';

async function withIssue() {
  const made = await world({ skipPauses: true, repo: { private: false } });
  made.repo.setFile('.github/claims.yml', 'max-reworks: 3');
  return { ...made, issue: made.repo.addIssue() };
}

test("red checks bring back one of three racing workers for each head, and green checks and a stranger's review none", async () => {
  const { repo, action } = await withIssue();
  const pull = await toReview(repo);
  const race = async () => {
    const steps = await Promise.all([1, 2, 3].map(() => action({ command: 'next' })));
    expect(steps.map(({ code }) => code)).toEqual([0, 0, 0]);
    return steps.filter(({ outputs }) => outputs.claimed === 'true');
  };
  pull.check('unit', 'success');
  pull.review('changes_requested', { by: 'stranger' });
  expect(await race()).toEqual([]);

  for (const head of [1, 2]) {
    repo.push(BRANCH);
    pull.check('unit', 'failure');
    const winners = await race();
    expect(winners.map(({ outputs }) => outputs)).toMatchObject([
      { issue: '1', rework: 'checks', 'pull-request': String(pull.number), branch: BRANCH },
    ]);
    const { outputs } = await action({ command: 'finish', outcome: 'success' }, { job: winners[0].job });
    expect(outputs.decision).toBe('review');
    expect(await race()).toEqual([]);
    expect(recordOf(repo).tally.reworks).toBe(head);
  }
});

test("a question waits through sweeps and a stranger's comment, and resumes on a collaborator's reply", async () => {
  const made = await withIssue();
  const { sim, repo, issue, cli, action } = made;
  const clone = await cloneOf(made);
  const cwd = clone.folder;
  const { job } = await action({ command: 'next', checkout: true }, { cwd });
  clone.write({ 'half.txt': 'done so far' });
  expect(await action({ command: 'ask', question: 'Which API?' }, { job, cwd })).toMatchObject({ code: 0 });
  expect(filesOn(repo, BRANCH)).toMatchObject({ 'half.txt': 'done so far' });

  clone.write({ 'late.txt': 'written after the question' });
  const ending = {
    command: 'finish',
    outcome: 'success',
    deliver: true,
    cost: 2,
    'agent-session-id': 'talk',
  };
  expect(await action(ending, { job, cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('were not pushed'),
    outputs: { decision: 'release' },
  });
  expect([recordOf(repo).total, repo.pulls]).toEqual([{ usd: 2, unpricedRuns: 0 }, []]);
  job.run.complete('success');

  issue.comment('The old one!', 'stranger');
  sim.advance({ days: 3 });
  expect((await cli(['sweep'])).code).toBe(0);
  expect((await cli(['next'])).code).toBe(3);
  expect(showing(repo)).toMatchObject({ state: 'free', labels: [PARKED] });

  issue.comment('The new one.');
  const { outputs } = await action({ command: 'next' });
  expect(outputs).toMatchObject({ issue: '1', branch: BRANCH, 'agent-session-id': 'talk' });
});

test('under a supervisor, ask needs no token, repository or network', async () => {
  const { sim, cli, sandbox } = await withIssue();
  const file = join(sandbox.folder(), 'question');
  const env = { CLAIM_ASK_FILE: file, CLAIM_ISSUE: '1', GITHUB_REPOSITORY: undefined };
  const ask = (...args: string[]) => cli(['ask', ...args], { token: null, env });
  expect(await ask('--question', 'Which API?')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Stop now'),
  });
  await ask('#1', '--question', 'Which API?');
  await ask('--question', 'And when?');
  expect([(await ask()).code, (await ask('2', '--question', 'Other?')).code]).toEqual([2, 2]);
  expect(readFileSync(file, 'utf8')).toBe('Which API?\n\nAnd when?\n\n');
  expect(sim.log.entries).toEqual([]);
}, 60_000);

test("under run, an agent's question is posted once it has stopped, and the next run is told of a rework", async () => {
  const made = await withIssue();
  const { repo, issue, cli } = made;
  const { folder: cwd } = await cloneOf(made);
  await cli(['run', '1', '--', 'sh', '-c', 'issue-claims ask --question "Which API?"'], { cwd });
  expect(issue.labels).toEqual([PARKED]);
  expect(issue.comments.at(-1).body).toContain('Which API?');

  issue.comment('The new one.');
  await agent(repo).sweep();
  const pull = await toReview(repo);
  pull.check('unit', 'failure');
  const { stdout } = await cli(['run', '--', 'sh', '-c', 'echo "$CLAIM_REWORK $CLAIM_PULL_REQUEST"'], {
    cwd,
  });
  expect(stdout).toContain(`checks ${pull.number}`);
});

test('work takes an issue through a question and a failed check, on one branch and one pull request', async () => {
  const made = await withIssue();
  const { repo, issue, cli } = made;
  const { folder: cwd } = await cloneOf(made);
  const work = async (script: string) =>
    (await cli(['work', '--all', '--once', '--', 'sh', '-c', script], { cwd })).code;
  await work('echo half > half.txt; issue-claims ask --question "Which API?"');
  expect([issue.labels, repo.pulls]).toEqual([[PARKED], []]);

  issue.comment('The new one.');
  expect(await work('cp "$CLAIM_BRIEF" answered.md')).toBe(0);
  repo.pulls[0].check('unit', 'failure');
  expect(await work('cp "$CLAIM_BRIEF" "$CLAIM_REWORK.md"')).toBe(0);
  expect(await work('false')).toBe(3);
  expect(filesOn(repo, BRANCH)).toMatchObject({
    'half.txt': 'half\n',
    'answered.md': expect.stringContaining('The new one.'),
    'checks.md': expect.stringContaining('CI / unit'),
  });
  expect([showing(repo).state, repo.pulls.length]).toEqual(['review', 1]);
});
