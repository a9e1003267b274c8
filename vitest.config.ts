import { defineConfig } from 'vitest/config';
import { TEST_RUNS } from './scripts/testing/seeds.ts';

/** Tests that may start the service, and so need it built. */
const SERVICE = [
  '{api,bin,db}/**/*.test.ts',
  'clients/{cli,typescript}/**/*.test.ts',
  'clients/kubernetes/command.test.ts',
];

/** Those of them that restart servers, wait out timers or move large bodies. `npm run test:slow` runs them. */
const SLOW = [
  'api/access/access.test.ts',
  'api/http/{http,careless}.test.ts',
  'api/jobs/storage.test.ts',
  'api/node/pool.test.ts',
  'api/operations/operations.test.ts',
  'api/runs/long-runs.test.ts',
  'clients/cli/{embedded,remote}.test.ts',
];
const globalSetup = 'api/testing/build.ts';

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    // `*.system.test.ts` needs a browser, a cluster or a package install, and has a command of its own.
    exclude: ['**/node_modules/**', 'dist/**', '.cache/**', '**/*.system.test.ts'],
    // The default leaves a core free, which on two cores halves the speed.
    maxWorkers: '100%',
    testTimeout: 60_000 * TEST_RUNS,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'library', exclude: SERVICE, isolate: false } },
      { extends: true, test: { name: 'service', include: SERVICE, exclude: SLOW, globalSetup } },
      { extends: true, test: { name: 'slow', include: SLOW, globalSetup } },
    ],
  },
});
