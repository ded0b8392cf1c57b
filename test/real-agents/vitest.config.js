import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/real-agents/**/*.test.ts'],
    globalSetup: ['test/real-agents/preconditions.ts'],
    testTimeout: 180_000,
    hookTimeout: 120_000,
  },
});
