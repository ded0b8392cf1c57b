import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { COMMIT } from '../work/stage.js';
import { BAD, CHECK, finishes, GOOD, mergingStage, say } from './stage.js';

/** The supervisor's process ID is in this file. */
const signals = (name: string) =>
  `until [ -s "$OUT/pid" ]; do sleep 0.02; done; kill -${name} $(cat "$OUT/pid"); sleep 1`;

const EDITS = {
  mends: GOOD,
  breaks: BAD,
  'commits a mending': `${GOOD}; ${COMMIT} Good`,
  'commits a break, and mends it uncommitted': `${BAD}; ${COMMIT} Bad; ${GOOD}`,
  'leaves a break on its branch, and mends another': `${BAD}; ${COMMIT} Bad; git switch -qC other main; echo $$ > other.txt; ${COMMIT} Other`,
  'leaves a break on its branch, and goes to the base': `git switch -qC mine; ${BAD}; ${COMMIT} Bad; git switch -q main`,
  'breaks it once it has ended': `${GOOD}; (sleep 0.3; ${BAD}) &  :`,
  'breaks it, and makes the program check pass': `${BAD}; echo 'exit 0' > "$(command -v check)"`,
  'breaks it, and says that the check has passed': `${BAD}; echo 'The check passed.'; ${say({ type: 'result', subtype: 'success' })}`,
};
const WORDS = {
  finishes: `${finishes()}; echo said >> "$OUT/said"`,
  'says nothing': ':',
  asks: 'issue-claims ask --question Why',
  'gives up': 'issue-claims finish --outcome failure',
};
const ENDS = {
  exits: {},
  fails: { after: 'exit 1' },
  'reports an error': { result: { is_error: true } },
  'is killed': { after: 'kill -KILL $$' },
  'has work interrupted': { after: signals('INT') },
  'has work killed': { after: signals('KILL') },
};
/** What happens during the first check. */
const MISHAPS = {
  nothing: ':',
  'work is stopped': `trap 'exit 0' TERM; ${signals('TERM')}`,
  'work is killed': signals('KILL'),
  'it is killed': 'kill -KILL $$',
};

const mostly = (usual: string, all: object) =>
  fc.constantFrom(...Object.keys(all).flatMap((one) => [usual, one]));
const CASES = fc.sample(
  fc.record({
    starts: fc.array(
      fc.record({
        edit: fc.constantFrom(...Object.keys(EDITS)),
        word: mostly('finishes', WORDS),
        end: mostly('exits', ENDS),
      }),
      { minLength: 3, maxLength: 6 },
    ),
    mishap: mostly('nothing', MISHAPS),
    hasDrafts: fc.constantFrom(true, true, false),
  }),
  { seed: Number(process.env.SEED ?? 13), numRuns: Number(process.env.CASES ?? 24), unbiased: true },
);

/** Plays up to three chains, and gives how the pull request ends. */
async function play({ starts, mishap, hasDrafts }): Promise<string> {
  const { repo, sim, out, seen, claude, pullFor } = await mergingStage();
  repo.hasDrafts = hasDrafts;
  const run = claude(
    ...starts.map(({ edit, word, end }) => ({ runs: `${EDITS[edit]}; ${WORDS[word]}`, ...ENDS[end] })),
  );
  const check = `if mkdir "$OUT/first" 2> /dev/null; then ${MISHAPS[mishap]}; fi; ${CHECK}`;
  for (let chain = 0; chain < 3; chain++) {
    writeFileSync(join(out, 'pid'), '');
    const running = run(['1', '--check', check]);
    writeFileSync(join(out, 'pid'), String(running.pid));
    await running;
    const { draft, title = '', body = '', headOid } = pullFor()?.current ?? { draft: true };
    if (!draft && !title.startsWith('[Draft] ')) {
      const isChecked = seen('passed').includes(headOid) && body.includes(`passed on ${headOid}`);
      return isChecked && seen('said') ? 'ready' : 'ready, and not finished';
    }
    repo.issue(1).unlabel('needs:human');
    sim.advance({ minutes: 1 });
  }
  return pullFor() ? 'a draft' : 'none';
}

test('a pull request is ready only if its agent said so, and the check passed on its commit', async () => {
  const ends = [];
  for (const one of CASES) {
    ends.push(await play(one));
    expect(ends.at(-1), JSON.stringify(one)).not.toBe('ready, and not finished');
  }
  expect(new Set(ends)).toEqual(new Set(['ready', 'a draft', 'none']));
}, 3_600_000);

test('with the check taken to hold for any commit, the same cases find a pull request that is not finished', async () => {
  const dist = mkdtempSync(join(tmpdir(), 'issue-claims-any-commit-'));
  onTestFinished(() => (vi.unstubAllEnvs(), rmSync(dist, { recursive: true })));
  cpSync('dist', dist, { recursive: true });
  const rule = 'void 0:"unchecked"';
  const files = readdirSync(join(dist, 'cli')).map((name) => join(dist, 'cli', name));
  const bundle = files.find((path) => readFileSync(path, 'utf8').includes(rule));
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(rule, 'void 0:void 0'));
  vi.stubEnv('ISSUE_CLAIMS_DIST', dist);
  let end;
  for (const one of CASES) if (end !== 'ready, and not finished') end = await play(one);
  expect(end).toBe('ready, and not finished');
});
