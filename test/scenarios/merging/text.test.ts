import { expect, test } from 'vitest';
import { commentOn, recordOf } from '../../harness/inspect.js';
import { COMMIT, SOLVES } from '../work/stage.js';
import { BAD, CHECK, finishes, mergingStage } from './stage.js';

test.each([
  ["the agent's", `${SOLVES}; ${COMMIT} Subject; ${finishes('Its own')}`, 'Its own'],
  ['that of its only commit', `${SOLVES}; ${COMMIT} 'fix: one'`, 'fix: one'],
  ["the issue's, after two commits", `${SOLVES}; ${COMMIT} One; echo 2 > two.txt; ${COMMIT} Two`, 'Task 1'],
  ["the issue's, after leftovers", SOLVES, 'Task 1'],
])('the title is %s', async (_, script, title) => {
  const { work, pullFor } = await mergingStage();
  await work([], script);
  expect(pullFor().current.title).toBe(title);
});

test("neither the issue's title nor the agent's words close another issue or skip CI, even in a squash", async () => {
  const { repo, work, pullFor, head } = await mergingStage({ issues: 2 });
  repo.issue(1).edit({ title: 'Crash after fix #2 [skip ci]' });
  await work(['1'], `${SOLVES}; issue-claims finish --summary 'This also Fixes: #2, @maintainer. [CI SKIP]'`);
  const { title, body } = pullFor().current;
  expect(title).toBe('Crash after fix issue #2 (skip ci)');
  for (const text of [title, body, head().message])
    expect(text).not.toMatch(/fix(es)?:? #2|\[(skip ci|ci skip)\]|@maintainer/i);
  pullFor().merge({ squash: true });
  expect([1, 2].map((number) => repo.issue(number).state)).toEqual(['closed', 'open']);
});

test.each([
  ['.github/pull_request_template.md'],
  ['PULL_REQUEST_TEMPLATE'],
  ['docs/Pull_Request_Template.txt'],
  ['.github/PULL_REQUEST_TEMPLATE/fix.md'],
  ['pull_request_template.md', '.github'],
])("the template %s is in the prompt, after a user's own instructions too", async (path, elsewhere) => {
  const { repo, sim, clone, work, seen } = await mergingStage();
  const home = elsewhere ? sim.createRepo(`${repo.owner}/${elsewhere}`, { private: false }) : repo;
  home.setFile(path, '## Risks\r\n<!-- Ask @security -->\r\n');
  repo.setFile('src/pull_request_template.md', 'Not this one.');
  clone.write({ 'prompt.md': 'Be brief.' });
  await work(['1', '--prompt-file', 'prompt.md', '--check', 'true'], 'cat > "$OUT/prompt"');
  expect(seen('prompt')).toMatch(
    /^Be brief\.\n\n.*`check`[^]*issue-claims finish[^]*## Risks\n<!-- Ask \\@security -->\n```/,
  );
  expect(seen('prompt')).not.toContain('Not this one');
});

test("the command that the body gives sends the agent back, and what follows is a comment, so a person's edits stay", async () => {
  const { work, pullFor, cli, clone, agentEnv } = await mergingStage();
  await work([], `${SOLVES}; ${finishes()}`);
  const [, command] = /run `issue-claims (.*)`/.exec(pullFor().current.body);
  pullFor().edit({ title: 'Mine', body: 'My words. Closes #1' });
  const again = `echo more > more.txt; ${finishes('Other', 'I added more.')}`;
  await cli([...command.split(' '), '--check', 'true', '--', 'sh', '-ec', again], {
    cwd: clone.folder,
    env: agentEnv,
  });
  expect(pullFor().current).toMatchObject({ title: 'Mine', body: 'My words. Closes #1' });
  expect(pullFor().comments.map(({ body }) => body)).toEqual([
    expect.stringMatching(/^I added more\.[^]*passed on/),
  ]);
});

test('a pull request that a person has made a draft stays one', async () => {
  const { repo, work, pullFor } = await mergingStage();
  await work([], SOLVES);
  pullFor().convertToDraft();
  await work(['1'], 'echo 1 > more.txt; false');
  expect(recordOf(repo).draft).toBe(2);
  repo.issue(1).unlabel('needs:human');
  await work(['1'], `echo 2 > more.txt; ${finishes()}`);
  expect(pullFor().current).toMatchObject({ draft: true, title: 'Task 1' });
});

test.each([
  ['ready', 'echo x > new.txt', { draft: false }, 'In review'],
  ['a draft', BAD, { draft: true }, 'draft #2'],
])(
  'a pull request that was refused at first is opened later as %s, with the text that it would have had',
  async (_, does, state, status) => {
    const { repo, sim, work, pullFor, seen } = await mergingStage();
    const refusal = sim.faults.fail({ method: 'POST', path: /\/pulls$/, times: 'forever' }, { status: 403 });
    const script = `echo x >> "$OUT/runs"; ${does}; ${finishes('fix: a <b> -- c', 'One.\n\nTwo.')}`;
    expect((await work(['--check', CHECK], script)).code).toBe(1);
    const runs = seen('runs');
    expect(JSON.stringify(recordOf(repo))).not.toContain('Two.');
    refusal.remove();
    sim.advance({ hours: 1 });
    await work([], script);
    expect(seen('runs')).toBe(runs);
    expect(pullFor().current).toMatchObject({
      ...state,
      title: 'fix: a <b> -- c',
      body: expect.stringMatching(/^One\.\n\nTwo\.\n\n---[^]*The check[^]*Closes #1/),
    });
    expect(commentOn(repo)).toContain(status);
  },
);

test('finish --deliver gives the pull request and the leftovers their words, and commits no summary', async () => {
  const { clone, cli, pullFor, files, head } = await mergingStage();
  const here = { cwd: clone.folder };
  await cli(['claim', '1', '--session', 's', '--checkout'], here);
  clone.write({ 'new.txt': 'x', 'summary.md': `## Why\n\n${'A long line. '.repeat(20)}` });
  const { code, stderr } = await cli(
    [
      'finish',
      '--session',
      's',
      '--outcome',
      'success',
      '--deliver',
      '--title',
      'feat: add it',
      '--summary-file',
      'summary.md',
    ],
    here,
  );
  expect(code, stderr).toBe(0);
  expect(pullFor().current).toMatchObject({
    title: 'feat: add it',
    body: expect.stringMatching(/^## Why\n\nA long line/),
  });
  expect(Object.keys(files())).not.toContain('summary.md');
  expect(
    Math.max(
      ...head()
        .message.split('\n')
        .map(({ length }) => length),
    ),
  ).toBeLessThanOrEqual(72);
});

test('report counts the pull requests that were ready at the first try, and those of them that merged', async () => {
  const { repo, sim, work, cli, pullFor } = await mergingStage({ issues: 4 });
  for (const issue of ['1', '2']) await work([issue], SOLVES);
  await work(['3'], `${SOLVES}; false`);
  await work(['3'], 'true');
  await work(['4', '--check', CHECK], BAD);
  for (const issue of [1, 3]) pullFor(issue).merge();
  sim.advance({ minutes: 1 });
  await cli(['sweep']);
  expect(repo.pulls).toHaveLength(4);
  expect(JSON.parse((await cli(['report', '--json'])).stdout).firstTry).toEqual({
    opened: 4,
    ready: 2,
    merged: 1,
  });
  expect((await cli(['report'])).stdout).toContain(
    'Of 4 pull requests opened, 2 were ready at the first try, and 1 of those merged.',
  );
});
