// Runs Schemathesis, with all of its checks, against a new Berth on each runtime.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { execa } from 'execa';
import buildBundles from '../../api/testing/build.ts';
import { RUNTIMES, type Runtime } from '../../api/testing/runtimes.ts';
import { pythonEnvironment } from '../../scripts/python.ts';
import { run, wholeNumber } from '../command.ts';
import { createKey } from '../service/berth.ts';

const FOLDER = 'bench/schemathesis';
const VENV = '.cache/schemathesis';

const PASSES = {
  full: ['--max-examples=20', '--max-time=240'],
  short: ['--max-examples=3', '--phases=examples,fuzzing', '--no-shrink'],
};

interface Flags {
  runtime: Runtime[];
  seed: number;
  short?: boolean;
}

/** No webhook host is allowed, so no generated URL is ever called. */
async function passes(runtime: Runtime, args: string[]): Promise<boolean> {
  const folder = mkdtempSync(join(tmpdir(), 'berth-schemathesis-'));
  const berth = await RUNTIMES[runtime](folder, { BERTH_LOG_LEVEL: 'error', BERTH_REQUESTS_PER_MINUTE: '0' });
  try {
    const { id, headers } = await createKey(berth.url);
    const target = ['openapi.yaml', `--url=${berth.url}`, `--header=Authorization: ${headers.authorization}`];
    const { failed } = await execa(
      `${VENV}/bin/schemathesis`,
      [`--config-file=${FOLDER}/schemathesis.toml`, 'run', ...target, '--checks=all', ...args],
      { stdio: 'inherit', reject: false, env: { OWN_KEY_ID: id, PYTHONDONTWRITEBYTECODE: '1' } },
    );
    const isStillServed = (await fetch(`${berth.url}/v1/limits`, { headers })).ok;
    console.log(`${runtime}: ${!failed && isStillServed ? 'nothing found' : `failed\n${berth.output()}`}`);
    return !failed && isStillServed;
  } finally {
    await berth.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

await run(
  new Command('npm run bench:schemathesis --')
    .description('test the API against openapi.yaml with generated requests')
    .argument('[arguments...]', 'after a second `--`: more arguments for `schemathesis run`')
    .addOption(new Option('--runtime <names...>').choices(Object.keys(RUNTIMES)).default(Object.keys(RUNTIMES)))
    .option('--seed <number>', 'the seed of the generated requests', wholeNumber, 1)
    .option('--short', 'a few requests to each operation')
    .action(async (more: string[], { runtime, seed, short }: Flags) => {
      pythonEnvironment(VENV, `${FOLDER}/requirements.txt`);
      await buildBundles();
      const args = [`--seed=${seed}`, ...PASSES[short ? 'short' : 'full'], ...more];
      for (const name of runtime) if (!(await passes(name, args))) process.exitCode = 1;
    }),
);
