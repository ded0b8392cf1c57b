/** What a project needs for its tests, as far as the files at its top tell. */
import type { Project } from './project.js';

export interface Toolchain {
  name: string;
  setup: string;
  /** It is absent if the project shows no tests. */
  check?: string;
  /** The actions that install it, each with its inputs. */
  steps: [uses: string, inputs?: Record<string, string>][];
}

/** GitHub's own actions are named by their major version, as GitHub advises. zizmor would have a commit. */
export const byTag = (action: string) =>
  `${action} # zizmor: ignore[unpinned-uses] its makers advise the tag`;

interface Files {
  has: (...paths: string[]) => string | undefined;
  text: (path: string) => string;
  manifest: { scripts?: { test?: unknown }; packageManager?: unknown };
}

// No step keeps a cache, since the agent's code could write to it, and other workflows would read it.
function node({ has }: Files): Toolchain['steps'][number] {
  const file = has('.nvmrc', '.node-version');
  const [input, version] = file ? ['node-version-file', file] : ['node-version', 'lts/*'];
  return [byTag('actions/setup-node@v6'), { [input]: version, 'package-manager-cache': 'false' }];
}

/** `npm init` writes a test script that only fails. */
const hasTests = ({ manifest: { scripts } }: Files) =>
  typeof scripts?.test === 'string' && !scripts.test.includes('no test specified');

const manager = ({ manifest: { packageManager: named } }: Files) =>
  typeof named === 'string' ? named.split('@')[0] : undefined;

const TOOLCHAINS: Record<string, (files: Files) => Omit<Toolchain, 'name'> | false | undefined | ''> = {
  npm: (files) =>
    files.has('package.json') &&
    (manager(files) ?? 'npm') === 'npm' &&
    !files.has('pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb') && {
      setup: files.has('package-lock.json', 'npm-shrinkwrap.json')
        ? 'npm ci'
        : 'npm install --no-package-lock',
      check: hasTests(files) ? 'npm test' : undefined,
      steps: [node(files)],
    },
  pnpm: (files) =>
    files.has('pnpm-lock.yaml') && {
      setup: 'pnpm install --frozen-lockfile',
      check: hasTests(files) ? 'pnpm test' : undefined,
      steps: [
        [byTag('pnpm/action-setup@v4'), manager(files) === 'pnpm' ? undefined : { version: '10' }],
        node(files),
      ],
    },
  uv: ({ has, text }) =>
    has('uv.lock') && {
      // pytest may be in an extra, which uv leaves out unless it is asked.
      setup: `uv sync --locked${text('uv.lock').includes('name = "pytest", marker = "extra') ? ' --all-extras' : ''}`,
      check: /^name = "pytest"/m.test(text('uv.lock')) ? 'uv run pytest' : undefined,
      steps: [
        [
          'astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1',
          { 'enable-cache': 'false' },
        ],
      ],
    },
  Go: ({ has }) =>
    has('go.mod') && {
      setup: 'go mod download',
      check: 'go test ./...',
      steps: [[byTag('actions/setup-go@v6'), { 'go-version-file': 'go.mod', cache: 'false' }]],
    },
  // GitHub's runners have rustup, which goes by rust-toolchain.toml.
  Cargo: ({ has }) =>
    has('Cargo.toml') && {
      setup: `cargo fetch${has('Cargo.lock') ? ' --locked' : ''}`,
      check: 'cargo test',
      steps: [],
    },
};

export const TOOLCHAIN_NAMES = Object.keys(TOOLCHAINS);

export function toolchainsOf(project: Project): Toolchain[] {
  const files: Files = {
    has: (...paths) => paths.find((path) => project.has(path)),
    text: (path) => project.text(path) ?? '',
    manifest: project.json('package.json') ?? {},
  };
  return Object.entries(TOOLCHAINS).flatMap(([name, find]) => {
    const found = find(files);
    return found ? { name, ...found } : [];
  });
}

/** A command for all the toolchains that have one. */
export function commandOf(toolchains: Toolchain[], name: 'setup' | 'check'): string | undefined {
  return toolchains.flatMap((one) => one[name] ?? []).join(' && ') || undefined;
}
