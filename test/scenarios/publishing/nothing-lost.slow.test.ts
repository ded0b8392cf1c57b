import { describe, expect, test } from 'vitest';
import { BRANCH, COMMIT, commentOn, filesOn, published, publishingStage, recordOf, WAYS } from './stage.js';

const COMMITS = `echo 1 > fix.txt; ${COMMIT} Fix`;

describe.each(['work', 'the Action'])('by %s', (way) => {
  test.each([
    ['checks out the base', `${COMMITS}; git checkout -q main`, {}],
    [
      'goes on from the base on a scratch branch',
      `${COMMITS}; git checkout -qb scratch main; echo 2 > b.txt; ${COMMIT} B; echo 3 > c.txt`,
      { 'b.txt': '2\n', 'c.txt': '3\n' },
    ],
    [
      'amends on a branch of its own',
      `echo 0 > junk; ${COMMITS}; git checkout -qb mine; git rm -q junk; git commit -q --amend -m Better`,
      {},
    ],
    [
      'works on a branch of its own, and leaves that',
      `git checkout -qb mine; ${COMMITS}; git checkout -q main`,
      {},
    ],
    ['deletes its folder', `${COMMITS}; rm -rf "$PWD"`, {}],
    [
      'starts its repository afresh',
      `${COMMITS}; rm -rf .git; git init -q; echo 2 > b.txt`,
      { 'b.txt': '2\n' },
    ],
  ])('the work of an agent that commits and then %s is pushed', async (_, script, more) => {
    const { repo, by } = await publishingStage();
    const { code, stderr } = await by(way, script);
    expect(code, stderr).toBe(0);
    expect([filesOn(repo, BRANCH), repo.pulls.length]).toEqual([
      { ...filesOn(repo, 'main'), 'fix.txt': '1\n', ...more },
      1,
    ]);
  });

  test('parts that conflict are all saved, and a person is told', async () => {
    const { repo, by, parked } = await publishingStage();
    expect((await by(way, `${COMMITS}; git checkout -qb scratch main; echo 2 > fix.txt`)).code).toBe(1);
    const [side] = /agent\/issue-1-\w+/.exec(commentOn(repo));
    expect([BRANCH, side].map((branch) => filesOn(repo, branch)['fix.txt'])).toEqual(['1\n', '2\n']);
    expect([parked(), repo.pulls]).toEqual([true, []]);
  });
});

test.each(
  WAYS.flatMap((way) => [
    [way, ''],
    [way, `; ${COMMIT} Scaffold`],
  ]),
)('by %s, a nested repository is delivered as files%s', async (way, then) => {
  const { repo, by } = await publishingStage({ files: { '.gitignore': '*.log\n' } });
  const script = `git init -q web; cd web; mkdir src node_modules; echo 1 > src/app.js; echo x > node_modules/x; echo x > a.log
    echo node_modules > .gitignore; git add -A; git -c user.name=A -c user.email=a@example.com commit -qm Start; echo 2 > late.js; cd ..${then}`;
  const { code, stderr } = await by(way, script);
  expect(code, stderr).toBe(0);
  expect(Object.keys(filesOn(repo, BRANCH)).filter((path) => path.startsWith('web'))).toEqual([
    'web/.gitignore',
    'web/late.js',
    'web/src/app.js',
  ]);
});

test('a clone that the agent has made to read is not its work', async () => {
  const { repo, by, clone } = await publishingStage();
  await clone.commit({ 'theirs.txt': 'private' });
  expect((await by('work', `git clone -q ${clone.folder} reference; echo 1 > fix.txt`)).code).toBe(0);
  expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': '1\n' });
  expect(commentOn(repo)).toContain('reference/');
});

test.each([
  ['has a name that git refuses', 'mkdir .GIT; echo x > .GIT/x'],
  ['fails in a filter', 'echo x > bad.fails'],
  ['has turned into a pipe', 'rm README.md; mkfifo README.md'],
])('one file that %s keeps no other from being pushed, or paid for again', async (_, script) => {
  const { repo, clone, work, seen, kept } = await publishingStage({
    files: { '.gitattributes': '*.fails filter=fails\n' },
  });
  await clone.git('config', 'filter.fails.clean', 'false');
  await clone.git('config', 'filter.fails.required', 'true');
  await work([], `echo run >> "$OUT/runs"; echo 1 > fix.txt; echo 2 > z.txt; ${script}`);
  expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': '1\n', 'z.txt': '2\n' });
  expect([seen('runs'), kept().length, commentOn(repo)]).toEqual([
    'run\n',
    1,
    expect.stringContaining('git could not add it'),
  ]);
});

