// Builds the bundles from clean, into dist/ or the folder given. They depend only on the sources and the lock file.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { minify } from 'terser';
import { licencesOf } from './licences.js';

const require = createRequire(import.meta.url);
const ncc = require('@vercel/ncc');
const out = process.argv[2] ?? 'dist';
// Compiled once for all three. The path is fixed and inside the project, since module IDs are derived from it.
const compiled = '.compiled';

const minified = new Map<string, string>();

/** ncc minifies only the main file. Chunks, which load lazily, keep even the parts of a library that nothing uses. */
async function minifyChunk(source: string): Promise<string> {
  if (!minified.has(source)) {
    const compress = { defaults: false, unused: true, dead_code: true, side_effects: true, passes: 2 };
    const options = { module: true, compress, keep_classnames: true, keep_fnames: true };
    minified.set(source, (await minify(source, options)).code);
  }
  return minified.get(source);
}

async function bundle(input: string, name: string, externals = {}) {
  const { code, assets, stats } = await ncc(input, {
    minify: true,
    cache: false,
    quiet: true,
    target: 'es2022',
    externals,
  });
  const files = [];
  for (const [asset, { source }] of Object.entries<{ source: string }>(assets))
    files.push([asset, asset.endsWith('.index.js') ? await minifyChunk(String(source)) : source]);
  return { files: [...files, [name, code]], inputs: [...stats.compilation.fileDependencies] };
}

async function partsOf(entry: string) {
  const input = resolve(compiled, 'src', entry, 'index.js');
  if (entry !== 'action') return [await bundle(input, 'index.js')];
  const undici = createRequire(resolve('node_modules/@actions/github/package.json')).resolve('undici');
  return [
    await bundle(input, 'index.js', { undici: './lazy-undici.cjs' }),
    await bundle(undici, 'undici.cjs'),
    { files: [['lazy-undici.cjs', readFileSync('scripts/lazy-undici.cjs')]], inputs: [] },
  ];
}

try {
  execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '--outDir', compiled, '--noCheck'], {
    stdio: 'inherit',
  });
  for (const entry of ['action', 'app', 'cli']) {
    const parts = await partsOf(entry);
    const licences = ['licenses.txt', licencesOf(parts.flatMap(({ inputs }) => inputs))];
    rmSync(join(out, entry), { recursive: true, force: true });
    for (const [name, source] of [...parts.flatMap(({ files }) => files), licences]) {
      const path = join(out, entry, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, source, { mode: String(source).startsWith('#!') ? 0o755 : 0o644 });
    }
  }
} finally {
  rmSync(compiled, { recursive: true, force: true });
}
