import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe } from 'vitest';
import { type Instance, RUNTIMES, type Runtime, type Variables } from './runtimes.ts';

type HeaderMap = Record<string, string>;

/** A running Berth with a database of its own, and a terse client for it. */
export class TestService {
  readonly folder = mkdtempSync(join(tmpdir(), 'berth-'));
  /** Sent with every request, such as `authorization`. */
  headers: HeaderMap = {};
  instance!: Instance;

  constructor(
    readonly runtime: Runtime,
    readonly variables: Variables = {},
  ) {}

  get url(): string {
    return this.instance.url;
  }

  async start(variables: Variables = {}): Promise<this> {
    this.instance = await RUNTIMES[this.runtime](this.folder, { ...this.variables, ...variables });
    return this;
  }

  /** Keeps the database. */
  async restart(variables: Variables = {}): Promise<void> {
    await this.instance.stop();
    await this.start(variables);
  }

  async dispose(): Promise<void> {
    await this.instance?.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** A string or bytes is sent as it is, and any other body as JSON. A JSON answer is parsed. */
  async send(method: string, path: string, body?: unknown, headers: HeaderMap = {}) {
    const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(this.url + path, {
      method,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...this.headers, ...headers },
      body: (isRaw ? body : JSON.stringify(body)) as BodyInit | undefined,
    });
    const text = await response.text();
    const isJson = text !== '' && /json/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, text, body: JSON.parse(isJson ? text : 'null') };
  }

  get = (path: string, headers?: HeaderMap) => this.send('GET', path, undefined, headers);
  post = (path: string, body?: unknown, headers?: HeaderMap) => this.send('POST', path, body, headers);
  put = (path: string, body?: unknown, headers?: HeaderMap) => this.send('PUT', path, body, headers);
  delete = (path: string, headers?: HeaderMap) => this.send('DELETE', path, undefined, headers);
  sql = (text: string, ...parameters: unknown[]) => this.instance.sql(text, ...parameters);
}

/** Runs a suite against Node with SQLite, and again against workerd with D1 and Queues. */
export function onBothRuntimes(title: string, suite: (berth: TestService) => void, variables: Variables = {}): void {
  describe.each(['node', 'workers'] as const)(`${title} on %s`, (runtime) => {
    const berth = new TestService(runtime, variables);
    beforeAll(() => berth.start().then(() => {}));
    afterAll(() => berth.dispose());
    suite(berth);
  });
}

export const problemType = (kind: string): string => `urn:berth:problem:${kind}`;
