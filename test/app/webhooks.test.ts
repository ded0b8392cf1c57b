import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  agent,
  claimedInRun,
  eventsOf,
  heldBy,
  LABEL,
  RELEASED,
  runner,
  showing,
  stage,
} from '../harness/stage.js';
import { withIdleApp } from './installed.js';

const manifest = parse(readFileSync(new URL('../../app.yml', import.meta.url), 'utf8'));
/** The simulator grants what is not named. */
const NOTHING = { actions: 'none', contents: 'none', issues: 'none', pull_requests: 'none' };

/** One thing for the App to do in each issue: the event that prompts it, and the state that it leads to. */
const DUTIES = [
  {
    event: 'workflow_run.completed',
    state: 'free',
    arrange: async (repo, number) => (await claimedInRun(repo, number)).complete('failure'),
  },
  {
    event: 'workflow_run.completed',
    state: 'handoff',
    async arrange(repo, number) {
      const a = runner(repo, 'a', { flags: { continuations: 1 } });
      await a.claim(number);
      repo.push(`agent/issue-${number}`);
      a.run.complete('failure');
    },
  },
  {
    event: 'issues.closed',
    state: 'free',
    async arrange(repo, number) {
      await agent(repo, 'a').claim(number);
      repo.sim.advance({ minutes: 20 });
      repo.issue(number).close();
    },
  },
  {
    event: 'issues.unlabeled',
    state: 'free',
    async arrange(repo, number) {
      await agent(repo, 'a').claim(number);
      repo.sim.advance({ minutes: 20 });
      repo.issue(number).unlabel(LABEL);
    },
  },
  {
    event: 'pull_request.closed',
    state: 'free',
    async arrange(repo, number) {
      await agent(repo, 'a').claim(number);
      const pull = repo.openPull({ head: 'fix', closes: number });
      await agent(repo, 'a').finish({ outcome: 'success' }, number);
      pull.close();
    },
  },
  {
    event: 'issue_comment.created',
    state: 'free',
    async arrange(repo, number) {
      await agent(repo, 'a').claim(number);
      await agent(repo, 'a').ask('Which API?', { target: number });
      repo.sim.webhooks.drop();
      repo.issue(number).comment('The new one.');
    },
  },
];

/** Prompts each duty by its event alone, and gives the state that each issue is left in. */
async function performDuties(permissions) {
  const registration = { permissions: { ...NOTHING, ...permissions }, events: manifest.default_events };
  const { sim, repo, app } = await withIdleApp({ issues: DUTIES.length, registration });
  for (const [at, { event, arrange }] of DUTIES.entries()) {
    sim.webhooks.drop();
    await arrange(repo, at + 1);
    expect(await app.deliver(event), event).toEqual([200]);
    await app.waitFor(`#${at + 1} is `);
  }
  await app.stop();
  return { sim, repo, states: DUTIES.map((_, at) => showing(repo, at + 1).state) };
}

test('with exactly the permissions and events of app.yml, each event settles its claim', async () => {
  const { sim, repo, states } = await performDuties(manifest.default_permissions);
  expect(states).toEqual(DUTIES.map(({ state }) => state));
  expect([...repo.issues.values()].filter((issue) => issue.hasLabel(LABEL))).toEqual([repo.issue(2)]);
  expect(repo.issue(DUTIES.length).labels).toEqual([]);
  expect(repo.dispatches).toHaveLength(1);
  expect(sim.log.entries.filter(({ status }) => status === 403)).toEqual([]);
});

test('app.yml asks for no event that goes unused', () => {
  expect(new Set(manifest.default_events)).toEqual(new Set(DUTIES.map(({ event }) => event.split('.')[0])));
});

// Every App gets `metadata: read`, asked for or not.
const { metadata, ...asked } = manifest.default_permissions;
test.each(Object.entries(asked))(
  'app.yml needs %s: %s, since a duty fails with less',
  async (scope, level) => {
    const { sim, repo } = stage({ issues: DUTIES.length });
    for (const [at, { arrange }] of DUTIES.entries()) await arrange(repo, at + 1);
    const github = sim.createApp({
      permissions: { ...NOTHING, ...asked, [scope]: level === 'write' ? 'read' : 'none' },
    });
    await agent(repo, undefined, { token: github.token(github.install(repo)) }).sweep();
    expect(DUTIES.map((_, at) => showing(repo, at + 1).state)).not.toEqual(DUTIES.map(({ state }) => state));
  },
);

test("a live holder's label is put back, and the App's own events then come to rest", async () => {
  const { sim, repo, app } = await withIdleApp();
  await claimedInRun(repo);
  sim.advance({ minutes: 20 });
  sim.webhooks.drop();
  repo.issue(1).unlabel(LABEL);
  await app.deliver();
  await app.waitFor('labelled again');
  await app.deliver();
  await app.stop();
  expect(showing(repo)).toEqual(heldBy('a'));
  expect(eventsOf(repo)).toEqual(['claim', 'repair']);
  expect(sim.webhooks.pending).toEqual([]);
});

test('a delivery that reaches two replicas, twice each, releases once', async () => {
  const { sim, repo, app, startApp } = await withIdleApp();
  const other = await startApp();
  await other.waitFor('swept 0 claims');
  (await claimedInRun(repo)).complete('failure');
  const [delivery] = sim.webhooks.take('workflow_run.completed');
  await Promise.all([app, other, app, other].map((replica) => replica.deliver(delivery)));
  await Promise.all([app.stop(), other.stop()]);
  expect((app.logs() + other.logs()).match(/#1 is released/g)).toHaveLength(1);
  expect(eventsOf(repo).filter((event) => event === 'release')).toHaveLength(1);
  expect(showing(repo)).toEqual(RELEASED);
});

test('a completed run that holds nothing costs one conditional request once warm', async () => {
  const { sim, repo, app } = await withIdleApp();
  sim.log.clear();
  repo.startRun().complete();
  await app.deliver();
  await app.stop();
  expect(sim.log.entries.map(({ status }) => status)).toEqual([304]);
});

test('an installation token that GitHub has ended early does not cost the release', async () => {
  const { repo, app, github } = await withIdleApp();
  (await claimedInRun(repo)).complete('failure');
  github.expireTokens();
  await app.deliver('workflow_run.completed');
  await app.stop();
  expect(showing(repo)).toEqual(RELEASED);
});
