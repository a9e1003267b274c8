// The first answer is stored in the transaction that makes its change, under a unique key. So a crash leaves no
// half-claimed key, and of two processes that race, one commits and the other replays that one's answer.
import type { Statement } from '../../db/database.ts';
import { isConflict } from '../../db/errors.ts';
import { newOwned } from '../../db/ids.ts';
import type { ReplayRow } from '../../db/replays.ts';
import type { Store } from '../../db/store.ts';
import { sha256 } from '../http/digest.ts';
import { Hold } from '../http/hold.ts';
import { ApiError } from '../http/problem.ts';
import { contentOf } from '../http/streamed.ts';
import type { Call, Reply } from './route.ts';

type Remember = (reply: Reply) => Promise<Statement[]>;

async function fingerprintOf({ request, mediaType, body }: Call): Promise<string> {
  const { pathname, search } = new URL(request.url);
  return sha256(JSON.stringify([pathname, search, mediaType, await sha256(body)]));
}

/** Whether what the first request made is gone, so that its answer would point to nothing. A key is never deleted. */
async function isDeleted(store: Store, { tenant, headers }: ReplayRow): Promise<boolean> {
  const [, plural, id, kind] = /^\/v1\/(\w+)\/(([a-z]+)_\w+)$/.exec(headers.location ?? '') ?? [];
  if (!id || plural === 'keys' || plural === 'jobs') return false;
  if (kind === 'run') return !(await store.runs.find({ id, tenant }));
  if (kind === 'webhook') return !(await store.webhooks.find({ id, tenant }));
  return !(await store.resources.find(kind, { id, tenant }));
}

export class Idempotency {
  readonly #store: Store;
  readonly #inFlight = new Map<string, Hold>();

  constructor(store: Store) {
    this.#store = store;
  }

  async once(key: string, call: Call, answer: (remember: Remember) => Promise<Reply>): Promise<Reply> {
    if (!/^[ -~]{1,255}$/.test(key))
      throw new ApiError('malformed-header', 'Idempotency-Key must be 1 to 255 ASCII characters. A UUID will do.');
    const fingerprint = await fingerprintOf(call);
    const replay = () => this.#replay(key, fingerprint, call);
    const earlier = await replay();
    if (earlier) return earlier;
    const release = this.#hold(key, call);
    try {
      return await answer((reply) => this.#remember(key, fingerprint, call, reply));
    } catch (error) {
      const winner = isConflict(error) && (await replay());
      if (winner) return winner;
      throw error;
    } finally {
      release();
    }
  }

  #hold(key: string, { caller }: Call): () => void {
    const name = JSON.stringify([caller.tenant, key]);
    if (this.#inFlight.get(name)?.isLive)
      throw new ApiError('in-flight', 'Wait, then send the same request again to get its answer.', {
        'retry-after': '1',
      });
    const hold = new Hold();
    this.#inFlight.set(name, hold);
    return () => {
      hold.release();
      this.#inFlight.delete(name);
    };
  }

  async #replay(key: string, fingerprint: string, { caller }: Call): Promise<Reply | undefined> {
    const row = await this.#store.replays.find(caller.tenant, key);
    if (!row) return undefined;
    if (await isDeleted(this.#store, row)) return void (await this.#store.atomic(this.#store.replays.delete(row)));
    if (row.fingerprint !== fingerprint)
      throw new ApiError(
        'idempotency-mismatch',
        'This Idempotency-Key was first sent with another path or body. Use a new key for a new request.',
      );
    const body = await this.#store.documents.open(row, 'body');
    const headers = { ...row.headers, 'idempotent-replayed': 'true' };
    return { status: row.status, headers, ...(body && (await contentOf(body))) };
  }

  async #remember(key: string, fingerprint: string, { caller }: Call, reply: Reply): Promise<Statement[]> {
    const { documents, replays } = this.#store;
    const row = { ...newOwned('replay', caller), key, fingerprint, status: reply.status, headers: reply.headers ?? {} };
    const body = reply.replayBody ?? reply.body;
    return [...replays.insert(row), ...(body ? documents.insert(row, 'body', await documents.pack(body)) : [])];
  }
}
