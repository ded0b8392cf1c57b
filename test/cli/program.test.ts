import { describe, expect, test } from 'vitest';
import { parseArguments } from '../../src/cli/program.js';
import { parseOptions } from '../../src/commands/options.js';
import { UsageError } from '../../src/protocol/errors.js';
import { splitList } from '../../src/protocol/text.js';

const typed = (...argv: string[]) => parseArguments(argv).typed;

test('a target may come before or after the flags, or as --id', () => {
  for (const argv of [['195', '--json'], ['--json', '195'], ['--id', '195'], ['--id=195']]) {
    expect(typed('claim', ...argv).issue).toBe('195');
  }
});

test('--label adds up for next, and --claim-label is the setting', () => {
  const flags = typed('next', '--label', 'a', '--label', 'b,c', '--claim-label', 'wip');
  expect([parseOptions(flags).labels, flags.label]).toEqual([['a', 'b', 'c'], 'wip']);
});

test('a repeated list of settings adds up', () => {
  expect(splitList(typed('next', '--skip-labels', 'a', '--skip-labels', 'b')['skip-labels'])).toEqual([
    'a',
    'b',
  ]);
});

test('sweep-claims is sweep, flags and all', () => {
  expect(parseArguments(['sweep-claims', '--older-than', '3'])).toMatchObject({
    name: 'sweep',
    typed: { 'older-than': '3' },
  });
});

test("a flag's value may be the name of a command", () => {
  expect(parseArguments(['claim', '--key', 'run', '--session', 'next'])).toMatchObject({
    name: 'claim',
    typed: { key: 'run', session: 'next' },
  });
});

describe('it refuses to guess', () => {
  test.each([
    [['release', '']],
    [['release', '--key', ' ']],
    [['release', '1', '--session', '']],
    [['next', '--milestone', '']],
    [['next', '--label', '']],
    [['claim', '1', '--id', '2']],
  ])('at %j', (argv) => {
    expect(() => parseArguments(argv)).toThrow(UsageError);
  });

  test.each([[['claim', '--key', 'a', '--key', 'b']], [['next', '--milestone', '1', '--milestone', '2']]])(
    'between the two values in %j',
    (argv) => {
      expect(() => parseArguments(argv)).toThrow(argv[1].slice(2));
    },
  );
});
