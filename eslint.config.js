import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import noImportCircles from './scripts/no-import-circles.js';

const entries = ['action', 'app', 'cli'];
/** The CLI loads each of these for its one command. */
const features = ['mcp', 'init'];
const tops = [...entries, ...features];
/** Each of these may import only from those that follow it. */
const layers = ['commands', 'insight', 'runner', 'github', 'claims', 'protocol'];
/** These reach the outside only through ports. */
const core = ['claims', 'protocol'];
const packagesOf = { action: ['@actions/*'], app: ['probot'], cli: ['commander'] };

function layer(name, above, banned = []) {
  const packages = entries.filter((entry) => entry !== name).flatMap((entry) => packagesOf[entry]);
  const group = [...above.map((folder) => `../**/${folder}/**`), ...packages, ...banned];
  return {
    files: [`src/${name}/**`],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group, message: 'See docs/internals/contributing.md.' }] },
      ],
      ...(!entries.includes(name) && { 'no-restricted-globals': ['error', 'process', 'fetch'] }),
    },
  };
}

const others = (folders, name) => folders.filter((folder) => folder !== name);

export default defineConfig(
  { ignores: ['dist/', '.tools/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { layout: { rules: { 'no-import-circles': noImportCircles } } },
    rules: {
      'layout/no-import-circles': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  ...entries.map((name) => layer(name, others(entries, name))),
  ...features.map((name) => layer(name, others(tops, name))),
  ...layers.map((name, at) =>
    layer(name, [...tops, ...layers.slice(0, at)], core.includes(name) ? ['node:*', '@octokit/*'] : []),
  ),
  {
    files: ['src/protocol/**', 'src/claims/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: "Time is GitHub's: take it as an argument." },
        { object: 'Math', property: 'random', message: 'Take chance from the runtime port.' },
      ],
    },
  },
);
