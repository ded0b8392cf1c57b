import { expect, test } from 'vitest';
import { cloneOf, filesOn } from '../../harness/index.js';
import { recordOf, showing } from '../../harness/inspect.js';
import { connect } from '../../mcp/client.js';
import { CHECK, finishes, mergingStage } from '../merging/stage.js';
import { PARKED } from './scenery.js';

/** #1 is in review, by a pull request of the token's owner that has changed the README. */
async function reviewed(settings = {}, options = {}) {
  const stage = await mergingStage(options);
  stage.repo.setFile('.github/claims.yml', JSON.stringify({ 'max-reworks': 2, check: CHECK, ...settings }));
  await stage.work(['--once'], 'echo Ours > README.md');
  const pull = stage.pullFor();
  return { ...stage, pull, replies: () => pull.comments.map(({ body }) => body) };
}

test("its owner's inline comment leads to a fix, and to one reply with the check's result", async () => {
  const { sim, pull, claude, seen, files, head, replies } = await reviewed();
  const { body } = pull.current;
  expect(body).toContain('`/agent`');
  pull.review('commented', { comments: [{ path: 'README.md', line: 1, body: 'Say whose.' }] });
  pull.check('unit', 'failure', { log: 'TypeError: no owner\n' });
  const work = claude(
    `echo Mine > README.md; ${finishes('docs: say whose', 'It **says whose** now, @maintainer.')}`,
  );
  sim.advance({ minutes: 1 });
  sim.log.clear();
  expect((await work()).stdout).toBe('#1 review, pull request #2\n');
  expect(sim.log.entries.filter(({ path }) => /^\/(repos|graphql)/.test(path)).length).toBeLessThanOrEqual(
    22,
  );
  expect(seen('prompt-1')).toMatch(/TypeError: no owner[^]*Say whose\./);
  expect([files()['README.md'], pull.current.body]).toEqual(['Mine\n', body]);
  expect(replies()).toEqual([
    expect.stringMatching(`^It \\*\\*says whose\\*\\* now, @\u200bmaintainer[^]*passed on ${head().sha}`),
  ]);
  expect((await work()).code).toBe(3);
});

test('an agent that disagrees changes nothing, and its reviewer hears why', async () => {
  const { repo, pull, claude, head, replies } = await reviewed();
  repo.addCollaborator('colleague');
  pull.review('changes_requested', { by: 'colleague' });
  const before = head();
  await claude(finishes('x', 'The old name is public.'))();
  expect([head(), replies(), [...pull.requestedReviewers]]).toEqual([
    before,
    [expect.stringContaining('is public')],
    ['colleague'],
  ]);
  expect(showing(repo).labels).toEqual(['in-progress']);
});

test.each(['a laptop', 'Actions'])(
  'on %s, a conflict is merged with the base as it is now, by an agent that only edits files',
  async (where) => {
    const setup = 'echo installed >> state.txt; cat needs.txt > "$OUT/installed" || true';
    const stage = await reviewed({ setup, check: 'test -f README.md' });
    const { repo, pull, files, head, seen } = stage;
    pull.comment('/agent go on');
    const base = repo.push('main', {
      files: { 'README.md': 'Theirs\n', 'needs.txt': 'more\n', 'state.txt': 'newer\n' },
    });
    const script =
      'cp "$CLAIM_BRIEF" "$OUT/brief"; grep -q Theirs README.md; grep -q "^<<<<<<<" README.md; echo Both > README.md';
    if (where === 'a laptop') await stage.work(['--once'], script);
    else {
      const job = stage.job();
      await cloneOf(stage, { shallow: true, folder: job.workspace });
      await stage.action({ command: 'work', 'agent-command': script }, { job, env: stage.agentEnv });
    }
    expect(seen('brief')).toMatch(/A merge is under way[^]*```text\nREADME.md\n```/);
    expect([files(), head().parents[1], seen('installed')]).toEqual([
      { ...filesOn(repo, 'main'), 'README.md': 'Both\n' },
      base,
      'more\n',
    ]);
  },
);

