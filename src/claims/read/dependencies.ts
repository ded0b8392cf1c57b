import {
  mayReferToIssues,
  type Dependencies,
  type IssueRef,
  type Related,
} from '../../protocol/backlog/dependencies.js';
import type { Issue } from '../../protocol/view.js';
import type { Context } from '../context.js';

/** The most issues that are looked up for one list in one body. */
const MAX_REFERENCES = 100;

const keyOf = ({ repo, number }: IssueRef) => `${repo.toLowerCase()}#${number}`;

/** The Markdown parser is loaded only for a body that could name another issue. */
async function referencesIn(
  body: string,
  repo: string,
): Promise<{ blockers: IssueRef[]; tasks: IssueRef[] }> {
  if (!mayReferToIssues(body)) return { blockers: [], tasks: [] };
  const { blockers, tasks } = (await import('../../protocol/backlog/issue-body.js')).referencesIn(body, repo);
  return { blockers: blockers.slice(0, MAX_REFERENCES), tasks: tasks.slice(0, MAX_REFERENCES) };
}

/** Reads the parents of these issues, and then every issue that their bodies or their parents' name. */
export async function readDependencies({ board, repo }: Context, issues: Issue[]): Promise<Dependencies[]> {
  const parents = await board.ancestors(
    issues.filter(({ hasParent }) => hasParent).map(({ number }) => number),
  );
  const parsed = await Promise.all(
    issues.map(async ({ number, body }) => ({
      ...(await referencesIn(body, repo)),
      ancestors: await Promise.all(
        (parents.get(number) ?? []).map(async (parent) => ({
          parent,
          named: (await referencesIn(parent.body, parent.repo)).blockers,
        })),
      ),
    })),
  );
  const named = parsed.flatMap(({ blockers, tasks, ancestors }) => [
    ...blockers,
    ...tasks,
    ...ancestors.flatMap((one) => one.named),
  ]);
  const found = await board.related([...new Map(named.map((ref) => [keyOf(ref), ref])).values()]);
  const byKey = new Map(found.map((related) => [keyOf(related), related]));
  // An issue that does not exist, or that the token cannot see, holds nothing up.
  const resolve = (refs: IssueRef[]): Related[] => refs.flatMap((ref) => byKey.get(keyOf(ref)) ?? []);
  return parsed.map(({ blockers, tasks, ancestors }) => ({
    blockers: resolve(blockers),
    tasks: resolve(tasks),
    ancestors: ancestors.map(({ parent, named: refs }) => ({
      ...parent,
      blockers: [...parent.blockers, ...resolve(refs)],
    })),
  }));
}
