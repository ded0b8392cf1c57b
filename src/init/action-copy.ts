import { COPY_PROGRAM } from '../programs.js';
import { type Change, jsonLike, normalised, type Project, stampOf } from './project.js';
import { UNFORMATTED } from './templates.js';

export const COPY_PATH = '.github/actions/issue-claims';
/** It lists a digest of each file as it was copied, which tells an old copy from an edited one. */
const LIST = 'digests';

/** The files of the Action, from the installed package. */
function filesOf(project: Project, installed: Project): Map<string, string> {
  const read = (path: string) => {
    const text = installed.bytes(path)?.toString();
    if (text !== undefined) return normalised(text);
    throw new Error(
      `This installation lacks ${path}, so the Action cannot be copied. Install it again, or pass --uses.`,
    );
  };
  const manifest = read('action.yml')
    .replace(/^#.*\n/, '')
    .replace(/main: .*/, `main: ${COPY_PROGRAM}`);
  return new Map([
    ['action.yml', UNFORMATTED + manifest],
    [COPY_PROGRAM, read(`dist/copy/${COPY_PROGRAM}`)],
    ['package.json', jsonLike(project.text('package.json'), { type: 'module' })],
    ['LICENSE', `${read('LICENSE')}\n\n${read('dist/copy/licenses.txt')}`],
  ]);
}

/** The copy is replaced whole or not at all, since the files of two releases do not work together. */
export function actionCopy(project: Project, installed: Project): Change {
  const path = COPY_PATH;
  const at = (file: string) => `${path}/${file}`;
  const lineFor = (file: string, content: string) => `${stampOf(content)} ${file}`;
  const wanted = filesOf(project, installed);
  const list = [...wanted].map(([file, content]) => lineFor(file, content));
  // Git may have given them other line endings.
  const textOf = (file: string) => project.bytes(at(file))?.toString() ?? '';
  const found = new Map(project.filesIn(path).map((file) => [file, textOf(file)]));

  const lists = [...found.keys()].filter((file) => file.startsWith(LIST));
  const listed = lists.flatMap((file) => textOf(file).split(/\r?\n/));
  const isOurs = (file: string) => wanted.has(file) || listed.some((line) => line.endsWith(` ${file}`));
  const known = new Set([...listed, ...list]);
  const edited = [...found].find(
    ([file, content]) =>
      isOurs(file) && ![content, normalised(content)].some((one) => known.has(lineFor(file, one))),
  );
  if (edited) {
    const note = `Its ${edited[0]} has your edits. To start afresh, delete the folder and run init again.`;
    return { path, action: 'keep', note };
  }

  const stale = [...found.keys()].filter(
    (file) => (isOurs(file) || lists.includes(file)) && !wanted.has(file) && file !== LIST,
  );
  // The list is written last, so that a copy that was cut short is finished by the next `init`.
  wanted.set(LIST, `${list.join('\n')}\n`);
  const writes: Change['writes'] = [
    ...stale.map((file): [string] => [at(file)]),
    ...[...wanted]
      .filter(([file, content]) => normalised(found.get(file) ?? '') !== content)
      .map(([file, content]): [string, string] => [at(file), content]),
  ];
  return { path, action: found.size === 0 ? 'create' : writes.length > 0 ? 'update' : 'unchanged', writes };
}
