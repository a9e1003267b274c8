import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    include: ['clients/kubernetes/*.system.test.ts'],
    testTimeout: 300_000,
    hookTimeout: 900_000,
    // Each test begins where the one before left the cluster.
    bail: 1,
    fileParallelism: false,
    reporters: 'verbose',
  },
});
