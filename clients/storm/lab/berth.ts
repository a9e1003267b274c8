import { join } from 'node:path';
import { daemons } from './daemons.ts';
import { HUB_ADDRESS } from './nodes.ts';
import { PROJECT } from './paths.ts';
import { sandboxFolder } from './sandbox.ts';
import { BERTH_PORT } from './storm-yaml.ts';

/** The Berth service, on the cluster's network. */
export class Berth {
  static async start(): Promise<Berth> {
    const env = {
      HOST: HUB_ADDRESS,
      PORT: String(BERTH_PORT),
      BERTH_DB: join(sandboxFolder(), 'berth.db'),
      BERTH_AUTH: 'none',
    };
    const command = [process.execPath, join(PROJECT, 'dist/berth.js'), 'serve'] as const;
    daemons().start('berth', command, { env });
    const berth = new Berth();
    await daemons().waitFor('Berth', () => berth.call('/healthz'));
    return berth;
  }

  /** A GET, or with a body a POST unless another method is named. */
  async call<T>(path: string, body?: unknown, method = 'POST'): Promise<T> {
    const post = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const answer = await fetch(`http://${HUB_ADDRESS}:${BERTH_PORT}${path}`, body === undefined ? {} : post);
    if (!answer.ok) throw new Error(`Berth answered ${answer.status} to ${path}: ${await answer.text()}`);
    return (await answer.json()) as T;
  }

  /** A frozen service still accepts connections, and never answers. */
  freeze(): void {
    daemons().signal('berth', 'SIGSTOP');
  }

  async kill(): Promise<void> {
    await daemons().kill('berth');
  }
}

/** The id of the run that a status in Storm's UI names. */
export const runIn = (status: string): string | undefined => /\b[Rr]un ([\w-]+)/.exec(status)?.[1];
