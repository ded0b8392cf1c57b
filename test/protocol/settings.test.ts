import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseSettingsFile } from '../../src/protocol/settings-file.js';
import { DEFAULTS, resolveSettings, SETTING_NAMES } from '../../src/protocol/settings.js';

const MINUTE = 60_000;

describe('as people write it', () => {
  test.each(['', '\ufeff', '# nothing yet\r\n', '---\n', 'label:\nstale: ~\n'])('%j sets nothing', (text) => {
    expect(parseSettingsFile(text)).toEqual({});
  });

  test.each([
    '\ufefflabel: wip\r\nstale: report\r\n',
    '---\nLabel : "wip"  # ours\n\nSTALE:\tReport\n...\n',
    '  label: wip\n  stale: report',
    '\ufeff  label: wip\n  stale: report',
    '# Agents\rlabel: wip\rstale: report\r',
    'label: wip\u00a0\nstale: report',
    '{ "label": "wip", "stale": "report" }',
  ])('%j', (text) => {
    expect(parseSettingsFile(text)).toEqual({ label: 'wip', stale: 'report' });
  });

  test.each([
    '[on hold, needs:human]',
    'on hold, needs:human',
    '\n- on hold\n- needs:human',
    '|\n  on hold\n  needs:human\n',
  ])('the list %j', (text) => {
    expect(parseSettingsFile(`skip-labels: ${text}`)['skip-labels']).toEqual(['on hold', 'needs:human']);
  });

  test.each(['90', '"90"', '90m', '90 min', '90 Minutes', '1.5h', '1h30m', '1 hour 30 mins', '5400s'])(
    'the time %s',
    (text) => {
      expect(parseSettingsFile(`session-cap: ${text}`)['session-cap']).toBe(90 * MINUTE);
    },
  );

  test.each([
    ['chain-budget: $7.50', 7.5],
    ['chain-budget: 20 USD', 20],
    ['continuations: 0', 0],
    ['skip-labels: []', []],
    ['priority-labels: [1.10, no, "a, b"]', ['1.10', 'no', 'a, b']],
    ['branch: refs/heads/work/{number}', 'work/<number>'],
    ['base: refs/heads/release/2', 'release/2'],
    ['assumed-cost: 0', 0],
    ['assumed-cost: $0.50', 0.5],
    ['pool: team@acme/Claude Max', 'team@acme/Claude Max'],
    ['skip-labels: ["status:*"]', ['status:*']],
    ['wake: .github/workflows/agent.yml', 'agent.yml'],
  ])('%s', (text, value) => {
    expect(Object.values(parseSettingsFile(text))).toEqual([value]);
  });
});

test.each([
  ['skip_labels: [a]', /"skip_labels" is not a setting.*skip-labels/],
  ['claims:\n  label: wip', /"claims" is not a setting/],
  ['label: a\nLabel: b', /label is set twice/],
  ['label: a\nlabel: b', /unique.*line 2/],
  ['label:wip', /name: value/],
  ['- label: wip', /name: value/],
  ['skip-labels:\n\t- a', /Tabs.*line 2/],
  ['skip-labels: [a', /line 1/],
  ['skip-labels:\n- status: blocked', /skip-labels is .*quot/],
  ['label: [a, b]', /label is .*must be a label name/],
  ['stale: true', /must be release or report/],
  ...['0', '-5', '1,5h', '1:30', '1h30', '2 months', '100ms'].map((text) => [
    `session-cap: ${text}`,
    /session-cap is .*such as 90m/,
  ]),
  ['chain-budget: 1,000', /chain-budget is .*such as 20/],
  ['chain-budget: 0', /above 0/],
  ['max-failures: 0', /from 1/],
  ['branch: work', /must contain <number>/],
  ['base: a b', /base is .*such as develop/],
  ['base: -f', /base is/],
  ['assumed-cost: -1', /assumed-cost is .*US dollars/],
  ['assumed-cost: free', /assumed-cost is/],
  ['pool: a;b', /pool is .*letters, digits/],
  ['skip-labels: ["in-*"]', /"in-progress" marks issues to skip/],
  ['skip-labels: ["p*"]\npriority-labels: [P1]', /"P1" marks issues to skip/],
  ['branch: work/<issue>', /branch is .*such as/],
  ['branch: a b/<number>', /branch is .*such as/],
  ['wake: Agent', /file name/],
  ['label: Blocked\nskip-labels: [blocked]', /"Blocked" marks issues to skip/],
  ['priority-labels: [needs:human]', /marks issues to skip/],
  ['session-cap: 2h\nchain-deadline: 1h', /chain-deadline.*shorter than session-cap/],
  [undefined, /UTF-8/],
])('%j is refused with its cause, the file and the remedy', (text, cause) => {
  expect(() => parseSettingsFile(text)).toThrow(cause);
  expect(() => parseSettingsFile(text)).toThrow(/^\.github\/claims\.yml .*Correct it on the default branch/);
});

test.each([
  [50, (size) => `label: ${'l'.repeat(size)}`],
  [50, (size) => `skip-labels: [${'l'.repeat(size)}]`],
  [20, (size) => `priority-labels: [${Array.from({ length: size }, (_, at) => at)}]`],
  [35, (size) => `session-cap: ${size}d`],
  [1000, (size) => `continuations: ${size}`],
  [200, (size) => `branch: ${'b'.repeat(size - 1)}<number>`],
  [200, (size) => `base: ${'b'.repeat(size)}`],
  [60, (size) => `pool: ${'p'.repeat(size)}`],
  [65_536, (size) => '#'.repeat(size)],
])('a limit of %i is met exactly, and no further (%#)', (limit, make) => {
  expect(() => parseSettingsFile(make(limit))).not.toThrow();
  expect(() => parseSettingsFile(make(limit + 1))).toThrow('must be');
});

test.each([
  [{}, []],
  [{ label: 'Question' }, ['question']],
  [{ 'priority-labels': ['invalid', 'blocked:release'] }, ['blocked:*', 'invalid']],
])('with %j, the default skip labels lose %j', (given, lost) => {
  const kept = resolveSettings(given)['skip-labels'];
  expect(DEFAULTS['skip-labels'].filter((label) => !kept.includes(label))).toEqual(lost);
});

test('the JSON Schema has every setting and no other, and defaults that the validator accepts', () => {
  const { properties, additionalProperties } = JSON.parse(readFileSync('claims.schema.json', 'utf8'));
  expect([Object.keys(properties), additionalProperties]).toEqual([SETTING_NAMES, false]);
  const defaults = Object.fromEntries(SETTING_NAMES.map((name) => [name, properties[name].default]));
  expect(parseSettingsFile(JSON.stringify(defaults))).toMatchObject({
    'session-cap': 60 * MINUTE,
    label: 'in-progress',
  });
});
