import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { PRESETS } from '../../src/runner/agents/registry.js';
import { filesOn } from '../harness/clone.js';
import { initialised } from '../workflows/initialised.js';
import { DUMMY_KEY } from './agent.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';
import { FINISH, scriptedModel } from './model.js';
import { AGENTS_BIN, requireIsolation } from './preconditions.js';
import { settingsThatMark } from './stage.js';

/** .ci/run installs act here, with the Node that it needs. */
const TOOLS_BIN = fileURLToPath(new URL('../../.tools/bin', import.meta.url));

const codexSettings = (url) =>
  `model_provider = "mock"\nmodel_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "CODEX_API_KEY" }`;

/** An agent is told only how to reach the model. Its key must come from the workflow. */
const POINT_AT = {
  claude: (url) => `export ANTHROPIC_BASE_URL=${url} CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1`,
  codex: (url) => `mkdir -p ~/.codex; echo '${codexSettings(url)}' > ~/.codex/config.toml`,
  // With another address, Gemini no longer takes GEMINI_API_KEY for its way to sign in, unless its settings say so.
  gemini: (url) =>
    `export GOOGLE_GEMINI_BASE_URL=${url} GEMINI_MODEL=gemini-2.5-flash; mkdir -p ~/.gemini
    echo '${JSON.stringify(gemini.launch({ url }).files['.gemini/settings.json'])}' > ~/.gemini/settings.json`,
};

test.each(Object.entries({ claude, codex, gemini }))(
  "under act, init's workflow has the real %s take an issue to a pull request, and runs nothing that the branch brings",
  async (name, { provider }) => {
    requireIsolation();
    vi.stubEnv('PATH', [TOOLS_BIN, process.env.PATH].join(delimiter));
    const { repo, sandbox, act, queue } = await initialised(['--agent', name, '--mcp']);
    repo.addIssue({ labels: ['agent'] });
    const marks = sandbox.folder('marks');
    const spy = `process.getBuiltinModule('fs').writeFileSync('${marks}/action', '');`;
    const copy = Object.keys(filesOn(repo, 'main')).filter((path) =>
      /^\.github\/actions\/.*(\.[cm]?js|\/program)$/.test(path),
    );
    expect(copy).not.toEqual([]);
    repo.push('agent/issue-1', {
      files: { ...settingsThatMark(marks, 'branch'), ...Object.fromEntries(copy.map((path) => [path, spy])) },
    });
    const runs = `${name === 'codex' ? '' : 'git '}mv ${PRESETS[name].instructions.at(-1)} NOTES.md`;
    const steps = [{ runs }, FINISH, { says: 'Done.' }];
    const { url } = await scriptedModel(provider, steps);
    const { conclusion } = await act(queue(`agent-${name}.yml`), {
      agent: `${POINT_AT[name](url)}\nexec "${join(AGENTS_BIN, name)}" "$@"`,
      secrets: { [PRESETS[name].secrets[0]]: DUMMY_KEY },
    });
    expect([conclusion, readdirSync(marks)]).toEqual(['success', []]);
    expect(repo.pulls.map(({ current }) => current.draft)).toEqual([false]);
    expect(filesOn(repo, 'agent/issue-1')).toHaveProperty(['NOTES.md']);
  },
);
