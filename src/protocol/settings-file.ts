import { parse } from 'yaml';
import { PLACEHOLDER } from './chain/footprint.js';
import { messageOf } from './errors.js';
import { parseSettings, resolveSettings, SETTINGS_PATH, type GivenSettings } from './settings.js';

const MAX_LENGTH = 64 * 1024;

export function parseSettingsFile(
  text: string | undefined,
  path = SETTINGS_PATH,
  where = 'on the default branch',
): GivenSettings {
  try {
    if (text === undefined || text.length > MAX_LENGTH) {
      throw new Error(`It must be UTF-8 text of at most ${MAX_LENGTH / 1024} KiB.`);
    }
    // The parser takes a BOM for indentation, and does not take a lone CR for a line's end.
    const yaml = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
    // The failsafe schema keeps every value as it was typed: the label `1.10` does not become 1.1.
    const values: unknown =
      parse(yaml, { schema: 'failsafe', customTags: ['null'], logLevel: 'error' }) ?? {};
    if (typeof values !== 'object' || Array.isArray(values)) {
      throw new Error('It must hold lines of the form "name: value".');
    }
    const given = parseSettings({ ...values });
    if (!resolveSettings(given).branch.includes(PLACEHOLDER)) {
      throw new Error(`branch must contain ${PLACEHOLDER}, or all claims would share one branch.`);
    }
    return given;
  } catch (error) {
    const [cause = ''] = messageOf(error).split('\n');
    throw new Error(
      `${path} is not valid: ${cause.replace(/:$/, '.')} Correct it ${where}; until then nothing new is claimed.`,
      { cause: error },
    );
  }
}
