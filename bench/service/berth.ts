// Servers for the service's benchmarks. Each is a process of its own on loopback, and logs to a file as it would in use.

import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from 'execa';
import { type ServerProcess, startServer } from '../../api/testing/server-process.ts';
import { CreatedKey } from '../../schemas/key.ts';

export type Headers = Record<string, string>;

const wordCount: object = JSON.parse(readFileSync('examples/word-count.json', 'utf8'));

export const smallRun = (labels: object = {}): string =>
  JSON.stringify({ ...wordCount, ...labels, options: { effort: 'fast' } });

/** In the project and not in /tmp, which may be memory, where a durable write costs nothing. */
export async function inFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  mkdirSync('.cache', { recursive: true });
  const folder = mkdtempSync('.cache/bench-');
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function start(folder: string, [file, ...args]: string[], env: Record<string, string>): Promise<ServerProcess> {
  const logPath = join(folder, 'log');
  // A descriptor, so that the log does not pass through the process that generates the load.
  const log = openSync(logPath, 'a');
  try {
    return await startServer(file, args, { env, stderr: log as Options['stderr'] });
  } catch (cause) {
    throw new Error(`It did not start.\n${readFileSync(logPath, 'utf8')}`, { cause });
  } finally {
    closeSync(log);
  }
}

/** With default settings, but for a request rate that the load cannot reach. */
export function startBerth(
  folder: string,
  variables: Record<string, string> = {},
  launcher: string[] = [],
): Promise<ServerProcess> {
  const env = { PORT: '0', BERTH_DB: join(folder, 'berth.db'), BERTH_REQUESTS_PER_MINUTE: '1000000000', ...variables };
  return start(folder, [...launcher, process.execPath, 'dist/berth.js', 'serve'], env);
}

export const startBare = (folder: string): Promise<ServerProcess> =>
  start(folder, [process.execPath, '--import', 'tsx', 'bench/service/bare.ts', join(folder, 'bare.db')], {});

export async function using<Result>(
  starting: Promise<ServerProcess>,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const server = await starting;
  try {
    return await use(server.url);
  } finally {
    await server.stop();
  }
}

/** The first key, which a service on loopback gives to anyone. Every request then pays for its check. */
export async function createKey(url: string): Promise<{ id: string; headers: Headers }> {
  const response = await fetch(`${url}/v1/keys`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'bench', scopes: ['admin'] }),
  });
  const { id, secret } = CreatedKey.parse(await response.json());
  return { id, headers: { authorization: `Bearer ${secret}` } };
}

export async function readMetrics(url: string, headers: Headers): Promise<(name: string) => number> {
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  return (name) => Number(text.match(new RegExp(`^${name} (.+)$`, 'm'))?.[1]);
}
