import { build } from './build.ts';
import { readOptions } from './options.ts';
import { report } from './report.ts';
import { openResults } from './results.ts';
import { runInSandbox } from './sandbox.ts';

const options = readOptions();
if (!options.report) {
  build();
  const rounds = ['--import', 'tsx', 'clients/storm/lab/rounds.ts', ...process.argv.slice(2)];
  process.exitCode = await runInSandbox([process.execPath, ...rounds]);
}
const { trials, overheads } = openResults(options.results);
console.log(report(trials.entries, overheads.entries));
