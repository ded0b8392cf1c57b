import { defineConfig } from 'vitest/config';

/** These take the longest, and run with `npm run test:slow`. */
const SLOW = ['test/**/*.slow.test.ts'];
/** These need other programs, and run with `npm run test:workflows` and `npm run test:agents`. */
const APART = ['test/workflows/**', 'test/real-agents/**'];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'slow' ? SLOW : ['test/**/*.test.ts'],
    exclude: mode === 'slow' ? APART : [...APART, ...SLOW],
    // Much of the time goes in waiting for other processes.
    maxWorkers: '100%',
    // The simulator builds GitHub's whole schema as it loads, which is too slow to do again for each file.
    isolate: false,
    // The GraphQL library skips slow checks of its own in production.
    env: { NODE_ENV: 'production' },
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
}));
