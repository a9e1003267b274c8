// Runs Checkstyle on every Java file in the project, committed or not, except those that exempt.txt lists.
import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';

const FOLDER = 'scripts/checkstyle';

const exempt = readFileSync(`${FOLDER}/exempt.txt`, 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'));
const gone = exempt.filter((path) => !existsSync(path));
// A stale line would exempt the next file to take that name.
if (gone.length > 0) throw new Error(`Remove from ${FOLDER}/exempt.txt what no longer exists: ${gone.join(', ')}`);

const listed = await execa`git ls-files -z --cached --others --exclude-standard *.java`;
const files = listed.stdout.split('\0').filter((path) => existsSync(path) && !exempt.includes(path));
console.log(`Checkstyle: ${files.length} to check, ${exempt.length} exempt.`);
if (files.length > 0) {
  const goal = ['checkstyle:check', `-Dcheckstyle.includes=${files.join(',')}`];
  const maven = await execa({ stdio: 'inherit', reject: false })`mvn --batch-mode -ntp -f ${FOLDER}/pom.xml ${goal}`;
  if (maven.exitCode === undefined) console.error(maven.shortMessage);
  process.exitCode = maven.exitCode ?? 1;
}
