import { type Files, fileId, isOrdinaryRef, isRefName } from './git-objects.js';
import type { Credential } from './identities.js';
import type { Repo } from './repo.js';

/** One ref's part in a push. `files` are those of its new commit. */
export interface PushedRef {
  name: string;
  before: string | undefined;
  after: string | undefined;
  files: Files | undefined;
  /** The files of each commit that it brings, and of that commit's parents. */
  commits: { files: Files; parents: Files[]; follows?: readonly string[]; signed?: boolean }[];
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

/** A workflow file that a pushed commit has written, though a later one may have undone that. */
function workflowInHistory({ git }: Repo, { commits }: PushedRef): string | undefined {
  const latest = git.trees.get(git.resolve('HEAD')?.tree ?? '');
  return commits.flatMap(({ files, parents }) =>
    [...files.keys()].filter(
      (path) =>
        path.startsWith('.github/workflows/') &&
        ![latest, ...parents].some((tree) => fileId(tree?.get(path)) === fileId(files.get(path))),
    ),
  )[0];
}

/** The Git LFS objects to which the pushed commits point, and which were never uploaded. */
function unknownObjects({ lfsObjects }: Repo, { commits }: PushedRef): Set<string> {
  const pointer = /^version https:\/\/git-lfs\S+\noid sha256:(\w{64})\n/;
  const written = commits.flatMap(({ files, parents }) =>
    [...files].filter(([path, file]) => !parents.some((tree) => fileId(tree.get(path)) === fileId(file))),
  );
  const oids = written.flatMap(([, { content }]) => pointer.exec(content)?.[1] ?? []);
  return new Set(oids.filter((oid) => !lfsObjects.has(oid)));
}

const LARGEST_FILE = 100 * 2 ** 20;

/** A ruleset on the branches that match `branches`. Rulesets of this kind do not reach other refs. */
export interface BranchRule {
  branches: RegExp;
  rule: keyof typeof VIOLATIONS;
}

const VIOLATIONS = {
  creation: 'Cannot create ref due to creations being restricted.',
  update: 'Cannot update this protected ref.',
  pull_request: 'Changes must be made through a pull request.',
  required_signatures: 'Commits must have verified signatures.',
  non_fast_forward: 'Cannot force-push to this branch',
};

/** The words for the first rule that a branch's move breaks, by git or by the API. */
export function violation(
  { git, branchRules, protectedBranches }: Repo,
  name: string,
  after: string | undefined,
  brought?: PushedRef['commits'],
): string | undefined {
  const [, branch] = /^refs\/heads\/(.*)/.exec(name) ?? [];
  const before = git.ref(name);
  if (branch === undefined || after === undefined) return undefined;
  if (protectedBranches.has(branch)) return `GH006: Protected branch update failed for ${name}.`;
  const isKnown = git.commits.has(after);
  const added = isKnown ? git.ahead(before ?? git.resolve('HEAD')?.sha ?? '', after) : (brought ?? []);
  const breaks = {
    creation: !before,
    update: Boolean(before),
    pull_request: true,
    required_signatures: added.some((commit) => !commit.signed),
    non_fast_forward:
      Boolean(before) &&
      !(isKnown
        ? git.ancestry(after).some(({ sha }) => sha === before)
        : brought?.some(({ follows }) => follows?.includes(before ?? ''))),
  };
  const broken = branchRules.find(({ branches, rule }) => branches.test(branch) && breaks[rule]);
  return broken && `GH013: Repository rule violations found for ${name}. - ${VIOLATIONS[broken.rule]}`;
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
  const files = ref.commits.flatMap((commit) => [...commit.files]);
  const large = files.find(([, { size = 0 }]) => size > LARGEST_FILE);
  if (large) {
    const remark = `error: File ${large[0]} exceeds GitHub's file size limit of 100.00 MB. error: GH001: Large files detected.`;
    return { reason: 'pre-receive hook declined', remark };
  }
  const broken = violation(repo, name, after, ref.commits);
  // Push protection reaches every ref, and is reported together with the rules of a branch.
  if (files.some(([, { content }]) => repo.blockedSecrets.some((secret) => content.includes(secret)))) {
    const remark = `error: ${broken ?? `GH013: Repository rule violations found for ${name}.`} - Push cannot contain secrets`;
    return { reason: 'push declined due to repository rule violations', remark };
  }
  if (broken) {
    const reason = broken.startsWith('GH006')
      ? 'protected branch hook declined'
      : 'push declined due to repository rule violations';
    return { reason, remark: `error: ${broken}` };
  }
  const { size: unknown } = unknownObjects(repo, ref);
  if (unknown > 0) {
    const remark = `error: GH008: Your push referenced at least ${unknown} unknown Git LFS objects:`;
    return { reason: 'pre-receive hook declined', remark };
  }
  if (credential.kind !== 'person' && repo.workflowCheckTimesOut(name))
    return {
      reason:
        'Unable to determine if workflow can be created or updated due to timeout; `workflows` scope may be required.',
    };
  const workflow =
    credential.kind !== 'person' && (changedWorkflow(repo, ref) ?? workflowInHistory(repo, ref));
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
