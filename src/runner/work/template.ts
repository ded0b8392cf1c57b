import type { Context } from '../../claims/context.js';
import type { Tools } from '../git/tools.js';

/** Where GitHub looks, in its order. A folder has several templates, of which a person picks one, so it comes last. */
const PLACES = [String.raw`(?:\.(?:md|markdown|txt))?$`, String.raw`/[^/]+\.(?:md|markdown|txt)$`].flatMap(
  (ending) =>
    [String.raw`\.github/`, '', 'docs/'].map(
      (folder) => new RegExp(`^${folder}pull_request_template${ending}`, 'i'),
    ),
);

/** The files and folders right inside some folders of a commit. To list all of a large project would be slow. */
async function entriesIn({ history, base = 'HEAD' }: Tools, folders: string[]) {
  const entries = await history.entriesOf(base, '--', ...folders);
  return entries.filter(({ path }) => /pull_request_template/i.test(path));
}

/** The repository's template for pull requests, or else its owner's. It comes from the base, which the agent has not written. */
export async function templateOf({ pulls }: Context, tools: Tools): Promise<string | undefined> {
  const near = await entriesIn(tools, ['.', '.github/', 'docs/']);
  const folders = near.flatMap(({ type, path }) => (type === 'tree' ? `${path}/` : []));
  const files = [...near, ...(folders.length > 0 ? await entriesIn(tools, folders) : [])];
  const [file] = PLACES.flatMap((place) =>
    files.filter(({ type, path }) => type === 'blob' && place.test(path)),
  );
  // A pull request is still worth making if the owner's template cannot be read.
  const text = file
    ? await tools.git.run(['cat-file', 'blob', file.oid])
    : await pulls.ownersTemplate().catch(() => undefined);
  return text?.trim();
}
