// Kills the server at a random moment under write load, again and again on one database, then checks every answer given.
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { Command } from 'commander';
import type { ServerProcess } from '../../api/testing/server-process.ts';
import { run, wholeNumber } from '../command.ts';
import { print } from '../report.ts';
import { inFolder, smallRun, startBerth, using } from './berth.ts';
import { Connection, encodeRequest } from './connection.ts';
import { conclude, idOf } from './load.ts';

const SETTINGS = { BERTH_THREADS: '1', BERTH_WARM_UP_MS: '0', BERTH_LEASE_SECONDS: '1', BERTH_QUEUE_DEPTH: '1000000' };
const WRITERS = [{}, {}, {}, { prefer: 'respond-async' }] as Record<string, string>[];
/** A round ends a moment after a random number of answers, so that it holds as much on a slow machine as on a fast one. */
const MOST_ANSWERS = 30;
const LONGEST_MOMENT_MS = 10;

interface Ledger {
  /** The whole answer to each run that got a 201. */
  acknowledged: Map<string, string>;
  /** The ids of those that got a 202. */
  accepted: string[];
  /** Requests that got no answer, each with an idempotency key and with that key as its name. */
  unanswered: Map<string, Buffer>;
}

/** Writes until the server is gone. */
async function write(url: string, headers: Record<string, string>, ledger: Ledger, onAnswer: () => void) {
  const connection = new Connection(url);
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
    const name = crypto.randomUUID();
    const request = encodeRequest('/v1/runs', { ...headers, 'idempotency-key': name }, smallRun({ name }));
    const answer = await connection.send(request).catch(() => undefined);
    if (!answer) return void ledger.unanswered.set(name, request);
    if (answer.status === 201) ledger.acknowledged.set(idOf(answer.body), String(answer.body));
    else if (answer.status === 202) ledger.accepted.push(idOf(answer.body));
    else throw new Error(`The answer was ${answer.status}: ${answer.body}`);
    onAnswer();
  }
}

async function killUnderLoad(server: ServerProcess, ledger: Ledger): Promise<void> {
  let writers: Promise<unknown> | undefined;
  let answersLeft = randomInt(1, MOST_ANSWERS);
  await new Promise<void>((enough, failed) => {
    const onAnswer = () => --answersLeft === 0 && enough();
    writers = Promise.all(WRITERS.map((headers) => write(server.url, headers, ledger, onAnswer)));
    writers.then(() => failed(new Error('The server stopped before it was killed.')), failed);
  });
  await sleep(randomInt(LONGEST_MOMENT_MS));
  await server.stop('SIGKILL');
  await writers;
}

async function audit(url: string, { acknowledged, accepted, unanswered }: Ledger) {
  const connection = new Connection(url);
  const get = async (path: string) => String((await connection.send(encodeRequest(path, {}))).body);
  const faults = { lost: 0, unfinished: 0, 'not once after a retry': 0 };
  for (const id of accepted) {
    const { status, plan } = JSON.parse(await get(`/v1/runs/${id}?wait=30`));
    if (status !== 'succeeded' || !plan) faults.unfinished++;
  }
  for (const [id, answer] of acknowledged) if ((await get(`/v1/runs/${id}`)) !== answer) faults.lost++;
  for (const [name, request] of unanswered) {
    await connection.expect(request);
    if (JSON.parse(await get(`/v1/runs?name=${name}`)).items.length !== 1) faults['not once after a retry']++;
  }
  connection.close();
  return faults;
}

function inspect(folder: string) {
  const database = new Sqlite(join(folder, 'berth.db'));
  const count = (where: string) => database.prepare(`SELECT count(*) FROM runs WHERE ${where}`).pluck().get() as number;
  const found = {
    'killed while planning': count('attempts > 1'),
    'without a request': count("id NOT IN (SELECT owner_id FROM documents WHERE name = 'request')"),
    integrity: String(database.pragma('integrity_check', { simple: true })),
  };
  database.close();
  return found;
}

async function measure(folder: string, rounds: number): Promise<void> {
  const ledger: Ledger = { acknowledged: new Map(), accepted: [], unanswered: new Map() };
  for (let round = 1; round <= rounds; round++) {
    await killUnderLoad(await startBerth(folder, SETTINGS), ledger);
    if (round % 20 === 0) console.error(`${round} rounds`);
  }
  const faults = await using(startBerth(folder, SETTINGS), (url) => audit(url, ledger));
  const found = inspect(folder);
  const { acknowledged, accepted, unanswered } = ledger;
  const sent = { rounds, acknowledged: acknowledged.size, accepted: accepted.length, unanswered: unanswered.size };
  print([{ ...sent, ...faults, ...found }], false);
  conclude({
    'every acknowledged run is there, byte for byte': acknowledged.size > 0 && faults.lost === 0,
    'every accepted run finishes': accepted.length > 0 && faults.unfinished === 0,
    'an unanswered request, sent again, is stored once': faults['not once after a retry'] === 0,
    'the database is whole': found.integrity === 'ok' && found['without a request'] === 0,
  });
}

await run(
  new Command('npm run bench:crash --')
    .description('kill -9 the server under write load, and check that nothing it answered is lost')
    .option('--rounds <number>', 'times to kill it', wholeNumber, 200)
    .action(({ rounds }: { rounds: number }) => inFolder((folder) => measure(folder, rounds))),
);
