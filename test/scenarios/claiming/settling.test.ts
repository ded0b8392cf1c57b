import { describe, expect, test } from 'vitest';
import {
  agent,
  claimedInRun,
  eventsOf,
  heldBy,
  LABEL,
  recordOf,
  refFor,
  RELEASED,
  runner,
  showing,
  stage,
} from '../../harness/stage.js';

/** Issue 1, claimed by session `a` from a run or a terminal, with the means to sweep it later. */
async function claimed({ local = false, how = 'claim', flags = {}, ...options } = {}) {
  const made = stage(options);
  const holder = (local ? agent : runner)(made.repo, 'a', { flags });
  await holder[how]();
  made.sim.advance({ minutes: 6 });
  const sweepAfter = async (duration = {}) => {
    made.sim.advance(duration);
    return (await made.operator.sweep())[1];
  };
  return { ...made, holder, run: holder.run, sweepAfter };
}

test('a failed read keeps that claim and does not stop the rest', async () => {
  const { sim, repo, run, operator } = await claimed({ issues: 2 });
  run.complete('failure');
  (await claimedInRun(repo, 2, 'b')).complete('failure');
  sim.faults.fail({ path: `/runs/${run.id}`, times: 'forever' });
  expect(await operator.sweep()).toEqual({ 1: 'unknown', 2: 'release' });
  expect(showing(repo)).toEqual(heldBy('a'));
});

describe('a label over a free record', () => {
  async function leftover() {
    const made = await claimed({ local: true });
    const { tally } = recordOf(made.repo, 1);
    const free = { v: 1, nonce: '1', state: 'free', event: 'release', label: LABEL, tally };
    made.repo.writeCommit(refFor(1), JSON.stringify(free));
    return made;
  }

  test('is a leftover if it was applied before the release, and is removed', async () => {
    const { repo, sweepAfter } = await leftover();
    expect(await sweepAfter()).toBe('leftover');
    expect(showing(repo)).toEqual(RELEASED);
  });

  test.each(['next', 'claim'])('does not stand in the way of %s if it is a leftover', async (command) => {
    const { repo } = await leftover();
    await agent(repo, 'b')[command]();
    expect(showing(repo)).toEqual(heldBy('b'));
  });

  test("is somebody else's if it was applied after the release", async () => {
    const { repo, issue, holder, sweepAfter } = await claimed();
    await holder.release();
    issue.label(LABEL);
    expect(await sweepAfter({ days: 60 })).toBe('manual');
    expect(await agent(repo, 'b').next()).toEqual([]);
    expect(issue.labels).toEqual([LABEL]);
  });
});

describe('an issue that was closed', () => {
  test('is kept while its run lives, and released after', async () => {
    const { issue, run, sweepAfter } = await claimed();
    issue.close();
    expect(await sweepAfter({ hours: 5 })).toBe('keep');
    run.complete();
    expect(await sweepAfter()).toBe('release');
    expect(issue.labels).toEqual([]);
  });

  test("is released 15 minutes after a local holder's last write", async () => {
    const { issue, sweepAfter } = await claimed({ local: true });
    issue.close();
    expect(await sweepAfter({ minutes: 8 })).toBe('keep');
    expect(await sweepAfter({ minutes: 2 })).toBe('release');
  });

  test('is settled by next, with no App and no sweep', async () => {
    const { repo, issue, run } = await claimed({ issues: 2 });
    issue.close();
    run.complete();
    expect(await agent(repo, 'b').next()).toEqual([2]);
    expect(showing(repo)).toEqual(RELEASED);
  });

  test.each(['delete', 'transfer'])('by a %s loses its record once its run ends', async (leave) => {
    const { sim, repo, issue, run, sweepAfter } = await claimed();
    issue[leave](leave === 'transfer' ? sim.createRepo('acme/elsewhere') : undefined);
    expect(await sweepAfter()).toBe('keep');
    run.complete();
    expect(await sweepAfter()).toBe('release');
    expect(repo.refs('refs/claims/')).toEqual([]);
  });
});

