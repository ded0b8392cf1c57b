import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/workflows/**/*.test.ts'],
    globalSetup: ['test/workflows/require-tools.ts'],
    setupFiles: ['test/workflows/watch-permissions.ts'],
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
