import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need other programs, and run with `npm run test:workflows` and `npm run test:agents`.
    exclude: ['test/workflows/**', 'test/real-agents/**'],
    // Much of the time goes in waiting for other processes.
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
