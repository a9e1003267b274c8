// Reads while the largest case plans, beside reads while nothing does. The two take turns.
import { setTimeout as sleep } from 'node:timers/promises';
import { estimateSize } from '../../engine/index.ts';
import { type Case, chooseCases } from '../cases/cases.ts';
import { commandOnCases, run, wholeNumber } from '../command.ts';
import { print } from '../report.ts';
import { createKey, inFolder, startBerth, using } from './berth.ts';
import { encodeRequest } from './connection.ts';
import { conclude, drive, lasting, median, quantile, sendWhile, storeRuns } from './load.ts';

const WINDOW_MS = 1000;
const READ_EVERY_MS = 2;

interface Flags {
  only: string;
  seed: number;
  rounds: number;
  json?: boolean;
}

/** The case with the most tasks, and the one with the most flows: one is long to plan, the other to read and store. */
function largestOf(cases: Case[]): Case[] {
  const most = (measure: 'tasks' | 'flows') =>
    cases.reduce((a, b) => (estimateSize(b.request)[measure] > estimateSize(a.request)[measure] ? b : a));
  return [...new Set([most('tasks'), most('flows')])];
}

async function measure(url: string, cases: Case[], { rounds, json }: Flags): Promise<void> {
  const { headers } = await createKey(url);
  const reads = await storeRuns(url, headers, 200);
  await drive({ url, connections: 4, requests: reads }, (sent) => sent < 5000);
  const pace = { url, requests: reads, everyMs: READ_EVERY_MS };
  const rows = [];
  for (const { name, request } of cases) {
    const planning = { url, connections: 1, requests: [encodeRequest('/v1/runs', headers, JSON.stringify(request))] };
    const [idle, busy]: number[][] = [[], []];
    for (let round = 0; round < rounds; round++) {
      idle.push(...(await sendWhile(pace, sleep(WINDOW_MS))));
      busy.push(...(await sendWhile(pace, drive(planning, lasting(WINDOW_MS)))));
    }
    const { tasks, flows } = estimateSize(request);
    const [idleTail, busyTail] = [quantile(idle, 0.99), quantile(busy, 0.99)];
    const medians = { 'idle p50 ms': median(idle), 'planning p50 ms': median(busy) };
    const tails = { 'idle p99 ms': idleTail, 'planning p99 ms': busyTail, 'p99 ratio': busyTail / idleTail };
    rows.push({ case: name, tasks, flows, ...medians, ...tails });
  }
  print(rows, json);
  if (!json) conclude({ 'p99 of reads within 5 times idle': rows.every((row) => row['p99 ratio'] <= 5) });
}

await run(
  commandOnCases('bench:latency', 'measure reads while the largest case is planned again and again')
    .option('--rounds <number>', 'one-second windows, idle and planning, for each case', wholeNumber, 10)
    .action((folders: string[], flags: Flags) => {
      const cases = largestOf(chooseCases(folders, flags));
      return inFolder((folder) => using(startBerth(folder), (url) => measure(url, cases, flags)));
    }),
);
