import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { startServer } from '../api/testing/server-process.ts';

/** Builds Berth and serves it on a free port with an empty database, for as long as `use` takes. */
export async function withServer<Result>(use: (url: string) => Promise<Result>): Promise<Result> {
  const cwd = join(import.meta.dirname, '..');
  await execa({ cwd })`npm run --silent build`;
  const folder = mkdtempSync(join(tmpdir(), 'berth-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  // A signal would otherwise end this process without the clean-up above.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
  const env = { ...process.env, HOST: '127.0.0.1', PORT: '0', BERTH_DB: join(folder, 'bench.sqlite') };
  const server = await startServer(process.execPath, ['dist/berth.js', 'serve'], { cwd, env });
  try {
    return await use(server.url);
  } finally {
    await server.stop();
  }
}
