import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licences of the packages that these files belong to. ncc's own list misses the main chunk of an ES module. */
export function licencesOf(files: Iterable<string>): string {
  const folders = [...files].flatMap(
    (file) => /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\/.*\.[cm]?js$/.exec(file)?.[1] ?? [],
  );
  const notices = [...new Set(folders)].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder)
      .sort()
      .find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : ''}`;
  });
  return `${[...new Set(notices)].sort().join('\n\n\n')}\n`;
}
