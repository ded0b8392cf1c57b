import { expect, onTestFinished } from 'vitest';
import { VirtualWorld } from './virtual.js';

/** One supervised agent on #1, which has been at work for ten seconds. */
export async function supervised({ flags = {}, world: options = {}, inRun = false, ...agent } = {}) {
  const world = new VirtualWorld(options);
  const { sim, repo } = world;
  onTestFinished(() => expect(sim.gaps).toEqual([]));
  const run = inRun ? repo.startRun() : undefined;
  const computer = world.computer(run?.token, flags);
  const job = computer.run(1, { ...agent, run });
  await world.pass({ seconds: 10 });
  sim.log.clear();
  return {
    world,
    sim,
    repo,
    computer,
    job,
    issue: repo.issue(1),
    pass: (minutes: number) => world.pass({ minutes }),
    outage: () => sim.faults.fail({ token: computer.token, times: 'forever' }, { status: 503 }),
    /** The requests that have counted against the hourly limit. */
    spent: () => sim.log.by(computer.token).filter(({ status }) => status !== 304),
  };
}
