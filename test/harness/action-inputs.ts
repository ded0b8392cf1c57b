import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { Env } from './processes.js';

export type Inputs = Record<string, string | number | boolean | undefined>;

let defaults: Inputs | undefined;

/** The runner fills in the defaults of `action.yml`. Expressions are not evaluated, and so are left out. */
function declaredDefaults(): Inputs {
  const file = new URL('../../action.yml', import.meta.url);
  const inputs: Record<string, { default?: string | number | boolean }> = existsSync(file)
    ? (parse(readFileSync(file, 'utf8')).inputs ?? {})
    : {};
  return Object.fromEntries(
    Object.entries(inputs).map(([name, { default: value = '' }]) => [
      name,
      String(value).includes('${{') ? '' : value,
    ]),
  );
}

export function inputEnv(inputs: Inputs): Env {
  defaults ??= declaredDefaults();
  const given = Object.entries(inputs).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    [...Object.entries(defaults), ...given].map(([name, value]) => [
      `INPUT_${name.replaceAll(' ', '_').toUpperCase()}`,
      String(value),
    ]),
  );
}
