// Installs the package as a user does, into a project of its own outside the checkout.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';

const SQLITE = 'node_modules/better-sqlite3';

/** Without what `npm run` adds, through which the checkout's own tools could stand in for missing ones. */
export const environment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(BERTH_|NODE_|npm_(package|lifecycle|config_local_prefix))/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
    .join(delimiter),
};

export async function run(cwd: string, command: string, args: string[], variables = {}): Promise<string> {
  return (await execa(command, args, { cwd, env: { ...environment, ...variables }, extendEnv: false })).stdout;
}

/**
 * Offers the checkout's own build of better-sqlite3 to its installer, which looks in a local folder before it downloads
 * or compiles. The file's name holds the version and the ABI, so an install that needs another build makes its own.
 */
export async function offerSqliteBuild(folder: string): Promise<Record<string, string>> {
  const { version } = JSON.parse(readFileSync(`${SQLITE}/package.json`, 'utf8'));
  const isMusl = process.platform === 'linux' && !process.report.getReport().header.glibcVersionRuntime;
  const target = `node-v${process.versions.modules}-${process.platform}${isMusl ? 'musl' : ''}-${process.arch}`;
  const archive = join(folder, `better-sqlite3-v${version}-${target}.tar.gz`);
  await run(SQLITE, 'tar', ['-czhf', archive, 'build/Release/better_sqlite3.node']);
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

export async function pack(folder: string): Promise<string> {
  const output = await run('.', 'npm', ['pack', '--silent', '--pack-destination', folder]);
  return join(folder, output.trim().split('\n').at(-1));
}

export async function install(project: string, source: string, variables: Record<string, string>): Promise<void> {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await run(project, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], variables);
}