test('a conflict that is left unresolved is not pushed, is tried again, and then parks the issue', async () => {
  const { repo, work, head, replies } = await reviewed();
  repo.setFile('README.md', 'Theirs\n');
  const before = head();
  for (const labels of [[], [PARKED]]) {
    await work(['--once'], 'true');
    expect([head(), showing(repo).labels]).toEqual([before, ['in-progress', ...labels]]);
  }
  expect(replies()).toEqual([expect.stringContaining('conflicts with its base, and max-reworks is used up')]);
});

test('a setup that fails on the base too pays no agent for a rework, and uses none up', async () => {
  const { repo, pull, work, seen } = await reviewed();
  pull.comment('/agent go on');
  expect((await work(['--once', '--setup', 'false'], 'echo paid > "$OUT/paid"')).code).toBe(1);
  expect([seen('paid'), recordOf(repo).tally.reworks, recordOf(repo).rest.kind]).toEqual([
    '',
    undefined,
    'setup',
  ]);
});

test('work that a branch rule refuses stays in review, and is delivered after the rest with no agent', async () => {
  const { sim, repo, pull, work, files, seen, replies } = await reviewed();
  pull.comment('/agent go on');
  repo.branchRules.push({ branches: /^agent/, rule: 'update' });
  await work(['--once'], 'echo Mine > README.md');
  expect(showing(repo)).toMatchObject({ state: 'review', labels: ['in-progress', PARKED] });
  repo.branchRules.length = 0;
  sim.advance({ hours: 1 });
  await work(['--once'], 'echo paid > "$OUT/paid"');
  expect([files()['README.md'], seen('paid'), showing(repo).labels]).toEqual(['Mine\n', '', ['in-progress']]);
  expect(replies().slice(1)).toEqual([
    expect.stringContaining('lacks the latest work'),
    expect.stringContaining('has finished'),
  ]);
});

test('after a rejection, the new pull request has nothing of the old', async () => {
  const { repo, pull, work, cli } = await reviewed();
  pull.close();
  expect((await work([], 'false')).code).toBe(3);
  await cli(['retry', '1']);
  expect((await work([], 'echo Other > other.txt')).stdout).toBe('#1 review, pull request #3\n');
  expect(filesOn(repo, repo.pulls[1].pull.head)).toEqual({
    ...filesOn(repo, 'main'),
    'other.txt': 'Other\n',
  });
});

test('over MCP the agent gets the review, and the tool release keeps the pull request in review', async () => {
  const stage = await reviewed();
  stage.pull.comment('/agent rename it');
  const { call, client } = await connect(stage);
  expect((await call('next', {})).text).toContain('/agent rename it');
  await call('release', {});
  await client.close();
  expect(showing(stage.repo).state).toBe('review');
});

test('a step starts the next run only after a pull request, and only while work and room are left', async () => {
  const stage = await mergingStage({ issues: 3 });
  const { repo } = stage;
  repo.setFile('.github/claims.yml', 'max-review: 2');
  repo.addWorkflow('agent.yml');
  const step = async (inputs) => {
    const job = stage.job(repo.startRun({ workflow: 'agent.yml' }));
    if (!inputs.peek) await cloneOf(stage, { shallow: true, folder: job.workspace });
    const { outputs } = await stage.action(
      { command: 'work', all: true, dispatch: 'agent.yml', ...inputs },
      { job, env: stage.agentEnv },
    );
    job.run.complete();
    return [outputs.issue, repo.dispatches.length];
  };
  expect([await step({ peek: true, agent: 'codex' }), showing(repo).state]).toEqual([['1', 1], 'none']);
  expect(await step({ 'agent-command': 'false' })).toEqual(['1', 1]);
  expect(await step({ 'agent-command': 'touch a' })).toEqual(['1', 2]);
  expect(await step({ 'agent-command': 'touch b' })).toEqual(['2', 2]);
  // A peek does what needs no agent: it parks the rejected issue, which frees its place.
  repo.pulls[0].close();
  expect([await step({ peek: true, agent: 'codex' }), repo.issue(1).labels]).toEqual([['3', 3], [PARKED]]);
});
