import { spawnSync } from 'node:child_process';

const TOOLS = ['act', 'actionlint', 'zizmor', 'uv', 'git-lfs'];

/** Fails once, before any test, with the way to get what is missing. */
export default function requireTools(): void {
  const env = { ...process.env, ACT_DISABLE_VERSION_CHECK: '1' };
  const missing = TOOLS.filter((tool) => spawnSync(tool, ['--version'], { env }).error);
  if (missing.length === 0) return;
  throw new Error(
    `The workflow tests need ${missing.join(' and ')} on PATH. Docker is not needed. With micromamba:\n` +
      '  micromamba create -y -p "$PWD/.tools" -c conda-forge act actionlint zizmor uv git git-lfs nodejs=24\n' +
      '  PATH="$PWD/.tools/bin:$PATH" npm run test:workflows\n' +
      'Or get each from its makers.',
  );
}
