import { recordOf } from '../harness/inspect.js';
import { VirtualWorld } from '../runner/virtual.js';
import { atMost, round, type Row } from './report.js';

const AGENTS = 400;
const HOURS = 3;
const SEEDS = 20;

const counted = ({ sim }: VirtualWorld) => sim.log.entries.filter(({ status }) => status !== 304).length;

/** What one agent costs in an hour of work, between its claim and its finish. */
async function oneHour(seed: number) {
  const world = new VirtualWorld({ seed, limits: true });
  const job = world.computer().run(1);
  await world.pass({ seconds: 2 });
  world.sim.log.clear();
  await world.pass({ minutes: 59.9 });
  const requests = counted(world);
  return { requests, free: world.sim.log.entries.length - requests, alive: job.agent.state === 'working' };
}

/** Separate processes on one token. In a chain, every run makes progress, and is continued until three hours are up. */
function fleetRow(
  name: string,
  work: string,
  { size = AGENTS, everyWriteIsContent = false, chains = false },
): Row {
  return {
    name,
    work,
    async measure() {
      const world = new VirtualWorld({ issues: size, limits: true });
      const { sim, repo } = world;
      const token = sim.personToken();
      const flags = chains ? { continuations: '3' } : { 'session-cap': '240' };
      const agent = chains
        ? { minutes: 45, code: 1, left: { localProgress: true } }
        : { minutes: HOURS * 60 };
      const jobs = [];
      for (let issue = 1; issue <= size; issue++) {
        jobs.push(world.computer(token, flags).run(issue, agent));
        await world.pass({ seconds: 1 });
      }
      await world.pass({ seconds: 10 });
      // Each claim is four writes, so under this limit 400 agents would take over three hours just to start.
      sim.limits.everyWriteIsContent = everyWriteIsContent;
      sim.log.clear();

      const began = sim.now();
      const working = HOURS * 60 - 10;
      await world.pass({ minutes: working });
      const requests = counted(world) / size / (working / 60);
      const refused = sim.log.entries.filter(({ status }) => status === 403).length;
      sim.log.enabled = false;
      while (jobs.some(({ end }) => !end)) await world.pass({ minutes: 1 });

      const killed = jobs.filter(({ agents }) => agents.some(({ state }) => state !== 'exited')).length;
      const runs = chains ? 4 : 1;
      const recorded = jobs.filter(({ agents, end }, at) => {
        const ending = recordOf(repo, at + 1)?.ending;
        return end.decision === 'release' && agents.length === runs && ending.continuations === runs - 1;
      }).length;
      const limits = [
        { text: 'none killed', holds: killed === 0 },
        { text: 'every end recorded', holds: recorded === size },
      ];
      const last = round((sim.now() - began) / 3_600_000);
      const note = `${killed} killed, ${recorded} ends recorded, the last after ${last} hours; ${refused} requests refused while at work`;
      return { requests, limits, note };
    },
  };
}

export const supervisionRows: Row[] = [
  {
    name: 'supervise-one',
    work: `An hour of keeping one local agent alive, without 304s; the worst of ${SEEDS}`,
    async measure() {
      const hours = [];
      for (let seed = 1; seed <= SEEDS; seed++) hours.push(await oneHour(seed));
      const figures = { requests: Math.max(...hours.map(({ requests }) => requests)) };
      const limits = [
        ...atMost(figures, { requests: 12 }),
        { text: 'kept alive', holds: hours.every(({ alive }) => alive) },
      ];
      return {
        ...figures,
        limits,
        note: `and at most ${Math.max(...hours.map(({ free }) => free))} answered with 304`,
      };
    },
  },
  fleetRow(
    'supervise-fleet',
    `${AGENTS} local agents on one token for ${HOURS} hours; an agent's hour, without 304s`,
    {},
  ),
  fleetRow('supervise-fleet-content', 'The same, if every write counts as content', {
    everyWriteIsContent: true,
  }),
  fleetRow('supervise-chains', 'The same fleet, as chains of four 45-minute runs under the default cap', {
    chains: true,
  }),
  fleetRow('supervise-chains-content', '100 such chains, if every write counts as content', {
    size: 100,
    chains: true,
    everyWriteIsContent: true,
  }),
];
