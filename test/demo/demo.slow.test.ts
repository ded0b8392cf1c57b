import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Sandbox } from '../harness/index.js';

test('the demo runs to its end with no account, and fits a terminal', async () => {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.close());
  const { code, stdout, stderr } = await sandbox.start(['--import', 'tsx', 'test/demo/index.ts'], {
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
    env: { ISSUE_CLAIMS_DIST: process.env.ISSUE_CLAIMS_DIST },
  });

  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/GitHub is simulated.*SIGKILL.*Released.*resumed=true.*keeps its claim.*TARGET/s);
  expect(stdout).toMatch(
    /max-active is reached.*The check exited.*passed on.*which unit.*names the unit.*reviewer merges.*issue-claims report.*\$5\.10/s,
  );
  expect(stdout.split('\n').filter((line) => line.length > 100)).toEqual([]);
});
