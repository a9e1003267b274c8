import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    include: ['scripts/image/*.system.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 900_000,
    reporters: 'verbose',
  },
});
