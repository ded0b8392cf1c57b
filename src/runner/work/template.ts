import type { Context } from '../../claims/context.js';
import type { Tools } from '../git/tools.js';

/** Where GitHub looks, in its order. A folder has several templates, of which a person picks one, so it comes last. */
const PLACES = [String.raw`(?:\.(?:md|markdown|txt))?$`, String.raw`/[^/]+\.(?:md|markdown|txt)$`].flatMap(
  (ending) =>
    [String.raw`\.github/`, '', 'docs/'].map(
      (folder) => new RegExp(`^${folder}pull_request_template${ending}`, 'i'),
    ),
);

/** The repository's template for pull requests, or else its owner's. It comes from the base, which the agent has not written. */
export async function templateOf(
  { pulls }: Context,
  { git, history, base }: Tools,
): Promise<string | undefined> {
  const files = base
    ? [...(await history.filesOf(base))].filter(([path]) => /pull_request_template/i.test(path))
    : [];
  const file = PLACES.flatMap((place) => files.filter(([path]) => place.test(path)))[0]?.[1];
  // A pull request is still worth making if the owner's template cannot be read.
  const text = file
    ? await git.run(['cat-file', 'blob', file.oid])
    : await pulls.ownersTemplate().catch(() => undefined);
  return text?.trim();
}
