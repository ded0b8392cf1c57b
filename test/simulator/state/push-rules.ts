import { type Files, fileId, isOrdinaryRef, isRefName } from './git-objects.js';
import type { Credential } from './identities.js';
import type { Repo } from './repo.js';

/** One ref's part in a push. `files` are those of its new commit. */
export interface PushedRef {
  name: string;
  before: string | undefined;
  after: string | undefined;
  files: Files | undefined;
}

/** What git shows beside the ref, and on a `remote:` line. */
export interface PushRefusal {
  reason: string;
  remark?: string;
}

/** A workflow file that is neither as the default branch has it nor as this ref had it. */
function changedWorkflow({ git }: Repo, { name, before, files }: PushedRef): string | undefined {
  if (!files) return undefined;
  const known = [git.resolve('HEAD'), git.commits.get(before ?? '')].flatMap((commit) =>
    commit ? [git.trees.get(commit.tree)!] : [],
  );
  // No report says that a custom ref is refused for lacking a file, and no claim could be pushed if it were.
  const trees = isOrdinaryRef(name) ? [files, ...known] : [files];
  return trees
    .flatMap((tree) => [...tree.keys()])
    .filter((path) => path.startsWith('.github/workflows/'))
    .find((path) => !known.some((tree) => fileId(tree.get(path)) === fileId(files.get(path))));
}

/** Why GitHub would refuse one of the refs in a push, if it would. */
export function pushRefusal(
  repo: Repo,
  credential: Credential,
  ref: PushedRef,
  refCount: number,
): PushRefusal | undefined {
  const { name, before, after } = ref;
  if (!isRefName(name)) return { reason: 'funny refname' };
  if (after && !ref.files) return { reason: 'missing necessary objects' };
  if (refCount > repo.mostRefsInPush) {
    const remark = `- Pushes can not update more than ${repo.mostRefsInPush} branches or tags.`;
    return { reason: 'push declined due to repository rule violations', remark };
  }
  if (repo.protectedBranches.has(name.replace(/^refs\/heads\//, ''))) {
    const remark = `error: GH006: Protected branch update failed for ${name}.`;
    return { reason: 'protected branch hook declined', remark };
  }
  const workflow = credential.kind !== 'person' && changedWorkflow(repo, ref);
  if (workflow) {
    return {
      reason: `refusing to allow a GitHub App to create or update workflow \`${workflow}\` without \`workflows\` permission`,
    };
  }
  const current = repo.git.ref(name);
  if (current !== before)
    return { reason: `cannot lock ref '${name}': is at ${current} but expected ${before}` };
  return !current && repo.git.collides(name) ? { reason: 'failed to update ref' } : undefined;
}