describe('a label that is gone', () => {
  test("by a person's hand ends the claim of a holder that is not provably alive", async () => {
    const { repo, issue, sweepAfter } = await claimed({ local: true });
    issue.unlabel(LABEL);
    expect(await sweepAfter({ minutes: 10 })).toBe('release');
    expect(showing(repo)).toEqual(RELEASED);
  });

  test.each([false, true])('is put back for a live holder, with how to force (local: %s)', async (local) => {
    const { repo, issue, sweepAfter } = await claimed({ local });
    issue.unlabel(LABEL);
    expect(await sweepAfter()).toBe('keep');
    expect(showing(repo)).toEqual(heldBy('a'));
    expect(issue.comments[0].body).toContain('--force');
  });

  test("by a bot's hand is put back, which does not extend the window", async () => {
    const { repo, issue, sweepAfter } = await claimed({ local: true });
    issue.unlabel(LABEL, 'labeler[bot]');
    expect(await sweepAfter({ minutes: 100 })).toBe('keep');
    expect(showing(repo)).toEqual(heldBy('a'));
    expect(await sweepAfter({ minutes: 20 })).toBe('release');
  });

  test('from the whole repository is defined again and put back', async () => {
    const { repo, sweepAfter } = await claimed();
    repo.deleteLabel(LABEL);
    expect(await sweepAfter()).toBe('keep');
    expect(showing(repo)).toEqual(heldBy('a'));
  });
});

test('a review is kept while its pull request is open, then released', async () => {
  const { repo, run, sweepAfter } = await claimed();
  const pull = repo.openPull({ head: 'agent/issue-1' });
  run.complete();
  expect(await sweepAfter()).toBe('review');
  expect(await sweepAfter({ days: 40 })).toBe('keep');
  pull.close();
  expect(await sweepAfter()).toBe('release');
});

describe('a handoff', () => {
  test('is kept while the successor is queued or running, and released if that ends without it', async () => {
    const { repo, holder, run, sweepAfter } = await claimed();
    await holder.finish({ decision: 'continue' });
    run.complete();
    const successor = repo.dispatches[0].run;
    expect(await sweepAfter({ hours: 5 })).toBe('keep');
    successor.begin();
    expect(await sweepAfter({ hours: 5 })).toBe('keep');
    successor.complete('failure');
    expect(await sweepAfter()).toBe('release');
  });

  async function undispatched() {
    const made = await claimed();
    made.sim.faults.fail({ path: '/dispatches' });
    await expect(made.holder.finish({ decision: 'continue' })).rejects.toThrow('stays claimed');
    made.run.complete('failure');
    return made;
  }

  test('with no successor gets one after 10 minutes, once', async () => {
    const { repo, sweepAfter } = await undispatched();
    expect(await sweepAfter({ minutes: 5 })).toBe('keep');
    expect(await sweepAfter({ minutes: 6 })).toBe('continue');
    expect(await sweepAfter({ minutes: 11 })).toBe('keep');
    expect(repo.dispatches).toHaveLength(1);
  });

  test('with no successor waits no longer than the window', async () => {
    const { repo, sweepAfter } = await undispatched();
    expect(await sweepAfter({ minutes: 125 })).toBe('release');
    expect(repo.dispatches).toEqual([]);
  });
});

describe('a run that has not ended', () => {
  test.each(['queued', 'waiting', 'pending'])('keeps its claim for weeks while %s', async (status) => {
    const { run, sweepAfter } = await claimed();
    run.endJobs().setStatus(status);
    expect(await sweepAfter({ days: 29 })).toBe('keep');
  });

  test("counts as ended past GitHub's 35-day limit", async () => {
    const { sweepAfter } = await claimed();
    expect(await sweepAfter({ days: 34 })).toBe('keep');
    expect(await sweepAfter({ days: 2 })).toBe('release');
  });

  test('keeps the claim after the claiming job has ended, while another job runs', async () => {
    const { run, sweepAfter } = await claimed();
    run.endJobs().addJob('worker');
    expect(await sweepAfter({ hours: 20 })).toBe('keep');
  });
});

