import { stampOf, type Change, type Project } from './project.js';

export const COPY_PATH = '.github/actions/issue-claims';
/** It lists a digest of each file as it was copied, which tells an old copy from an edited one. */
const LIST = 'digests.txt';

/** Most projects ignore `dist`, and a change of line endings would make every file look edited. */
const GIT_FILES = { '.gitignore': '!*\n', '.gitattributes': '* -text linguist-generated\n' };

/** The files of the Action, from the installed package. The CLI is among them, since the Action puts it on PATH. */
function filesOf(installed: Project): Map<string, Buffer> {
  const bundles = ['dist/action', 'dist/cli'].flatMap((folder) =>
    installed.filesIn(folder).map((file) => `${folder}/${file}`),
  );
  const copied = ['action.yml', 'LICENSE', ...bundles].map((path) => {
    const content = installed.bytes(path);
    if (content) return [path, content] as const;
    throw new Error(
      `This installation lacks ${path}, so the Action cannot be copied. Install it again, or pass --uses.`,
    );
  });
  return new Map([
    ...Object.entries(GIT_FILES).map(([path, text]) => [path, Buffer.from(text)] as const),
    ...copied,
  ]);
}

/** The copy is replaced whole or not at all, since the files of two releases do not work together. */
export function actionCopy(project: Project, installed: Project): Change {
  const path = COPY_PATH;
  const at = (file: string) => `${path}/${file}`;
  const lineFor = (file: string, content: Buffer) => `${stampOf(content)} ${file}`;
  const wanted = filesOf(installed);
  const list = [...wanted].map(([file, content]) => lineFor(file, content));
  const listed = project.text(at(LIST))?.split(/\r?\n/) ?? [];
  const found = new Map(project.filesIn(path).map((file) => [file, project.bytes(at(file)) ?? Buffer.of()]));

  const isOurs = (file: string) => wanted.has(file) || listed.some((line) => line.endsWith(` ${file}`));
  const known = new Set([...listed, ...list]);
  const edited = [...found].find(([file, content]) => isOurs(file) && !known.has(lineFor(file, content)));
  if (edited) {
    const note = `Its ${edited[0]} has your edits. To start afresh, delete the folder and run init again.`;
    return { path, action: 'keep', note };
  }

  const stale = [...found.keys()].filter((file) => isOurs(file) && !wanted.has(file));
  // The list is written last, so that a copy that was cut short is finished by the next `init`.
  wanted.set(LIST, Buffer.from(`${list.join('\n')}\n`));
  const writes: Change['writes'] = [
    ...stale.map((file): [string] => [at(file)]),
    ...[...wanted]
      .filter(([file, content]) => !found.get(file)?.equals(content))
      .map(([file, content]): [string, Buffer] => [at(file), content]),
  ];
  return { path, action: found.size === 0 ? 'create' : writes.length > 0 ? 'update' : 'unchanged', writes };
}
