import { expect, test } from 'vitest';
import { agent, runner, stage } from '../../harness/stage.js';

test('status leads with the places, the spend and what waits for a person, settled or not', async () => {
  const settings =
    'max-active: 4\nmax-review: 9\nexclusive-labels: [db]\ndaily-budget: 100\nissue-budget: 30\nmax-failures: 1';
  const { sim, repo, command } = stage({ issues: 6, settings });
  repo.createBranch('develop');
  repo.issue(1).label('db');
  const end = async (number, outcome, during = () => undefined) => {
    const holder = agent(repo, `s${number}`);
    await holder.claim(number);
    holder.work(number);
    const made = during();
    await holder.finish({ outcome, report: { costUsd: 2.5 } }, number);
    return made;
  };
  const open = (number, base) => () => repo.openPull({ head: `agent/issue-${number}`, closes: number, base });
  await end(1, 'success', open(1));
  await end(2, 'failure');
  await end(3, 'success');
  (await end(4, 'success', open(4, 'develop'))).merge();
  const dead = runner(repo, 'dead');
  await dead.claim(5);
  sim.advance({ minutes: 20 });
  dead.run.complete('failure');
  await runner(repo, 'alive').claim(6);
  sim.advance({ minutes: 1 });
  sim.log.clear();

  const { lines, json, summary } = await command('status');
  expect(lines.slice(0, 3)).toEqual([
    'The fleet is not paused.',
    'At work: 2 of 4. In review: 2 of 9. Exclusive labels in use: db (#1).',
    'Spent in the last 24 hours: $10.00 of $100.00. Each issue may cost $30.00.',
  ]);
  expect(json.fleet.waiting.map(({ issue, kind, command }) => [issue, kind, command])).toEqual([
    [1, 'review', 'gh pr view 7 --web'],
    [2, 'parked', 'issue-claims retry 2'],
    [3, 'unharvested', 'gh pr create --fill --head agent/issue-3'],
    [4, 'merged', 'gh issue close 4'],
    [5, 'parked', 'issue-claims retry 5'],
  ]);
  expect([summary, sim.log.writes]).toEqual([expect.stringContaining('issue-claims retry 5'), []]);
});
