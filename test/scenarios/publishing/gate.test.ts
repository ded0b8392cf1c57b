import { describe, expect, test } from 'vitest';
import { BRANCH, COMMIT, commentOn, filesOn, KEY, published, publishingStage, WAYS } from './stage.js';

const PEM = `-----BEGIN RSA PRIVATE KEY-----\n${'MIIEowIBAAKCAQEA'.repeat(4)}\n-----END RSA PRIVATE KEY-----\n`;
const FIXTURE = '<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> topic\n';
const writes = (path, text) => `printf -- '${text.replaceAll('\n', '\\n')}' >> ${path}`;

describe.each(WAYS)('by %s', (way) => {
  test('leftovers that must not be published are left out and named, and the rest gets its pull request', async () => {
    const { repo, by, pullFor, parked } = await publishingStage({ files: { '.gitignore': 'local.json\n' } });
    const script = `echo work > fix.txt; env > debug.log; echo A=1 > .env; ${writes('deploy.pem', PEM)}
      ln -s /etc/passwd out; ln -s a.txt in; echo mine > local.json; : > .gitignore`;
    const { code, stderr } = await by(way, script);
    expect(code, stderr).toBe(0);
    expect(Object.keys(filesOn(repo, BRANCH)).sort()).toEqual([
      '.gitignore',
      'README.md',
      'a.txt',
      'fix.txt',
      'in',
    ]);
    expect(published(repo)).not.toContain(KEY);
    for (const name of ['debug.log', '.env', 'deploy.pem', 'out (a link', 'local.json'])
      for (const text of [commentOn(repo), pullFor().current.body]) expect(text).toContain(name);
    expect(parked()).toBe(false);
  });

  test('a secret that the agent has committed, though it has removed it since, parks the issue with the rest pushed', async () => {
    const { repo, by, parked } = await publishingStage();
    const script = `echo 1 > first.txt; ${COMMIT} First; echo "$ANTHROPIC_API_KEY" >> a.txt; env > debug.log; ${COMMIT} Debug
      git rm -q debug.log; echo 2 > second.txt; ${COMMIT} Second`;
    expect((await by(way, script)).code).toBe(1);
    expect(filesOn(repo, BRANCH)).toEqual({
      ...filesOn(repo, 'main'),
      'first.txt': '1\n',
      'second.txt': '2\n',
    });
    expect(
      repo.git.ahead(repo.git.ref('refs/heads/main'), repo.git.ref(`refs/heads/${BRANCH}`)),
    ).toHaveLength(1);
    expect(published(repo)).not.toContain(KEY);
    expect([commentOn(repo), parked(), repo.pulls]).toEqual([
      expect.stringMatching(/a\.txt.*debug\.log/),
      true,
      [],
    ]);
  });
});

test('what only looks wrong is delivered as it was committed', async () => {
  const files = {
    '.env': 'TRACKED=1\n',
    '.env.example': 'A=\n',
    'old.pem': PEM,
    'cases.txt': 'cases\n',
    'compose.yml': 'password: local-db-password-1\n',
  };
  const { repo, work, seen, env, tip } = await publishingStage({ files });
  const script = `echo B= >> .env.example; echo MORE=1 >> .env; mkdir api; echo C= > api/.env.sample; git mv old.pem new.pem
    ${writes('conflict.txt', FIXTURE)}; ${writes('cases.txt', FIXTURE)}; echo 'isKey("-----BEGIN PRIVATE KEY-----")' > key.js
    echo "$DB_PASSWORD $DB_SECRET $CACHE_KEY" > settings.txt; ${COMMIT} Work; git rev-parse HEAD > "$OUT/head"`;
  const more = { DB_PASSWORD: 'local-db-password-1', DB_SECRET: 'postgres', CACHE_KEY: 'v1' };
  const { code, stderr } = await work(['1'], script, { env: { ...env, ...more } });
  expect(code, stderr).toBe(0);
  expect([tip(), repo.pulls.length]).toEqual([seen('head').trim(), 1]);
});

