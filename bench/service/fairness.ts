// One tenant's small runs and webhooks while another is careless, beside the same before it began.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { Command } from 'commander';
import { createKey } from '../../api/node/keys.ts';
import { run, wholeNumber } from '../command.ts';
import { print, type Row } from '../report.ts';
import { type Headers, inFolder, readMetrics, smallRun, startBerth, using } from './berth.ts';
import { CarelessTenant } from './careless.ts';
import { Connection, encodeRequest } from './connection.ts';
import { conclude, drive, lasting, median, quantile, sendWhile, storeRuns } from './load.ts';

const CAP_BYTES = 1.5e9;
const WARM_UP_MS = 3000;
const LOCKED_MS = 2000;

interface Flags {
  rounds: number;
  seconds: number;
  every: number;
}

interface Setting {
  readonly url: string;
  readonly database: string;
  readonly receiver: Server;
  readonly receiverUrl: string;
}

async function keyOf(database: string, tenant: string): Promise<Headers> {
  const { secret } = await createKey(database, { name: 'bench', scopes: ['admin'], tenant });
  return { authorization: `Bearer ${secret}` };
}

/** From queueing a run to the arrival of its webhook, about once a second. */
async function deliveriesWhile(
  { url, receiver }: Setting,
  headers: Headers,
  work: Promise<unknown>,
): Promise<number[]> {
  const request = encodeRequest('/v1/runs', { ...headers, prefer: 'respond-async' }, smallRun());
  const connection = new Connection(url);
  const times: number[] = [];
  while (await Promise.race([work.then(() => false), sleep(1000, true)])) {
    const startedAt = performance.now();
    await Promise.all([once(receiver, 'delivered'), connection.expect(request)]);
    times.push(performance.now() - startedAt);
  }
  connection.close();
  return times;
}

/** Reads, while another connection holds the write lock and a write waits for it. */
async function readsUnderLock({ url, database }: Setting, headers: Headers): Promise<number[][]> {
  const pace = { url, requests: [encodeRequest('/healthz', {}), ...(await storeRuns(url, headers, 1))], everyMs: 5 };
  const idle = await sendWhile(pace, sleep(LOCKED_MS));
  const locker = new Sqlite(database).exec('BEGIN IMMEDIATE');
  const unlocked = sleep(LOCKED_MS).then(() => locker.close());
  const [locked] = await Promise.all([sendWhile(pace, unlocked), storeRuns(url, headers, 1)]);
  return [idle, locked];
}

function rowOf(measure: string, [idle, loaded]: number[][]): Row & { 'loaded p99 ms': number; 'p99 ratio': number } {
  const [idleTail, loadedTail] = [quantile(idle, 0.99), quantile(loaded, 0.99)];
  const medians = { 'idle p50 ms': median(idle), 'loaded p50 ms': median(loaded) };
  const tails = { 'idle p99 ms': idleTail, 'loaded p99 ms': loadedTail, 'p99 ratio': loadedTail / idleTail };
  return { measure, requests: loaded.length, ...medians, ...tails };
}

async function measure(setting: Setting, { rounds, seconds, every }: Flags): Promise<void> {
  const { url, database, receiverUrl } = setting;
  const headers = await keyOf(database, 'default');
  const careless = await CarelessTenant.prepare(url, await keyOf(database, 'careless'), `${receiverUrl}/silent`);
  const webhook = encodeRequest('/v1/webhooks', headers, JSON.stringify({ url: `${receiverUrl}/answers` }));
  await drive({ url, connections: 1, requests: [webhook] }, (sent) => sent < 1);
  const pace = { url, requests: [encodeRequest('/v1/runs', headers, smallRun())], everyMs: every };
  await drive({ ...pace, connections: 4 }, lasting(WARM_UP_MS));
  const [runs, deliveries]: number[][][] = [
    [[], []],
    [[], []],
  ];
  // All idle windows come first: what a careless tenant leaves behind would slow a later one, and flatter the ratio.
  for (const [side, start] of [sleep, (ms: number) => careless.misbehave(ms)].entries())
    for (let round = 0; round < rounds; round++) {
      const work = start(seconds * 1000);
      const [ran, delivered] = await Promise.all([sendWhile(pace, work), deliveriesWhile(setting, headers, work)]);
      runs[side].push(...ran);
      deliveries[side].push(...delivered);
    }
  const rows = [
    rowOf('A small run', runs),
    rowOf('A queued run and its webhook', deliveries),
    rowOf('A read, under a write lock', await readsUnderLock(setting, headers)),
  ];
  const peak = (await readMetrics(url, headers))('process_resident_memory_max_bytes');
  print(
    [...careless.outcomes].map(([habit, counts]) => ({ habit, ...Object.fromEntries(counts) })),
    false,
  );
  print(rows, false);
  console.log(`Peak resident memory: ${Math.round(peak / 1e6)} MB`);
  conclude({
    'p99 of small runs within 3 times idle': rows[0]['p99 ratio'] <= 3,
    'webhooks within a second': rows[1]['loaded p99 ms'] <= 1000,
    'p99 of reads under a write lock within 5 times idle': rows[2]['p99 ratio'] <= 5,
    'memory within 1.5 GB': peak <= CAP_BYTES,
  });
}

async function serveAndMeasure(folder: string, flags: Flags): Promise<void> {
  const receiver = createServer((request, response) => {
    if (request.url === '/answers') response.end(() => receiver.emit('delivered'));
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  // An allocation past the cap fails. It counts pages that were never touched too, so it is stricter than a cgroup's.
  const capped = startBerth(folder, { BERTH_WEBHOOK_HOSTS: host }, ['prlimit', `--data=${CAP_BYTES}`]);
  const setting = { database: join(folder, 'berth.db'), receiver, receiverUrl: `http://${host}` };
  try {
    await using(capped, (url) => measure({ ...setting, url }, flags));
  } finally {
    receiver.close().closeAllConnections();
  }
}

await run(
  new Command('npm run bench:fairness --')
    .description("measure one tenant's small runs while another is careless; needs Linux's prlimit")
    .option('--rounds <number>', 'windows, idle and loaded', wholeNumber, 3)
    .option('--seconds <number>', 'the length of a window', wholeNumber, 10)
    .option('--every <ms>', 'the time between small runs', wholeNumber, 20)
    .action((flags: Flags) => inFolder((folder) => serveAndMeasure(folder, flags))),
);
