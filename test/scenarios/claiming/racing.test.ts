import { describe, expect, test } from 'vitest';
import { atOnce, crowd } from '../../harness/crowd.js';
import { agent, heldBy, LABEL, showing } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

describe.each(['runs', 'local sessions'])('twelve processes from %s claim one issue at once', (origin) => {
  test.each(['fresh', 'after a release'])('%s: one wins, with one label and one comment', async (history) => {
    const { sim, repo, cli } = await world();
    repo.addIssue();
    if (history !== 'fresh') {
      await agent(repo, 'earlier').claim();
      await agent(repo, 'earlier').release();
      sim.advance({ minutes: 5 });
    }

    const results = await atOnce(sim, 12, () =>
      cli(['claim', '1', '--json'], { run: origin === 'runs' ? repo.startRun() : undefined }),
    );

    expect(results.map(({ code }) => code).sort()).toEqual([0, ...crowd(11, () => 4)]);
    const { session } = JSON.parse(results.find(({ code }) => code === 0).stdout);
    expect(showing(repo)).toEqual(heldBy(session));
    expect(repo.issue(1).comments[0].body).toContain(`"session":"${session}"`);
    for (const { stderr } of results.filter(({ code }) => code === 4)) expect(stderr).toContain(session);
  });
});

test('ten next steps over eight issues take all eight, once each, and two get claimed=false', async () => {
  const { sim, repo, action } = await world();
  const issues = repo.addIssues(8);

  const steps = await atOnce(sim, 10, () => action({ command: 'next' }));

  expect(steps.map(({ code }) => code)).toEqual(crowd(10, () => 0));
  const winners = steps.map(({ outputs }) => outputs).filter(({ claimed }) => claimed === 'true');
  expect(winners.map(({ issue }) => Number(issue)).sort()).toEqual(issues.map(({ number }) => number));
  expect(steps.filter(({ outputs }) => outputs.claimed === 'false')).toHaveLength(2);
  for (const { issue, session } of winners) expect(showing(repo, Number(issue))).toEqual(heldBy(session));
  expect([...repo.labels.keys()]).toEqual([LABEL]);
});
