import { existsSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { ProcessGroup } from '../../src/agents/process-group.js';
import { until } from '../harness/index.js';
import { executionFile } from './messages.js';

afterEach(() => void vi.useRealTimers());

test('a command that ignores the signal is killed after its grace', async () => {
  const ready = `${executionFile()}.ready`;
  const group = new ProcessGroup(['sh', '-c', `trap '' TERM; : > "${ready}"; sleep 30`], { stdio: 'ignore' });
  await until(() => existsSync(ready));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  group.stop();
  vi.advanceTimersByTime(10_000);
  expect(await group.ended).toBe(137);
});
