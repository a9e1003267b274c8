import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    include: ['scripts/docs/*.test.ts'],
    testTimeout: 60_000,
    reporters: 'verbose',
  },
});
