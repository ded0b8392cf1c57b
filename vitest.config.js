import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need act and actionlint, and run with `npm run test:workflows`.
    exclude: ['test/workflows/**'],
    // Much of the time goes in waiting for other processes.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
