import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

const packaged = (name: string, more: string) =>
  `[project]\nname = "${name}"\nversion = "1.0.0"\nrequires-python = ">=3.9"\n${more}`;

/** No registry is in reach, so its pytest is a package of its own that runs unittest. uv itself is real, and makes the lock file. */
export function uvProject(): Record<string, string> {
  const files = {
    '.gitignore': '__pycache__\n',
    'uv.toml': 'offline = true\npython-downloads = "never"\n',
    'pyproject.toml': packaged(
      'total',
      '[dependency-groups]\ndev = ["pytest"]\n[tool.uv.sources]\npytest = { path = "pytest" }\n',
    ),
    'test_total.py':
      'import unittest\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(1 + 2, 3)\n',
    'pytest/pyproject.toml': packaged(
      'pytest',
      '[project.scripts]\npytest = "pytest:main"\n[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n',
    ),
    'pytest/src/pytest/__init__.py': 'import unittest\ndef main(): unittest.main(None)\n',
  };
  const cwd = mkdtempSync(join(tmpdir(), 'issue-claims-uv-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  execFileSync('uv', ['lock', '--quiet', '--no-cache'], { cwd });
  return { ...files, 'uv.lock': readFileSync(join(cwd, 'uv.lock'), 'utf8') };
}
