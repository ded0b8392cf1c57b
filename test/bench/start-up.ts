import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Running, until, type World } from '../harness/index.js';
import { median, round, type Row } from './report.js';
import { onStage } from './stage.js';

const RUNS = 15;
const TIMES_BARE = 5;

type Start = (world: World) => Running;
type Timer = (world: World, start: Start) => Promise<number>;

/** An ES module in a file, as the bundles are. */
function script(world: World, source: string): Start {
  const path = join(world.sandbox.folder(), 'bare.mjs');
  writeFileSync(path, source);
  return ({ sandbox, env }) => sandbox.start([path], { env });
}

function toExit(expected = /^/): Timer {
  return async (world, start) => {
    const { stdout, stderr, milliseconds } = await start(world);
    if (!expected.test(stdout)) throw new Error(`It should have printed ${expected}:\n${stdout}${stderr}`);
    return milliseconds;
  };
}

const toFirstRequest: Timer = async (world, start) => {
  const { faults, log } = world.sim;
  log.clear();
  const gate = faults.hold({ times: 'forever' });
  const began = performance.now();
  const running = start(world);
  const first = await until(() => log.entries[0], 'the first request');
  running.kill('SIGKILL');
  await running;
  gate.drop();
  // A second request may still be in the socket, and must not pass for the next process's first.
  await new Promise((resolve) => setImmediate(resolve));
  return first.start - began;
};

/** Takes turns, so that a change in the machine's load strikes all alike. The first turn only warms up. */
async function interleave(world: World, entrants: [Timer, Start][]): Promise<number[]> {
  const times = entrants.map((): number[] => []);
  for (let turn = 0; turn <= RUNS; turn++)
    for (const [at, [timer, start]] of entrants.entries()) times[at].push(await timer(world, start));
  return times.map((each) => median(each.slice(1)));
}

function compared(milliseconds: number, bare: number, what: string) {
  return {
    milliseconds,
    limits: [{ text: `${TIMES_BARE} times ${what}`, holds: milliseconds <= TIMES_BARE * bare }],
    note: `${round(milliseconds / bare)} times its ${round(bare, 0)} ms`,
  };
}

function exitRow(name: string, work: string, expected: RegExp, start: Start): Row {
  return {
    name,
    work,
    measure: () =>
      onStage(async (world) => {
        const [own, empty] = await interleave(world, [
          [toExit(expected), start],
          [toExit(), script(world, '')],
        ]);
        return compared(own, empty, 'an empty script');
      }),
  };
}

/** Node loads its HTTP client on first use, so the like for like is a script that also sends a request. */
function requestRow(name: string, work: string, start: Start): Row {
  return {
    name,
    work,
    measure: () =>
      onStage(async (world) => {
        const [own, fetching, empty] = await interleave(world, [
          [toFirstRequest, start],
          [toFirstRequest, script(world, 'await fetch(process.env.GITHUB_API_URL + "/user");')],
          [toExit(), script(world, '')],
        ]);
        const result = compared(own, fetching, 'a lone `fetch`');
        return { ...result, note: `${result.note}; ${round(own / empty)} times an empty script` };
      }),
  };
}

export const startUpRows: Row[] = [
  exitRow('start-cli', 'CLI: `--version`', /^\d+\.\d+/, ({ cli }) => cli(['--version'])),
  exitRow('start-action', 'Action: a step that stops at a bad input', /::error::.*count/, ({ action }) =>
    action({ command: 'next', count: 'none' }),
  ),
  requestRow('start-cli-request', 'CLI: until the first request of `next`', ({ cli }) => cli(['next'])),
  requestRow('start-action-request', 'Action: until the first request of `next`', ({ action }) =>
    action({ command: 'next' }),
  ),
];
