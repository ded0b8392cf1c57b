import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

/** Each is an edit to a copy of the source, with the promises that it may be caught breaking. */
const PLANTED = [
  {
    fault: 'no beforeOid',
    file: 'src/github/swap.ts',
    from: /beforeOid: before \?\? NO_OID, (afterOid: after \?\? NO_OID), force/,
    to: '$1, force: true',
    promises: [1, 2, 3, 8],
  },
  {
    fault: 'a failed read taken as death',
    file: 'src/protocol/holding/liveness.ts',
    from: /await facts\.run\(run\)/,
    to: "$&.catch(() => ({ state: 'completed', attempt: 99, outcome: 'failure', endedAt: now }))",
    promises: [2, 3],
  },
  {
    fault: 'release by age alone',
    file: 'src/protocol/holding/settle.ts',
    from: /if \(life\.kind === 'silent'\)/,
    to: "if (life.kind === 'silent' || (record.state === 'working' && quiet > window))",
    promises: [2],
  },
  {
    fault: 'release during a handoff',
    file: 'src/protocol/holding/settle.ts',
    from: /if \(life\.kind === 'running'\)/,
    to: "if (record.state === 'handoff') return release({ cause: 'other' }, 'failure'); $&",
    promises: [3],
  },
  {
    fault: 'a merged issue handed out again',
    file: 'src/protocol/backlog/eligibility.ts',
    from: /if \(merged !== undefined\) return \[/,
    to: 'if (false) return [',
    promises: [6],
  },
  {
    fault: 'an issue that starves the rest',
    file: 'src/protocol/backlog/scope.ts',
    from: /FRUITLESS_ALLOWED = 3/,
    to: 'FRUITLESS_ALLOWED = Infinity',
    promises: [6],
  },
  {
    fault: 'an outage counted against the issue',
    file: 'src/protocol/chain/run-end.ts',
    from: /outcomeOf\(end\) === 'outage' \|\|/,
    to: '',
    promises: [7],
  },
  {
    fault: 'a resting pool given work',
    file: 'src/protocol/fleet/pool.ts',
    from: /rest !== undefined && rest\.until > now/,
    to: 'false',
    promises: [7],
  },
  {
    fault: 'a place taken without a comparison',
    file: 'src/claims/write/transact.ts',
    from: /pointer: true/,
    to: 'unconditional: true',
    promises: [8],
  },
  {
    fault: 'a place that outlives its claim',
    file: 'src/claims/read/fleet.ts',
    from: /if \(await shown\) continue;/,
    to: 'if ((await shown) && records.get(target)?.record.state !== "free") continue;',
    promises: [8],
  },
  {
    fault: 'a continuation during a pause',
    file: 'src/protocol/chain/ladder.ts',
    from: /runLimit\(view\.target, charged\.tally, /,
    to: '((..._) => undefined)(',
    also: { file: 'src/claims/write/transact.ts', from: /startsRun && /, to: 'false && ' },
    promises: [8],
  },
  {
    fault: 'a rework that is paid for again',
    file: 'src/protocol/chain/requests.ts',
    from: /!answered\.has\(key\)/,
    to: 'true',
    promises: [6],
  },
  {
    fault: 'a crashed rework taken for an answer',
    file: 'src/protocol/chain/rework.ts',
    from: /\(await hasPushed\(\)\)/,
    to: 'true',
    promises: [14],
  },
  {
    fault: 'a release that drops a pull request out of review',
    file: 'src/protocol/chain/rework.ts',
    from: /const ENDS_REVIEW: Cause\[\] = \[/,
    to: "$&'given-back', ",
    promises: [14],
  },
  {
    fault: 'a request that nobody hears',
    file: 'src/protocol/chain/requests.ts',
    from: /COMMAND\.test\(withoutCode\(body\)\)/,
    to: 'false',
    promises: [14],
  },
  {
    fault: "a stranger's reply taken for an answer",
    file: 'src/claims/read/writers.ts',
    from: /author\.owner \|\| /,
    to: 'true || ',
    promises: [6],
  },
  {
    fault: "a former holder's question that stays",
    file: 'src/claims/operations/finish.ts',
    from: /feedback\.deleteComment\(posted\.id\)/,
    to: 'Promise.resolve()',
    promises: [5],
  },
  {
    fault: 'a branch pushed without its record',
    file: 'src/runner/delivery/fence.ts',
    from: /const all = \[\.\.\.updates, move\];/,
    to: 'await cargo.pusher.push([move]); const all = updates;',
    promises: [9],
  },
  {
    fault: 'an agent that works on past its lease',
    file: 'src/runner/lease/terms.ts',
    from: /now\.latest < stopAt - PATIENCE/,
    to: 'true',
    promises: [1],
  },
  {
    fault: "a triager's label that lets an issue in",
    file: 'src/protocol/backlog/admission.ts',
    from: /\(await facts\.writes\(act\.actor\)\)/,
    to: 'true',
    promises: [11],
  },
  {
    fault: 'an edit that does not shut an issue',
    file: 'src/protocol/backlog/admission.ts',
    from: /event\.at >= at/,
    to: 'false',
    promises: [11],
  },
  {
    fault: 'an agent that works on without its label',
    file: 'src/runner/lease/lease.ts',
    from: /if \(seen\.withdrawn\)/,
    to: 'if (false)',
    promises: [11],
  },
];

test.each(PLANTED)('the soak catches $fault, and its seed replays it', ({ promises, also, ...edit }) => {
  const copy = mkdtempSync(join(tmpdir(), 'issue-claims-planted-'));
  onTestFinished(() => rmSync(copy, { recursive: true, force: true }));
  for (const path of ['package.json', 'src', 'test/soak', 'test/simulator', 'test/harness']) {
    cpSync(path, join(copy, path), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  for (const { file, from, to } of also ? [edit, also] : [edit]) {
    const source = readFileSync(file, 'utf8');
    expect(source).toMatch(from);
    writeFileSync(join(copy, file), source.replace(from, to));
  }
  const soak = (...args) =>
    spawnSync(process.execPath, ['--import', 'tsx', 'test/soak/index.ts', ...args], {
      cwd: copy,
      encoding: 'utf8',
    });

  const found = soak('--histories', '10000', '--jobs', '1', '--failures', '1');
  const broken = new RegExp(`Promise (?:${promises.join('|')}) is broken: (.*)\\. Replay .* --seed (\\d+)`);
  expect(found.stdout + found.stderr).toMatch(broken);
  expect(found.status).toBe(1);

  const [, what, seed] = broken.exec(found.stdout);
  const replayed = soak('--seed', seed);
  expect(replayed.stdout).toContain(what);
  expect(replayed.status).toBe(1);
});
