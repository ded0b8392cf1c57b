import { linesOf, look } from './look.js';
import { repositoriesIn } from './repositories.js';

const edits = (cwd: string) =>
  look(cwd, ['diff', 'HEAD', '--binary', '--no-ext-diff', '--no-textconv'], { hashed: true });

const hasEdits = async (cwd: string) => Boolean(await look(cwd, ['diff', 'HEAD', '--name-only']));

/** The author dates and subjects of commits, less those of the default branch and those behind `tips`. */
async function commits(cwd: string, from: '--all' | 'HEAD', tips = ''): Promise<string[]> {
  const old = [...linesOf(tips), 'origin/HEAD', 'origin/main', 'origin/master'];
  const log = await look(
    cwd,
    ['log', '--ignore-missing', '--no-merges', '--format=%at %s', '-10000', from, '--stdin', '--'],
    { input: old.map((tip) => `^${tip}\n`).join('') },
  );
  return linesOf(log);
}

/** Notes the state of one repository, unless it has no commit. The function given back says whether work was done since. */
async function watchRepository(cwd: string): Promise<(() => Promise<boolean>) | undefined> {
  const [tips, known, editsBefore] = await Promise.all([
    look(cwd, ['rev-parse', '--all', 'HEAD']),
    commits(cwd, '--all'),
    edits(cwd),
  ]);
  if (tips === undefined) return undefined;
  return async () => {
    // Switching branches makes no commit, and a rebase makes none that is new.
    const old = new Set(known);
    const fresh = await commits(cwd, 'HEAD', tips);
    if (fresh.some((commit) => !old.has(commit))) return true;
    return (await edits(cwd)) !== editsBefore && hasEdits(cwd);
  };
}

/** A repository that the agent has made or cloned has no earlier state, but its reflog tells its own commits from fetched ones. */
async function wasWorkedIn(cwd: string): Promise<boolean> {
  const reflog = await look(cwd, ['log', '--walk-reflogs', '--format=%gs', 'HEAD', '--']);
  return /^(commit(?! \(merge)|cherry-pick|revert|am)\b/m.test(reflog ?? '') || hasEdits(cwd);
}

/** Notes the state of the checkouts in and below a folder. The function given back says whether work was done since. */
export async function watchCheckout(folder: string): Promise<() => Promise<boolean>> {
  const watched = new Map<string, (() => Promise<boolean>) | undefined>();
  const before = await repositoriesIn(folder);
  for (const path of before.found) watched.set(path, await watchRepository(path));
  return async () => {
    // If the first search was cut short, a repository that it lacks may not be new.
    const paths = before.whole ? (await repositoriesIn(folder)).found : before.found;
    for (const path of paths) if (await (watched.get(path)?.() ?? wasWorkedIn(path))) return true;
    return false;
  };
}
