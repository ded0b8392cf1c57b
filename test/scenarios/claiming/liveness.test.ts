import { describe, expect, test } from 'vitest';
import { until } from '../../harness/index.js';
import { claimedInRun, eventsOf, heldBy, LABEL, RELEASED, showing } from '../../harness/stage.js';
import { world } from '../../harness/world.js';

describe('a run claims #195 with next --milestone 6 and dies 75 minutes later with nothing pushed', () => {
  async function claimThenDie({ sim, repo, cli }) {
    repo.addIssue({ number: 194, milestone: '5' });
    repo.addIssue({ number: 195, milestone: '6' });
    repo.addIssue({ number: 196, milestone: '6' });
    const next = (run = repo.startRun()) => cli(['next', '--milestone', '6'], { run });
    const run = repo.startRun();
    expect(await next(run)).toMatchObject({ code: 0, stdout: '195\n' });
    expect(repo.issue(195).comments[0].body).toContain(`"runUrl":"${run.url}"`);
    sim.advance({ minutes: 75 });
    run.complete('failure');
    return next;
  }

  async function withApp() {
    const made = await world();
    const app = await made.startApp();
    await app.waitFor('swept 0 claims');
    return { ...made, app, next: await claimThenDie(made) };
  }

  test('the signed webhook releases it, and next returns 195 again', async () => {
    const { repo, app, next } = await withApp();
    expect(await app.deliver('workflow_run.completed')).toEqual([200]);
    await app.waitFor('#195 is released');
    expect(showing(repo, 195)).toEqual(RELEASED);
    expect(await next()).toMatchObject({ code: 0, stdout: '195\n' });
  });

  test('a wrongly signed delivery changes nothing', async () => {
    const { sim, repo, app } = await withApp();
    sim.log.clear();
    expect(await app.deliver('workflow_run.completed', { secret: 'another secret' })).toEqual([400]);
    // Stopping drains the queue, so anything that the delivery had started would show.
    await app.stop();
    expect(sim.log.entries).toEqual([]);
    expect(showing(repo, 195)).toMatchObject({ state: 'working', labels: [LABEL] });
  });

  test('with no App and no sweep, next alone still returns 195', async () => {
    const made = await world();
    const next = await claimThenDie(made);
    expect(await next()).toMatchObject({ code: 0, stdout: '195\n' });
    expect(eventsOf(made.repo, 195)).toEqual(['claim', 'release', 'claim']);
    expect(showing(made.repo, 195)).toMatchObject({ state: 'working', labels: [LABEL], comments: 1 });
  });
});

describe('a run alive for 30 hours', () => {
  test('keeps its claim through every sweep, next and stray webhook', async () => {
    const { sim, repo, cli, action, startApp } = await world();
    repo.addIssue();
    const app = await startApp();
    await app.waitFor('swept 0 claims');
    const run = await claimedInRun(repo);

    for (const hours of [3, 27]) {
      sim.advance({ hours });
      const bystander = repo.startRun().complete('failure');
      const [stray] = sim.webhooks.take('workflow_run.completed');
      const untrue = structuredClone(stray.payload);
      untrue.workflow_run.id = run.id;
      expect(stray.payload.workflow_run.id).toBe(bystander.id);
      sim.log.clear();
      await app.deliver(stray);
      await app.deliver({ ...stray, payload: untrue });
      await until(() => sim.log.entries.some(({ path }) => path.endsWith(`/runs/${run.id}/jobs`)));

      const [swept, step] = await Promise.all([cli(['sweep']), action({ command: 'next' })]);
      expect(swept).toMatchObject({ code: 0, stdout: '' });
      expect(step).toMatchObject({ code: 0, outputs: { claimed: 'false' } });
    }
    await app.stop();
    expect(showing(repo)).toEqual(heldBy('a'));
    expect(eventsOf(repo)).toEqual(['claim']);
  });

  test('is kept when its status cannot be read, and the sweep exits 1 naming actions: read', async () => {
    const { sim, repo, cli, action } = await world();
    repo.addIssue();
    await claimedInRun(repo);
    sim.advance({ hours: 30 });
    const token = repo.actionsToken({ actions: 'none' });

    const results = await Promise.all([
      cli(['sweep'], { token }),
      cli(['next'], { token }),
      action({ command: 'sweep' }, { token }),
    ]);

    for (const { code, stdout, stderr } of results) {
      expect(code).toBe(1);
      expect(stdout + stderr).toContain('actions: read');
    }
    expect(showing(repo)).toEqual(heldBy('a'));
  });
});

describe('a local session with no run', () => {
  async function claimedLocally() {
    const made = await world();
    made.repo.addIssue();
    expect(await made.cli(['claim', '1', '--session', 'a'])).toMatchObject({ stdout: 'claimed #1\n' });
    return made;
  }

  test('is kept at 110 minutes and swept at 125', async () => {
    const { sim, repo, cli } = await claimedLocally();
    sim.advance({ minutes: 110 });
    expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: '' });
    expect(showing(repo)).toEqual(heldBy('a'));
    sim.advance({ minutes: 15 });
    expect(await cli(['sweep'])).toMatchObject({ code: 0, stdout: 'released #1\n' });
    expect(showing(repo)).toEqual(RELEASED);
  });

  test('loses the issue to next at once if a person removes its label at 78 minutes', async () => {
    const { sim, repo, cli } = await claimedLocally();
    sim.advance({ minutes: 78 });
    repo.issue(1).unlabel(LABEL);
    expect(await cli(['next', '--session', 'b'])).toMatchObject({ code: 0, stdout: '1\n' });
    expect(showing(repo)).toEqual(heldBy('b'));
  });
});

test('a label applied by hand is never swept', async () => {
  const { sim, repo, cli } = await world();
  repo.addIssue({ labels: [LABEL] });
  sim.advance({ days: 90 });

  const [swept, next, claimed] = await Promise.all([cli(['sweep']), cli(['next']), cli(['claim', '1'])]);

  expect(swept).toMatchObject({ code: 0, stdout: '', stderr: expect.stringMatching(/#1 .*by hand/) });
  expect(next.code).toBe(3);
  expect(claimed).toMatchObject({ code: 4, stderr: expect.stringContaining('by hand') });
  expect(sim.log.writes).toEqual([]);
});
