import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';

const SCRIPT = resolve('scripts/import-cycles.ts');

/** Checks the folder `app` of a project that has these files. */
async function check(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'berth-cycles-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const { exitCode, stderr } = await execa('tsx', [SCRIPT, 'app'], {
    cwd: root,
    preferLocal: true,
    localDir: process.cwd(),
    reject: false,
  });
  return { exitCode, lines: stderr.split('\n').filter(Boolean) };
}

test('names each cycle of directories and its imports, though no file is in a cycle', async () => {
  const outcome = await check({
    'app/a/one.ts': "import type { B } from '../b/types.ts';",
    'app/b/two.ts': "export * from '../c/shared.ts';",
    'app/c/three.ts': "await import('../a/lazy.ts');",
    'app/main.ts': "import './child/part.ts';\nimport './a/one.ts';",
    'app/child/part.ts': "type Settings = import('../settings.ts').Settings;",
  });
  expect(outcome).toEqual({
    exitCode: 1,
    lines: [
      'Import cycle: app/a -> app/b -> app/c -> app/a',
      '  app/a/one.ts imports app/b/types.ts',
      '  app/b/two.ts imports app/c/shared.ts',
      '  app/c/three.ts imports app/a/lazy.ts',
      'Import cycle: app/child -> app -> app/child',
      '  app/child/part.ts imports app/settings.ts',
      '  app/main.ts imports app/child/part.ts',
    ],
  });
});

test('passes imports that point one way, whatever tests and comments say', async () => {
  const outcome = await check({
    'app/main.ts': "import './a/one.ts';\nimport './b/two.ts';",
    'app/a/one.ts': "import '../b/two.ts';\nimport './sibling.ts';\nimport 'zod';",
    'app/b/two.ts': "// import '../main.ts';",
    'app/b/two.test.ts': "import '../main.ts';",
    'app/b/testing/start.ts': "import '../../main.ts';",
    'app/a/fake.ts': "import '../b/testing/start.ts';",
  });
  expect(outcome).toEqual({ exitCode: 0, lines: [] });
});
