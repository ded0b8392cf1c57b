import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { untrackedBefore } from '../git/findings.js';
import { pathsChanged } from '../git/history.js';
import type { Tools } from '../git/tools.js';
import type { Preset } from './preset.js';

const WORD = /[\w@.][\w@./-]*/g;

const isUnder = (path: string, place: string) => path === place || path.startsWith(`${place}/`);

/** Whether the working tree has anything at these places that the base has not. An earlier step's files are the user's own choice. */
async function differs(tools: Tools, base: string, places: string[]): Promise<boolean> {
  const { git, clone, bystanders } = tools;
  const [changed, added] = await Promise.all([
    pathsChanged(git, base, 'dirty', places),
    git.list(['--literal-pathspecs', 'ls-files', '--others', '-z', '--', ...places]),
  ]);
  const [edits, wasThere] = [await tools.usersEdits(), untrackedBefore(clone.top, bystanders)];
  return changed.some((path) => !edits.has(path)) || added.some((path) => !wasThere(path));
}

/**
 * The arguments that give an agent the base's settings, or none if the working tree has no others. The settings may
 * start programs of the project, so the folders of those are taken from the base too. The copies go into `folder`.
 */
export async function settingsFromBase(
  tools: Tools,
  { project, settings, instructions }: Preset,
  folder: string,
): Promise<string[]> {
  const { history, drafts, git, base, clone } = tools;
  if (!project || !base) return [];
  const files = await history.filesOf(base);
  const texts = new Map<string, string>();
  for (const path of project.files)
    if (files.has(path)) texts.set(path, await git.run(['cat-file', '--filters', `${base}:${path}`]));
  const words = [...texts.values()].flatMap((text) => text.match(WORD) ?? []);
  // A word may begin with a variable that names the project's folder.
  const programs = words
    .flatMap((word) => [posix.normalize(word), word.slice(word.indexOf('/') + 1)])
    .filter((word) => files.has(word));
  const changed: string[] = [];
  for (const place of new Set(programs.map((path) => (path.includes('/') ? posix.dirname(path) : path))))
    if (await differs(tools, base, [place])) changed.push(place);
  if (changed.length === 0 && !(await differs(tools, base, settings))) return [];

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const wanted = [...changed, ...project.files, ...instructions];
  await drafts.copyOut(
    base,
    [...files.keys()].filter((path) => wanted.some((place) => isUnder(path, place))),
    folder,
  );
  const way = relative(clone.top, folder);
  const moved = new Set(programs.filter((path) => changed.some((place) => isUnder(path, place))));
  const redirected = (word: string) => {
    const program = [...moved].find((path) => word === path || word.endsWith(`/${path}`));
    return program ? `${word.slice(0, -program.length)}${way}/${program}` : word;
  };
  for (const [path, text] of texts) writeFileSync(join(folder, path), text.replace(WORD, redirected));
  return project.args((path) => (files.has(path) ? join(folder, path) : undefined));
}
