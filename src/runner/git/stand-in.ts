import { PROPOSED_WORKFLOWS, type StandIn, WORKFLOWS } from '../../protocol/chain/delivery.js';
import type { BranchNames } from '../delivery/workspace.js';
import { linesOf } from './command.js';
import type { FileEntry, History } from './history.js';
import type { Tools } from './tools.js';

/**
 * Makes one commit with all the work of `head`, which a token may push that may not change workflows. It has the
 * workflow folder of `latest`, the default branch's commit, and beside that the whole of `head`'s, so that moving
 * one over the other gives exactly `head`'s files. No ref or working file changes, and a repeat gives the same commit.
 */
export async function commitStandIn(
  { history, drafts }: Tools,
  { head, latest, pushed }: { head: string; latest: string; pushed: string[] },
): Promise<{ commit: string; standIn: StandIn }> {
  const at = (commit: string, path: string) =>
    history.git.ask('rev-parse', '--quiet', '--verify', `${commit}:${path}`);
  const [allowed, proposed] = [await at(latest, WORKFLOWS), await at(head, WORKFLOWS)];
  const standIn: StandIn = { replaced: allowed !== undefined && allowed !== proposed };
  const entries = await toWorkflowsOf(history, head, latest);
  if (allowed !== proposed && proposed !== undefined) {
    let folder = PROPOSED_WORKFLOWS;
    for (let n = 2; await at(head, folder); n++) folder = `${PROPOSED_WORKFLOWS}-${n}`;
    for (const [path, file] of await history.filesOf(head))
      if (isWorkflow(path)) entries.push([folder + path.slice(WORKFLOWS.length), file]);
    standIn.folder = folder;
  }

  // The commits that GitHub has refused must not be among its ancestors.
  const parents = linesOf(await history.git.run(['merge-base', '--all', head, ...pushed]));
  const subjects = await history.describe(await history.beyond(head, parents, '--no-merges'), '- %s');
  const title = `Save work without its changes to ${WORKFLOWS}`;
  const where = standIn.folder
    ? `\nThe workflow files as they are meant to be are in ${standIn.folder}.`
    : '';
  const message = `${title}\n\nThe token may not push those.${where}\n\n${subjects.join('\n')}`;
  const tree = await drafts.edit(head, entries);
  return { commit: await history.commit({ tree, parents, message, like: head, unsigned: true }), standIn };
}

const isWorkflow = (path: string) => path.startsWith(`${WORKFLOWS}/`);

/** The changes that give one commit the workflow files of another. */
async function toWorkflowsOf(
  history: History,
  from: string,
  to: string,
): Promise<[string, FileEntry | undefined][]> {
  const changes = await history.changesSince(from, to);
  return changes.filter(({ path }) => isWorkflow(path)).map(({ path, after }) => [path, after]);
}

/**
 * A commit on top of `head` whose workflow files are a step nearer to those of `latest`, and how it was made.
 * It is undefined if they are the same already, or if the agent has changed them, which is its work and is not undone.
 */
export async function withNewerWorkflows(
  { history, drafts }: Tools,
  names: BranchNames,
  { head, base, latest }: { head: string; base: string; latest: string },
): Promise<{ commit: string; how: string } | undefined> {
  const differ = async (from: string, to: string) => (await toWorkflowsOf(history, from, to)).length > 0;
  const fork = await history.git.run(['merge-base', head, base]);
  if (!(await differ(head, latest)) || (await differ(fork, head))) return undefined;
  const merged =
    (await differ(fork, base)) &&
    (await drafts.merge(head, base, `Merge ${names.base} for its workflow files`));
  if (merged) return { commit: merged, how: `Merged ${names.base}` };
  const tree = await drafts.edit(head, await toWorkflowsOf(history, head, latest));
  const what = `the workflow files from ${names.defaultBranch}`;
  return {
    commit: await history.commit({ tree, parents: [head], message: `Take ${what}` }),
    how: `Took ${what}`,
  };
}
