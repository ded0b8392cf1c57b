import { PROPOSED_WORKFLOWS, type StandIn, WORKFLOWS } from '../../protocol/chain/delivery.js';
import { type ConfigEntry, linesOf } from './command.js';
import type { Tree } from './tree.js';

/** Quoted names come through as text, whatever their bytes. */
const QUOTED: ConfigEntry[] = [['core.quotePath', 'true']];

/** A copy of a tree in which a path is another folder, or is gone. */
async function withFolder(
  tree: Tree,
  root: string | undefined,
  path: string,
  folder?: string,
): Promise<string> {
  const { git } = tree;
  const [name = '', ...rest] = path.split('/');
  const entries = root === undefined ? [] : linesOf(await git.run(['ls-tree', root], { settings: QUOTED }));
  const old = entries.find((entry) => entry.endsWith(`\t${name}`));
  const inner = /^\d+ tree (\w+)/.exec(old ?? '')?.[1];
  const id = rest.length > 0 ? await withFolder(tree, inner, rest.join('/'), folder) : folder;
  const kept = [...entries.filter((entry) => entry !== old), ...(id ? [`040000 tree ${id}\t${name}`] : [])];
  return git.run(['mktree', '--missing'], { input: kept.map((entry) => `${entry}\n`).join('') });
}

/**
 * Makes one commit with all the work of `head`, which a token may push that may not change workflows. It has the
 * workflow folder of `latest`, the default branch's commit, and beside that the whole of `head`'s, so that moving
 * one over the other gives exactly `head`'s files. No ref or working file changes, and a repeat gives the same commit.
 */
export async function commitStandIn(
  tree: Tree,
  { head, latest, pushed }: { head: string; latest: string; pushed: string[] },
): Promise<{ commit: string; standIn: StandIn }> {
  const { git } = tree;
  const at = (commit: string, path: string) =>
    git.ask('rev-parse', '--quiet', '--verify', `${commit}:${path}`);
  const [allowed, proposed] = [await at(latest, WORKFLOWS), await at(head, WORKFLOWS)];
  const standIn: StandIn = { replaced: allowed !== undefined && allowed !== proposed };
  let files = await git.run(['rev-parse', `${head}^{tree}`]);
  if (allowed !== proposed) files = await withFolder(tree, files, WORKFLOWS, allowed);
  if (allowed !== proposed && proposed !== undefined) {
    let folder = PROPOSED_WORKFLOWS;
    for (let n = 2; await at(head, folder); n++) folder = `${PROPOSED_WORKFLOWS}-${n}`;
    files = await withFolder(tree, files, folder, proposed);
    standIn.folder = folder;
  }

  // The commits that GitHub has refused must not be among its ancestors.
  const parents = linesOf(await git.run(['merge-base', '--all', head, ...pushed]));
  const range = [head, '--not', ...parents, '--'];
  const subjects = await git.run(['rev-list', '--reverse', '--no-merges', '--format=- %s', ...range]);
  const list = linesOf(subjects).filter((line) => line.startsWith('- '));
  const title = `Save work without its changes to ${WORKFLOWS}`;
  const where = standIn.folder
    ? `\nThe workflow files as they are meant to be are in ${standIn.folder}.`
    : '';
  const input = `${title}\n\nThe token may not push those.${where}\n\n${list.join('\n')}\n`;
  const [seconds = ''] = (await git.run(['rev-list', '--timestamp', '-1', head, '--'])).split(' ');
  const env = { GIT_AUTHOR_DATE: `@${seconds} +0000`, GIT_COMMITTER_DATE: `@${seconds} +0000` };
  const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), files];
  return { commit: await git.run(args, { input, env }), standIn };
}
