import { describe, expect, test } from 'vitest';
import { Identity } from '../../src/commands/environment.js';
import { parseRepo } from '../../src/commands/command.js';
import { parseOptions } from '../../src/commands/options.js';
import { UsageError } from '../../src/protocol/errors.js';
import { stage } from '../harness/stage.js';

const list = (length: number) => Array.from({ length }, (_, at) => `label-${at}`).join(',');

describe('options', () => {
  test.each([
    ['count', ' 3 ', 3],
    ['dry-run', 'True', true],
    ['dry-run', 'FALSE', undefined],
    ['outcome', 'Canceled', 'cancelled'],
    ['outcome', 'timed_out', 'timeout'],
    ['outcome', 'max turns', 'max-turns'],
    ['older-than', '1.5', 90 * 60_000],
    ['older-than', '90m', 90 * 60_000],
    ['dispatch', './.github/workflows/agent.yaml', 'agent.yaml'],
    ['labels', 'bug,\r\n good first issue\n', ['bug', 'good first issue']],
    ['milestone', '', undefined],
  ])('%s reads %j', (name, text, value) => {
    expect(parseOptions({ [name]: text })[name]).toEqual(value);
  });

  test.each([
    ...['0', '-1', '1.5', '1e2', 'all'].map((text) => ['count', text]),
    ['dry-run', 'maybe'],
    ['outcome', 'done'],
    ['decision', 'review'],
    ['older-than', '0'],
    ['older-than', '1,5'],
    ['dispatch', 'Agent'],
    ['dispatch', '../../agent.yml'],
  ])('%s refuses %j, and says what it takes', (name, text) => {
    expect(() => parseOptions({ [name]: text })).toThrow(`${name} is "${text}", but must be`);
  });

  test.each([
    ['count', 256, String],
    ['labels', 20, list],
    ['milestone', 255, (length) => 'm'.repeat(length)],
    ['reason', 500, (length) => 'r'.repeat(length)],
  ])('%s takes %i and no more', (name, limit, make) => {
    expect(parseOptions({ [name]: make(limit) })).toHaveProperty([name]);
    expect(() => parseOptions({ [name]: make(limit + 1) })).toThrow(new RegExp(`must be .*${limit}`));
  });
});

describe('a repository', () => {
  test.each([
    ' acme/back.log ',
    'https://github.com/acme/back.log/',
    'https://user:secret@ghe.example.com:8443/acme/back.log.git',
    'git@github.com:acme/back.log.git',
    'ssh://git@ssh.github.com:443/acme/back.log.git',
    'work-alias:acme/back.log',
  ])('is read from %j', (text) => {
    expect(parseRepo(text)).toBe('acme/back.log');
  });

  test.each([
    'backlog',
    '/srv/git/backlog',
    '../backlog',
    'acme/..',
    'acme/backlog?x',
    'https://user:secret@example.com/a/b/c',
  ])('is not read from %j, and no password is shown', (text) => {
    expect(() => parseRepo(text)).toThrow('Pass --repo owner/name');
    expect(() => parseRepo(text)).not.toThrow('secret');
  });
});

describe('a session', () => {
  test('comes from the flag, else CLAIM_SESSION, trimmed', () => {
    const env = { CLAIM_SESSION: 'from-env\r' };
    expect([' flag ', ''].map((flag) => new Identity(env, flag).existing().session)).toEqual([
      'flag',
      'from-env',
    ]);
  });

  test('is one line of at most 200 characters', () => {
    expect(new Identity({}, 's'.repeat(200)).existing().session).toHaveLength(200);
    for (const text of ['s'.repeat(201), 'a\nb'])
      expect(() => new Identity({}, text)).toThrow(/one line.*200/);
  });
});

test.each([
  ['probe', {}, /needs a target/],
  ['reserve', {}, /needs a target/],
  ['cancel', {}, /needs a target/],
  ['claim', { issue: 1, key: 'docs' }, /not both/],
  ['start', { issue: 1 }, /--session/],
  ['next', { 'session-cap': '2h', 'chain-deadline': '1h' }, /chain-deadline.*session-cap/],
])('%s %j is a usage error before any request', async (name, inputs, cause) => {
  const { sim, command } = stage({ issues: 0 });
  const attempt = command(name, inputs);
  await expect(attempt).rejects.toThrow(UsageError);
  await expect(attempt).rejects.toThrow(cause);
  expect(sim.log.entries).toEqual([]);
});
