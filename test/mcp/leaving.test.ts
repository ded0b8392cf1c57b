import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { recordOf } from '../harness/inspect.js';
import { bundlePath, until } from '../harness/processes.js';
import { world } from '../harness/world.js';
import { connect } from './client.js';

const UNCOUNTED = { state: 'free', ending: { count: 'uncounted' }, tally: { failures: 0, falseStarts: 0 } };

test('a client that closes stdin has its claims settled, and stdout holds only the protocol', async () => {
  const here = await world();
  const { repo, sim, sandbox } = here;
  repo.addIssues(2);
  const env = { ...sandbox.baseEnv(), ...here.env };
  const server = spawn(process.execPath, [bundlePath('cli'), 'mcp'], { cwd: sandbox.cwd, env });
  onTestFinished(() => void server.kill());
  let stdout = '';
  server.stdout.on('data', (chunk) => (stdout += chunk));
  const clientInfo = { name: 'test', version: '1' };
  const messages = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    ...[2, 3].map((id) => ({ id, method: 'tools/call', params: { name: 'next' } })),
  ];
  for (const message of messages) server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  await until(() => stdout.includes('claimed #2'));
  repo.push('agent/issue-2');
  repo.openPull({ head: 'agent/issue-2', closes: [2] });
  sim.advance({ minutes: 30 });

  server.stdin.end();
  expect(await once(server, 'close')).toEqual([0, null]);
  expect(recordOf(repo, 1)).toMatchObject(UNCOUNTED);
  expect(recordOf(repo, 2)).toMatchObject({ state: 'review' });
  const lines = stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).id)).toEqual([1, 2, 3]);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'after %s the claim is settled, though the server is killed before GitHub answers',
  async (signal) => {
    const here = await world();
    const issue = here.repo.addIssue();
    const { call, pid } = await connect(here);
    await call('next');
    const held = here.sim.faults.hold({});
    process.kill(pid, signal);
    await held.arrived;
    process.kill(pid, 'SIGKILL');
    held.release();
    await until(() => recordOf(here.repo).state === 'free' && issue.comments[0].body.includes('cancelled'));
    expect(recordOf(here.repo)).toMatchObject(UNCOUNTED);
    expect(issue.labels).toEqual([]);
  },
);

test('a claim that is half made when the server is killed is settled too', async () => {
  const here = await world();
  const issue = here.repo.addIssue();
  const { call, pid } = await connect(here);
  const held = here.sim.faults.hold({ write: true, where: () => recordOf(here.repo)?.state === 'working' });
  const calling = call('next').catch(() => 'closed');
  await held.arrived;
  process.kill(pid, 'SIGINT');
  await sleep(500);
  process.kill(pid, 'SIGKILL');
  held.release();
  expect(await calling).toBe('closed');
  await until(() => recordOf(here.repo).state === 'free');
  expect(recordOf(here.repo)).toMatchObject(UNCOUNTED);
  expect(issue.labels).toEqual([]);
});

test('a claim whose call the client has given up on is given back', async () => {
  const here = await world();
  const issue = here.repo.addIssue();
  const { client, call } = await connect(here);
  const held = here.sim.faults.hold({ write: true });
  const giveUp = new AbortController();
  const calling = call('next', {}, { signal: giveUp.signal }).catch(() => undefined);
  await held.arrived;
  giveUp.abort();
  await calling;
  await client.ping();
  held.release();
  await call('status');
  expect(recordOf(here.repo)).toMatchObject({ ...UNCOUNTED, ending: { cause: 'undelivered' } });
  expect(issue.labels).toEqual([]);
});

test("a client that has lost its claim leaves the next holder's alone", async () => {
  const here = await world();
  here.repo.addIssue();
  const { client, call } = await connect(here);
  await call('next');
  await here.cli(['release', '1', '--force']);
  await here.cli(['claim', '1', '--session', 'rival']);
  await client.close();
  expect(recordOf(here.repo)).toMatchObject({ state: 'working', session: 'rival' });
});
