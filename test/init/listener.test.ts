import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { listenerWorkflow } from '../../src/init/listener.js';
import { agentWorkflow, housekeepingWorkflow } from '../../src/init/templates.js';
import { DEFAULTS } from '../../src/protocol/settings.js';
import { EVENTS, starts } from '../harness/expressions.js';

const { issue, comment, review, closed, status, run } = EVENTS;
const listener = parse(
  listenerWorkflow(['claude'], { ...DEFAULTS, 'review-bots': ['linty'] }, ['agent', "it's:*"]),
);
const [ON_PULL, PARKED] = [{ onPull: true }, { labels: ['needs:human'] }];

test.each([
  ['the label', issue('labeled', ['agent'], 'Agent')],
  ['a label that a pattern selects', issue('labeled', [], "it's:api")],
  ['the parking label coming off', issue('unlabeled', ['agent'], 'needs:human')],
  ['a closed issue that was held', issue('closed', ['in-progress'])],
  ['an answer', comment('The second.', PARKED)],
  ['a call', comment('Nearly.\n/Agent rename it', ON_PULL)],
  ['a call that quotes our reply', comment('> <!-- issue-claims-reply 1 -->\n\n/agent no', ON_PULL)],
  ['an inline comment', review('commented')],
  ["a listed bot's review", review('changes_requested', { login: 'linty[bot]' })],
  ['a closed pull request', closed()],
  ['a failed status', status('error')],
  ['a failed workflow', run('failure')],
])('%s starts an agent', (_, event) => expect(starts(listener, event)).toBe(true));

test.each([
  ['another label', issue('labeled', ['agent'], 'bug')],
  ["the claim's label coming off", issue('unlabeled', ['agent'], 'in-progress')],
  ['any other closed issue', issue('closed', [])],
  ['thanks', comment('Thanks!', ON_PULL)],
  ['a comment on an issue that waits for none', comment('/agent', { labels: ['agent'] })],
  ['our own reply', comment('Write /agent.\n\n<!-- issue-claims-reply 1 -->', ON_PULL)],
  ["a stranger's call", comment('/agent', { ...ON_PULL, login: 'stranger' })],
  ["a bot's comment on a parked issue", comment('Stale.', { ...PARKED, login: 'other[bot]' })],
  ['an approval', review('approved')],
  ["a stranger's review", review('changes_requested', { login: 'stranger' })],
  ["an unlisted bot's review", review('commented', { login: 'other[bot]' })],
  ["a review of a fork's branch", review('commented', { from: 'stranger/backlog' })],
  ["a person's pull request", closed('topic')],
  ["a person's failed status", status('failure', 'topic')],
  ['a pending status', status('pending')],
  ['a workflow that passed', run('success')],
  ['its own failure', run('failure', 'Claims listener')],
])('%s starts none', (_, event) => expect(starts(listener, event)).toBe(false));

test('no workflow runs in a fork', () => {
  const terms = { uses: './a', timeoutMinutes: 60 };
  const all = [
    [listener, closed()],
    [parse(agentWorkflow('claude', terms)), ['workflow_dispatch', {}]],
    [parse(housekeepingWorkflow(['claude'], terms)), ['schedule', {}]],
  ];
  for (const fork of [false, true])
    expect(all.map(([workflow, event]) => starts(workflow, event, { fork }))).toEqual([!fork, !fork, !fork]);
});
