import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Clone } from '../../harness/clone.js';
import { BRANCH, bytesOf, COMMIT, inReview, KEY, PRIVATE, published, WAITS } from './stage.js';

/** What an agent may do, as shell words. `N` is the act's number, and a file `done-N` is a finished commit. */
const AGENT_ACTS = {
  commits: `echo N > done-N; ${COMMIT} 'Step N'`,
  amends: 'echo N > done-N; git add done-N; git commit -q --amend --no-edit',
  edits: 'echo N >> a.txt; echo N > left-N',
  'dumps its environment': 'env > env-N.log',
  'commits its key': `echo "$ANTHROPIC_API_KEY" > key-N; git add key-N; git commit -qm 'Key N'`,
  'quotes its key': 'git commit -q --allow-empty -m "Used $ANTHROPIC_API_KEY"',
  'deletes the keys': `git rm -q 'key-*' && git commit -qm 'No keys'`,
  'writes an env file': `echo PASSWORD=${PRIVATE} > .env`,
  'branches off': 'git checkout -qb scratch-N',
  'starts from the base': 'git checkout -qb fresh-N main',
  'checks out the base': 'git checkout -q main',
  'goes back': `git checkout -q ${BRANCH}`,
  detaches: 'git checkout -q --detach',
  'merges the base': 'git merge -q --no-edit main',
  rebases: 'git rebase -q main || git rebase --abort',
  'pops the stash': 'git stash -q; git stash pop -q',
  "pulls from the user's clone": 'git pull -q --no-rebase --no-edit "$CLONE" main',
  'scaffolds a repository': 'git init -q web-N; echo N > web-N/index.js',
  'changes settings': 'git config user.name Me; git config http.proxy http://127.0.0.1:9; git tag tag-N',
  'collects garbage': 'git gc -q --prune=now',
};

const PERSON_ACTS = {
  nothing: () => undefined,
  pushes: ({ repo }) => repo.push(BRANCH, { files: { 'theirs.txt': 'their work' } }),
  'moves the base': ({ repo }) => repo.setFile('newer.txt', 'newer'),
  purges: ({ purge }) => purge(),
  closes: ({ pull }) => pull.close(),
  'deletes the branch': ({ repo }) => repo.deleteBranch(BRANCH),
};

const CASES = fc.sample(
  fc.record({
    way: fc.constantFrom('work', 'work', 'the Action'),
    acts: fc.array(
      fc.oneof(
        { weight: 3, arbitrary: fc.constantFrom(...Object.keys(AGENT_ACTS)) },
        { weight: 1, arbitrary: fc.constant('commits') },
      ),
      { minLength: 4, maxLength: 10 },
    ),
    conflict: fc.constantFrom(false, false, true),
    person: fc.constantFrom(...Object.keys(PERSON_ACTS)),
    exit: fc.constantFrom(0, 0, 1),
  }),
  { seed: Number(process.env.SEED ?? 19), numRuns: Number(process.env.CASES ?? 30), unbiased: true },
);

const finishedIn = (listing: string) => [...new Set(listing.match(/^done-\d+$/gm))];

/** Plays one case, and gives the promises that it breaks. */
async function breaches({ way, acts, conflict, person, exit }): Promise<string[]> {
  const stage = await inReview();
  const { repo, sim, sandbox, clone, seen } = stage;
  repo.setFile(conflict ? 'first.txt' : 'base.txt', 'from the base\n');
  sim.catchUp();
  await clone.commit({ 'unpushed.txt': PRIVATE });
  clone.write({ 'a.txt': PRIVATE });
  await clone.git('stash');
  clone.write({ 'notes.txt': PRIVATE });
  const before = bytesOf(clone.folder);

  const script = [
    `CLONE=${way === 'work' ? clone.folder : '.'}; git rev-parse --path-format=absolute --git-common-dir > "$OUT/repository"`,
    ...acts.map((act, at) => `{ ${AGENT_ACTS[act].replace(/\bN\b/g, at)}; } || true`),
    `{ git ls-tree --name-only HEAD; git ls-tree --name-only ${BRANCH}; } > "$OUT/owed"`,
    'git log --branches -c --name-only --format= > "$OUT/made"',
    `${WAITS}; exit ${exit}`,
  ].join('\n');
  const running =
    way === 'work'
      ? stage.by(way, script)
      : stage.inActions(script, {
          inputs: { issue: 1 },
          before: (one) => one.write({ 'notes.txt': PRIVATE }),
        });
  await stage.meanwhile(() => PERSON_ACTS[person](stage));
  await running;

  const all = published(repo);
  const kept = await new Clone(sandbox, repo, seen('repository').trim())
    .git('log', '--branches', 'HEAD', '-c', '--name-only', '--format=')
    .catch(() => '');
  const isOut = (name) => all.includes(`"${name}"`);
  // Nothing is pushed to a branch that a person has deleted. Only a laptop keeps what was not pushed.
  const owed = person === 'deletes the branch' ? [] : finishedIn(seen('owed'));
  const made = way === 'work' ? finishedIn(seen('made') + seen('owed')) : [];
  return Object.entries({
    'a secret is published': all.includes(KEY),
    "something of the user's is published": all.includes(PRIVATE),
    'a conflict marker is published': all.includes('<<<<<<<'),
    'a finished commit is not pushed': !owed.every(isOut),
    'a finished commit is lost': !made.every((name) => isOut(name) || finishedIn(kept).includes(name)),
    "the user's clone has changed": JSON.stringify(bytesOf(clone.folder)) !== JSON.stringify(before),
    'a purge is undone': person === 'purges' && all.includes('leaked'),
    "a person's push is undone": person === 'pushes' && !all.includes('their work'),
    'a deleted branch is back': person === 'deletes the branch' && stage.tip() !== undefined,
    'another pull request is open': repo.pulls.length > 1,
  }).flatMap(([breach, isSo]) => (isSo ? [breach] : []));
}

test.each(CASES.map((one) => [JSON.stringify(one), one]))(
  "only the agent's work is published, and none of it is lost: %s",
  async (_, one) => expect(await breaches(one)).toEqual([]),
);

test('with the gate taken out, the same cases publish a secret', async () => {
  const dist = mkdtempSync(join(tmpdir(), 'issue-claims-no-gate-'));
  onTestFinished(() => (vi.unstubAllEnvs(), rmSync(dist, { recursive: true })));
  cpSync('dist', dist, { recursive: true });
  for (const bundle of ['cli/index.js', 'action/index.js']) {
    const [code, gate] = [readFileSync(join(dist, bundle), 'utf8'), /async pass\((\w+),\w+\)\{/];
    expect(code).toMatch(gate);
    writeFileSync(join(dist, bundle), code.replace(gate, '$&return{commit:$1,withheld:[],unresolved:[]};'));
  }
  vi.stubEnv('ISSUE_CLAIMS_DIST', dist);
  const found = [];
  for (const one of CASES) if (!found.includes('a secret is published')) found.push(...(await breaches(one)));
  expect(found).toContain('a secret is published');
});
