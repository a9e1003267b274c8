// Flink's jars, and the lab's jobs compiled against them.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaSync } from 'execa';

export const PROJECT = fileURLToPath(new URL('../../..', import.meta.url));
export const CACHE = join(PROJECT, '.cache/flink');
const VERSION = '2.2.0';
const SOURCES = join(PROJECT, 'clients/flink/lab/jobs');

const holdsFlink = (lib: string): boolean =>
  existsSync(lib) && readdirSync(lib).some((name) => name.startsWith('flink-dist'));

function run(program: string, args: string[], whenMissing: string): void {
  try {
    execaSync(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ENOENT' ? new Error(whenMissing) : error;
  }
}

/** The folder of Flink's jars: that of FLINK_HOME, or one that is installed on first use. */
export function flinkLibraries(): string {
  const home = process.env.FLINK_HOME;
  const prefix = join(CACHE, VERSION);
  const lib = home ? resolve(home, 'lib') : join(prefix, 'pyflink/lib');
  if (holdsFlink(lib)) return lib;
  if (home) throw new Error(`FLINK_HOME is set, but ${lib} holds no flink-dist jar.`);
  rmSync(prefix, { recursive: true, force: true });
  run(
    'micromamba',
    ['create', '-y', '-p', prefix, '-c', 'conda-forge', '--no-deps', `apache-flink-libraries=${VERSION}`],
    `Install micromamba, or set FLINK_HOME to an unpacked Flink ${VERSION}.`,
  );
  return lib;
}

/** Compiled again only when a source has changed. */
export function jobsJar(lib: string): string {
  const sources = readdirSync(SOURCES).map((name) => join(SOURCES, name));
  const digest = sources.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256').update(lib));
  const jar = join(CACHE, `jobs-${digest.digest('hex').slice(0, 12)}.jar`);
  if (existsSync(jar)) return jar;
  const classes = join(CACHE, 'classes');
  rmSync(classes, { recursive: true, force: true });
  mkdirSync(classes, { recursive: true });
  const needsJdk = 'Install a JDK, version 17.';
  run('javac', ['-J-XX:TieredStopAtLevel=1', '-proc:none', '-cp', join(lib, '*'), '-d', classes, ...sources], needsJdk);
  run('jar', ['cf', `${jar}.part`, '-C', classes, '.'], needsJdk);
  renameSync(`${jar}.part`, jar);
  return jar;
}
