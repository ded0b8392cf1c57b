import * as z from 'zod/mini';
import { branchFor, isBranchName, PLACEHOLDER } from './chain/footprint.js';
import { UsageError } from './errors.js';
import { clip, labelsMatching, sameName, splitList } from './text.js';
import { DAY, HOUR, MINUTE, SECOND, span } from './time.js';

export const SETTINGS_PATH = '.github/claims.yml';
/** It is read if there is no file at the usual path. */
export const OTHER_SETTINGS_PATH = '.github/claims.yaml';
/** The label that parks an issue until a person removes it. */
export const PARKED_LABEL = 'needs:human';
/** The label with which a person chooses an issue for agents. */
export const AGENT_LABEL = 'agent';

const MAX_LABEL_LENGTH = 50;
const MAX_LABELS = 20;
const MAX_POOL_LENGTH = 60;
const STALE_MODES = ['release', 'report'] as const;
const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };

/** Milliseconds from `90`, `90m`, `1.5 hours` or `1h 30m`. NaN if it is none of these. */
export function parseDuration(text: string, bareUnit: number): number {
  if (/^\d*\.?\d+$/.test(text)) return Math.round(Number(text) * bareUnit);
  let total = 0;
  const rest = text.replace(
    /(\d*\.?\d+) *(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z]) */giy,
    (_, amount: string, unit: string) => {
      total += Number(amount) * (UNITS[unit.charAt(0).toLowerCase()] ?? NaN);
      return '';
    },
  );
  return rest || !text ? NaN : Math.round(total);
}

/** Dollars from `7.50`, `$7.50`, `7.5 USD` or `1e-4`, as a program may print them. Undefined if it is none of these. */
export function parseDollars(text: string): number | undefined {
  return within(Number(/^\$? *(\d*\.?\d+(?:e-\d+)?)( *usd)?$/i.exec(text)?.[1]), 0, 1e9);
}

const scalar = z.union([z.string().check(z.maxLength(2000)), z.number()]);

/** A value arrives as text from a flag or the file. `read` gives undefined for one that it rejects. */
function from<I, T>(input: z.ZodMiniType<I, I>, read: (value: I) => T | undefined) {
  return z.pipe(
    input,
    z.transform((value: I, context) => {
      const result = read(value);
      if (result === undefined) context.issues.push({ code: 'custom', input: value });
      return result as T;
    }),
  );
}

/** `input` is as much of the rule as a JSON Schema can say, for editors. */
const text = <T>(
  read: (value: string) => T | undefined,
  input: z.ZodMiniType<string | number, string | number> = scalar,
) => from(input, (value) => read(String(value).trim()));
const matching = (pattern: RegExp) => z.string().check(z.maxLength(2000), z.regex(pattern));
const amount = z.union([z.number().check(z.gt(0)), matching(/^[\s$]*\.?\d/)]);
const within = (value: number, min: number, max: number) =>
  value >= min && value <= max ? value : undefined;
const isLabel = (name: string) => name !== '' && name.length <= MAX_LABEL_LENGTH && !/\p{Cc}/u.test(name);

/** A list in YAML, or a comma or newline list. `read` gives undefined for an item that it rejects. */
const list = (read: (item: string) => string | undefined) =>
  from(z.union([scalar, z.array(scalar)]), (value) => {
    const items = Array.isArray(value) ? value.map((item) => String(item).trim()) : splitList(String(value));
    const names = items.flatMap((item) => read(item) ?? []);
    return names.length <= MAX_LABELS && names.length === items.length ? names : undefined;
  });

const labels = {
  expects: `a list of at most ${MAX_LABELS} label names, with quotes around any that has a colon; a trailing * matches any ending`,
  schema: list((name) => (isLabel(name) ? name : undefined)),
};
const duration = {
  expects: 'minutes, or a time such as 90m or 2h, from 1s to 35d',
  schema: text((value) => within(parseDuration(value, MINUTE), SECOND, 35 * DAY), amount),
};
const count = (min: number) => ({
  expects: `a whole number from ${min} to 1000`,
  schema: text(
    (value) => (/^\d+$/.test(value) ? within(Number(value), min, 1000) : undefined),
    z.union([z.int().check(z.gte(min), z.lte(1000)), matching(/^\s*\d+\s*$/)]),
  ),
});

const dollars = {
  expects: 'US dollars above 0, such as 20 or 7.50',
  schema: text((value) => within(parseDollars(value) ?? 0, Number.MIN_VALUE, Infinity), amount),
};

const shellCommand = {
  expects: 'a shell command of at most 2000 characters',
  schema: text((value) => (value.includes('\0') ? undefined : value.replaceAll('\r\n', '\n') || undefined)),
};

