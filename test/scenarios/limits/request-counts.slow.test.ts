import { expect, test } from 'vitest';
import { agent, runner, stage } from '../../harness/stage.js';

const ALL =
  'max-active: 20\nexclusive-labels: ["area:*"]\nmax-review: 50\nissue-budget: 90\ndaily-budget: 9000';

test('with every limit set and 200 records, next costs at most 12 requests', async () => {
  const { sim, repo, operator } = stage({ issues: 0, settings: ALL });
  for (let number = 1; number <= 210; number++) {
    const issue = repo.addIssue({ labels: [`area:${number}`] });
    const holder = runner(repo, `s${number}`);
    await holder.claim(number);
    if (number > 200) continue;
    await holder.finish({ outcome: 'failure', report: { costUsd: 1 } }, number);
    issue.close();
    if (number === 10) await operator.sweep();
  }
  repo.addIssue({ labels: ['area:db'] });
  sim.advance({ minutes: 1 });
  sim.log.clear();
  expect(await agent(repo, 'a').next()).toEqual([211]);
  expect(sim.log.entries.length).toBeLessThanOrEqual(12);
});

test.each(['next', 'claim'])(
  'with none set, %s costs at most 6, also after a pause has been lifted',
  async (how) => {
    const { sim, repo, operator } = stage({ issues: 2 });
    await agent(repo, 'a').claim(2);
    await operator.pause();
    await operator.resume();
    sim.log.clear();
    await agent(repo, 'b')[how]();
    expect(repo.issue(1).labels).toEqual(['in-progress']);
    expect(sim.log.entries.length).toBeLessThanOrEqual(6);
  },
);
