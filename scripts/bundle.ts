// Builds the bundles from clean, into dist/ or the folder given. They depend only on the sources and the lock file.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { minify, type MinifyOptions } from 'terser';
import { withEagerModules } from './eager-modules.js';
import { licencesOf } from './licences.js';

const require = createRequire(import.meta.url);
const ncc = require('@vercel/ncc');
const out = process.argv[2] ?? 'dist';
// Compiled once for all three. The path is fixed and inside the project, since module IDs are derived from it.
const compiled = '.compiled';

/** ncc's own minifier leaves out the chunks, and keeps even the parts of a library that nothing uses. */
async function shrink(source: string, options: MinifyOptions): Promise<string> {
  const compress = { defaults: false, unused: true, dead_code: true, side_effects: true, passes: 2 };
  const { code } = await minify(source, { compress, keep_classnames: true, ...options });
  return withEagerModules(code);
}

async function bundle(input: string, name: string, externals: object, options: MinifyOptions) {
  const { code, assets, stats } = await ncc(input, {
    cache: false,
    quiet: true,
    target: 'es2022',
    externals,
  });
  const files = [[name, await shrink(code, options)]];
  for (const [asset, { source }] of Object.entries<{ source: string }>(assets))
    files.push([asset, asset.endsWith('.index.js') ? await shrink(String(source), options) : source]);
  return { files, inputs: [...stats.compilation.fileDependencies] };
}

/** The packages that an entry point does without, each with the file in this folder that stands in for it. */
const endpoints = { '@octokit/plugin-rest-endpoint-methods': './no-endpoints.js' };
const STAND_INS = { action: { ...endpoints, undici: './lazy-undici.cjs' }, app: {}, cli: endpoints };

async function partsOf(entry: keyof typeof STAND_INS) {
  const standIns = Object.values<string>(STAND_INS[entry]);
  // Only the App logs stack traces, which need the names of functions.
  const options = { module: true, keep_fnames: entry === 'app' };
  const parts = [
    await bundle(resolve(compiled, 'src', entry, 'index.js'), 'index.js', STAND_INS[entry], options),
    { files: standIns.map((name) => [name, readFileSync(join('scripts', name))]), inputs: [] },
  ];
  if (entry !== 'action') return parts;
  const undici = createRequire(resolve('node_modules/@actions/github/package.json')).resolve('undici');
  return [...parts, await bundle(undici, 'undici.cjs', {}, { keep_fnames: true })];
}

try {
  execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '--outDir', compiled, '--noCheck'], {
    stdio: 'inherit',
  });
  for (const entry of ['action', 'app', 'cli'] as const) {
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