/** These bind the whole fleet, so they come from the file alone: no one caller's flag may lift them. */
const LIMITS = {
  'max-active': {
    about: 'The most claims that may be reserved, working or in handoff at once.',
    ...count(1),
  },
  'exclusive-labels': {
    about: 'For each label that matches, at most one issue with that label is held, reviews included.',
    ...labels,
  },
  'max-review': { about: 'No new issue is taken while this many are in review.', ...count(1) },
  'issue-budget': {
    about: 'An issue is parked once all its chains together have cost this much.',
    ...dollars,
  },
  'daily-budget': {
    about:
      'What may be spent in any 24 hours. No run starts with less left than `assumed-cost`, or than half of this.',
    ...dollars,
  },
};

/** Every setting. The validator, the JSON Schema, the flags, the inputs and the reference all come from here. */
export const SETTINGS = {
  label: {
    about: 'The label that is put on a claimed issue. It does not select issues: `labels` does.',
    expects: `a label name of at most ${MAX_LABEL_LENGTH} characters`,
    schema: text((value) => (isLabel(value) ? value : undefined)),
  },
  labels: {
    about: `Only new issues with all of these labels are taken, and \`--label\` adds to them. With neither, and no milestone, \`work\` takes those labelled \`${AGENT_LABEL}\`.`,
    ...labels,
  },
  'skip-labels': { about: 'Labels whose issues `next` passes over.', ...labels },
  'priority-labels': { about: 'Labels that `next` serves first, the most urgent first.', ...labels },
  'session-cap': {
    about: 'The longest that one run of an agent takes. The window is twice this, and at least 2 hours.',
    ...duration,
  },
  stale: {
    about: 'What happens to a claim past its window: `release` it, or `report` it and leave it for a person.',
    expects: 'release or report',
    schema: text(
      (value) => STALE_MODES.find((mode) => sameName(mode, value)),
      z.union([z.enum(STALE_MODES), matching(/^\s*[Rr][Ee]([Ll][Ee][Aa][Ss][Ee]|[Pp][Oo][Rr][Tt])\s*$/)]),
    ),
  },
  branch: {
    about: `The branch that holds a claim's work. \`${PLACEHOLDER}\` stands for the issue's number.`,
    expects: `a branch name such as agent/issue-${PLACEHOLDER}`,
    schema: text((value) => {
      const template = value.replace(/<number>|\{number\}/gi, PLACEHOLDER).replace(/^refs\/heads\//, '');
      const name = branchFor(template, 1);
      return name.length <= 200 && isBranchName(name) && !/[<>{}]/.test(name) ? template : undefined;
    }),
  },
  base: {
    about:
      "The branch that work starts from, if it is not the default branch. Only commits that it lacks are a claim's own.",
    expects: 'a branch name such as develop',
    schema: text((value) => {
      const name = value.replace(/^refs\/heads\//, '');
      return name.length <= 200 && isBranchName(name) ? name : undefined;
    }),
  },
  setup: {
    about:
      "A shell command with which `work` makes the workspace ready, such as `npm ci`. It can run the agent's code, as you and outside the agent's sandbox.",
    ...shellCommand,
  },
  check: {
    about:
      "A shell command that must pass before `work` calls a pull request ready, such as `npm test`. It runs the agent's code, as you and outside the agent's sandbox.",
    ...shellCommand,
  },
  continuations: {
    about:
      'How many times a chain may be resumed. Unset, the ladder resumes none and `decision` has no limit.',
    ...count(0),
  },
  'chain-deadline': { about: 'No continuation starts this long after the claim.', ...duration },
  'chain-budget': { about: 'No continuation starts once the chain has cost this much.', ...dollars },
  'assumed-cost': {
    about: 'What a run that reports no cost counts as against a budget.',
    expects: 'US dollars, such as 5 or 0.50',
    schema: text(parseDollars, z.union([z.number().check(z.gte(0)), matching(/^[\s$]*\.?\d/)])),
  },
  pool: {
    about:
      "Names the workers that share a provider's account, and so rest together after its outage. The default is the workflow's file name in Actions, and elsewhere the token's login.",
    expects: `a name of at most ${MAX_POOL_LENGTH} letters, digits, spaces and the marks . _ - : / @`,
    schema: text((value) =>
      value.length <= MAX_POOL_LENGTH && /^[\w .:/@-]+$/.test(value) ? value : undefined,
    ),
  },
  'max-failures': {
    about: `How many chains in a row may end with the issue open before it gets \`${PARKED_LABEL}\`.`,
    ...count(1),
  },
  'max-reworks': {
    about:
      'How many times an agent is sent back to a pull request, for a review, a conflict or a failed check. Past that, only a person sends one. It needs `checks: read` and `statuses: read`.',
    ...count(0),
  },
  'review-bots': {
    about: 'The bots whose reviews send an agent back, as those of a collaborator do.',
    expects: `a list of at most ${MAX_LABELS} logins, such as coderabbitai`,
    schema: list((name) => /^@?([\w-]{1,100})(?:\[bot\])?$/i.exec(name)?.[1]),
  },
  wake: {
    about: 'A workflow to dispatch when an issue comes back.',
    expects: "a workflow's file name, such as agent.yml",
    schema: text(workflowFile),
  },
  ...LIMITS,
};

/** The file name of a workflow, given that or its path. */
export function workflowFile(value: string): string | undefined {
  return /^(?:(?:\.\/)?\.github\/workflows\/)?([^/\p{Cc}]{1,200}\.ya?ml)$/iu.exec(value)?.[1];
}

export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];
/** The settings that a flag or an input can override. The flag `labels` only adds to its setting. */
export const FLAG_SETTINGS = SETTING_NAMES.filter((name) => !(name in LIMITS) && name !== 'labels');

/** Throws for the name of a limit that was given as a flag or an input. */
export function rejectLimit(name: string): void {
  if (Object.hasOwn(LIMITS, name))
    throw new UsageError(
      `${name} binds the whole fleet, so it cannot be given to one command. Set it in ${SETTINGS_PATH}.`,
    );
}

/** The settings that someone gave, in a file or as flags. Times are in milliseconds. */
export type GivenSettings = { [Name in SettingName]?: z.output<(typeof SETTINGS)[Name]['schema']> };

export const DEFAULTS = {
  label: 'in-progress',
  labels: [] as string[],
  'skip-labels': ['blocked', 'blocked:*', PARKED_LABEL, 'wontfix', 'duplicate', 'invalid', 'question'],
  'priority-labels': [] as string[],
  'session-cap': HOUR,
  stale: 'release' as const,
  branch: `agent/issue-${PLACEHOLDER}`,
  'max-failures': 3,
  'max-reworks': 0,
  'assumed-cost': 5,
};

export type Settings = GivenSettings & Required<Pick<GivenSettings, keyof typeof DEFAULTS>>;

/** Validates settings by name. An empty value leaves its setting unset. */
export function parseSettings(values: Record<string, unknown>): GivenSettings {
  const given: Record<string, unknown> = {};
  for (const [typed, value] of Object.entries(values)) {
    const name = SETTING_NAMES.find((known) => sameName(known, typed.trim()));
    if (!name) {
      throw new UsageError(
        `"${clip(typed, 60)}" is not a setting. The settings are ${SETTING_NAMES.join(', ')}.`,
      );
    }
    if (name in given) throw new UsageError(`${name} is set twice. Remove one.`);
    if (value === undefined || value === null || value === '') continue;
    const parsed = SETTINGS[name].schema.safeParse(value);
    if (!parsed.success) {
      throw new UsageError(
        `${name} is ${clip(JSON.stringify(value), 80)}, but must be ${SETTINGS[name].expects}.`,
      );
    }
    given[name] = parsed.data;
  }
  return given;
}

/** Fills in the defaults, and rejects settings that contradict each other. */
export function resolveSettings(given: GivenSettings): Settings {
  const settings = { ...DEFAULTS, ...given };
  const { 'session-cap': cap, 'chain-deadline': deadline } = given;
  if (cap !== undefined && deadline !== undefined && deadline < cap) {
    throw new UsageError(
      `chain-deadline (${span(deadline)}) is shorter than session-cap (${span(cap)}), so one run could outlast its chain. Raise chain-deadline or lower session-cap.`,
    );
  }
  if (labelsMatching([AGENT_LABEL, ...settings.labels], [settings.label]).length > 0) {
    throw new UsageError(
      `label names the label that is put on a claimed issue, so it cannot be "${settings.label}", which selects issues. To take only those, write labels: [${settings.label}] in its place.`,
    );
  }
  const wanted = [settings.label, ...settings.labels, ...settings['priority-labels']];
  // A label that the user has given a meaning keeps it, and is not skipped merely by default.
  settings['skip-labels'] =
    given['skip-labels'] ??
    DEFAULTS['skip-labels'].filter((skip) => labelsMatching([skip], wanted).length === 0);
  const [clash] = labelsMatching([PARKED_LABEL, ...settings['skip-labels']], wanted);
  if (clash !== undefined) {
    throw new UsageError(
      `"${clash}" marks issues to skip (skip-labels), so it cannot also be label, or one of labels or priority-labels. Choose another name.`,
    );
  }
  return settings;
}
