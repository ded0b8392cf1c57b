import { describe, expect, test } from 'vitest';
import { agent, heldBy, showing, stage, UNTOUCHED } from '../harness/stage.js';

/** Claims under a fault, and gives the pauses that it made, in seconds. */
async function pausesUnder(strike) {
  const { sim, repo } = stage();
  const pauses = [];
  const sleep = async (ms) => {
    pauses.push(ms / 1000);
    sim.advance({ seconds: ms / 1000 });
  };
  strike(sim.faults);
  await agent(repo, 'a', { sleep }).claim();
  expect(showing(repo)).toEqual(heldBy('a'));
  return pauses;
}

describe('rate limits', () => {
  test.each([
    ['403 with retry-after', {}, { status: 403, seconds: 30 }, 30],
    ['429 with retry-after', {}, { status: 429, seconds: 30 }, 30],
    ['403 with no header', {}, { status: 403, seconds: null }, 60],
    ['429 with no header', {}, { status: 429, seconds: null }, 60],
    ['403 with a reset time', {}, { kind: 'primary', seconds: 90 }, 90],
    ['429 with a reset time', {}, { kind: 'primary', status: 429, seconds: 90 }, 90],
    ['a reset time in the past', {}, { kind: 'primary', seconds: -5 }, 1],
    ['GraphQL 200 on a query', {}, { kind: 'graphql', seconds: 90 }, 90],
    ['GraphQL 200 on a mutation', { write: true }, { kind: 'graphql', seconds: 90 }, 90],
    ['GraphQL 403', { graphql: '' }, { seconds: 30 }, 30],
  ])('%s gets one pause, at least as long as GitHub asks', async (_, match, form, seconds) => {
    const [pause, ...more] = await pausesUnder((faults) => faults.rateLimit(match, form));
    expect(pause).toBeGreaterThanOrEqual(seconds);
    expect(pause).toBeLessThan(seconds + Math.min(seconds / 2, 30) + 1);
    expect(more).toEqual([]);
  });

  test('callers that meet one together come back apart', async () => {
    const { sim, repo } = stage({ issues: 20 });
    const pauses = [];
    for (const number of repo.issues.keys()) {
      sim.faults.rateLimit({}, { seconds: 60 });
      await agent(repo, 'a', { sleep: async (ms) => void pauses.push(ms) }).claim(number);
    }
    expect(Math.min(...pauses)).toBeGreaterThanOrEqual(60_000);
    expect(Math.max(...pauses) - Math.min(...pauses)).toBeGreaterThan(15_000);
  });

  test('with no header, the second pause is longer than the first', async () => {
    const [first, second] = await pausesUnder((faults) => faults.rateLimit({ times: 2 }, { seconds: null }));
    expect(second).toBeGreaterThan(first * 1.5);
  });

  test('one that never lifts fails within minutes, after few requests', async () => {
    const { sim, repo } = stage();
    const start = sim.now();
    const fault = sim.faults.rateLimit({ times: 'forever' }, { seconds: 1 });
    await expect(agent(repo, 'a').claim()).rejects.toThrow(/rate limit is used up until/);
    expect(fault.hits).toBeLessThan(20);
    expect(sim.now() - start).toBeLessThan(7.5 * 60_000);
  });

  test('one that strikes between record and label fails the claim, and a sweep mends the rest', async () => {
    const { sim, repo, operator } = stage();
    sim.faults.rateLimit({ graphql: 'addLabelsToLabelable' }, { kind: 'graphql', seconds: 1800 });
    await expect(agent(repo, 'a').claim()).rejects.toThrow(/could not be labelled.*rate limit/);
    sim.advance({ hours: 3 });
    await operator.sweep();
    expect(await agent(repo, 'b').next()).toEqual([1]);
  });
});

describe('other answers', () => {
  test.each([400, 401, 403, 451])('%i is not asked again', async (status) => {
    const { sim, repo } = stage();
    const fault = sim.faults.fail({ times: 'forever' }, { status });
    await expect(agent(repo, 'a').claim()).rejects.toThrow(String(status));
    expect(fault.hits).toBe(1);
  });

  const page = { status: 200, headers: { 'content-type': 'text/html' }, body: '<h1>Sign in</h1>' };
  const cut = { status: 200, headers: { 'content-type': 'application/json' }, body: '{"data":{"repo' };
  const crash = { status: 200, body: { data: null, errors: [{ message: 'Something went wrong' }] } };
  const UNCLEAR = [
    ['503', (faults, match) => faults.fail(match, { status: 503 })],
    ["a proxy's page", (faults, match) => faults.add(match, () => structuredClone(page))],
    ['JSON that is cut off', (faults, match) => faults.add(match, () => structuredClone(cut))],
    ["GraphQL's own crash", (faults, match) => faults.fail({ ...match, graphql: '' }, crash)],
  ];

  test.each(UNCLEAR)('%s is asked again', async (_, strike) => {
    let fault;
    await pausesUnder((faults) => (fault = strike(faults, { times: 2 })));
    expect(fault.hits).toBe(2);
  });

  test.each(UNCLEAR)('%s every time is an error, and never "no work"', async (_, strike) => {
    const { sim, repo } = stage();
    strike(sim.faults, { times: 'forever' });
    await expect(agent(repo, 'a').next()).rejects.toThrow(/Could not/);
    expect(showing(repo)).toEqual(UNTOUCHED);
  });
});
