import { violation } from '../state/push-rules.js';
import { Gap, invalid, notFound, Refusal } from '../messages.js';
import { read, write } from '../state/access.js';
import { type File, isRefName, type Signature } from '../state/git-objects.js';
import type { Git } from '../state/git.js';
import { type Answer, paginate, type RepoCall, repoRoute, requireString } from './route.js';
import { commitShape, gitCommitShape, refShape, type Shape } from './shapes.js';

const UNPAGED_COMPARISON = 250;

function gitOf({ repo }: RepoCall): Git {
  if (repo.git.isEmpty) throw new Refusal(409, 'Git Repository is empty.');
  return repo.git;
}

function targetOf(call: RepoCall): string {
  const sha = requireString(call.body, 'sha');
  if (!call.repo.git.commits.has(sha)) throw invalid('Object does not exist');
  return sha;
}

function existingRef(call: RepoCall): { name: string; sha: string } {
  const name = `refs/${call.params[0]}`;
  const sha = gitOf(call).ref(name);
  if (!sha) throw invalid('Reference does not exist');
  return { name, sha };
}

function createRef(call: RepoCall): Answer {
  const git = gitOf(call);
  const name = requireString(call.body, 'ref');
  if (!isRefName(name)) throw invalid(`${name} is not a valid ref name.`);
  const sha = targetOf(call);
  if (git.ref(name) && !call.sim.variant.vagueRefConflicts) throw invalid('Reference already exists');
  if (git.ref(name) || git.collides(name) || violation(call.repo, name, sha))
    throw invalid('Reference update failed');
  git.setRef(name, sha, call.credential);
  return [201, refShape(call.repo, name, sha)];
}

function updateRef(call: RepoCall): Answer {
  const { repo, body, credential } = call;
  const { name, sha: before } = existingRef(call);
  const sha = targetOf(call);
  // Outside branches GitHub ignores `force: false`, and a stale writer simply wins.
  if (name.startsWith('refs/heads/') && body.force !== true && !repo.git.reaches(sha, before)) {
    throw invalid('Update is not a fast forward');
  }
  if (violation(repo, name, sha)) throw invalid('Reference update failed');
  repo.git.setRef(name, sha, credential);
  return [200, refShape(repo, name, sha)];
}

function signature(given: unknown): Partial<Signature> | undefined {
  if (given === undefined || given === null) return undefined;
  const fields = given as Record<string, unknown>;
  const date = fields.date === undefined ? undefined : Date.parse(requireString(fields, 'date'));
  if (Number.isNaN(date)) throw invalid('Invalid request.\n\nThe date is not a valid date-time.');
  return { name: requireString(fields, 'name'), email: requireString(fields, 'email'), date };
}

function createCommit(call: RepoCall): Answer {
  const git = gitOf(call);
  const { body } = call;
  const [message, tree] = [requireString(body, 'message'), requireString(body, 'tree')];
  const parents = body.parents ?? [];
  if (!git.trees.has(tree)) throw invalid('Tree SHA does not exist');
  if (!Array.isArray(parents) || !parents.every((parent) => git.commits.has(parent))) {
    throw invalid('Parent SHA does not exist or is not a commit object');
  }
  const content = {
    message,
    tree,
    parents,
    author: signature(body.author),
    committer: signature(body.committer),
  };
  return [201, gitCommitShape(git.addCommit(content, call.credential))];
}

function createTree(call: RepoCall): Answer {
  const git = gitOf(call);
  const { tree: entries, base_tree: baseId } = call.body;
  if (!Array.isArray(entries) || !entries.length) throw invalid('Invalid tree info');
  const base = typeof baseId === 'string' ? git.trees.get(baseId) : [];
  if (!base) throw invalid('base_tree is not a valid tree oid');
  const files = new Map<string, File>(base);
  for (const entry of entries as Record<string, unknown>[]) {
    if (entry.sha !== undefined) throw new Gap('tree entries given by SHA');
    const [path, mode] = [requireString(entry, 'path'), requireString(entry, 'mode')];
    if (!['100644', '100755', '120000'].includes(mode)) throw invalid('Must supply a valid tree.mode');
    if (path.split('/').some((part) => ['', '.', '..', '.git'].includes(part))) {
      throw invalid('tree.path contains a malformed path component');
    }
    files.set(path, { mode, content: requireString(entry, 'content') });
  }
  return [201, { sha: git.addTree(files), truncated: false } satisfies Shape<'git-tree'>];
}

function compare(call: RepoCall): Answer {
  const { git, owner } = call.repo;
  const sides = call.params[0]!.split('...').map((side) => side.replace(`${owner}:`, ''));
  const [base, head] = sides.map((side) => git.resolve(side));
  if (!base || !head) throw notFound();
  const found = git.compare(base.sha, head.sha);
  if (!found) throw notFound(`No common ancestor between ${sides.join(' and ')}.`);
  const { status, mergeBase, ahead, behindBy } = found;
  const paged = call.query.has('per_page') || call.query.has('page');
  const comparison: Shape<'commit-comparison'> = {
    status,
    ahead_by: ahead.length,
    behind_by: behindBy,
    total_commits: ahead.length,
    base_commit: commitShape(base),
    merge_base_commit: commitShape(mergeBase),
    commits: (paged ? paginate(call, ahead) : ahead.slice(-UNPAGED_COMPARISON)).map(commitShape),
  };
  return [200, comparison];
}

export const gitRoutes = [
  repoRoute('GET /rules/branches/{branch*}', read('metadata'), ({ repo, params: [branch = ''] }) => [
    200,
    repo.branchRules.flatMap(({ branches, rule }) => (branches.test(branch) ? { type: rule } : [])),
  ]),
  repoRoute('GET /git/ref/{ref*}', read('contents'), (call) => {
    const name = `refs/${call.params[0]}`;
    const sha = gitOf(call).ref(name, call.sim.horizon('refs'));
    if (!sha) throw notFound();
    return [200, refShape(call.repo, name, sha)];
  }),
  repoRoute('GET /git/matching-refs/?{prefix*}', read('contents'), (call) => {
    const refs = gitOf(call).refs(`refs/${call.params[0]}`, call.sim.horizon('refs'));
    return [200, refs.map(({ name, sha }) => refShape(call.repo, name, sha))];
  }),
  repoRoute('POST /git/commits', write('contents'), createCommit),
  repoRoute('POST /git/refs', write('contents'), createRef),
  repoRoute('PATCH /git/refs/{ref*}', write('contents'), updateRef),
  repoRoute('DELETE /git/refs/{ref*}', write('contents'), (call) => {
    call.repo.git.setRef(existingRef(call).name, undefined, call.credential);
    return [204];
  }),
  repoRoute('GET /git/commits/{sha}', read('contents'), (call) => {
    const commit = gitOf(call).commits.get(call.params[0]!);
    if (!commit) throw notFound();
    return [200, gitCommitShape(commit)];
  }),
  repoRoute('POST /git/trees', write('contents'), createTree),
  repoRoute('GET /compare/{basehead*}', read('contents'), compare),
];
