import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    include: ['clients/flink/*.system.test.ts'],
    reporters: 'verbose',
    // Each test leaves the cluster as the next one needs it.
    bail: 1,
    // Each file has a cluster of its own.
    fileParallelism: false,
    testTimeout: 240_000,
    // The first run also installs Flink.
    hookTimeout: 600_000,
  },
});
