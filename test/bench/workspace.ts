import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { GitWorkingCopy } from '../../src/runner/git/working-copy.js';
import { lockFolder } from '../../src/runner/processes/folder-lock.js';
import { WorkFolder } from '../../src/runner/work/work-folder.js';
import { Workplace } from '../../src/runner/work/workplace.js';
import { agent } from '../harness/agent.js';
import { contextFor } from '../harness/in-process.js';
import { type Clone, cloneOf, type World } from '../harness/index.js';
import { Meter, overTrials } from './meter.js';
import { atMost, median, round, type Row } from './report.js';
import { onStage, requireDone } from './stage.js';

const TRIALS = 7;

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

async function timed(act: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await act();
  return performance.now() - began;
}

export const workspaceRows: Row[] = [
  {
    name: 'workspace',
    work: 'Making and removing a workspace, with 10,000 files and 1 GB of history',
    measure: () =>
      onStage(async (world) => {
        const { repo, sim, sandbox, token } = world;
        repo.push('main', { files: sourceFiles(10_000) });
        const { number: target } = repo.addIssue();
        sim.catchUp();
        const clone = await cloneOf(world);
        addOldHistory(world, clone);
        const claim = await agent(repo, 'a').claim(target);
        const context = contextFor(repo);
        const folder = new WorkFolder(sandbox.folder('state'));
        const env = { ...sandbox.baseEnv(), XDG_STATE_HOME: folder.root };
        const where = { folder: clone.folder, repo: repo.fullName, server: sim.urls.server };
        const open = (log) => GitWorkingCopy.open({ ...where, token, env, log, personal: true });

        let copied = 0;
        const ours = async () => {
          const place = new Workplace(
            { folder, open },
            target,
            await lockFolder(folder.lock(target)),
            context.log,
          );
          await place.checkOut(context, claim, new AbortController().signal);
          await place.prepare(undefined);
          const packs = join(folder.own(target), 'repository/objects/pack');
          copied += readdirSync(packs).filter((name) => statSync(join(packs, name)).nlink === 1).length;
          statSync(join(place.folder, 'src/99/9999.js'));
          await place.close();
          if (folder.targets().length > 0) throw new Error('The workspace was not removed.');
        };
        const gits = async () => {
          await clone.git('worktree', 'add', '--quiet', '--detach', join(folder.root, 'worktree'));
          await clone.git('worktree', 'remove', join(folder.root, 'worktree'));
        };
        const trials = [];
        while (trials.length < TRIALS) trials.push([await timed(ours), await timed(gits)]);
        const [milliseconds, worktree] = [0, 1].map((at) => median(trials.map((trial) => trial[at])));
        return {
          milliseconds,
          limits: [
            { text: '1.5 times `git worktree`', holds: milliseconds <= 1.5 * worktree },
            { text: 'no pack copied', holds: copied === 0 },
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
