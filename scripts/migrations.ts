// Writes a migration for what changed in db/tables/, then embeds all migrations so that every bundle carries them.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { execaSync } from 'execa';

const FOLDER = 'db/migrations';

const generate = ['generate', '--dialect=sqlite', '--schema=db/tables/*.ts', `--out=${FOLDER}`];
execaSync('drizzle-kit', [...generate, ...process.argv.slice(2)], { stdio: 'inherit' });

const migrations = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.sql'))
  .sort()
  .map((file) => readFileSync(`${FOLDER}/${file}`, 'utf8').split('--> statement-breakpoint'))
  .map((statements) => statements.map((statement) => statement.trim()));

writeFileSync(
  'db/migrations.generated.ts',
  `// Made from ${FOLDER}/ by \`npm run migration\`. Do not edit.\n` +
    `export const MIGRATIONS: readonly (readonly string[])[] = ${JSON.stringify(migrations, null, 2)};\n`,
);
