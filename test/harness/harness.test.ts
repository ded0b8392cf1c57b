import { expect, test } from 'vitest';
import { world } from './world.js';

test("a job's steps share what they export, and inherit nothing", async () => {
  const job = (await world()).job();
  const first = await job.step([
    '-e',
    `fs.writeFileSync(process.env.GITHUB_ENV, 'A=1\\nB<<END\\nx\\ny\\nEND\\n');
     fs.writeFileSync(process.env.GITHUB_OUTPUT, 'issue=7\\n');`,
  ]);
  expect(first.outputs).toEqual({ issue: '7' });
  const env = JSON.parse((await job.step(['-p', 'JSON.stringify(process.env)'])).stdout);
  expect(env).toMatchObject({ A: '1', B: 'x\ny', GITHUB_RUN_ID: String(job.run.id), RUNNER_TEMP: job.temp });
  expect(Object.keys(env).filter((name) => /token|proxy|vitest/i.test(name))).toEqual([]);
});

test('a process can be killed at an exact request', async () => {
  const { sim, sandbox, env } = await world();
  const hold = sim.faults.hold({ path: '/user' });
  const running = sandbox.start(['-e', 'fetch(process.env.GITHUB_API_URL + "/user")'], { env });
  await hold.arrived;
  running.kill('SIGKILL');
  expect(await running).toMatchObject({ code: null, signal: 'SIGKILL' });
});
