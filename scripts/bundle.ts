// Builds the bundles from clean, into dist/ or the folder given. They depend only on the sources and the lock file.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { COPY_PROGRAM } from '../src/programs.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const out = resolve(process.argv[2] ?? join(root, 'dist'));

/** The CommonJS packages in a bundle load Node's own modules with `require`, which an ES module lacks. */
const DEFINE_REQUIRE =
  "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);";

/** The licences of the packages that these files belong to. */
function licencesOf(files: string[]): string {
  const folders = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].map((relative) => {
    const folder = join(root, relative);
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder)
      .sort()
      .find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : ''}`;
  });
  return `${[...new Set(notices)].sort().join('\n\n\n')}\n`;
}

for (const entry of ['action', 'app', 'cli', 'copy']) {
  const folder = join(out, entry);
  rmSync(folder, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [`src/${entry}/index.ts`],
    ...(entry === 'copy' ? { outfile: join(folder, COPY_PROGRAM) } : { outdir: folder }),
    // To parse a library takes longer than to run it, so each that is loaded with `import()` is a file of its own.
    splitting: entry === 'action' || entry === 'cli',
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    banner: { js: DEFINE_REQUIRE },
    minify: true,
    // Only the App logs stack traces, which need the names of functions.
    keepNames: entry === 'app',
    legalComments: 'none',
    metafile: true,
  });
  writeFileSync(join(folder, 'licenses.txt'), licencesOf(Object.keys(metafile.inputs)));
  // The folder is copied alone, into an image or a user's repository, and must still load as an ES module.
  writeFileSync(join(folder, 'package.json'), '{\n  "type": "module"\n}\n');
}