describe('work whose run has ended goes to the ladder', () => {
  test.each(['success', 'failure', 'cancelled', 'timed_out', 'startup_failure'])(
    '%s with nothing pushed is released',
    async (conclusion) => {
      const { repo, issue, run, sweepAfter } = await claimed();
      run.complete(conclusion);
      expect(await sweepAfter()).toBe('release');
      expect(showing(repo)).toEqual(RELEASED);
      expect(issue.comments[0].body).toMatch(/^\*\*Released\*\* .*ended/);
    },
  );

  test("progress is continued on the record's own policy", async () => {
    const { repo, run, sweepAfter } = await claimed({ flags: { continuations: 1 } });
    repo.push('agent/issue-1');
    run.complete('failure');
    expect(await sweepAfter()).toBe('continue');
    expect(showing(repo)).toEqual(heldBy('a', 'handoff'));
  });
});

test.each(['failure', 'cancelled'])('a reservation whose run ended in %s is released', async (conclusion) => {
  const { run, sweepAfter } = await claimed({ how: 'reserve' });
  run.complete(conclusion);
  expect(await sweepAfter()).toBe('release');
});

describe('the window', () => {
  test.each([
    ['no run', { local: true }, () => undefined],
    ['a deleted run', {}, (run) => run.delete()],
    ['a reservation whose run succeeded', { how: 'reserve' }, (run) => run.complete()],
  ])('decides for %s', async (_, options, end) => {
    const { run, sweepAfter } = await claimed(options);
    end(run);
    expect(await sweepAfter({ minutes: 113 })).toBe('keep');
    expect(await sweepAfter({ minutes: 2 })).toBe('release');
  });

  test("is twice the claim's own cap, whatever the sweeper asks for", async () => {
    const { sim, operator, sweepAfter } = await claimed({ local: true, flags: { 'session-cap': '3h' } });
    sim.advance({ minutes: 350 });
    expect(await operator.sweep({ window: 90 * 60_000 })).toEqual({ 1: 'keep' });
    expect(await sweepAfter({ minutes: 5 })).toBe('release');
  });

  test('releases nothing with stale: report', async () => {
    const { repo, sweepAfter } = await claimed({ local: true });
    repo.setFile('.github/claims.yml', 'stale: report\n');
    expect(await sweepAfter({ days: 3 })).toBe('keep');
    expect(eventsOf(repo)).toEqual(['claim']);
  });
});

test('a run in another repository is asked there', async () => {
  const { sim, repo, operator } = stage();
  const run = sim.createRepo('acme/agents').startRun();
  await runner(repo, 'a', { run, token: sim.personToken() }).claim();
  repo.startRun({ id: run.id }).complete('failure');
  sim.advance({ hours: 5 });
  expect(await operator.sweep()).toEqual({ 1: 'keep' });
  run.complete('failure');
  expect(await operator.sweep()).toEqual({ 1: 'release' });
});

test.each(['not JSON', '{"v":99,"state":"free"}', '{"v":1,"state":"working"}'])(
  'the record %s counts as held until a forced release',
  async (message) => {
    const { sim, repo, operator } = stage();
    repo.writeCommit(refFor(1), message);
    sim.advance({ days: 60 });
    expect(await operator.sweep()).toEqual({ 1: 'unreadable' });
    expect(await agent(repo, 'a').next()).toEqual([]);
    await expect(operator.release()).rejects.toThrow('--force');
    await operator.release(1, { force: true });
    expect(await agent(repo, 'a').next()).toEqual([1]);
  },
);
