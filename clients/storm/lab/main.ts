import { build } from './build.ts';
import { readOptions } from './options.ts';
import { report } from './report.ts';
import { openResults } from './results.ts';
import { runInSandbox } from './sandbox.ts';

const options = readOptions();
if (!options.report) {
  build();
  const rounds = ['--import', 'tsx', 'clients/storm/lab/rounds.ts', ...process.argv.slice(2)];
  // The daemons yield to the workers, or a node would lose part of its quota while Berth or Nimbus was busy.
  process.exitCode = await runInSandbox([process.execPath, ...rounds], 0.1);
}
const { trials, overheads } = openResults(options.results);
console.log(report(trials.entries, overheads.entries));
