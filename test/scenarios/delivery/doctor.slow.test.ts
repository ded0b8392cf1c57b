import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deliveryStage, gitWithout } from './stage.js';

const SETTING = 'Allow GitHub Actions to create and approve pull requests';
const line = (stdout: string, check: string) => stdout.split('\n').find((one) => one.includes(` ${check}:`));

test.each([Infinity, 1])(
  'doctor --live proves the fenced push with no clone, where a push takes %s refs',
  async (most) => {
    const { sim, repo, sandbox, action } = await deliveryStage({ lag: 'harsh' });
    repo.setFile('.github/workflows/ci.yml', 'on: push');
    repo.mostRefsInPush = most;
    sim.catchUp();
    const moves: string[] = [];
    sim.onRefChange(({ ref }) => ref.startsWith('refs/heads/') && moves.push(ref));
    const { code, stdout } = await action({ command: 'doctor', live: true });
    expect(line(stdout, 'fenced push')).toMatch(/^\[ok\]/);
    expect(line(stdout, 'pull requests from Actions')).toMatch(/^\[ok\]/);
    expect(code).toBe(0);
    expect(moves).toEqual(Array(3).fill(expect.stringMatching(/^refs\/heads\/agent\/key-doctor-/)));
    expect([repo.refs(), repo.pulls.map(({ state }) => state)]).toEqual([['refs/heads/main'], ['closed']]);
    expect(readdirSync(sandbox.root).filter((name) => name.startsWith('issue-claims-'))).toEqual([]);
  },
);

test('it fails where the fence does not hold, or git is refused, and cleans up', async () => {
  const { sim, repo, sandbox, cli } = await deliveryStage();
  const blocked = sim.faults.fail({ path: '/git-receive-pack', times: 'forever' }, { status: 403 });
  expect(line((await cli(['doctor', '--live'])).stdout, 'fenced push')).toMatch(/FAIL.*contents: write/);
  blocked.remove();
  const env = gitWithout(sandbox, '*refs/claims/*');
  expect(line((await cli(['doctor', '--live'], { env })).stdout, 'fenced push')).toMatch(
    /FAIL.*former holder/,
  );
  expect(repo.refs()).toEqual(['refs/heads/main']);
});

test('it names the setting that keeps Actions from opening pull requests', async () => {
  const { sim, repo, cli, action } = await deliveryStage();
  const said = async (running) => line((await running).stdout, 'pull requests from Actions');
  expect(await said(cli(['doctor']))).toMatch(/^\[ok\]/);
  repo.actionsMayOpenPulls = false;
  const warning = new RegExp(`^\\[warn\\].*${SETTING}`);
  expect(await said(cli(['doctor']))).toMatch(warning);
  expect(await said(action({ command: 'doctor', live: true }))).toMatch(warning);
  expect(await said(action({ command: 'doctor' }))).toMatch(new RegExp(`^\\[skip\\].*${SETTING}`));
  const body = { message: 'GitHub Actions is not permitted to create or approve pull requests.' };
  sim.faults.fail({ method: 'POST', path: /\/pulls$/ }, { status: 403, body });
  expect(await said(action({ command: 'doctor' }))).toMatch(warning);
  expect(repo.pulls).toEqual([]);
});