test.each([
  ['a message', `echo 1 > fix.txt; ${COMMIT} "Use $ANTHROPIC_API_KEY"`, 'Use ***'],
  [
    'a question',
    'echo 1 > fix.txt; issue-claims ask --question "Is $ANTHROPIC_API_KEY right?"',
    'Is *** right?',
  ],
  ["a file's name", 'echo 1 > fix.txt; echo 1 > "$ANTHROPIC_API_KEY.txt"', '***.txt'],
  ['a binary file', 'echo 1 > fix.txt; (head -c 70000 /dev/urandom; env) > core', 'core'],
  [
    'a file whose name is no text',
    `echo 1 > fix.txt; env > "$(printf 'log\\377')"; ${COMMIT} All`,
    'holds a secret',
  ],
])(
  "a provider's key in %s is published nowhere, and is not in the job's log or summary",
  async (_, script, trace) => {
    const { repo, inActions } = await publishingStage();
    const { stdout, summary } = await inActions(`echo "my key is $ANTHROPIC_API_KEY"; ${script}`);
    expect(filesOn(repo, BRANCH)['fix.txt']).toBe('1\n');
    expect(stdout).toContain('my key is ***');
    expect(published(repo)).toContain(trace);
    expect(published(repo) + stdout + summary).not.toContain(KEY);
  },
);

test('a plain push of a withheld file exits 1, and a reason is masked in the record', async () => {
  const { repo, inClone, agent, tip } = await publishingStage();
  await inClone(['claim', '1', '--checkout']);
  await agent(`echo A=1 > .env.local; ${COMMIT} Settings`);
  expect(await inClone(['push'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\.env\.local.*git reset/),
  });
  expect(tip()).toBeUndefined();
  await inClone(['release', '1', '--reason', `It needs ${KEY}`]);
  expect(published(repo)).toContain('It needs ***');
  expect(published(repo)).not.toContain(KEY);
});

test('a delivery that is repeated after it has withheld a file still opens no pull request', async () => {
  const { sim, repo, inClone, agent, deliver, parked } = await publishingStage();
  await inClone(['claim', '1', '--checkout']);
  await agent(`echo 1 > fix.txt; echo A=1 > .env; ${COMMIT} Work`);
  const outage = sim.faults.fail({ method: 'POST', path: '/git/commits', times: 'forever' });
  await deliver();
  outage.remove();
  expect([(await deliver()).code, repo.pulls, parked()]).toEqual([1, [], true]);
  expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': '1\n' });
});

test.each([
  ['left', '', 0],
  ['committed', `; ${COMMIT} Data`, 1],
])('a file over 100 MB that is %s is named, and the rest is pushed', async (_, then, code) => {
  const { repo, by } = await publishingStage();
  expect((await by('work', `echo 1 > fix.txt; truncate -s 101M data.bin${then}`)).code).toBe(code);
  expect(filesOn(repo, BRANCH)).toEqual({ ...filesOn(repo, 'main'), 'fix.txt': '1\n' });
  expect(commentOn(repo)).toContain('data.bin');
});

test('a branch on which no file differs from the base gets no pull request', async () => {
  const { repo, by } = await publishingStage();
  await by(
    'work',
    `git commit -qm Nothing --allow-empty; echo 1 > x; ${COMMIT} One; git revert --no-edit HEAD`,
  );
  expect(repo.pulls).toEqual([]);
});

test.each([
  ['is 300 MB', 'truncate -s 300M "$CLAIM_ASK_FILE"'],
  ['links to a file elsewhere', 'echo my-ssh-key > "$OUT/id"; ln -s "$OUT/id" "$CLAIM_ASK_FILE"'],
])('a question file that %s is refused, and the next work runs', async (_, script) => {
  const { repo, work, parked } = await publishingStage({ issues: 2 });
  expect((await work(['1'], `echo 1 > fix.txt; ${script}`)).code).toBe(0);
  expect([parked(), filesOn(repo, BRANCH)['fix.txt']]).toEqual([true, '1\n']);
  expect(published(repo)).toContain('question was refused');
  expect(published(repo)).not.toContain('my-ssh-key');
  expect((await work([], 'echo 2 > two.txt')).stdout).toContain('#2 review');
});
