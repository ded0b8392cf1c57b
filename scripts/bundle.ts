// Builds the bundles from clean, into dist/ or the folder given. They depend only on the sources and the lock file.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { licencesOf } from './licences.js';

const require = createRequire(import.meta.url);
const ncc = require('@vercel/ncc');
const out = process.argv[2] ?? 'dist';
// Compiled once for all three. The path is fixed and inside the project, since module IDs are derived from it.
const compiled = '.compiled';

try {
  execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '--outDir', compiled, '--noCheck'], {
    stdio: 'inherit',
  });
  for (const entry of ['action', 'app', 'cli']) {
    const options = { minify: true, cache: false, quiet: true, target: 'es2022' };
    const { code, assets, stats } = await ncc(resolve(compiled, 'src', entry, 'index.js'), options);
    rmSync(join(out, entry), { recursive: true, force: true });
    const files: Record<string, { source: string }> = {
      ...assets,
      'index.js': { source: code },
      'licenses.txt': { source: licencesOf(stats.compilation.fileDependencies) },
    };
    for (const [name, { source }] of Object.entries(files)) {
      const path = join(out, entry, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, source, { mode: String(source).startsWith('#!') ? 0o755 : 0o644 });
    }
  }
} finally {
  rmSync(compiled, { recursive: true, force: true });
}
