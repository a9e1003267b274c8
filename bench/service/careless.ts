// What a careless tenant does to the service, all at once.
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { range } from 'd3-array';
import { type Headers, smallRun } from './berth.ts';
import { Connection, encodeRequest } from './connection.ts';
import { idOf } from './load.ts';

const INFLATED_BYTES = 60 * 2 ** 20;
const HANG_UP_AFTER_MS = 1500;
const PAUSE_MS = 500;

const nodes = (count: number) => range(count).map((node) => ({ id: `n${node}`, rack: `r${node % 5}` }));

function pipeline(parallelism: number) {
  const components = ['a', 'b'].map((id) => ({ id, parallelism }));
  return { topology: { components }, traffic: { flows: [{ from: 'a', to: 'b', rate: 10_000, bytes: 1000 }] } };
}

const wideRun = () => ({ cluster: { nodes: nodes(100) }, ...pipeline(100_000), options: { effort: 'thorough' } });

const wrongCpu = () => ({
  cluster: { nodes: nodes(1) },
  traffic: { cpu: Object.fromEntries(range(1e6).map((task) => [`t${task}`, -1])) },
});

const cappedLinks = () => ({
  cluster: { nodes: nodes(10_000) },
  ...pipeline(10),
  constraints: nodes(10_000).map(({ id }, node) => ({ type: 'maxLink', node: id, mbps: 50 + (node % 7) })),
});

interface Habit {
  readonly name: string;
  readonly request: Buffer;
  readonly atOnce: number;
  readonly hangsUp?: boolean;
}

export class CarelessTenant {
  /** By habit: how often each status was answered. */
  readonly outcomes = new Map<string, Map<string, number>>();
  readonly #url: string;
  readonly #habits: readonly Habit[];
  readonly #read: Buffer;

  private constructor(url: string, habits: readonly Habit[], read: Buffer) {
    this.#url = url;
    this.#habits = habits;
    this.#read = read;
  }

  /** Stores the large document, and registers webhooks at an address that never answers. */
  static async prepare(url: string, headers: Headers, silentUrl: string): Promise<CarelessTenant> {
    const run = (body: string | Buffer, more: Headers = {}) => encodeRequest('/v1/runs', { ...headers, ...more }, body);
    const inflating = run(gzipSync(smallRun().padEnd(INFLATED_BYTES)));
    const key = JSON.stringify({ name: 'spare', scopes: ['read'] });
    const habits = [
      { name: '200,000 tasks, then hanging up', request: run(JSON.stringify(wideRun())), atOnce: 2, hangsUp: true },
      { name: 'A gzip of 60 MiB', request: inflating, atOnce: 60 },
      { name: 'A million wrong entries', request: run(gzipSync(JSON.stringify(wrongCpu()))), atOnce: 1 },
      { name: 'A maxLink for each of 10,000 nodes', request: run(JSON.stringify(cappedLinks())), atOnce: 1 },
      { name: 'A run for 20 silent webhooks', request: run(smallRun(), { prefer: 'respond-async' }), atOnce: 1 },
      { name: 'A new key', request: encodeRequest('/v1/keys', headers, key), atOnce: 1 },
    ];
    const connection = new Connection(url);
    const stored = idOf(await connection.expect(inflating));
    for (const hook of range(20))
      await connection.expect(encodeRequest('/v1/webhooks', headers, JSON.stringify({ url: `${silentUrl}/${hook}` })));
    connection.close();
    return new CarelessTenant(url, habits, encodeRequest(`/v1/runs/${stored}/request`, headers));
  }

  /** Repeats every habit for this long, with 50 readers stalled, and then hangs up on whatever is unanswered. */
  async misbehave(milliseconds: number): Promise<void> {
    const open = new Set(range(50).map(() => new Connection(this.#url)));
    for (const reader of open) reader.stall(this.#read);
    let goesOn = true;
    const send = async ({ name, request, hangsUp }: Habit): Promise<void> => {
      const connection = new Connection(this.#url);
      open.add(connection);
      if (hangsUp) setTimeout(() => connection.close(), HANG_UP_AFTER_MS);
      const outcome = await connection.send(request).then(
        ({ status }) => String(status),
        () => 'unanswered',
      );
      connection.close();
      const counts = this.outcomes.get(name) ?? new Map<string, number>();
      this.outcomes.set(name, counts.set(outcome, (counts.get(outcome) ?? 0) + 1));
    };
    const repeating = this.#habits.map(async (habit) => {
      for (; goesOn; await sleep(PAUSE_MS)) await Promise.all(range(habit.atOnce).map(() => send(habit)));
    });
    await sleep(milliseconds);
    goesOn = false;
    for (const connection of open) connection.close();
    await Promise.all(repeating);
  }
}
