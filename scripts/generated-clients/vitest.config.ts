import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    include: ['scripts/generated-clients/*.system.test.ts'],
    globalSetup: 'api/testing/build.ts',
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
