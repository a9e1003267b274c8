import { execaSync } from 'execa';
import { PROJECT, STORM_CLIENT } from './paths.ts';

const PACKAGE_OF_TOOL = new Map([
  ['javac', 'openjdk-17-jdk-headless'],
  ['mvn', 'maven'],
  ['ip', 'iproute2'],
  ['tc', 'iproute2'],
  ['unshare', 'util-linux'],
  ['setpriv', 'util-linux'],
  ['nsenter', 'util-linux'],
  ['taskset', 'util-linux'],
]);

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function requireTools(): void {
  if (process.platform !== 'linux' || process.getuid?.() !== 0)
    fail('The Storm cluster runs in network namespaces and cgroups, so it needs Linux and root.');
  const missing = [...PACKAGE_OF_TOOL].filter(
    ([tool]) => execaSync(`command -v ${tool}`, { shell: true, reject: false }).failed,
  );
  if (missing.length === 0) return;
  const packages = [...new Set(missing.map(([, name]) => name))].join(' ');
  fail(`Not found: ${missing.map(([tool]) => tool).join(', ')}. On Debian: apt-get install ${packages}`);
}

/** Builds the plug-in, the lab's topologies and Berth, and fetches Storm's jars. `test:java` runs the unit tests. */
export function build(): void {
  requireTools();
  const env = { MAVEN_OPTS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC', ...process.env };
  const run = execaSync({ env, stdio: 'inherit', reject: false });
  if (run({ cwd: STORM_CLIENT })`mvn --batch-mode --quiet -DskipTests package`.failed) fail('The Maven build failed.');
  if (run({ cwd: PROJECT })`npm run --silent build`.failed) fail('Berth did not build.');
}
