import { cwd, versions } from 'node:process';
import manifest from '../../package.json' with { type: 'json' };
import { doctor } from '../insight/doctor/doctor.js';
import { markdown, plural } from '../protocol/text.js';
import { findClone } from '../runner/git/clone.js';
import { forAgents, withoutProviderKeys } from '../runner/secrets.js';
import type { Command } from './command.js';
import { markdownTable } from './render/table.js';

const MARKS = { ok: '[ok]  ', warning: '[warn]', failed: '[FAIL]', skipped: '[skip]' };

export const doctorCommand: Command = {
  about:
    "Check the token's permissions and the settings, send every kind of read, and prove the atomic swap on a scratch ref.",
  task: 'setUp',
  target: 'none',
  options: ['live'],
  async perform({ connect, options, env, token, deliveryToken, withScratchClone }) {
    const source = (await findClone('.', env))?.top ?? cwd();
    const { where, checks } = await doctor(connect, {
      live: options.live,
      withClone: withScratchClone,
      hasDeliveryToken: deliveryToken !== undefined,
      env: options.live && {
        ...withoutProviderKeys(forAgents(env, token(), deliveryToken)),
        CLAIM_SOURCE: source,
        CLAIM_WORKER: '1',
      },
    });
    const environment = { version: manifest.version, node: versions.node, ...where };
    const heading = [
      `issue-claims ${environment.version} on Node ${environment.node}`,
      ...(where ? [`a ${where.visibility} repository on ${where.server}`, where.token] : []),
    ].join('; ');
    const failed = checks.filter(({ status }) => status === 'failed');
    const [first] = failed;
    const rows = checks.map(({ name, status, detail }) => [name, status, detail]);
    return {
      lines: [heading, ...checks.map(({ name, status, detail }) => `${MARKS[status]} ${name}: ${detail}`)],
      json: { ok: !first, environment, checks },
      shortfall: first && {
        kind: 'failed',
        message: `${plural(failed.length, 'check')} failed. ${first.name}: ${first.detail}`,
      },
      summary: `${markdown(heading)}\n\n${markdownTable({ header: ['Check', 'Result', 'Detail'], rows })}`,
    };
  },
};