test('edits after a direct ask make finish --deliver exit 1, and its cost is recorded', async () => {
  const { repo, inClone, agent } = await publishingStage();
  const session = { CLAIM_SESSION: 'a' };
  await inClone(['claim', '1', '--checkout'], session);
  await inClone(['ask', '--question', 'Which?'], session);
  await agent('echo 1 > late.txt');
  const exit = await inClone(['finish', '--deliver', '--outcome', 'success', '--cost', '2'], session);
  expect(exit).toMatchObject({ code: 1, stderr: expect.stringContaining('were not pushed') });
  expect(recordOf(repo).total.usd).toBe(2);
});

describe('what any issue would meet', () => {
  const PAID = 'echo "$CLAIM_ISSUE" >> "$OUT/paid"; echo 1 > fix.txt';
  const rule = (name) => [
    (repo) => (repo.branchRules = [{ branches: /^agent\//, rule: name }]),
    (repo) => (repo.branchRules = []),
  ];
  const REFUSALS = [
    [
      'Actions may not open pull requests',
      (repo) => (repo.actionsMayOpenPulls = false),
      (repo) => (repo.actionsMayOpenPulls = true),
    ],
    ['a rule forbids the branch', ...rule('creation')],
    ['a rule asks for signatures', ...rule('required_signatures')],
  ];

  test.each(REFUSALS)(
    'where %s, one issue is paid for, and gets its pull request once that is mended',
    async (_, forbid, allow) => {
      const { sim, repo, inActions, seen, pullFor, cli, parked } = await publishingStage({ issues: 3 });
      forbid(repo);
      const codes = [];
      for (const minutes of [5, 60, 60, 0]) {
        codes.push((await inActions(PAID)).code);
        sim.advance({ minutes });
      }
      expect([codes, seen('paid'), repo.pulls]).toEqual([[1, 0, 1, 1], '1\n', []]);
      expect(published(repo)).toContain('fix.txt');

      allow(repo);
      sim.advance({ minutes: 120 });
      expect((await inActions(PAID)).code).toBe(0);
      expect([seen('paid'), filesOn(repo, BRANCH)['fix.txt'], pullFor(1).current.body]).toEqual([
        '1\n2\n',
        '1\n',
        expect.stringMatching(/^Closes #1$/m),
      ]);
      expect([recordOf(repo).state, repo.issue(1).labels, parked(), repo.refs('refs/claim-uploads')]).toEqual(
        ['review', ['in-progress'], false, []],
      );
      expect(JSON.parse((await cli(['status', '1', '--json'])).stdout).chains).toHaveLength(1);
    },
  );

  test.each([
    ['retry', ({ cli }) => cli(['retry', '1']), '1\n1\n'],
    ['closing the issue', ({ repo }) => repo.issue(1).close(), '1\n2\n'],
  ])('%s gives the undelivered work up', async (_, act, paid) => {
    const stage = await publishingStage({ issues: 2 });
    const { sim, repo, inActions, seen } = stage;
    REFUSALS[1][1](repo);
    await inActions(PAID);
    await act(stage);
    sim.advance({ minutes: 20 });
    await inActions(PAID);
    expect(seen('paid')).toBe(paid);
  });

  test('work that is refused for its content too is sent nowhere else, and rests no pool', async () => {
    const { repo, inActions, parked } = await publishingStage();
    REFUSALS[1][1](repo);
    repo.blockedSecrets = ['a-key-of-theirs'];
    expect((await inActions('echo a-key-of-theirs > fix.txt')).code).toBe(1);
    expect([published(repo).includes('a-key-of-theirs'), parked(), recordOf(repo).rest]).toEqual([
      false,
      true,
      undefined,
    ]);
  });

  test.each([
    ['twice', (count) => count <= 2, BRANCH, 3],
    ["on the claim's branch", (_, ref) => ref.endsWith(BRANCH), `${BRANCH}-`, 4],
    ['on every branch', (_, ref) => ref.startsWith('refs/heads/'), 'claim-uploads', 7],
    ['on every ref', () => true, undefined, 9],
  ])(
    "GitHub's check of workflows that times out %s is tried a few times",
    async (_, fails, where, pushes) => {
      const { sim, repo, inActions } = await publishingStage();
      const count = () => sim.log.git.filter(({ write }) => write).length;
      repo.workflowCheckTimesOut = (ref) => fails(count(), ref);
      await inActions('echo 1 > fix.txt');
      expect(count()).toBeLessThanOrEqual(pushes);
      const holding = repo.refs().filter((ref) => repo.git.trees.get(repo.head(ref).tree).has('fix.txt'));
      expect(holding).toEqual(where ? [expect.stringContaining(where)] : []);
      expect(recordOf(repo).state).toBe(where === BRANCH ? 'review' : 'free');
    },
  );
});
