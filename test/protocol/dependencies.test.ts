import { expect, test } from 'vitest';
import { mayHaveDependencies, waitsFor } from '../../src/protocol/backlog/dependencies.js';
import { issue } from './builders.js';

const ref = (number, repo = 'acme/backlog') => ({ repo, number });
const other = (number, changes = {}) => ({
  ...ref(number),
  open: true,
  isPull: false,
  parents: [],
  ...changes,
});
const childOf = (parent, number) => other(number, { parents: [ref(parent)] });
const ancestor = (number, changes = {}) => ({
  ...ref(number),
  open: true,
  labels: [],
  blockers: [],
  ...changes,
});
const waits = (given) => waitsFor(ref(1), { blockers: [], tasks: [], ancestors: [], ...given });

test.each([
  ['an open blocker', { blockers: [other(2, { open: false }), other(3)] }, 'blocked', /for #3$/],
  ['an open pull request', { blockers: [other(2, { isPull: true })] }, 'blocked', /#2/],
  ['its own number elsewhere', { blockers: [other(1, { repo: 'acme/api' })] }, 'blocked', /acme\/api#1/],
  ['many', { blockers: [2, 3, 4, 5, 6, 7].map((n) => other(n)) }, 'blocked', /#5, #6 and 1 more$/],
  ['an open task', { tasks: [other(2)] }, 'task-list', /#2/],
  ['a labelled parent', { ancestors: [ancestor(10, { labels: ['Blocked: legal'] })] }, 'blocked', /#10/],
  [
    'a blocked grandparent',
    { ancestors: [ancestor(10), ancestor(20, { blockers: [other(2)] })] },
    'blocked',
    /#20/,
  ],
  [
    'a parent that waits for a sibling and an outside issue',
    { ancestors: [ancestor(10, { blockers: [childOf(10, 2), other(3)] })] },
    'blocked',
    /#10/,
  ],
])('an issue waits for %s', (_, given, code, why) => {
  expect(waits(given)).toEqual({ code, why: expect.stringMatching(why) });
});

test.each([
  ['nothing', {}],
  ['a closed blocker', { blockers: [other(2, { open: false })] }],
  ['itself', { blockers: [other(1, { repo: 'Acme/Backlog' })], tasks: [other(1)] }],
  ['a closed task', { tasks: [other(2, { open: false })] }],
  ['a pull request in its task list', { tasks: [other(2, { isPull: true })] }],
  ['a parent with another label', { ancestors: [ancestor(10, { labels: ['unblocked', 'needs:human'] })] }],
  ['a closed parent', { ancestors: [ancestor(10, { open: false, labels: ['blocked'] })] }],
  [
    'a parent that waits for its sub-issues',
    { ancestors: [ancestor(10, { blockers: [childOf(10, 1), childOf(10, 2)] })] },
  ],
  [
    'a grandparent that waits for its own',
    { ancestors: [ancestor(10), ancestor(20, { blockers: [childOf(20, 10), childOf(20, 11)] })] },
  ],
])('an issue does not wait for %s', (_, given) => {
  expect(waits(given)).toBeUndefined();
});

test("the issues of an epic's second phase wait while that phase is blocked by the first", () => {
  const ancestors = [ancestor(12, { blockers: [childOf(20, 11)] }), ancestor(20)];
  expect(waits({ ancestors })?.code).toBe('blocked');
});

test.each([
  [{}, false],
  [{ body: '- [ ] write the tests' }, false],
  [{ body: 'Blocked by #2' }, true],
  [{ hasParent: true }, true],
])('whether the dependencies of an issue with %j are worth reading: %s', (changes, expected) => {
  expect(mayHaveDependencies(issue(changes))).toBe(expected);
});
