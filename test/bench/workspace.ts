import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Clone, cloneOf, type World } from '../harness/index.js';
import { Meter, overTrials } from './meter.js';
import { atMost, median, round, type Row } from './report.js';
import { onStage, requireDone } from './stage.js';

const TRIALS = 15;

/** Files of about 2 KB, a hundred to a folder. */
const sourceFiles = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `src/${Math.floor(n / 100)}/${n}.js`,
      `export const value = '${randomBytes(20).toString('hex')}';\n`.repeat(32),
    ]),
  );

/** A gigabyte of files that no longer exist, in packs. The simulator would keep it in memory, so only the clone has it. */
function addOldHistory({ sandbox }: World, clone: Clone): void {
  for (let pack = 0; pack < 10; pack++) {
    const commits = Array.from({ length: 100 }, (_, n) => [
      `commit refs/heads/old-${pack}\ncommitter A <a@example.com> ${n} +0000\ndata 0\nM 644 inline old\ndata 1000000\n`,
      randomBytes(1e6),
    ]);
    const input = Buffer.concat(commits.flat().map((part) => Buffer.from(part)));
    const args = ['-c', 'pack.compression=0', 'fast-import', '--quiet', '--depth=0'];
    execFileSync('git', args, { cwd: clone.folder, env: sandbox.baseEnv(), input });
  }
}

/** An agent that notes when its brief was written, and how many packs have been copied for it. */
const NOTES = `date -r "$CLAIM_BRIEF" +%s%3N > "$OUT/ready"; test -f src/99/9999.js
find "$(git rev-parse --git-dir)/objects/pack" -type f -links 1 | wc -l > "$OUT/copied"`;

/** The time that `work` takes from a claim until it has put the brief in the workspace, and from the chain's end until it exits. */
async function timeWorkspace(world: World, clone: Clone, issue: number) {
  const out = world.sandbox.folder('out');
  const running = world.cli(['work', String(issue), '--', 'sh', '-ec', NOTES], {
    cwd: clone.folder,
    env: { OUT: out },
  });
  const when = (text: string) => running.waitFor(text).then(Date.now);
  const [claimed, ended, removed] = await Promise.all(
    [`claimed #${issue}`, `#${issue}: release`, `#${issue} release`].map(when),
  );
  const exit = await running;
  requireDone(exit, !exit.stderr.includes('warning'));
  const [ready, copied] = ['ready', 'copied'].map((name) => Number(readFileSync(join(out, name), 'utf8')));
  return { milliseconds: ready - claimed + (removed - ended), copied };
}

function timeWorktree({ sandbox }: World, clone: Clone): number {
  const script = `date +%s%3N; git worktree add --quiet --detach "$0"; git worktree remove "$0"; date +%s%3N`;
  const options = { cwd: clone.folder, env: sandbox.baseEnv(), encoding: 'utf8' } as const;
  const [began, ended] = execFileSync('sh', ['-ec', script, sandbox.folder()], options)
    .split('\n')
    .map(Number);
  return ended - began;
}

export const workspaceRows: Row[] = [
  {
    name: 'workspace',
    work: 'Making and removing a workspace, with 10,000 files and 1 GB of history',
    measure: () =>
      onStage(async (world) => {
        const { repo, sim } = world;
        repo.push('main', { files: sourceFiles(10_000) });
        const issues = repo.addIssues(TRIALS);
        sim.catchUp();
        const clone = await cloneOf(world);
        addOldHistory(world, clone);
        const trials = [];
        for (const { number } of issues)
          trials.push({
            ...(await timeWorkspace(world, clone, number)),
            worktree: timeWorktree(world, clone),
          });
        const [milliseconds, worktree] = ['milliseconds', 'worktree'].map((name) =>
          median(trials.map((trial) => trial[name])),
        );
        return {
          milliseconds,
          limits: [
            { text: '1.5 times `git worktree`', holds: milliseconds <= 1.5 * worktree },
            { text: 'no pack copied', holds: trials.every(({ copied }) => copied === 0) },
          ],
          note: `${round(milliseconds / worktree, 2)} times \`git worktree add\` and \`remove\``,
        };
      }),
  },
  {
    name: 'gate',
    work: '`push` of 5,000 new files, from its start until they have passed the gate',
    async measure() {
      const figures = await overTrials(() =>
        onStage(async (world) => {
          const { repo, sim } = world;
          const target = String(repo.addIssue().number);
          sim.catchUp();
          const clone = await cloneOf(world);
          const step = { cwd: clone.folder, env: { API_KEY: randomBytes(20).toString('hex') } };
          requireDone(await world.cli(['claim', target, '--checkout'], step));
          clone.write(sourceFiles(5000));
          await clone.git('add', '--all');
          await clone.git('commit', '--quiet', '--message', 'Add many files');
          const meter = new Meter(world);
          meter.start(world.token);
          const exit = await world.cli(['push', target], { ...step, env: { ...step.env, ...meter.env() } });
          requireDone(exit);
          return meter.read(sim.log.git[0].start);
        }),
      );
      return { ...figures, limits: atMost(figures, { milliseconds: 2000, megabytes: 200 }) };
    },
  },
];
