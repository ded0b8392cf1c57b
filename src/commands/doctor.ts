import { doctor } from '../claims/operations/doctor.js';
import { plural } from '../protocol/text.js';
import type { Command } from './invocation.js';
import { markdownTable } from './render/table.js';

export const doctorCommand: Command = {
  about: "Check the token's permissions and the settings, and prove the atomic swap on a scratch ref.",
  target: 'none',
  options: [],
  async perform(invocation) {
    const checks = await doctor(invocation.connect);
    const failed = checks.filter(({ status }) => status === 'failed');
    const marks = { ok: '[ok]  ', warning: '[warn]', failed: '[FAIL]' };
    const [first] = failed;
    return {
      lines: checks.map(({ name, status, detail }) => `${marks[status]} ${name}: ${detail}`),
      json: { ok: !first, checks },
      shortfall: first && {
        kind: 'failed',
        message: `${plural(failed.length, 'check')} failed. ${first.name}: ${first.detail}`,
      },
      summary: markdownTable(
        ['Check', 'Result', 'Detail'],
        checks.map(({ name, status, detail }) => [name, status, detail]),
      ),
    };
  },
};
