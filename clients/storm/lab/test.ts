import { build } from './build.ts';
import { runInSandbox } from './sandbox.ts';

build();
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'clients/storm/vitest.config.ts'];
process.exitCode = await runInSandbox([process.execPath, ...vitest, ...process.argv.slice(2)]);
